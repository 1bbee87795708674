module

public import Dmi.Prove.Search.Step
import Dmi.Prove.Search.Definitions
import Dmi.Prove.Search.Names

/-! Recursion through another type or through `List.map` and `List.filter`, where plain `induction`
fails or leaves hypotheses that `simp` cannot use. -/

namespace Dmi.Search
open Lean Meta

/-- The term about `new` in the place of `old`, with each function on it exchanged for the one of
its `mutual` block that takes the other type. -/
partial def transposed (old new term : Expr) : MetaM Expr := do
  if term == old then return new
  unless old.occurs term do return term
  let .const name _ := term.getAppFn | failure
  let parameters := (← getFunInfoNArgs term.getAppFn term.getAppNumArgs).paramInfo
  let arguments ← ((term.getAppArgs.zip parameters).filter (·.2.isExplicit)).mapM
    (transposed old new ·.1)
  let some result ← (name :: (← getConstInfo name).all).findSomeM? fun name =>
    observing? (mkAppM name arguments) | failure
  return result

/-- Induction on a variable of a mutual or nested type, with the target transposed for the rest. -/
public def simultaneousInduction? (x target : Expr) : MetaM (Option Step) := observing? do
  let type ← whnfR (← inferType x)
  let name := mkRecName type.getAppFn.constName!
  let info ← getConstInfoRec name
  let levels := type.getAppFn.constLevels!
  let levels := if levels.length < info.levelParams.length then .zero :: levels else levels
  let recursor ←
    instantiateForall (info.type.instantiateLevelParams info.levelParams levels) type.getAppArgs
  let motives ← forallBoundedTelescope recursor info.numMotives fun motives _ =>
    motives.filterMapM fun motive => do
      let other := (← inferType motive).bindingDomain!
      if other == type then return none
      withLocalDeclD (.mkSimple (← unusedName `a other)) other fun y => do
        let body := (← observing? (transposed x y target)).getD (mkConst ``True)
        let text ← termText (← mkLambdaFVars #[y] body)
        return some s!"({← motive.fvarId!.getUserName} := {text})"
  return { tactic := spaced (#["induction", ← termText x, "using", ← nameText name] ++ motives)
           naming := .tags }

/-- For `(xs.attach.filter p).unattach`, the test on the elements alone that `p` amounts to. -/
def plainTest? (term : Expr) : MetaM (Option Expr) := do
  let (``List.unattach, #[element, property, list]) := term.getAppFnArgs | return none
  let (``List.filter, #[subtype, test, _]) := list.getAppFnArgs | return none
  withLocalDeclD (.mkSimple (← unusedName `x element)) element fun x =>
  withLocalDeclD `h (property.beta #[x]) fun h => do
    let pair := mkApp4 (.const ``Subtype.mk subtype.getAppFn.constLevels!) element property x h
    let body := (← whnfCore (test.app pair)).replace fun part =>
      if part.isAppOfArity ``Subtype.val 3 && part.appArg! == pair then x else none
    if h.occurs body then return none else mkLambdaFVars #[x] body

/-- Takes out of the hypotheses the `attach` that a proof of termination has put around a filter. -/
public partial def unattaching (prover : Prover) : Prover := fun goal => goal.withContext do
  let step ← (← hypotheses).findSomeM? fun decl => do
    let some test ← (applications decl.type).findSomeM? (plainTest? ·) | return none
    let rule := s!"List.unattach_filter (g := {← termText test}) (hf := fun _ _ => rfl)"
    return some { tactic := "rw", rules := #[rule, "List.unattach_attach"]
                  location := s!"at {decl.userName}" : Step }
  let some step := step | prover goal
  if (← step.run goal).isSome then step.andThen (unattaching prover) goal else prover goal

/-- Makes a list of each array that the goal folds over, so that an induction can follow it. -/
public def overLists (prover : Prover) : Prover := fun goal => goal.withContext do
  let constants := constantsOf (← propositions goal)
  let definitions ← ownDefinitions constants
  let involved := constants ++ definitions.flatMap (·.uses)
  let folds := [``Array.foldl, ``Array.foldr, ``ForIn.forIn].any involved.contains
  let arrays := (← locals).filter (·.type.isAppOf ``Array)
  if !folds || definitions.any (·.loops) then return ← prover goal
  let steps : Array Step := arrays.map fun decl => s!"obtain ⟨{decl.userName}⟩ := {decl.userName}"
  steps.toList.foldr (·.andThen ·) prover goal

/-- Rewrites under `List.map` with a hypothesis about each member of the list. -/
public def byMembers : Prover := fun goal => goal.withContext do
  unless (← goal.getType).getUsedConstants.contains ``List.map do return none
  let equations := (← hypotheses).filter fun decl =>
    isBounded decl.type && decl.type.getForallBody.isEq
  let rules (decl : LocalDecl) := #["Function.comp_def", s!"List.map_congr_left {decl.userName}"]
  anyCloses (equations.map ({ tactic := "simp", rules := rules · })) goal

end Dmi.Search
