module
public import Dmi.Prove.Refute.Kernel
public import Dmi.Prove.Test.Translate

/-! Proving a fact about known values in one go: by evaluation, or by Lean's automation. -/

public section
open Lean Meta Dmi.Test
namespace Dmi.Refute

/-- Runs `x` within a limit of its own, and undoes it if it fails in any way. -/
def attempt? (x : MetaM α) (heartbeats := 12000) : MetaM (Option α) := do
  let saved ← saveState
  let limited : MetaM α := withCurrHeartbeats <|
    withTheReader Core.Context ({ · with maxHeartbeats := heartbeats * 1000 }) x
  tryCatchRuntimeEx (some <$> limited) fun _ => do saved.restore; return none

/-- The user's definitions that `e` rests on. -/
partial def definitionsIn (e : Expr) (found : Array Name := #[]) : MetaM (Array Name) :=
  e.getUsedConstants.foldlM (init := found) fun found name => do
    let env ← getEnv
    let some (.defnInfo info) := env.find? name | return found
    if found.size ≥ 40 || found.contains name || isFromLibrary env name || name.isInternalDetail
        && !isPrivateName name || env.isProjectionFn name || isAuxRecursor env name
        || (← isMatcher name <||> isInstance name) then
      return found
    definitionsIn ((recursiveBody? env name).getD info.value) (found.push name)

/-- Closes `goal` with a tactic, by a proof that needs no `sorry`. -/
def runTactic (goal : MVarId) (tactic : Syntax) : MetaM Unit := do
  let left ← Elab.Term.TermElabM.run' <| Elab.Term.withoutErrToSorry <|
    Elab.Tactic.run goal (Elab.Tactic.withoutRecover (Elab.Tactic.evalTactic tactic))
  let proof ← instantiateMVars (.mvar goal)
  guard (left.isEmpty && (← isTrusted proof))

/-- Closes `goal` with the first general tactic that can, given the user's definitions. -/
def automation (goal : MVarId) : MetaM Unit := goal.withContext do
  let facts ← (← getPropHyps).mapM (·.getType)
  let names ← definitionsIn (← instantiateMVars (mkAppN (← goal.getType) facts))
  let unfold ← names.mapM fun name => `(Parser.Tactic.simpLemma| $(mkCIdent name):ident)
  let hints ← names.mapM fun name => `(Parser.Tactic.grindParam| $(mkCIdent name):ident)
  let tactics : List (TSyntax `tactic) :=
    [← `(tactic| omega), ← `(tactic| simp_all +decide [$unfold,*] <;> omega),
    ← `(tactic| (repeat (apply funext; intro)) <;> grind [$hints,*])]
  guard (← tactics.anyM fun tactic => return (← attempt? (runTactic goal tactic.raw)).isSome)

/-- A proof of `p` that the kernel finds by running its `Decidable` instance. -/
def byDecide? (p : Expr) : MetaM (Option Expr) := attempt? do
  let env ← getEnv
  let mut unfolded := p
  -- An instance is often there only for what the user's propositions stand for.
  for name in ← definitionsIn p do
    if (recursiveBody? env name).isNone && (← isPropFormerType (← getConstInfo name).type) then
      unfolded ← deltaExpand unfolded (· == name)
  let inst ← synthInstance (mkApp (mkConst ``Decidable) unfolded)
  let proof := mkApp3 (mkConst ``of_decide_eq_true) unfolded inst (← mkEqRefl (toExpr true))
  guard (← isTrusted proof <&&> typeChecks p proof)
  return proof

/-- A proof that `e` comes to `value`. The kernel alone sticks on some well-founded recursion. -/
def byEvaluation (e value : Expr) : MetaM Expr := do
  let equation ← mkEq e value
  let refl ← mkEqRefl value
  if e == value || (← typeChecks equation refl) then return ← mkExpectedTypeHint refl equation
  let goal ← mkFreshExprSyntheticOpaqueMVar equation
  -- Parsed here, because older versions of Lean have no `cbv`.
  let byRewriting := do
    runTactic goal.mvarId! (← ofExcept (Parser.runParserCategory (← getEnv) `tactic "cbv <;> rfl"))
    guard (← typeChecks equation (← instantiateMVars goal))
  if (← attempt? byRewriting).isNone then automation goal.mvarId!
  instantiateMVars goal

end Dmi.Refute
