module
public import Dmi.Prove.Test.Cache

/-! How the values of a Lean type are laid out, and which of them a tester has to check. -/

public section
open Lean Meta
namespace Dmi.Test

/-- Whether the terms of `type` are proofs or types. Propositions and predicates are kept. -/
def isErasedType (type : Expr) : MetaM Bool :=
  isProp type <||> (isTypeFormerType type <&&> notM (isPropFormerType type))

/-- The roles of a constant's parameters, and of a constructor's fields. -/
def signatureOf (name : Name) : TranslateM Signature := do
  if let some known := (← get).signatures.find? name then return known
  let info ← source name
  let signature ← forallTelescopeReducing info.type fun xs result => do
    -- A result that merely unfolds to a function, such as a monadic action, stays a closure.
    let arity := if info matches .defnInfo _ && !result.isProp then info.type.getNumHeadForalls
      else xs.size
    let roles ← (xs.take arity).mapM fun x => do
      let type ← inferType x
      if ← isProp type then return Role.erased
      if ← isPropFormerType type then
        return if result.isAppOf ``Decidable then .erased else .value
      if ← isTypeFormerType type then return .type
      let isInstance := (← x.fvarId!.getBinderInfo).isInstImplicit && !type.isAppOf ``Decidable
      return if isInstance then .instance else .value
    return { roles, isRelation := result.isProp }
  modify fun cache => { cache with signatures := cache.signatures.insert name signature }
  return signature

/-- Those of a constructor's `fields` that its values hold. -/
def keptFields (ctor : ConstructorVal) (fields : Array α) : TranslateM (Array α) := do
  let roles := (← signatureOf ctor.name).roles.extract ctor.numParams
  return (fields.zip roles).filterMap fun (field, role) =>
    if role matches .value | .instance then field else none

/-- Whether a constructor's values are represented by their one field. -/
def isWrapper (ctor : ConstructorVal) : TranslateM Bool := do
  let type ← getConstInfoInduct ctor.induct
  return type.numCtors == 1 && !type.isRec && (← keptFields ctor (.range ctor.numFields)).size == 1

/-- An inductive type at its parameters. -/
structure Family where
  info : InductiveVal
  levels : List Level
  params : Array Expr
  indices : Array Expr

/-- `type` must be in weak head normal form. -/
def Family.of? (type : Expr) : MetaM (Option Family) :=
  matchConstInduct type.getAppFn (fun _ => return none) fun info levels =>
    let args := type.getAppArgs
    return some ⟨info, levels, args.take info.numParams, args.extract info.numParams⟩

/-- The type without its indices. -/
def Family.head (family : Family) : Expr :=
  mkAppN (.const family.info.name family.levels) family.params

/-- Runs `k` on each constructor, with its fields and the indices of its result. -/
def Family.mapCtors (family : Family)
    (k : ConstructorVal → (fields indices : Array Expr) → TranslateM α) : TranslateM (Array α) :=
  family.info.ctors.toArray.mapM fun name => do
    let ctor ← getConstInfoCtor name
    let type ← instantiateForall (ctor.instantiateTypeLevelParams family.levels) family.params
    forallTelescopeReducing type fun fields result =>
      k ctor fields (result.getAppArgs.extract ctor.numParams)

/-- The shape of a type that has one of its own, all of whose values are well formed. -/
def builtinShape? (type : Expr) : MetaM (Option Shape) := do
  match_expr type with
  | Nat => return some .nat
  | Int => return some .int
  | Char => return some .char
  | String => return some .string
  | Fin bound =>
    if bound.hasFVar then return none
    return (← whnf bound).rawNatLit?.filter (· > 0) |>.map .below
  | _ => return none

private partial def addShape (type : Expr) : TranslateM Shape := do
  if ← isErasedType type then return ← addShape (mkConst ``Unit)
  let type ← whnf type
  if let some shape ← builtinShape? type then return shape
  if type.isProp then return ← addShape (mkConst ``Bool)
  if let .forallE _ domain .. := type then
    return ← data type fun self => forallBoundedTelescope type (some 1) fun _ codomain => do
      let result ← addShape codomain
      return #[#[result], #[← addShape domain, result, self]]
  let some family ← Family.of? type | return .unsupported s!"`{← ppExpr type}`"
  let fieldShapes := family.mapCtors fun ctor fields _ => do
    (← keptFields ctor fields).mapM fun field => do addShape (← inferType field)
  if let [ctor] := family.info.ctors then
    if ← isWrapper (← getConstInfoCtor ctor) then return (← fieldShapes)[0]![0]!
  data family.head fun _ => fieldShapes
where
  data (key : Expr) (fields : Shape → TranslateM (Array (Array Shape))) : TranslateM Shape := do
    if let some shape := (← get).shapes[ExprStructEq.mk key]? then return shape
    addSources key
    let index := (← get).program.variants.size
    modify fun cache => { cache with
      shapes := cache.shapes.insert key (.data index)
      program.variants := cache.program.variants.push #[] }
    let variants := (← fields (.data index)).mapIdx fun tag shapes =>
      { tag, fields := shapes.map (·, false) }
    modify fun cache => { cache with
      program.variants := cache.program.variants.set! index variants }
    return .data index

/-- Adds to `seen` the data shapes that a value of `shape` can hold. -/
private partial def reachable (all : Array (Array Variant)) (seen : Array Nat) : Shape → Array Nat
  | .data index =>
    if seen.contains index then seen
    else (all[index]!.flatMap (·.fields)).foldl (reachable all · ·.1) (seen.push index)
  | _ => seen

def shapeOf (type : Expr) : TranslateM Shape := do
  let known := (← get).program.variants.size
  let shape ← addShape type
  let all := (← get).program.variants
  if all.size == known then return shape
  let marked := all.mapIdx fun index variants =>
    if index < known then variants else variants.map fun v =>
      let fields := v.fields.map fun (field, _) => (field, (reachable all #[] field).contains index)
      { v with fields, recursive := fields.countP (·.2) }
  modify ({ · with program.variants := marked })
  return shape

/-- Whether some values of the type's shape are not of the type, for an index or an invariant. -/
partial def isConstrained (type : Expr) : TranslateM Bool := do
  if let some known := (← get).constrained[ExprStructEq.mk type]? then return known
  let result ← visit [] type
  unless type.hasFVar do
    addSources type
    modify fun cache => { cache with constrained := cache.constrained.insert type result }
  return result
where
  visit (seen : List Expr) (type : Expr) : TranslateM Bool := do
    if ← isProp type then return true
    let type ← whnf type
    if seen.contains type || (← builtinShape? type).isSome then return false
    if type.isForall then return ← forallTelescope type fun _ result => visit seen result
    let some family ← Family.of? type | return false
    if !family.indices.isEmpty then return true
    let found ← family.mapCtors fun _ fields _ =>
      fields.anyM fun field => do visit (type :: seen) (← inferType field)
    return found.contains true

end Dmi.Test
