module

public import Dmi.Prove.Search.Definitions
import Dmi.Prove.Search.Names
import Dmi.Prove.Test

/-! A conjecture in the making, and whether tests bear it out. -/

public section

namespace Dmi.Search
open Lean Meta

/-- A statement about variables of the local context. -/
structure Claim where
  premises : Array Expr := #[]
  conclusion : Expr
  deriving BEq, Inhabited

def Claim.parts (claim : Claim) : Array Expr := claim.premises.push claim.conclusion

def Claim.map (claim : Claim) (f : Expr → Expr) : Claim :=
  { premises := claim.premises.map f, conclusion := f claim.conclusion }

/-- The goal's target under its hypotheses, in the goal's context. -/
def Claim.ofGoal (goal : MVarId) : MetaM Claim := do
  let propositions ← propositions goal
  let premises ← (propositions.extract 1).filterM fun premise => return (← isClass? premise).isNone
  return { premises, conclusion := propositions[0]! }

/-- Whether the term is a value, as against a type, an instance, a proposition or a proof. -/
def isData (term : Expr) : MetaM Bool := do
  let type ← inferType term
  return !(← isProp type) && !(← isTypeFormerType type) && (← isClass? type).isNone

/-- Whether the term is a `fun` that tests a value against variables, such as `(· < k)`. -/
def isCondition (term : Expr) : MetaM Bool := do
  let result := (← inferType term).getForallBody
  return term.isLambda && term.hasFVar && (result.isProp || result.isConstOf ``Bool)

/-- The variables that the terms need, in an order that depends on the terms alone if it can. -/
private def variablesOf (terms : Array Expr) : MetaM (Array Expr) := do
  let used := (← (terms.foldl collectFVars {}).addDependencies).fvarIds.toList.eraseDups.toArray
  -- The laws of an instance appear in no term.
  let laws ← (← hypotheses).filterM fun decl =>
    return (← isClass? decl.type).isSome && !used.contains decl.fvarId &&
      !decl.type.hasAnyFVar (!used.contains ·)
  let inOrder := (← sortFVarIds (used ++ laws.map (·.fvarId))).map mkFVar
  let data ← (used.map mkFVar).filterM isData
  if ← inOrder.anyM fun x => return (← inferType x).hasAnyFVar (data.contains <| mkFVar ·) then
    return inOrder
  return inOrder.filter (!data.contains ·) ++ data

/-- The claim for all values of its variables, which are named and bound as in a library. -/
def Claim.statement (claim : Claim) : MetaM Expr := do
  let variables ← variablesOf (#[claim.conclusion] ++ claim.premises)
  let mut context ← getLCtx
  let mut taken := #[]
  for x in variables do
    let decl ← x.fvarId!.getDecl
    let name ← variableName decl.userName decl.type taken
    taken := taken.push name
    let info := if (← isClass? decl.type).isSome then .instImplicit
      else if decl.type.isSort then .implicit else .default
    context := context.modifyLocalDecl decl.fvarId fun _ =>
      .cdecl decl.index decl.fvarId (.mkSimple name) decl.type info .default
  let mut body := claim.conclusion
  for premise in claim.premises.reverse, i in (Array.range claim.premises.size).reverse do
    let name := if claim.premises.size == 1 then "h" else "h" ++ (i + 1).toSubscriptString
    body := .forallE (.mkSimple name) premise body .default
  instantiateMVars (context.mkForall variables body)

/-- Tests a closed statement. Hypotheses that seldom hold earn it more tests. -/
def verdictOn (statement : Expr) (thorough := false) : SearchM Verdict := do
  if let some known := (← get).verdicts[(statement, thorough)]? then return known
  let tests := if thorough then 150 else 30
  let run (tests : Nat) : MetaM Test.Outcome := Test.check statement { tests, seed := tests }
  let env ← getEnv
  -- Random operations seldom meet the laws of a class.
  let isAbstract := statement.getUsedConstants.any fun name => isOwn env name && isClass env name
  let outcome ← capped 2000 do
    match ← run tests with
    | .passed met => if met < tests / 4 && !isAbstract then run (4 * tests) else return .passed met
    | outcome => return outcome
  let verdict := match outcome with
    | some (.failed _) => .refuted
    | some (.passed met) => if met ≥ 3 then .likely else if isAbstract then .unknown else .vacuous
    | _ => .unknown
  modify fun state => { state with verdicts := state.verdicts.insert (statement, thorough) verdict }
  return verdict

def Claim.verdict (claim : Claim) : SearchM Verdict := do
  if ← exhausted then return .refuted
  let statement ← claim.statement
  if ← isTypeCorrect statement then verdictOn statement (← read).thorough else return .refuted

/-- The term as `simp` leaves it, so that a lemma's right side needs no more rewriting. -/
def normalised (term : Expr) : SearchM Expr := do
  let replacing := (← get).facts.filter (·.replaces.isSome)
  let theorems ← replacing.foldlM (·.addConst ·.name) (← getSimpTheorems)
  let context ← Simp.mkContext {} #[theorems] (← getSimpCongrTheorems)
  return (← simp term context #[← Simp.getSimprocs]).1.expr

/-- A measure by which a rewrite should descend: how deep the project's functions are nested, how
much they call, and then the size. -/
partial def weight (term : Expr) : SearchM Nat := do
  let inner ← (← term.getAppArgs.filterM (isData ·)).mapM weight
  let some call ← call? term | return inner.sum + if term.isFVar then 0 else 1
  let own := (← ownDefinitions #[call.definition.name]).size
  return (if own == 0 then 2 else 3) * inner.sum + 3 + 10 * own

/-- The claim with the sides of its equation exchanged. -/
def Claim.flipped (claim : Claim) : Claim :=
  match sides? claim.conclusion with
  | some (left, right) =>
    { claim with conclusion := mkApp2 claim.conclusion.appFn!.appFn! right left }
  | none => claim

/-- The claim with the heavier side of its equation on the left. -/
def Claim.oriented (claim : Claim) : SearchM Claim := do
  let some (left, right) := sides? claim.conclusion | return claim
  return if (← weight right) ≤ (← weight left) then claim else claim.flipped

end Dmi.Search
