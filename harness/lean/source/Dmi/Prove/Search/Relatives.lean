module

public import Dmi.Prove.Search.Claim

/-! Conjectures that come from the form of a statement, and not from where its proof sticks. -/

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

/-- Both statements as one, if they speak of twins, so that neither has an induction by itself. -/
def jointly? (first second : Expr) : SearchM (Option Expr) := do
  let (these, those) := (first.getUsedConstants, second.getUsedConstants)
  let isPair ← (those.filter (!these.contains ·)).anyM fun new =>
    (these.filter (!those.contains ·)).anyM (areTwins new)
  unless isPair && !first.getForallBody.isAppOf ``And do return none
  forallTelescope first fun binders _ => do
    let variables ← binders.filterM fun x => return !(← isProof x)
    unless variables == binders.take variables.size do return none
    let some other ← capped 100 (instantiateForall second variables) | return none
    if other.isForall && !(← isProp other.bindingDomain!) then return none
    let both ← mkForallFVars variables (mkAnd (← instantiateForall first variables) other)
    return if ← isTypeCorrect both then both else none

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
