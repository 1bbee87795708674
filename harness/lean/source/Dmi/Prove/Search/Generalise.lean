module

public import Dmi.Prove.Search.Claim
import Dmi.Prove.Search.Widen

/-! Conjectures from a stuck goal: claims that would prove it, each in its most general form. -/

namespace Dmi.Search
open Lean Meta

/-- The target as the hypothesis rewrites it, in either direction. -/
def fertilised (goal : MVarId) (target : Expr) (hypothesis : LocalDecl) : SearchM (Array Expr) := do
  let some (left, right) := sides? (← instantiateMVars hypothesis.type).getForallBody | return #[]
  #[(true, right), (false, left)].filterMapM fun (symm, source) => do
    let isConstant := !source.hasLooseBVars &&
      !(← (collectFVars {} source).fvarIds.anyM (isData <| mkFVar ·))
    if source.isBVar || isConstant then return none
    let result ← capped 100 (goal.rewrite target hypothesis.toExpr symm)
    let some { eNew, mvarIds := [], .. } := result | return none
    instantiateMVars eNew

/-- The negation, as `simp` would write it. -/
def negation (proposition : Expr) : MetaM Expr := do
  if let some inner := proposition.not? then return inner
  if let some (_, left, .const value _) := proposition.eq? then
    if value == ``true || value == ``false then return ← mkEq left (toExpr (value == ``false))
  return mkNot proposition

public partial def conjuncts (proposition : Expr) : Array Expr :=
  match proposition.and? with
  | some (left, right) => conjuncts left ++ conjuncts right
  | none => #[proposition]

public partial def disjuncts (proposition : Expr) : Array Expr :=
  match proposition.app2? ``Or with
  | some (left, right) => disjuncts left ++ disjuncts right
  | none => #[proposition]

/-- For premises that seem to contradict each other, that one fails where the others hold. -/
def refutations (premises : Array Expr) : SearchM (Array Claim) := do
  let claims ← premises.reverse.mapM fun premise =>
    return { premises := premises.erase premise, conclusion := ← negation premise : Claim }
  return (← claims.filterM (·.mayHold)).take 2

/-- The same for each case of a disjunction among the premises that seems impossible. -/
def Claim.impossibleCases (claim : Claim) : SearchM (Array Claim) := do
  let some either := claim.premises.find? (·.isAppOf ``Or) | return #[]
  let others := (claim.premises.erase either).filter (!·.isForall)
  (disjuncts either).flatMapM fun case => do
    if (← calls #[case]).isEmpty then return #[]
    let premises := #[case] ++ others.filter (·.hasAnyFVar case.containsFVar)
    let isImpossible := (← Claim.verdict { premises, conclusion := mkConst ``False }) == .vacuous
    if isImpossible then refutations premises else return #[]

/-- What the hypothesis can give a claim about the target. `∀ x, ¬p x` is said of its variables. -/
def premisesFrom (target hypothesis : Expr) : MetaM (Array Expr) := do
  let .forallE _ type body _ := hypothesis | return #[hypothesis]
  if hypothesis.isArrow || isBounded hypothesis then return #[hypothesis]
  unless body.isAppOf ``Not do return #[]
  let variables := (collectFVars {} target).fvarIds.map mkFVar
  return (← variables.filterM fun x => return (← inferType x) == type).map body.instantiate1

/-- The claims that would each prove the goal. A hypothesis about all values is used or left out. -/
def startingClaims (goal : MVarId) : SearchM (Array Claim) := do
  let target := (← propositions goal)[0]!
  let hypotheses ← (← hypotheses).filterM fun decl => return (← isClass? decl.type).isNone
  let plain (decls : Array LocalDecl) : MetaM (Array Expr) := do
    let types ← decls.mapM fun decl => return (← instantiateMVars decl.type).cleanupAnnotations
    (types.flatMap conjuncts).flatMapM (premisesFrom target ·)
  let whole : Claim := { premises := ← plain hypotheses, conclusion := target }
  if target.isFalse || (← whole.verdict) == .vacuous then
    return (← refutations whole.premises) ++ (← whole.impossibleCases) ++ #[← whole.dropPremises]
  let rewritten ← hypotheses.flatMapM fun decl => do
    let premises ← plain (hypotheses.filter (·.fvarId != decl.fvarId))
    return (← fertilised goal target decl).map ({ premises, conclusion := · : Claim })
  let everywhere ← hypotheses.foldlM (init := target) fun target decl =>
    return (← fertilised goal target decl)[0]?.getD target
  let all := if rewritten.size > 1 then #[{ whole with conclusion := everywhere }] else #[]
  return all ++ rewritten.take 3 ++ #[whole] ++ (← whole.impossibleCases)

/-- For `run code start = finish`, that `run (code ++ rest) start = run rest finish`. The code may
also take its continuation as an argument that is now `[]`, and `finish` may be wrapped. -/
def continuations (conclusion : Expr) : SearchM (Array Expr) := do
  let some (_, left, right) := conclusion.eq? | return #[]
  let some { definition, arguments, .. } ← call? left | return #[]
  let some i ← definition.matched.findM? fun i =>
    return (← call? arguments[i]!).isSome && (← inferType arguments[i]!).isAppOf ``List | return #[]
  let code := arguments[i]!
  withLocalDeclD `rest (← inferType code) fun rest => do
    let filled := mkAppN code.getAppFn <| code.getAppArgs.map fun argument =>
      if argument.isAppOf ``List.nil then rest else argument
    let longer ← if filled != code then pure filled else mkAppM ``HAppend.hAppend #[code, rest]
    let run (arguments : Array Expr) := mkAppN left.getAppFn arguments
    let guesses ← (definition.changing.erase i).flatMapM fun j => do
      let type ← inferType arguments[j]!
      let results ← (#[right] ++ right.getAppArgs).filterM fun term =>
        return (← inferType term) == type
      (results.take 1).mapM fun result => do
        let resumed := run ((arguments.set! i rest).set! j result)
        return { conclusion := ← mkEq (run (arguments.set! i longer)) resumed : Claim }
    (← guesses.filterM (·.mayHold)).mapM fun claim => abstractTerms #[] claim (·.statement)

/-- Statements that would each prove the goal, and that pass the tests. -/
public def generalisations (goal : MVarId) : SearchM (Array Expr) := goal.withContext do
  let claims ← (← startingClaims goal).filterM (·.mayHold (cautious := true))
  let propositions ← propositions goal
  -- A case of an induction would only give an instance of what its goal has given.
  let isCase := (propositions.extract 1).any fun it => it.isForall && !it.isArrow
  let continued ← if isCase then pure #[] else continuations propositions[0]!
  return continued ++ (← claims.mapM (·.generalised)).toList.eraseDups

end Dmi.Search
