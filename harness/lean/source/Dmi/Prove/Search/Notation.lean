module

public import Dmi.Prove.Search.Basic
import Dmi.Prove.Explore.Symbols
import Dmi.Prove.Search.Claim
import Dmi.Prove.Search.Lemma
import Dmi.Prove.Search.Names
import Dmi.Prove.Search.Premises
import Dmi.Prove.Search.Step

/-! Seeing through the project's instances. Unfolding `+` itself would spoil it for numbers too, so
each instance gets the lemma that a person would write, such as `p + q = p.add q`. -/

namespace Dmi.Search
open Lean Meta

/-- A method of a class applied up to its instance, and that instance. -/
def method? (term : Expr) : MetaM (Option (Expr × Expr)) := do
  let some info ← getProjectionFnInfo? term.getAppFn.constName | return none
  unless info.fromClass && info.numParams < term.getAppNumArgs do return none
  return (term.getAppPrefix (info.numParams + 1), term.getAppArgs[info.numParams]!)

/-- What the method comes to by one of the project's instances. `a + b` gets there by `Add.add`. -/
partial def implementation? (term : Expr) : MetaM (Option Expr) := do
  let some (_, inst) ← method? term | return none
  let some unfolded ← unfoldProjInst? term | return none
  if ← isWritten inst then return unfolded.headBeta else implementation? unfolded.headBeta
where isWritten (inst : Expr) : MetaM Bool := do
  if let some (_, child) ← method? inst then return ← isWritten child
  let some name := inst.getAppFn.constName? | return false
  return isOwn (← getEnv) name && !(privateToUserName name).isInternal

/-- For each use of one of the project's instances in the term, the equation that it stands for. -/
def meanings (term : Expr) : MetaM (Array Expr) := do
  let found ← IO.mkRef #[]
  forEachExpr term fun part => do
    let some (method, _) ← method? part | return
    unless method == part && (← isClass? (← inferType method)).isNone do return
    forallTelescope (← inferType method) fun xs _ => do
      let some right ← implementation? (mkAppN method xs) | return
      let conclusion ← Explore.mkEquation (mkAppN method xs) right
      found.modify (·.push (← Claim.statement { conclusion }))
  found.get

/-- The same for the goal, for its definitions, and for what those equations bring in. -/
def notations (goal : MVarId) : SearchM (Array Expr) := goal.withContext do
  let propositions ← propositions goal
  let equations := (← ownDefinitions (constantsOf propositions)).flatMap (·.equations)
  let mut found := #[]
  let mut latest := propositions ++ (← equations.mapM fun name => return (← getConstInfo name).type)
  for _ in 0...3 do
    latest := (← latest.flatMapM (meanings ·)).toList.eraseDups.toArray.filter (!found.contains ·)
    found := found ++ latest
  return found.take 8

/-- A theorem that states the equation: one of the project's, or else a new lemma. -/
def theoremFor (statement : Expr) : SearchM (Option Name) :=
  withLCtx {} #[] <| forallTelescope statement fun _ equation => do
    let goal := (← mkFreshExprSyntheticOpaqueMVar equation).mvarId!
    let known ← (← premises goal 4).findM? fun name =>
      return (← Step.closes { tactic := "simp only", rules := #[← nameText name] } goal).isSome
    if let some name := known then
      unless (← get).facts.any (·.name == name) do addFact name
      return name
    let some script ← Step.closes "rfl" goal | return none
    let use := equation.appFn!.appArg!
    let name := (← wordFor use).getD "notation" ++ "_def"
    let owner := (← use.getAppArgs.findSomeM? (wordFor ·)).getD "own"
    unless ← addLemma statement (some ({ goal }, script)) (pure [name, s!"{owner}_{name}"]) do
      return none
    return (← get).lemmas.back?.map (·.name)

/-- Makes facts of the goal's notations, if it has any. The result runs a prover on the goal as
they rewrite it. -/
public def withoutNotation? (goal : MVarId) :
    SearchM (Option (Prover → SearchM (Option Script))) := do
  let equations := (← capped 3000 (notations goal)).getD #[]
  let names ← equations.filterMapM fun equation => Option.join <$> capped 6000 (theoremFor equation)
  if names.isEmpty then return none
  let rules ← goal.withContext (names.mapM (nameText ·))
  let location := if (← propositions goal).size > 1 then "at *" else ""
  let step : Step := { tactic := "simp only", rules, location }
  let rewrites := (← step.run goal).isSome
  return some fun prover => if rewrites then step.andThen prover goal else prover goal

end Dmi.Search
