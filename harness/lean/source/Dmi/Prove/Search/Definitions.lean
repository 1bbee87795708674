module

public import Dmi.Prove.Search.Basic

/-! The definitions behind a goal, and what their equations say about how they recurse. -/

public section

namespace Dmi.Search
open Lean Meta

/-- Whether the module is one of a library whose `simp` and `grind` sets cover its definitions. -/
def isLibraryModule (module : Name) : Bool :=
  [`Init, `Std, `Lean, `Batteries, `Mathlib].contains module.getRoot

/-- Whether the constant is declared in this file, or elsewhere outside those libraries. -/
def isOwn (env : Environment) (name : Name) : Bool :=
  (env.getModuleIdxFor? name).all fun index => !isLibraryModule env.header.modules[index]!.module

/-- The applications in the term that have no loose variable, outermost first and each once. -/
partial def applications (term : Expr) (found : Array Expr := #[]) : Array Expr :=
  match term with
  | .app .. =>
    if found.contains term then found else
      let found := if term.hasLooseBVars then found else found.push term
      term.getAppArgs.foldl (fun found argument => applications argument found) found
  | .forallE _ type body _ | .lam _ type body _ => applications body (applications type found)
  | .letE _ _ value body _ => applications body (applications value found)
  | .mdata _ body | .proj _ _ body => applications body found
  | _ => found

/-- The arguments of each call of the function in the term, even if partial or under a binder. -/
private def callsOf (name : Name) (term : Expr) : MetaM (Array (Array Expr)) := do
  let found ← IO.mkRef #[]
  discard <| transform term (skipConstInApp := true) fun term => do
    if term.isAppOf name then found.modify (·.push term.getAppArgs)
    return .continue
  found.get

private def addEquation (definition : Definition) (equation : Name) : MetaM Definition := do
  let type := (← getConstInfo equation).type
  forallTelescope type fun variables body => do
    let some (_, left, right) := body.eq? | return definition
    let pattern := left.getAppArgs
    let calls ← callsOf definition.name right
    let positions := Array.range pattern.size
    let changing := positions.filter fun i => calls.any (·[i]? != pattern[i]?)
    let matched := positions.filter (!pattern[·]!.isFVar)
    return { definition with
      patterns := definition.patterns.push (pattern.map (·.abstract variables))
      uses := definition.uses ++ right.getUsedConstants.filter (!definition.uses.contains ·)
      recursive := definition.recursive || !calls.isEmpty
      matched := definition.matched ++ matched.filter (!definition.matched.contains ·)
      changing := definition.changing ++ changing.filter (!definition.changing.contains ·)
      loops := definition.loops || !calls.isEmpty && matched.isEmpty
      overlaps := definition.overlaps || (← variables.anyM (isProof ·)) }

/-- Whether the constant is a function or predicate that a person wrote and might unfold. -/
private def isUnfoldable (name : Name) : MetaM Bool := do
  let env ← getEnv
  let some (.defnInfo info) := env.find? name | return false
  if env.isProjectionFn name || isAuxRecursor env name || isNoConfusion env name ||
      (privateToUserName name).isInternalDetail || name matches .str _ "ctorIdx" ||
      (← isMatcher name) then return false
  forallTelescope info.type fun _ result =>
    return (result.isProp || !result.isSort) && (← isClass? result).isNone

def definition? (name : Name) : SearchM (Option Definition) := do
  if let some known := (← get).definitions[name]? then return known
  let found := Option.join <| ← withReader ({ · with lastHeartbeat := none }) <| capped 50000 do
    unless ← isUnfoldable name do return none
    let some equations ← getEqnsFor? name | return none
    let definition ← equations.foldlM (addEquation · ·) { name, equations }
    return some { definition with recursive := ← isRecursiveDefinition name }
  modify fun state => { state with definitions := state.definitions.insert name found }
  return found

/-- The project's definitions among the constants, and those that they call, nearest first. Those
of `folded` are not looked into. -/
def ownDefinitions (constants : Array Name) (folded : Array Name := #[]) (limit := 32) :
    SearchM (Array Definition) := do
  let env ← getEnv
  let mut queue := constants.filter (isOwn env)
  let mut found := #[]
  let mut next := 0
  while next < queue.size && found.size < limit do
    let name := queue[next]!
    next := next + 1
    let mut uses := #[]
    if let some definition ← definition? name then
      found := found.push definition
      unless folded.contains name do uses := definition.uses
    else if ← isInstance name then
      uses := ((← getConstInfo name).value?.map (·.getUsedConstants)).getD #[]
    queue := queue ++ uses.filter fun used => isOwn env used && !queue.contains used
  return found

/-- The goal's variables and hypotheses, without Lean's own auxiliary ones. -/
def locals : MetaM (Array LocalDecl) :=
  return (← getLCtx).foldl (init := #[]) fun all decl =>
    if decl.isImplementationDetail then all else all.push decl

def hypotheses : MetaM (Array LocalDecl) := do (← locals).filterM (isProp ·.type)

/-- The goal's target, and then its hypotheses. -/
def propositions (goal : MVarId) : MetaM (Array Expr) := goal.withContext do
  (#[← goal.getType] ++ (← hypotheses).map (·.type)).mapM fun proposition =>
    return (← instantiateMVars proposition).cleanupAnnotations

/-- The two sides of an equation or `↔`. -/
def sides? (proposition : Expr) : Option (Expr × Expr) :=
  proposition.eq?.map (·.2) <|> proposition.iff?

def isInequality (proposition : Expr) : Bool :=
  proposition.isAppOf ``LE.le || proposition.isAppOf ``LT.lt

/-- Whether the proposition is `∀ x ∈ xs, …`. -/
def isBounded : Expr → Bool
  | .forallE _ _ (.forallE _ membership _ _) _ => membership.isAppOf ``Membership.mem
  | _ => false

def constantsOf (terms : Array Expr) : Array Name :=
  terms.foldl (fun all term => all ++ term.getUsedConstants.filter (!all.contains ·)) #[]

/-- A function applied to its arguments. -/
structure Call where
  term : Expr
  definition : Definition
  arguments : Array Expr
  deriving Inhabited

/-- The call with other arguments at these positions. -/
def Call.withArguments (call : Call) (places : Array Nat) (values : Array Expr) : Expr :=
  mkAppN call.term.getAppFn <|
    (places.zip values).foldl (fun all (i, value) => all.set! i value) call.arguments

/-- The term as a call of a definition. `xs ++ ys` is one of `List.append`. -/
def call? (term : Expr) : SearchM (Option Call) := do
  let term' ← match_expr term with
    | HAppend.hAppend type _ _ _ xs ys =>
      pure (if type.isAppOfArity ``List 1 then mkApp3 (mkConst ``List.append) type.appArg! xs ys
        else term)
    | _ => pure term
  let some name := term'.getAppFn.constName? | return none
  unless isOwn (← getEnv) name || (← isRecursiveDefinition name) do return none
  let some definition ← definition? name | return none
  let arguments := term'.getAppArgs
  if definition.patterns.any (·.size > arguments.size) then return none
  return some { term, definition, arguments }

def calls (terms : Array Expr) : SearchM (Array Call) :=
  (terms.foldl (fun found term => applications term found) #[]).filterMapM call?

/-- The term as a constructor and its fields, reading numerals and `n + 1` as such. -/
def constructorView? (term : Expr) : MetaM (Option (Name × Array Expr)) := do
  if let some n := term.nat? then
    unless term.getAppArgs[0]!.isConstOf ``Nat do return none
    return some (if n == 0 then (``Nat.zero, #[]) else (``Nat.succ, #[mkNatLit (n - 1)]))
  if let (``HAdd.hAdd, #[type, _, _, _, base, offset]) := term.getAppFnArgs then
    let some (k + 1) := offset.nat? | return none
    unless type.isConstOf ``Nat do return none
    return (``Nat.succ, #[if k == 0 then base else mkNatAdd base (mkNatLit k)])
  let some (.ctorInfo info) := term.getAppFn.constName?.bind (← getEnv).find? | return none
  return (info.name, term.getAppArgs.extract info.numParams)

/-- The parts of the terms whose constructors the patterns need to see, or `none` if they clash. -/
private partial def undecided (patterns terms : Array Expr) : MetaM (Option (Array Expr)) := do
  let mut found := #[]
  for pattern in patterns, term in terms do
    let some (wanted, subpatterns) ← constructorView? pattern | continue
    let some (actual, fields) ← constructorView? term | found := found.push term; continue
    if wanted != actual then return none
    let some inner ← undecided subpatterns fields | return none
    found := found ++ inner
  return found

/-- The terms whose constructors must be known before the call can unfold. -/
def Call.blockers (call : Call) : MetaM (Array Expr) := do
  let all ← call.definition.patterns.filterMapM (undecided · call.arguments)
  return all.flatten.toList.eraseDups.toArray

end Dmi.Search
