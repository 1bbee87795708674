module

public import Dmi.Prove.Search.Claim

/-! Conjectures from a stuck goal: the most general forms of it that pass the tests. -/

namespace Dmi.Search
open Lean Meta

/-- The values that the claim's conclusion speaks of, other than variables, largest first. -/
def Claim.subterms (claim : Claim) : MetaM (Array Expr) := do
  let all := applications claim.conclusion
  -- A variable for one side of a premise would only be a name for the other side.
  let named := claim.premises.flatMap fun premise =>
    (sides? premise).toArray.flatMap fun (left, right) => #[left, right]
  let values ← (all.filter (!named.contains ·)).filterM fun term =>
    return (← isData term) && !(← inferType term).isForall
  return values.insertionSort (·.sizeWithoutSharing > ·.sizeWithoutSharing)

partial def occurrences (part whole : Expr) : Nat :=
  if whole == part then 1 else match whole with
    | .app f a | .forallE _ f a _ | .lam _ f a _ => occurrences part f + occurrences part a
    | .mdata _ body | .proj _ _ body => occurrences part body
    | _ => 0

def Claim.occurrences (claim : Claim) (part : Expr) : Nat :=
  (claim.parts.map (Search.occurrences part)).sum

/-- Replaces those occurrences of the part whose numbers are chosen. The state counts them. -/
partial def replaceSome (part new : Expr) (chosen : List Nat) (whole : Expr) : StateM Nat Expr :=
  let go := replaceSome part new chosen
  if whole == part then modifyGet fun n => (if chosen.contains n then new else part, n + 1) else
  match whole with
  | .app f a => return .app (← go f) (← go a)
  | .forallE n type body info => return .forallE n (← go type) (← go body) info
  | .lam n type body info => return .lam n (← go type) (← go body) info
  | .mdata _ body => go body
  | .proj name i body => return .proj name i (← go body)
  | _ => pure whole

/-- Whether the claim may stand for a weaker one. Without tests, only a cautious guess may. -/
def Claim.mayHold (claim : Claim) (cautious := false) : SearchM Bool :=
  return match ← claim.verdict with
    | .likely => true
    | .unknown => cautious
    | _ => false

/-- A change to a claim. It may add variables to the context, so it takes what is to follow. -/
abbrev Widening := Claim → (Claim → SearchM Expr) → SearchM Expr

/-- Makes a variable of each term that allows it. -/
partial def abstractTerms (tried : Array Expr := #[]) : Widening := fun claim next => do
  let some term := (← claim.subterms).find? (!tried.contains ·) | next claim
  withLocalDeclD `a (← inferType term) fun x => do
    let general := claim.map (·.replace fun part => if part == term then x else none)
    let cautious := claim.occurrences term > 1 && (← call? term).isSome
    abstractTerms (tried.push term) (if ← general.mayHold cautious then general else claim) next

/-- The ways to choose some of `count` occurrences, but for their complements, fewest first. -/
def choices (count : Nat) : List (List Nat) :=
  let subsets := (List.range' 1 (count - 1)).foldl (init := [[]]) fun all i =>
    all ++ (all.filter fun subset => count ≤ 6 || subset.length < 2).map (i :: ·)
  subsets.tail.mergeSort (·.length ≤ ·.length)

/-- Makes two variables of each one that is repeated and allows it. -/
partial def separateVariables (done : Array Expr := #[]) : Widening := fun claim next => do
  let variables ← ((collectFVars {} claim.conclusion).fvarIds.map mkFVar).filterM (isData ·)
  let some x := variables.find? (!done.contains ·) | next claim
  withLocalDeclD `a (← inferType x) fun y => do
    let apart (chosen : List Nat) : Claim :=
      let parts := ((claim.parts.mapM (replaceSome x y chosen)).run' 0).run
      { premises := parts.pop, conclusion := parts.back! }
    let inConclusion := occurrences x claim.conclusion
    let inPremises := claim.occurrences x - inConclusion
    -- Both variables must stay in the conclusion, whose occurrences come last.
    let ways := (choices inConclusion).flatMap fun chosen =>
      let subsets := if inPremises ≤ 3 then choices (inPremises + 1) else []
      ([] :: subsets).map fun others => others.map (· - 1) ++ chosen.map (· + inPremises)
    match ← (ways.take 40).findM? (apart · |>.mayHold) with
    | some chosen => separateVariables done (apart chosen) next
    | none => separateVariables (done.push x) claim next

/-- Drops the premises that the claim can do without. -/
def Claim.dropPremises (claim : Claim) : SearchM Claim := do
  if claim.premises.isEmpty then return claim
  if ← Claim.mayHold { claim with premises := #[] } then return { claim with premises := #[] }
  claim.premises.foldlM (init := claim) fun claim premise => do
    let fewer := { claim with premises := claim.premises.erase premise }
    let isApart := !premise.hasAnyFVar claim.conclusion.containsFVar
    return if ← fewer.mayHold (cautious := isApart) then fewer else claim

/-- Takes away what the two sides of an equation have in common around their difference. -/
partial def Claim.peel (claim : Claim) : SearchM Claim := do
  let some (_, left, right) := claim.conclusion.eq? | return claim
  unless left.getAppFn == right.getAppFn && left.getAppNumArgs == right.getAppNumArgs do
    return claim
  let #[(a, b)] := (left.getAppArgs.zip right.getAppArgs).filter fun (a, b) => a != b | return claim
  unless ← isData a <&&> isDefEq (← inferType a) (← inferType b) do return claim
  let inner := { claim with conclusion := ← mkEq a b }
  if ← inner.mayHold then inner.peel else return claim

def Claim.mostGeneral (claim : Claim) : SearchM Expr := do
  abstractTerms #[] (← claim.peel) fun claim => do
  separateVariables #[] claim fun claim => do
  abstractTerms #[] (← (← claim.dropPremises).peel) fun claim =>
  separateVariables #[] claim fun claim => do
  abstractTerms #[] (← claim.dropPremises) fun claim => do (← claim.oriented).statement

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

partial def conjuncts (proposition : Expr) : Array Expr :=
  match proposition.and? with
  | some (left, right) => conjuncts left ++ conjuncts right
  | none => #[proposition]

/-- Whether the proposition is `∀ x ∈ xs, …`. -/
def isBounded : Expr → Bool
  | .forallE _ _ (.forallE _ membership _ _) _ => membership.isAppOf ``Membership.mem
  | _ => false

/-- The claims that would each prove the goal. A hypothesis about all values is used or left out. -/
def startingClaims (goal : MVarId) : SearchM (Array Claim) := do
  let target := (← propositions goal)[0]!
  let hypotheses ← (← hypotheses).filterM fun decl => return (← isClass? decl.type).isNone
  let plain (decls : Array LocalDecl) : MetaM (Array Expr) := do
    let types ← decls.mapM fun decl => return (← instantiateMVars decl.type).cleanupAnnotations
    return (types.flatMap conjuncts).filter fun type =>
      !type.isForall || type.isArrow || isBounded type
  let whole : Claim := { premises := ← plain hypotheses, conclusion := target }
  if target.isFalse || (← whole.verdict) == .vacuous then
    -- The hypotheses may contradict each other.
    let refutations ← whole.premises.reverse.mapM fun premise =>
      return { premises := whole.premises.erase premise, conclusion := ← negation premise : Claim }
    return (← refutations.filterM (·.mayHold)).take 2 ++ #[← whole.dropPremises]
  let rewritten ← hypotheses.flatMapM fun decl => do
    let premises ← plain (hypotheses.filter (·.fvarId != decl.fvarId))
    return (← fertilised goal target decl).map ({ premises, conclusion := · : Claim })
  let everywhere ← hypotheses.foldlM (init := target) fun target decl =>
    return (← fertilised goal target decl)[0]?.getD target
  let all := if rewritten.size > 1 then #[{ whole with conclusion := everywhere }] else #[]
  return all ++ rewritten.take 3 ++ #[whole]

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
  let continued ← continuations (← propositions goal)[0]!
  return continued ++ (← claims.mapM (·.mostGeneral)).toList.eraseDups

end Dmi.Search
