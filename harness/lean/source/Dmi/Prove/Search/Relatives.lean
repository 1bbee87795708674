module

public import Dmi.Prove.Search.Claim
import Dmi.Prove.Search.Generalise
import Dmi.Prove.Search.Widen

/-! Conjectures that come from the form of a statement: a companion to prove with it, and the usual
laws of its predicates. -/

public section

namespace Dmi.Search
open Lean Meta

/-- Whether the two are fields of one structure, or functions that call each other. -/
private def areTwins (a b : Name) : SearchM Bool := do
  let env ← getEnv
  if let (some first, some second) := (env.getProjectionFnInfo? a, env.getProjectionFnInfo? b) then
    return first.ctorName == second.ctorName && !first.fromClass
  let (some first, some second) := (← definition? a, ← definition? b) | return false
  return first.uses.contains b && second.uses.contains a

/-- The goal and its stuck case as one statement, if they speak of twins. Then each is the other's
induction hypothesis. -/
def jointly? (goal stuck : MVarId) : SearchM (Option Expr) := do
  let (these, those) := ((← goal.getType).getUsedConstants, (← stuck.getType).getUsedConstants)
  let isPair ← (those.filter (!these.contains ·)).anyM fun new =>
    (these.filter (!those.contains ·)).anyM (areTwins new)
  unless isPair && !(← goal.getType).isAppOf ``And do return none
  let first ← goal.withContext do (← Claim.ofGoal goal).statement
  let second ← stuck.withContext do (← (← Claim.ofGoal stuck).dropPremises).statement
  forallTelescope first fun binders _ => do
    let variables ← binders.filterM fun x => return !(← isProof x)
    unless variables == binders.take variables.size do return none
    let some other ← capped 100 (instantiateForall second variables) | return none
    if let .forallE _ premise _ _ := other then unless ← isProp premise do return none
    let both ← mkForallFVars variables (mkAnd (← instantiateForall first variables) other)
    return if ← isTypeCorrect both then both else none

/-- For `go n 0 1 = fib n`, that `go` meets the recurrence of `fib` with any accumulators. -/
def recurrences (goal : MVarId) : SearchM (Array Expr) := goal.withContext do
  let some (_, left, right) := (← propositions goal)[0]!.eq? | return #[]
  #[(left, right), (right, left)].flatMapM fun (quick, plain) => do
    let (some quick, some { definition, arguments := #[n], .. }) := (← call? quick, ← call? plain)
      | return #[]
    let accumulators := quick.definition.accumulators
    unless n.isFVar && definition.recursive && accumulators.size > 1 do return #[]
    let types ← accumulators.mapM fun i => return (`a, ← inferType quick.arguments[i]!)
    withLocalDeclsDND types fun xs => do
      let general := quick.withArguments accumulators xs
      let equation := (← getConstInfo definition.equations.back!).type
      forallTelescope equation fun _ body => do
        let conclusion := body.replace fun term =>
          if term.isAppOfArity definition.name 1 then general.replaceFVar n term.appArg! else none
        let some (left, right) := sides? conclusion | return #[]
        let claim : Claim := { conclusion := ← mkEq (← normalised left) (← normalised right) }
        if ← claim.mayHold then return #[← claim.statement] else return #[]

/-- What the target may say of a loop that starts at `acc`, given what it says of any result. A
property is kept, and to a value the start adds its own. -/
private def fromAnyStart (about : Expr → Expr) (acc result : Expr) : MetaM (List Claim) := do
  let kept : Claim := { premises := #[about acc], conclusion := about result }
  let (some (_, start, _), some (_, left, right)) := ((about acc).eq?, (about result).eq?)
    | return [kept]
  let sums := [(``HAdd.hAdd, #[start, right]), (``HMul.hMul, #[start, right]),
    (``HAppend.hAppend, #[start, right]), (``HAppend.hAppend, #[right, start])]
  let added ← sums.filterMapM fun (operator, parts) => observing? do
    return { conclusion := ← mkEq left (← mkAppM operator parts) : Claim }
  return if right.isConst then [kept] else added

/-- For a statement about a loop's result, the same for any value of its accumulator. -/
def invariants (goal : MVarId) : SearchM (Array Expr) := goal.withContext do
  let target := (← propositions goal)[0]!
  (← calls #[target]).flatMapM fun call => call.definition.accumulators.filterMapM fun i => do
    let type ← inferType call.term
    unless (← inferType call.arguments[i]!) == type do return none
    -- What the other side of an equation speaks of has to stay.
    let places := if target.isEq && !target.appArg!.isConst then #[i] else call.definition.changing
    let types ← places.mapM fun j =>
      return (if j == i then `acc else `a, ← inferType call.arguments[j]!)
    withLocalDeclsDND types fun xs => do
      let about (value : Expr) := target.replace (List.lookup · [(call.term, value)])
      let claims ← fromAnyStart about xs[places.idxOf i]! (call.withArguments places xs)
      (← claims.findM? (·.mayHold)).mapM (·.statement)

/-- From hypotheses such as `All p t` and `x ∈ t.toList`, that `p x`. -/
def memberships (goal : MVarId) : SearchM (Array Expr) := goal.withContext do
  let facts := (← Claim.ofGoal goal).premises.flatMap conjuncts |>.filter (!·.isForall)
  let claims ← facts.flatMapM fun all => do
    let some condition ← ((applications all).flatMap (·.getAppArgs)).findM? (isCondition ·)
      | return #[]
    let own := (← ((collectFVars {} all).fvarIds.map mkFVar).filterM (isData ·)).filter
      (!·.occurs condition)
    ((facts.erase all).flatMap disjuncts).flatMapM fun member => do
      unless own.any (·.occurs member) && (member.find? (·.isLambda)).isNone do return #[]
      let elements ← ((collectFVars {} member).fvarIds.map mkFVar).filterM fun x =>
        return !x.occurs all && (← inferType x) == condition.bindingDomain!
      elements.mapM fun x => do
        let holds := condition.beta #[x]
        let conclusion ← if ← isProp holds then pure holds else mkEq holds (toExpr true)
        return { premises := #[all, member], conclusion : Claim }
  return (← ((← claims.filterM (·.mayHold)).take 2).mapM (·.generalised)).toList.eraseDups.toArray

/-- That the goal's inductive relations are transitive. Often they cannot be tested. -/
def transitivities (goal : MVarId) : SearchM (Array Expr) := goal.withContext do
  let relations ← (← propositions goal).filterMapM fun proposition => do
    let some (.inductInfo info) := proposition.getAppFn.constName?.bind (← getEnv).find?
      | return none
    unless isOwn (← getEnv) info.name && info.isRec && info.numIndices > 0 do return none
    let .app (.app relation a) b := proposition | return none
    let type ← inferType a
    return if type == (← inferType b) then some (relation, type) else none
  relations.toList.eraseDups.toArray.mapM fun (relation, type) =>
    withLocalDeclsDND #[(`x, type), (`y, type), (`z, type)] fun xs =>
      let related (i j : Nat) := mkApp2 relation xs[i]! xs[j]!
      Claim.statement { premises := #[related 0 1, related 1 2], conclusion := related 0 2 }

end Dmi.Search
