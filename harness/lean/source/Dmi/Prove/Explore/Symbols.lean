module
public import Dmi.Prove.Test.Translate

/-! The functions that terms are built from, as a goal and its definitions use them. -/

public section
open Lean Meta
namespace Dmi.Explore

/-- A function at fixed types and instances, a constant or a variable. -/
structure Symbol where
  /-- A lambda over `args`. -/
  fn : Expr
  args : Array Expr
  result : Expr
  deriving Inhabited

instance : BEq Symbol := ⟨fun a b => a.fn == b.fn && a.args.size == b.args.size⟩

def Symbol.atom (e : Expr) : MetaM Symbol := return ⟨e, #[], ← inferType e⟩

/-- The symbol that `make` builds from arguments of these types, unless that is ill typed. -/
def Symbol.of? (args : Array Expr) (make : Array Expr → MetaM Expr) : MetaM (Option Symbol) :=
  withLocalDeclsDND (args.map (`x, ·)) fun xs => do
    let some body ← observing? (make xs >>= instantiateMVars) | return none
    let result ← instantiateMVars (← inferType body)
    if body.hasExprMVar || result.hasAnyFVar (xs.contains <| .fvar ·) then return none
    return some ⟨← mkLambdaFVars xs body, args, result⟩

/-- The constant that a symbol applies. -/
def Symbol.head (symbol : Symbol) : Expr := go symbol.fn where
  go | .lam _ _ body _ => go body | e => e.getAppFn

/-- Whether `name` is a function or a predicate that the user wrote. -/
def isUserFunction (name : Name) : MetaM Bool := do
  let env ← getEnv
  let some info := env.find? name | return false
  if Test.isFromLibrary env name || env.isProjectionFn name || isCasesOnLike env name then
    return false
  if info.isInductive then return info.type.getForallBody.isProp
  return info.isDefinition && !(← isMatcher name) && !(← Test.isErasedType info.type)

/-- The application `e` with its explicit arguments made into parameters, if they are all data. -/
private def generalise? (e : Expr) : MetaM (Option Symbol) := do
  let (f, args) := (e.getAppFn, e.getAppArgs)
  if f.isConstOf ``Eq || f.isConstOf ``Ne || f.isConstOf ``Exists then return none
  if let .const name _ := f then if ← isMatcher name then return none
  let info ← getFunInfoNArgs f args.size
  let mut places := #[]
  for param in info.paramInfo, i in 0...args.size do
    unless param.isExplicit do continue
    if ← isType args[i]! <&&> notM (isProp args[i]!) then continue
    if param.isProp || param.hasFwdDeps || (← isProp args[i]!) then return none
    places := places.push i
  Symbol.of? (← places.mapM (inferType args[·]!)) fun xs =>
    return mkAppN f ((places.zip xs).foldl (fun args (i, x) => args.set! i x) args)

/--
The symbols of `roots`, and after them those of the user's definitions that they call, nearest
first. Each makes sense in the present local context.
-/
partial def symbolsOf (roots : Array Expr) : MetaM (Array Symbol) := do
  let outer ← getLCtx
  let found ← IO.mkRef (#[] : Array Symbol)
  let add (symbol : Symbol) : MetaM Unit := do
    unless symbol.fn.hasAnyFVar (!outer.contains ·) || symbol.fn.hasExprMVar do
      found.modify fun all => if all.contains symbol then all else all.push symbol
  let rec visit (e : Expr) : MetaM Unit := do
    match e with
    | .forallE name type body info | .lam name type body info =>
      -- A polymorphic equation is read at the context's own types.
      if type.isSort && !type.isProp then
        if let some decl := outer.findDecl? fun d => if d.type == type then some d else none then
          return ← visit (body.instantiate1 decl.toExpr)
      if info.isInstImplicit then
        if let .some inst ← trySynthInstance type then return ← visit (body.instantiate1 inst)
      if e.isForall && (← isProp type) then visit type
      withLocalDeclD name type fun x => visit (body.instantiate1 x)
    | .letE name type value body _ =>
      visit value
      withLetDecl name type value fun x => visit (body.instantiate1 x)
    | .mdata _ e | .proj _ _ e => visit e
    | .fvar _ | .sort _ | .mvar _ | .bvar _ => pure ()
    | _ =>
      if e.isLit || e.int?.isSome || e.isCharLit then return ← add (← Symbol.atom e)
      let type ← inferType e
      -- Nobody wants a lemma that makes a loop of a fold.
      if ← pure (e.isAppOf ``ForIn.forIn) <||> Test.isErasedType type then return
      unless type.isForall do (← generalise? e).forM add
      let info ← getFunInfoNArgs e.getAppFn e.getAppNumArgs
      for arg in e.getAppArgs, param in info.paramInfo do
        unless param.isExplicit do continue
        let argType ← inferType arg
        if argType.isArrow && !(← isMatcherApp e) && !arg.isFVar then
          add (← Symbol.atom arg)
          visit (← etaExpand arg)
        else visit arg
  roots.forM visit
  let mut next := 0
  while next < (← found.get).size && next < 60 do
    let symbol := (← found.get)[next]!
    next := next + 1
    let .const name levels := symbol.head | continue
    let info ← getConstInfo name
    let some body := Test.recursiveBody? (← getEnv) name <|> info.value? | continue
    if ← isUserFunction name then
      lambdaTelescope symbol.fn fun _ call =>
        visit ((body.instantiateLevelParams info.levelParams levels).beta call.getAppArgs)
  found.get

/-- `a = b`, or `a ↔ b`. -/
def mkEquation (a b : Expr) : MetaM Expr := do
  if ← isProp a then return mkIff a b else mkEq a b

/-- The types of `symbols`, each once. -/
def typesOf (symbols : Array Symbol) : Array Expr :=
  (symbols.flatMap fun symbol => symbol.args.push symbol.result).toList.eraseDups.toArray

/-- The constructors of a type, if it has no indices and they take only data. -/
def constructorsOf (type : Expr) : MetaM (Array Symbol) := do
  if type == Nat.mkType then
    let succ ← Symbol.of? #[type] fun n => return mkNatAdd n[0]! (mkNatLit 1)
    return #[← Symbol.atom (mkNatLit 0)] ++ succ.toArray
  if type == Int.mkType then return ← #[0, 1].mapM fun (n : Int) => Symbol.atom (toExpr n)
  let some family ← Test.Family.of? (← whnf type) | return #[]
  unless family.indices.isEmpty && (← Test.builtinShape? type).isNone do return #[]
  family.info.ctors.toArray.filterMapM fun name => do
    let ctor := mkAppN (.const name family.levels) family.params
    forallTelescope (← inferType ctor) fun fields _ => do
      let types ← fields.mapM (inferType ·)
      if ← types.anyM fun t => isProp t <||> pure (t.hasAnyFVar (fields.contains <| .fvar ·)) then
        return none
      Symbol.of? types (pure <| mkAppN ctor ·)

end Dmi.Explore
