module

public import Dmi.Prove.Search.Claim

/-! The most general form of a claim that passes the tests. -/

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
public def Claim.mayHold (claim : Claim) (cautious := false) : SearchM Bool :=
  return match ← claim.verdict with
    | .likely => true
    | .unknown => cautious
    | _ => false

/-- A change to a claim. It may add variables to the context, so it takes what is to follow. -/
public abbrev Widening := Claim → (Claim → SearchM Expr) → SearchM Expr

/-- For a claim about the list `x` in place of `term`, that it holds if `x` is as long. The length
becomes a variable, so that the lemma applies however a goal writes it. -/
def ofSameLength (term x : Expr) (otherwise : SearchM Expr) : Widening := fun claim next => do
  unless (← inferType x).isAppOf ``List do return ← otherwise
  let length ← normalised (← mkAppM ``List.length #[term])
  unless length.isAppOf ``List.length && length.appArg!.isFVar do return ← otherwise
  let own ← mkAppM ``List.length #[x]
  withLocalDeclD `n Nat.mkType fun n => do
    let assuming (claim : Claim) (premise : Expr) : Claim :=
      { claim with premises := claim.premises.push premise }
    let named := claim.map (·.replace fun part => if part == length then n else none)
    let ways := (if named == claim then [] else [assuming named (mkNatEq n own)]) ++
      [assuming claim (mkNatEq own length)]
    match ← ways.findM? (·.mayHold) with
    | some wider => next wider
    | none => otherwise

/-- For a claim about `x` in place of an argument `n + 1`, that it holds if `n < x`. -/
def ofLarger (term x : Expr) (otherwise : SearchM Expr) : Widening := fun claim next => do
  let some (``Nat.succ, #[n]) ← constructorView? term | otherwise
  let isPair := (← calls #[claim.conclusion]).any fun call =>
    call.arguments.contains n && call.arguments.contains x
  unless n.isFVar && isPair do return ← otherwise
  let wider := { claim with premises := claim.premises.push (← mkLt n x) }
  if ← wider.mayHold then next wider else otherwise

/-- For a claim about `x` in place of a constant, that it holds if one premise keeps that. -/
def ofOnePremise (constant x : Expr) (otherwise : SearchM Expr) : Widening := fun claim next => do
  if constant.hasFVar || claim.premises.countP (x.occurs ·) < 2 then return ← otherwise
  let ways := claim.premises.mapIdx fun i premise =>
    { claim with premises := claim.premises.set! i (premise.replaceFVar x constant) }
  match ← (ways.filter (· != claim)).reverse.findM? (·.mayHold) with
  | some wider => next wider
  | none => otherwise

/-- Makes a variable of each term that allows it. -/
public partial def abstractTerms (tried : Array Expr := #[]) : Widening := fun claim next => do
  let some term := (← claim.subterms).find? (!tried.contains ·) | next claim
  withLocalDeclD `a (← inferType term) fun x => do
    let general := claim.map (·.replace fun part => if part == term then x else none)
    let cautious := claim.occurrences term > 1 && (← call? term).isSome
    let goOn (claim : Claim) := abstractTerms (tried.push term) claim next
    if ← general.mayHold cautious then goOn general
    else [ofSameLength, ofLarger, ofOnePremise].foldr (init := goOn claim) fun widen otherwise =>
      widen term x otherwise general goOn

/-- Makes a variable `p` of a condition such as `(· < k)`, and `p x` of each `x < k`. -/
def abstractCondition : Widening := fun claim next => do
  let passed := (claim.parts.flatMap (applications ·)).flatMap (·.getAppArgs)
  let some condition ← passed.findM? (isCondition ·) | next claim
  let variables := (collectFVars (claim.premises.foldl collectFVars {}) claim.conclusion).fvarIds
  let variables := variables.map mkFVar
  withLocalDeclD `p (← inferType condition) fun p => do
    let choices ← forallTelescope (← inferType p) fun parameters _ =>
      parameters.foldlM (init := #[#[]]) fun chosen parameter => do
        let fitting ← variables.filterM fun x => return (← inferType x) == (← inferType parameter)
        return chosen.flatMap (fitting.map ·.push)
    let uses := choices.flatMap fun arguments =>
      let (use, named) := (condition.beta arguments, mkAppN p arguments)
      #[(use, named)] ++ if use.isAppOfArity ``Decidable.decide 2 then
        #[(use.appFn!.appArg!, mkApp3 (mkConst ``Eq [1]) (mkConst ``Bool) named (toExpr true))]
      else #[]
    let general := claim.map (·.replace (List.lookup · ((condition, p) :: uses.toList)))
    next (if ← general.mayHold then general else claim)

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
public def Claim.dropPremises (claim : Claim) : SearchM Claim := do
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

/-- Puts `t` for a variable that only bounds it, since `t ≤ m → s ≤ m + 1` follows from `s ≤ t + 1`,
and an induction would have to guess `m`. -/
def Claim.tightened (claim : Claim) : SearchM Claim := do
  unless isInequality claim.conclusion do return claim
  claim.premises.foldlM (init := claim) fun claim premise => do
    let (``LE.le, #[_, _, a, b]) := premise.getAppFnArgs | return claim
    let (bound, term) := if b.isFVar then (b, a) else (a, b)
    let others := claim.premises.erase premise
    let uses := others.push term ++ (← calls #[claim.conclusion]).map (·.term)
    if !bound.isFVar || term.isFVar || !term.hasFVar || uses.any (bound.occurs ·) then return claim
    return { premises := others, conclusion := claim.conclusion.replaceFVar bound term }

def Claim.mostGeneral (claim : Claim) : SearchM Expr := do
  abstractTerms #[] (← claim.peel) fun claim => do
  separateVariables #[] claim fun claim => do
  abstractTerms #[] (← (← claim.dropPremises).peel) fun claim =>
  separateVariables #[] claim fun claim => do
  abstractTerms #[] (← claim.dropPremises) fun claim =>
  abstractCondition claim fun claim => do (← (← claim.tightened).oriented).statement

/-- Quick tests can let a generalisation go too far. Then it is made again with long ones. -/
public def Claim.generalised (claim : Claim) : SearchM Expr := do
  let statement ← claim.mostGeneral
  if (← verdictOn statement (thorough := true)) != .refuted then return statement
  withReader ({ · with thorough := true }) claim.mostGeneral

end Dmi.Search
