module

public import Dmi.Prove.Search.Basic
import Dmi.Prove.Search.Generalise
import Dmi.Prove.Search.Induction
import Dmi.Prove.Search.Laws
import Dmi.Prove.Search.Relatives
import Dmi.Prove.Search.Settle
import Dmi.Prove.Search.Splits

/-! Where a proof of a goal gets stuck, and the conjectures that those places suggest. -/

namespace Dmi.Search
open Lean Meta

/-- The case as simplified, if it does not settle, and the same of its first part that does not. -/
def stuckWithin (depth : Nat) (case : MVarId) : SearchM (Array MVarId) := do
  let found ← IO.mkRef #[]
  let rec visit : Nat → Prover := fun depth => introducing fun goal => do
    if let some script ← settle depth 1 goal then return script
    found.modify (·.push (← simplified goal))
    match depth with
    | 0 => return none
    | depth + 1 => simplifying (splitting 1 (visit depth)) true goal
  discard <| visit depth case
  found.get

/-- The cases where the goal's inductions stick, each with its distance from the best try. -/
public def stuckGoals (goal : MVarId) (ways := 2) : SearchM (Array (MVarId × Nat)) := do
  let mut found := #[]
  for step in ← inductions goal, rank in 0...ways do
    let mut open' := 0
    for case in (← step.run goal).getD #[] do
      if open' == 2 then break
      let stuck ← stuckWithin 2 case.goal
      found := found ++ stuck.mapIdx fun depth goal => (goal, 3 * rank + depth)
      unless stuck.isEmpty do open' := open' + 1
  return found

/-- The number of symbols that a reader sees in the term. -/
partial def symbols (term : Expr) : MetaM Nat := do
  if term.nat?.isSome || !term.isApp then return 1
  let arguments ← term.getAppArgs.filterM fun argument => isData argument <||> isProp argument
  return 1 + (← arguments.mapM symbols).sum

/-- How unpromising a statement is. The best is a short equation without premises that takes a
function out of another, or away altogether. -/
public def costOf (statement : Expr) : SearchM Nat :=
  forallTelescope statement fun variables conclusion => do
    let premises ← (← variables.filterM (isProof ·)).mapM (inferType ·)
    let size := (← (premises.push conclusion).mapM (symbols ·)).sum
    let env ← getEnv
    let own (term : Expr) := return (← calls #[term]).filter (isOwn env ·.definition.name)
    let calls ← own conclusion
    -- An accumulator that is fixed leaves an induction hypothesis that does not fit.
    let fixed := calls.countP fun { definition, arguments, .. } =>
      definition.accumulators.any (!arguments[·]!.hasFVar)
    let repeated := calls.size - (calls.map (·.definition.name)).toList.eraseDups.length
    let cost := size / 2 + 2 * fixed + repeated + premises.size / 2
    let some (left, right) := sides? conclusion | return cost
    let removes := premises.isEmpty && right.hasFVar &&
      (← own left).any fun call => (right.find? (·.isConstOf call.definition.name)).isNone
    let grows := (← own left).size < 2 && left.getAppFn == right.getAppFn &&
      (← symbols left) < (← symbols right)
    -- Induction on a derivation proves only one direction of an equivalence.
    let isDerived ← left.getAppFn.constName?.toList.anyM (isInductivePredicate ·)
    return if removes && !isDerived then cost - 2 else if grows || isDerived then cost + 4 else cost

/-- The conjectures that a stuck goal suggests, with their costs. -/
public def conjecturesAt (goal : MVarId) (root : Expr) : SearchM (Array (Expr × Nat)) :=
  goal.withContext do
    let claim ← Claim.ofGoal goal
    let key ← claim.statement
    if let some known := (← get).suggested[key]? then return known
    -- The branches of an `if` are stuck goals of their own.
    let general ← if ← claim.parts.anyM (hasBranch ·) then pure #[]
      else (·.getD #[]) <$> capped 2000 (generalisations goal)
    let general := general ++ (← capped 1000 (memberships goal)).getD #[] ++
      (← capped 1500 (invariants goal)).getD #[]
    log do return m!"  general forms: {general}"
    -- A case without its induction hypothesis mostly leads to a longer one of the same kind.
    let bare ← (← Claim.oriented { conclusion := claim.conclusion }).statement
    let all := (general ++ (← laws goal root)).filter (!·.hasFVar)
    let costed ← all.mapM fun statement => do
      let isBare := statement == bare && !claim.premises.isEmpty
      return (statement, (← costOf statement) + if isBare then 3 else 0)
    modify fun state => { state with suggested := state.suggested.insert key costed }
    return costed

end Dmi.Search
