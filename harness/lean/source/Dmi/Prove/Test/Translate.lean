module
public import Dmi.Prove.Test.Relations
import Dmi.Prove.Test.Primitives

/-! The translation of Lean terms and propositions to `Code`. -/

public section
open Lean Meta
namespace Dmi.Test

/-- The body of a recursive definition as it was written, with its calls of itself. -/
def recursiveBody? (env : Environment) (name : Name) : Option Expr :=
  (Elab.Structural.eqnInfoExt.find? env name).map (·.value)
    <|> (Elab.WF.eqnInfoExt.find? env name).map (·.value)
    <|> (Elab.PartialFixpoint.eqnInfoExt.find? env name).map (·.value)

/-- How many arguments follow the functional of a fixpoint combinator, as in a range's loop. -/
private def fixpointArity? (name : Name) : Option Nat :=
  [(`WellFounded.fix, 1), (`WellFounded.extrinsicFix, 1), (`WellFounded.extrinsicFix₂, 2),
    (`WellFounded.extrinsicFix₃, 3)].lookup name

/-- One step of the fixpoint `fix … F a`, which is `F a fun a' _ => fix … F a'`. -/
private def unrollFixpoint (fix : Expr) (args : Array Expr) (arity : Nat) : MetaM Expr := do
  let fixed := args.take (args.size - arity)
  let step := mkAppN fixed.back! (args.extract fixed.size)
  forallBoundedTelescope (← whnf (← inferType step)).bindingDomain! (some (arity + 1)) fun xs _ =>
    return step.app (← mkLambdaFVars xs (mkAppN fix (fixed ++ xs.pop)))

private def isErased (e : Expr) : MetaM Bool := do isErasedType (← inferType e)

/--
The `Decidable` instance of an imported relation, which beats a search for a witness. Most of Lean's
own relations need no such search, and the file's own instances may be unfinished.
-/
private def importedDecision? (p : Expr) : MetaM (Option Expr) := do
  let env ← getEnv
  let name := p.getAppFn.constName
  let needsWitness := [``Dvd.dvd, ``List.Perm, ``List.IsPrefix, ``List.IsSuffix, ``List.IsInfix]
  unless needsWitness.contains name || env.isImportedConst name && !isFromLibrary env name do
    return none
  let .some inst ← trySynthInstance (mkApp (mkConst ``Decidable) p) | return none
  return if inst.getUsedConstants.contains ``Classical.propDecidable then none else inst

/-- Runs `k` with `code` in a local, which is new unless `code` is a variable. -/
private def withValue (code : Code) (k : Nat → TranslateM Code) : TranslateM Code := do
  if let .var slot := code then k slot else return .bind code (← withSlots 1 k)

mutual
/-- The code of a term, or of a proposition's truth. -/
partial def term (e : Expr) : TranslateM Code := withIncRecDepth do
  match e with
  | .lit (.natVal n) =>
    if n > 2 then noteLiteral e
    return .ofInt n
  | .lit (.strVal s) => noteLiteral e; return .const (.ofString s)
  | .app (.const ``Char.ofNat _) (.lit (.natVal n)) => noteLiteral e; return .ofInt n
  | .fvar id =>
    if let some slot ← slotOf? e then return .var slot
    if ← isErased e then return .const .erased
    if let some value ← id.getValue? then term value else return .unsupported "a recursor"
  | .lam .. => lambdaBoundedTelescope e 1 fun x body => return .lam (← withLocals x (term body))
  | .forallE .. =>
    unless ← isProp e do return .const .erased
    forallBoundedTelescope e (some 1) fun x body =>
      return .not (← exists' term x[0]! (return .not (← term body)))
  | .sort _ => return .const .erased
  | _ => application e.getAppFn e.getAppArgs

/-- The code of a term that may be a type or a proof. -/
private partial def argument (e : Expr) : TranslateM Code := do
  if ← isErased e then return .const .erased else term e

private partial def applyTo (f : Code) (args : Array Expr) : TranslateM Code :=
  args.foldlM (init := f) fun f arg => return .app f (← argument arg)

private partial def application (f : Expr) (args : Array Expr) : TranslateM Code := do
  match f with
  | .const name levels => constant name levels args
  | .mdata _ f => term (mkAppN f args)
  | .letE name type value body _ => share name type value fun x => mkAppN (body.instantiate1 x) args
  | .lam name type body _ =>
    share name type args[0]! fun x => mkAppN (body.instantiate1 x) (args.extract 1)
  | .proj struct i value =>
    if isClass (← getEnv) struct then
      if let some method ← withReducibleAndInstances (reduceProj? f) then
        return ← term (mkAppN method args)
    let ctor ← getConstInfoCtor (← getConstInfoInduct struct).ctors.head!
    let some index := (← keptFields ctor (.range ctor.numFields)).idxOf? i | return .const .erased
    let value ← term value
    applyTo (if ← isWrapper ctor then value else .field index value) args
  | .mvar _ => return .unsupported "a metavariable"
  | _ => applyTo (← term f) args

/-- The code of `body value`, in which `value` is computed once. -/
private partial def share (name : Name) (type value : Expr) (body : Expr → Expr) :
    TranslateM Code := do
  if value.isFVar || value.isLambda || value.isRawNatLit then return ← term (body value)
  if ← isErasedType type <||> (return !value.hasFVar && (← isClass? type).isSome) then
    return ← term (body value)
  withValue (← term value) fun slot =>
    withLetDecl name type value fun x => withAlias x slot (term (body x))

/-- The code of a proposition that has the `Decidable` instance `inst`. -/
private partial def decision (p inst : Expr) : TranslateM Code := do
  if let some (type, _, _) := p.eq? then
    unless (← whnf type).isAppOf ``Quot do return ← term p
  term inst

private partial def constant (name : Name) (levels : List Level) (args : Array Expr) :
    TranslateM Code := do
  let { roles, isRelation } ← signatureOf name
  let e := mkAppN (.const name levels) args
  if args.size < roles.size then
    return ← forallBoundedTelescope (← inferType e) (some 1) fun x _ =>
      return .lam (← withLocals x (term (mkAppN e x)))
  let (args, extra) := (args.take roles.size, args.extract roles.size)
  match name, args with
  | ``OfNat.ofNat, #[.const ``Nat _, n@(.lit _), .app (.const ``instOfNatNat _) _] =>
    return ← term n
  | ``Eq, #[type, a, b] | ``HEq, #[type, a, _, b] =>
    if b.isConstOf ``Bool.true then return ← term a
    let type ← whnf type
    unless type.isForall do return .eq (← argument a) (← argument b)
    let pointwise ← forallTelescope type fun xs _ => do
      mkForallFVars xs (← mkEq (a.beta xs) (b.beta xs))
    return .eqFun (← argument a) (← argument b) (← term pointwise)
  | ``Exists, #[type, p] =>
    return ← withLocalDeclD `x type fun x => exists' term x (term (p.beta #[x]))
  | ``ite, #[_, p, inst, yes, no] =>
    return .cases (← decision p inst) #[← term (mkAppN no extra), ← term (mkAppN yes extra)]
  | ``Decidable.decide, #[p, inst] => return ← decision p inst
  | ``Classical.propDecidable, #[p] => return ← term p
  | ``String.append, _ =>
    return ← term (mkAppN (.const ``List.append [0]) (#[mkConst ``UInt8] ++ args))
  | _, _ => pure ()
  if let some make := primitive? name then
    let kept := (args.zip roles).filter (·.2 matches .value | .instance)
    return ← applyTo (make (← kept.mapM (term ·.1))) extra
  if isRelation then
    if let some inst ← importedDecision? e then return ← term inst
  let env ← getEnv
  let call (body : Array Expr → TranslateM Code) := do
    applyTo (← specialise (.const name levels) roles isRelation args body) extra
  if let some arity := fixpointArity? name then
    return ← call fun xs => do term (← unrollFixpoint (.const name levels) xs arity)
  match ← getConstInfo name with
  | .ctorInfo ctor =>
    let fields ← (← keptFields ctor (args.extract ctor.numParams)).mapM term
    return if ← isWrapper ctor then fields[0]! else .ctor ctor.cidx fields.toList
  | .recInfo recursor => caseSplit recursor args extra
  | .inductInfo info =>
    unless isRelation do return .const .erased
    call fun xs => rules term ⟨info, levels, xs.take info.numParams, xs.extract info.numParams⟩
  | .thmInfo _ => return .const .erased
  | info@(.defnInfo { value, .. }) =>
    let recursive := recursiveBody? env name
    let body := (recursive.getD value).instantiateLevelParams info.levelParams levels
    if recursive.isNone then
      if isCasesOnLike env name || env.isProjectionFn name
          || Compiler.hasMacroInlineAttribute env name then
        return ← term (body.beta (args ++ extra))
      if ← isMatcher name <||> isReducible name then return ← term (mkAppN body (args ++ extra))
    call fun xs => term (body.beta xs)
  | _ =>
    if name == ``sorryAx then return .unsupported "a `sorry`"
    return .unsupported s!"`{privateToUserName name}`, whose value Lean's kernel cannot see"

/-- A call of `f`, translated by `body` once for each choice of closed types and instances. -/
private partial def specialise (f : Expr) (roles : Array Role) (isRelation : Bool)
    (args : Array Expr) (body : Array Expr → TranslateM Code) : TranslateM Code := do
  let fixed := args.zipWith (bs := roles) fun arg role =>
    -- The depth ends polymorphic recursion.
    let isClosed := !arg.hasFVar && arg.approxDepth < 24
    if isClosed && role matches .type | .instance then some arg else none
  let isPassed (i : Nat) := fixed[i]!.isNone && roles[i]! matches .value | .instance
  let rec bindFrom (type : Expr) (xs : Array Expr) : TranslateM Code := do
    let some choice := fixed[xs.size]? | body xs
    let .forallE name domain rest info ← whnfForall type | throwFunctionExpected f
    let next (x : Expr) := bindFrom (rest.instantiate1 x) (xs.push x)
    if let some arg := choice then return ← next arg
    withLocalDecl name info domain fun x =>
      if isPassed xs.size then withLocals #[x] (next x) else next x
  let index ← function (mkAppN f (fixed.map (·.getD (.bvar 0)))) do bindFrom (← inferType f) #[]
  let passed ← (List.range args.size).filter isPassed |>.mapM (term args[·]!)
  return .call index passed isRelation

/-- A recursor whose branches do not recurse, which is what every `match` unfolds to. -/
private partial def caseSplit (recursor : RecursorVal) (args extra : Array Expr) :
    TranslateM Code := do
  let major := args[recursor.getMajorIdx]!
  let minorTypes ← forallTelescope recursor.type fun xs _ =>
    (xs.extract recursor.getFirstMinorIdx recursor.getFirstIndexIdx).mapM fun minor => do
      let type ← inferType minor
      let ctor := type.getForallBody.getAppArgs.back?.map (·.getAppFn.constName)
      return (ctor, type.getNumHeadForalls)
  -- `bind` gives the fields their places. The induction hypotheses have none, so they are stuck.
  let branch (rule : RecursorRule) (bind : Array Expr → TranslateM Code → TranslateM Code) := do
    let i := if recursor.numMinors == 1 then 0 else minorTypes.findIdx (·.1 == some rule.ctor)
    let minor := args[recursor.getFirstMinorIdx + i]!
    if minorTypes[i]!.2 == 0 then return ← bind #[] (term (mkAppN minor extra))
    forallBoundedTelescope (← inferType minor) minorTypes[i]!.2 fun xs _ => do
      bind (← keptFields (← getConstInfoCtor rule.ctor) xs) (term (mkAppN (minor.beta xs) extra))
  let first :: _ := recursor.rules | return .unsupported "an impossible case"
  if ← isProof major then return ← branch first fun _ k => k
  let major ← term major
  if ← isWrapper (← getConstInfoCtor first.ctor) then
    return ← withValue major fun slot => branch first (withAlias ·[0]! slot)
  match recursor.name, recursor.rules with
  | ``Nat.rec, [zero, succ] =>
    return .natCases major (← branch zero withLocals) (← branch succ withLocals)
  | ``Int.rec, [ofNat, negSucc] => withValue major fun slot =>
    return .cases (.op .le (.ofInt 0) (.var slot))
      #[.bind (.op .sub (.ofInt (-1)) (.var slot)) (← branch negSucc withLocals),
        ← branch ofNat (withAlias ·[0]! slot)]
  | _, rules => return .cases major (← rules.toArray.mapM (branch · withLocals))
end

end Dmi.Test
