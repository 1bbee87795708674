module

public import Dmi.Prove.Search.Step
import Dmi.Prove.Search.Definitions
import Dmi.Prove.Search.Names

/-! Proving one of the project's inductive predicates by its constructors. -/

namespace Dmi.Search
open Lean Meta

/-- The term for each way to fill the holes with the goal's variables and with `axioms`. -/
partial def fillings (term : Expr) (axioms : List Name) : List Expr → MetaM (List String)
  | [] => do
    let term ← instantiateMVars term
    if term.hasExprMVar then return [] else return [← termText term]
  | hole :: later => do
    if ← hole.mvarId!.isAssigned then return ← fillings term axioms later
    let leaves ← axioms.mapM fun name => do
      let leaf ← mkConstWithFreshMVarLevels name
      return mkAppN leaf (← forallMetaTelescope (← inferType leaf)).1
    (((← locals).toList.reverse.map (·.toExpr)) ++ leaves).flatMapM fun value =>
      withoutModifyingMCtx do
        if ← isDefEq hole value then fillings term axioms later else return []

/-- Uses of the constructor whose conclusion is the target but for a computed index, as in `s ++ t`.
`apply` cannot take those apart. -/
def nearMisses (target : Expr) (axioms : List Name) (constructor : Name) : MetaM (List String) :=
  withoutModifyingMCtx do
    let term ← mkConstWithFreshMVarLevels constructor
    let (holes, _, conclusion) ← forallMetaTelescope (← inferType term)
    let mut misses := false
    for made in conclusion.getAppArgs, wanted in target.getAppArgs do
      if ← withReducible (isDefEq made wanted) then continue
      if (← isConstructorApp made) && (← isConstructorApp wanted) &&
        made.getAppFn != wanted.getAppFn then return []
      misses := true
    unless misses do return []
    let (premises, values) := holes.toList.partition ((← holes.filterM isProof).contains ·)
    if premises.isEmpty then return []
    fillings (mkAppN term holes) axioms (premises ++ values)

/-- The project's inductive predicate that the statement concludes with. -/
def concluded? (statement : Expr) : MetaM (Option InductiveVal) := do
  let env ← getEnv
  let some (.inductInfo info) := statement.getForallBody.getAppFn.constName?.bind env.find?
    | return none
  return if isOwn env info.name then some info else none

/-- Makes one of two variables that bound each other, which `grind` does not do under a `fun`. -/
def identifying (prover : Prover) : Prover := fun goal => goal.withContext do
  let bounds := ((← propositions goal).extract 1).filterMap fun hypothesis => do
    let (``LE.le, #[_, _, a, b]) := hypothesis.getAppFnArgs | none
    guard (a.isFVar && b.isFVar && a != b)
    return (a, b)
  let some (a, b) := bounds.find? fun (a, b) => bounds.contains (b, a) | prover goal
  Step.andThen s!"obtain rfl : {← termText a} = {← termText b} := by omega" prover goal

/-- Builds a derivation from constructors and from the facts that conclude with such predicates. -/
def chained : Prover := fun goal => goal.withContext do
  let predicates ← (← propositions goal).filterMapM (concluded? ·)
  let facts ← ((← get).facts.map (·.name)).filterM fun name => do
    let some info ← concluded? (← getConstInfo name).type | return false
    return predicates.any (·.name == info.name)
  let rules ← (predicates[0]!.ctors.toArray ++ facts).mapM (nameText ·)
  Step.closes { tactic := "solve_by_elim", rules, heartbeats := 200 } goal

/-- Proves a target that is one of the project's inductive predicates. -/
public def derivation : Prover := fun goal => goal.withContext do
  let target := (← propositions goal)[0]!
  let some info ← concluded? target | return none
  if let some script ← identifying chained goal then return script
  let axioms ← info.ctors.filterM fun name => do
    forallTelescope (← getConstInfo name).type fun fields _ => notM (fields.anyM (isProof ·))
  let terms := (← capped 300 (info.ctors.flatMapM (nearMisses target axioms ·))).getD []
  anyCloses ((terms.take 8).toArray.map ({ tactic := s!"simpa using {·}", heartbeats := 100 })) goal

end Dmi.Search
