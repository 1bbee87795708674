module

public import Dmi.Prove.Search.Claim
import Dmi.Prove.Explore

/-! Conjectures that would let a stuck call move on. The call gives the left side, such as
`size (join xs ys)`, and enumerating terms finds a right side that agrees with it on tests. -/

namespace Dmi.Search
open Lean Meta

/-- A term with holes. It is a function of them, and holes of the same source share a variable. -/
structure Shape where
  sources : Array Expr
  build : Array Expr → Expr

/-- A hole for the term, if it is a condition or a value other than a `fun`. -/
def Shape.hole (term : Expr) : MetaM Shape := do
  let isHole ← if term.isLambda then isCondition term else isData term
  return if isHole then ⟨#[term], (·[0]!)⟩ else ⟨#[], fun _ => term⟩

def Shape.app (head : Expr) (arguments : Array Shape) : Shape :=
  arguments.foldl (init := ⟨#[], fun _ => head⟩) fun f a =>
    ⟨f.sources ++ a.sources, fun xs => .app (f.build xs) (a.build (xs.extract f.sources.size))⟩

/-- The term's outermost function, applied to holes. Numerals stay. -/
def Shape.top (term : Expr) : MetaM Shape := do
  if term.nat?.isSome then return ⟨#[], fun _ => term⟩
  unless term.getAppFn.isConst && !term.isIte && !(← isMatcherApp term) &&
      (← isData term <||> isProp term) do return ← Shape.hole term
  return .app term.getAppFn <| ← term.getAppArgs.mapM fun argument =>
    let isOffset := argument.nat?.isSome && !term.isAppOf ``List.cons
    if isOffset then pure ⟨#[], fun _ => argument⟩ else Shape.hole argument

/-- That the sides are equal, or equivalent, for all values of their variables. -/
def equation (left right : Expr) : MetaM Expr := do
  let conclusion ← if right.isTrue then pure left else if right.isFalse then pure (mkNot left)
    else if ← isProp left then pure (mkIff left right) else mkEq left right
  let claim : Claim := { conclusion }
  -- `run (xs ++ ys) s` is to be taken apart, and not put together.
  let joins (term : Expr) := term.getAppArgs.any (·.isAppOf ``HAppend.hAppend)
  let isBackwards := left.getAppFn == right.getAppFn && joins right && !joins left &&
    left.getAppArgs.any (·.getAppFn == left.getAppFn)
  (if isBackwards then claim.flipped else claim).statement

/-- Whether `other` still applies the function of `term` to the result of one that it does. -/
def keepsNesting (term other : Expr) : Bool :=
  let inner := (term.getAppArgs.filter fun it => it.isApp && it.hasFVar).map (·.getAppFn)
  (applications other).any fun part => part.getAppFn == term.getAppFn &&
    (part.getAppArgs.zip term.getAppArgs).any fun (new, old) =>
      new.isApp && new.getAppFn == old.getAppFn && inner.contains new.getAppFn

/-- The equations for the term that tests suggest. -/
def equationsFor (term : Expr) (scope : Array Expr) : SearchM (Array Expr) := do
  unless ← isTypeCorrect term do return #[]
  let key ← equation term term
  if let some known := (← get).laws[key]? then return known
  let others := (← capped 1500 (Explore.equalTerms term scope (count := 4))).getD #[]
  let plain (terms : Array Expr) : SearchM (Array Expr) :=
    return (← terms.mapM (normalised ·)).toList.eraseDups.toArray.filter (!term.occurs ·)
  let mut others ← plain others
  unless ← others.anyM fun other => return (← ownDefinitions other.getUsedConstants).isEmpty do
    others ← plain ((← capped 1000 (Explore.closedForms term)).getD #[] ++ others)
  let freed := others.filter (!keepsNesting term ·)
  let weighed ← (if freed.isEmpty then others else freed).mapM fun other =>
    return (other, ← weight other)
  let ranked := weighed.insertionSort (·.2 < ·.2)
  -- The lightest is taken even if it is no simpler than the term, as for a commutative law.
  let limit ← weight term
  let simpler := (ranked.extract 1).filter fun (other, weight) =>
    weight < limit && (other.find? (· == term.getAppFn)).isNone
  let chosen := (ranked.take 1 ++ simpler.take 1).map (·.1)
  let equations ← chosen.mapM (equation term ·)
  log do return m!"  laws of {term}: {chosen}"
  unless ← exhausted do modify fun state => { state with laws := state.laws.insert key equations }
  return equations

/-- The equations for the shape, with a new variable in each hole. -/
def Shape.equations (shape : Shape) (scope : Array Expr) (shared := false) :
    SearchM (Array Expr) := do
  let declare (source : Expr) : MetaM (Name × Expr) := do
    return (← if source.isFVar then source.fvarId!.getUserName else pure `a, ← inferType source)
  withLocalDeclsDND (← shape.sources.mapM (declare ·)) fun xs =>
    let xs := if shared then shape.sources.map (xs[shape.sources.idxOf ·]!) else xs
    equationsFor (shape.build xs) scope

/-- Laws of a function on the result of another, or on a constructor that it does not match. -/
def nestedLaws (term : Expr) (scope : Array Expr) : SearchM (Array Expr) := do
  let arguments := term.getAppArgs
  let env ← getEnv
  let isOwnCall (term : Expr) : SearchM Bool :=
    return (← call? term).any (isOwn env ·.definition.name)
  let holes ← arguments.mapM (Shape.hole ·)
  let nested ← (Array.range arguments.size).filterM fun i =>
    pure (arguments[i]!.getAppFn.isConst && !arguments[i]!.isIte &&
      !isMatcherAppCore env arguments[i]!) <&&> isData arguments[i]! <&&>
      (isOwnCall term <||> isOwnCall arguments[i]!)
  if nested.isEmpty then return #[]
  let single ← nested.flatMapM fun i => do
    (Shape.app term.getAppFn (holes.set! i (← Shape.top arguments[i]!))).equations scope
  let whole := Shape.app term.getAppFn (← arguments.mapM (Shape.top ·))
  let repeats := whole.sources.toList.eraseDups.length < whole.sources.size
  return single ++ (← if repeats then whole.equations scope (shared := true) else pure #[])

/-- Where one argument measures another, as in `rotate xs.length xs`, the other may be longer. -/
def widenedLaws (call : Call) (scope : Array Expr) : SearchM (Array Expr) := do
  let arguments := call.term.getAppArgs
  (Array.range arguments.size).flatMapM fun i => do
    let argument := arguments[i]!
    unless arguments.any fun other => other != argument && argument.occurs other do return #[]
    let type ← inferType argument
    unless argument.isFVar && type.isAppOf ``List && call.definition.changing.contains i do
      return #[]
    withLocalDeclD `a type fun more => do
      let longer ← mkAppM ``HAppend.hAppend #[argument, more]
      equationsFor (mkAppN call.term.getAppFn (arguments.set! i longer)) scope

/-- Whether the term is a call, or a property such as a membership, that a law might rewrite. -/
def isRewritable (term : Expr) : SearchM Bool := do
  let some name := term.getAppFn.constName? | return false
  if (← call? term).any (·.definition.name == name) then return true
  let isRelation := [``Eq, ``Ne, ``LE.le, ``LT.lt, ``GE.ge, ``GT.gt].contains name
  return !isRelation && (← isProp term)

/-- The statement with the context's types for its own, so that its functions can be used here. -/
def atLocalTypes (statement : Expr) : MetaM (Option Expr) := do
  let mut statement := statement
  for decl in ← locals do
    let .forallE _ type body _ := statement | break
    if (type.isSort || (← isClass? type).isSome) && type == decl.type then
      statement := body.instantiate1 decl.toExpr
  return if statement.isForall && statement.bindingDomain!.isSort then none else statement

/-- Conjectured equations for the calls in the goal, innermost first. They may also use the
functions of `root`. -/
public def laws (goal : MVarId) (root : Expr) : SearchM (Array Expr) := goal.withContext do
  let propositions ← propositions goal
  let scope := propositions ++ (← atLocalTypes root).toArray
  let inside (terms : Array Expr) := (terms.flatMap (applications · |>.reverse)).toList.eraseDups
  let terms := (← (inside propositions).toArray.filterM isRewritable).take 8
  let env ← getEnv
  -- The laws of the first terms are kept if the heartbeats run out on a later one.
  let found ← within 6000 <| terms.filterMapM fun term => capped 6000 do
    let nested ← nestedLaws term scope
    let some call ← call? term | return nested
    let { name, recursive, changing, .. } := call.definition
    let accumulates := !call.definition.accumulators.isEmpty
    unless recursive && (isOwn env name || accumulates) do return nested
    let general := Shape.app term.getAppFn (← term.getAppArgs.mapM (Shape.hole ·))
    let own ← if changing.size > 1 then general.equations scope else pure #[]
    return own ++ nested ++ (← widenedLaws call scope)
  return found.flatten.toList.eraseDups.toArray

/-- Laws of the goal's functions, whether or not it is stuck on them. They take a while to find.
The library has the laws of those functions that have turned out to be its own. -/
public def explorations (goal : MVarId) : SearchM (Array Expr) := do
  let milliseconds := (← remaining) / heartbeatsPerMillisecond / 4
  let replaced ← replacedDefinitions
  let found ← (← Explore.conjectures goal { milliseconds }).filterM fun statement =>
    statement.getUsedConstants.anyM fun name =>
      return isOwn (← getEnv) name && !replaced.contains name && (← Explore.isUserFunction name)
  found.mapM fun statement =>
    withLCtx {} #[] <| forallTelescope statement fun variables conclusion => do
      let premises ← (← variables.filterM (isProof ·)).mapM (inferType ·)
      Claim.statement { premises, conclusion }

/-- Statements that the goal's definitions are the library's, helpers first. -/
public def recognitions (goal : MVarId) : SearchM (Array Expr) := do
  let replaced ← replacedDefinitions
  (← Explore.recognitions goal).filterMapM fun statement =>
    forallTelescope statement fun _ conclusion => do
      let some (left, right) := sides? conclusion | return none
      if left.getAppFn.constName?.any replaced.contains then return none
      equation left (← normalised right)

end Dmi.Search
