module

public import Dmi.Prove.Search.Definitions
import Dmi.Prove.Search.Names

/-! The steps short of induction that take a goal apart. -/

namespace Dmi.Search
open Lean Meta

/-- The inductive type of which the term is a value or a proof. -/
public def inductiveOf? (term : Expr) : MetaM (Option InductiveVal) := do
  let some name := (← whnfR (← inferType term)).getAppFn.constName? | return none
  let some (.inductInfo info) := (← getEnv).find? name | return none
  return if isClass (← getEnv) name then none else info

/-- How an alternative binds the fields of the type's constructors. -/
public def fieldNaming (info : InductiveVal) : MetaM Naming := do
  let areExplicit ← info.ctors.allM fun name => do
    forallTelescope (← getConstInfo name).type fun fields _ =>
      (fields.extract info.numParams).allM fun x => return (← x.fvarId!.getBinderInfo).isExplicit
  return if areExplicit then .fields else .implicitFields

/-- `cases` or `induction` on a variable or a hypothesis. -/
public def eliminate (tactic : String) (major : Expr) : MetaM Step := do
  let naming ← ((← inductiveOf? major).filter (·.numIndices == 0)).mapM fieldNaming
  return { tactic := s!"{tactic} {← termText major}", naming := naming.getD .tags }

/-- Why a variable's cases might help, from the best reason to the worst. -/
inductive Need where
  /-- A call that it blocks has a constructor among its arguments already, or as its result. -/
  | begun
  /-- Its type is not recursive, so that its cases come to an end. -/
  | flat
  | other
  deriving BEq

/-- The variables that keep a call from unfolding. Those that block more calls come first. -/
def blockingVariables (propositions : Array Expr) : SearchM (Array (Expr × Need)) := do
  let isConstructor (term : Expr) := return (← constructorView? term).isSome
  let mut found := #[]
  for call in ← calls propositions do
    let isKnown ← (propositions.extract 1).anyM fun hypothesis => do
      let some (type, a, b) := hypothesis.eq? | return false
      let other := if a == call.term then b else a
      pure ((a == call.term || b == call.term) && !type.isConstOf ``Bool) <&&>
        (pure other.isIte <||> isConstructor other)
    let begun ← pure isKnown <||> call.definition.matched.anyM (isConstructor call.arguments[·]!)
    for blocker in (← call.blockers).filter (·.isFVar) do
      let isFlat := (← inductiveOf? blocker).any (!·.isRec)
      found := found.push (blocker, if isFlat then Need.flat else if begun then .begun else .other)
  return found.toList.eraseDups.toArray.insertionSort (found.count · > found.count ·)

/-- Unfoldings that `simp` has not made: they would loop, or leave a `match`. -/
def unfoldings (propositions : Array Expr) : SearchM (Array Step × Array Step) := do
  let env ← getEnv
  let own (terms : Array Expr) := return (← calls terms).filter (isOwn env ·.definition.name)
  let plain ← ((← own propositions).filter (!·.definition.recursive)).mapM
    (nameText ·.definition.name)
  let looping ← ((← own (propositions.take 1)).filter (·.definition.loops)).mapM
    (nameText ·.definition.name)
  let location := if propositions.size > 1 then "at *" else ""
  let rules := plain.toList.eraseDups.toArray
  return (if rules.isEmpty then #[] else #[{ tactic := "simp only", rules, location }],
    (looping.take 1).map (s!"rw [{·}]"))

/-- The variable that a hypothesis such as `∀ x y r, xs ≠ x :: y :: r` keeps out of a pattern. -/
def excludedFromPattern (hypothesis : Expr) : Option Expr := do
  let conclusion := hypothesis.getForallBody
  guard (hypothesis.isForall && (conclusion.isFalse || conclusion.isAppOf ``Not))
  let equation ← hypothesis.find? fun part =>
    part.eq?.any fun (_, side, pattern) => side.isFVar && pattern.isApp && pattern.hasLooseBVars
  return equation.appFn!.appArg!

public def hasBranch (term : Expr) : MetaM Bool := do
  let env ← getEnv
  return (applications term).any fun part =>
    part.isIte || part.isDIte || isMatcherAppCore env part

/-- `split` on the target, and on each hypothesis, that has an `if` or a `match`. -/
def branchSplits (target : Expr) : MetaM (Array Step) := do
  let inHypotheses ← (← hypotheses).filterMapM fun decl => do
    unless ← hasBranch (← instantiateMVars decl.type) do return none
    return some { tactic := "split", location := s!"at {decl.userName}" : Step }
  return (if ← hasBranch target then #[("split" : Step)] else #[]) ++ inHypotheses

/-- The variables of types without recursion on which a `match` waits. Unlike `split`, their cases
decide every such `match` at once. -/
def discriminants (propositions : Array Expr) : MetaM (Array Expr) := do
  let found ← (propositions.flatMap (applications ·)).flatMapM fun term => do
    let some matcher ← matchMatcherApp? term | return #[]
    matcher.discrs.filterM fun x => return x.isFVar && (← inductiveOf? x).any (!·.isRec)
  return found.toList.eraseDups.toArray

/-- The step that takes the witness of an existential hypothesis. -/
public def obtain? (decl : LocalDecl) : MetaM (Option Step) := do
  let (``Exists, #[type, property]) := decl.type.cleanupAnnotations.getAppFnArgs | return none
  let name ← unusedName (if property.isLambda then property.bindingName! else `a) type
  return some s!"obtain ⟨{name}, {decl.userName}⟩ := {decl.userName}"

/-- `cases` on each hypothesis that only some constructors can have made. -/
def inversions : SearchM (Array Step) := do
  (← hypotheses).filterMapM fun decl => do
    let some info ← inductiveOf? decl.toExpr | return none
    let indices := (← instantiateMVars decl.type).getAppArgs.extract info.numParams
    let isInformative ← pure (isOwn (← getEnv) info.name) <&&>
      indices.anyM fun index => return (← constructorView? index).isSome
    if isInformative then eliminate "cases" decl.toExpr else obtain? decl

/-- Small terms of the type: variables, constants, and arithmetic on them and on the numerals. -/
def witnesses (type : Expr) (numerals : Array Nat) : MetaM (Array String) := do
  let variables ← (← locals).filterMapM fun decl =>
    return if ← isDefEq decl.type type then some decl.userName.toString else none
  let variables := variables.reverse.take 3
  unless type.isConstOf ``Nat || type.isConstOf ``Int do return variables
  let pairs := variables.flatMap fun x => (variables.filter (· != x)).flatMap fun y =>
    #[s!"{x} - {y}"] ++ if x < y then #[s!"{x} + {y}", s!"{x} * {y}"] else #[]
  let scaled := variables.flatMap fun x =>
    (numerals.filter (· > 1)).take 2 |>.flatMap fun c =>
      #[s!"{x} / {c}", s!"{c} * {x}", s!"{c} * ({x} + 1)"]
  return variables ++ #["0", "1"] ++ variables.flatMap (#[s!"{·} + 1"]) ++ scaled ++ pairs

/-- For `fun k => t = c * k + r`, the only `k` that can do. -/
def solution? (property : Expr) : MetaM (Option String) := do
  let .lam _ _ body _ := property | return none
  let some (_, term, multiple) := body.eq? | return none
  let some product := multiple.find? fun part => part.isAppOfArity ``HMul.hMul 6 &&
    part.appArg! == .bvar 0 && !part.appFn!.appArg!.hasLooseBVars | return none
  if term.hasLooseBVars then return none
  (← observing? (mkAppM ``HDiv.hDiv #[term, product.appFn!.appArg!])).mapM (termText ·)

/-- The steps that build a proof of the target from its parts. -/
def constructions (target : Expr) : MetaM (Array Step) := do
  if let (``Exists, #[type, property]) := target.getAppFnArgs then
    let small ← witnesses type ((applications target).filterMap (·.nat?))
    return ((← solution? property).toArray ++ small).map fun witness => s!"refine ⟨{witness}, ?_⟩"
  if target.isAppOf ``And || target.isAppOf ``Iff then return #["constructor"]
  if ← target.eq?.toList.anyM fun (type, _) => return (← whnfD type).isForall then
    return #["funext"]
  let some (.inductInfo info) := target.getAppFn.constName?.bind (← getEnv).find? | return #[]
  unless isOwn (← getEnv) info.name do return #[]
  info.ctors.toArray.mapM fun name => return s!"apply {← nameText name}"

/-- The ways to take the goal apart, the most promising first. Only with `all` do they include the
cases of a variable on which induction is more likely to work. -/
public def splits (goal : MVarId) (all : Bool) : SearchM (Array Step) := goal.withContext do
  let propositions ← propositions goal
  let target := propositions[0]!
  let blocking ← blockingVariables propositions
  let casesOn (need : Need) := (blocking.filter (·.2 == need)).mapM (eliminate "cases" ·.1)
  let excluded ← ((propositions.extract 1).filterMap excludedFromPattern).mapM (eliminate "cases" ·)
  let (plain, looping) ← unfoldings propositions
  let decided ← (← discriminants propositions).mapM (eliminate "cases" ·)
  return (← inversions) ++ excluded ++ plain ++ (← casesOn .begun) ++ decided ++
    (← branchSplits target) ++ (← casesOn .flat) ++ (← constructions target) ++ looping ++
    (← if all then casesOn .other else pure #[])

end Dmi.Search
