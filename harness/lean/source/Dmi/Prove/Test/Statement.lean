module
public import Dmi.Prove.Test.Translate

/-! A statement made ready to test: its universes, types and instances chosen, and the rest open. -/

public section
open Lean Meta
namespace Dmi.Test

/-- A variable of a statement, with a closed term for it or the free variable that stands for it. -/
structure Binder where
  name : Name
  value : Expr
  deriving Inhabited

/-- The lowest universes at which the types among `e`'s variables can be data. -/
def lowestLevels (e : Expr) : Expr → Expr :=
  let leaves := (collectLevelParams {} e).params.map Level.param
    ++ (collectLevelMVars {} e).result.map Level.mvar
  if leaves.isEmpty then id else
  let sorts := leaves.filter fun level => (e.find? (· == .sort level)).isSome
  fun e => e.replaceLevel fun level =>
    if sorts.contains level then some 1 else if leaves.contains level then some 0 else none

/-- What stands for a statement's type variables. -/
inductive Types where
  /-- The first of `Nat`, `Int` and `Bool` that has the instances asked of it, or else `Bool`. -/
  | usual
  /-- `Bool`, over which laws and inner quantifiers can be checked, with any lawless instances. -/
  | finite
  | empty
  deriving BEq

/-- Types to stand for a variable of `kind`, such as `Type` or `Type → Type`. -/
private def candidates (kind : Expr) (types : Types) : MetaM (List Expr) :=
  forallTelescopeReducing kind fun xs sort => do
    let lift (type : Expr) : MetaM Expr := do
      let some level := (← decLevel? sort.sortLevel!).map (·.normalize) | return type
      return if level.isZero then type else mkApp (.const ``ULift [level, 0]) type
    let names := match types with
      | .usual => [``Nat, ``Int, ``Bool]
      | .finite => [``Bool]
      | .empty => [``Empty]
    let constants ← names.mapM fun name => do mkLambdaFVars xs (← lift (mkConst name))
    let monads ← [``Option, ``List].map (mkConst · [0]) |>.filterM fun monad => do
      pure (types == .usual) <&&> isDefEq (← inferType monad) kind
    return monads ++ constants

/-- A closed instance of `type`, which may be classical. -/
private def instance? (type : Expr) : MetaM (Option Expr) := do
  if (← isClass? type).isNone then return none
  if let .some inst ← trySynthInstance type then return inst
  forallTelescopeReducing type fun xs body => do
    let_expr Decidable p := body | return none
    mkLambdaFVars xs (mkApp (mkConst ``Classical.propDecidable) p)

/-- How many of the instances that `statement` asks for, before its next type, do not exist. -/
private def missingInstances (statement : Expr) : MetaM Nat := withNewMCtxDepth do
  let mut missing := 0
  let mut rest := statement
  for _ in 0...statement.getNumHeadForalls do
    let .forallE _ type body info := rest | break
    let mut value ← mkFreshExprMVar type
    if info.isInstImplicit && !type.hasExprMVar then
      if let some inst ← instance? type then value := inst else missing := missing + 1
    rest := body.instantiate1 value
  return missing

/-- Whether `type` is a class of operations with no laws, such as `LE α`. -/
def isLawless (type : Expr) : MetaM Bool := do
  let some name ← isClass? type | return false
  unless isStructure (← getEnv) name && name != ``Inhabited do return false
  notM (isProp type <||> TranslateM.run (isConstrained type))

/--
Opens the quantifiers and hypotheses of a statement without universe parameters, and runs `k` on
them and the conclusion. An instance that does not exist stays a variable.
-/
partial def openStatement (statement : Expr) (k : Array Binder → Expr → MetaM α)
    (types := Types.usual) (binders : Array Binder := #[]) : MetaM α := do
  match statement.cleanupAnnotations.headBeta with
  | .forallE name type body info =>
    let next (value : Expr) :=
      openStatement (body.instantiate1 value) k types (binders.push { name, value })
    if ← isTypeFormerType type <&&> notM (isPropFormerType type) then
      let choices ← candidates type types
      let fit ← choices.findM? fun type => return (← missingInstances (body.instantiate1 type)) == 0
      return ← next (fit.getD choices.getLast!)
    if ← pure info.isInstImplicit <&&> notM (pure (types == .finite) <&&> isLawless type) then
      if let some inst ← instance? type then return ← next inst
    withLocalDeclD name type next
  | .letE _ _ value body _ => openStatement (body.instantiate1 value) k types binders
  | conclusion =>
    let mut unfolded := conclusion
    while !isFromLibrary (← getEnv) unfolded.getAppFn.constName do
      let some body ← unfoldDefinition? unfolded | break
      unfolded := body
    if unfolded.isForall then openStatement unfolded k types binders
    else k binders conclusion

/-- A statement in the evaluator's language. Its variables are the locals of both codes. -/
structure Property where
  program : Program
  literals : Literals
  shapes : Array Shape
  /-- That the variables are well formed and the hypotheses hold. -/
  premise : Code
  conclusion : Code

/-- Those of `binders` that take values in a test. -/
def testedVariables (binders : Array Binder) : MetaM (Array Expr) :=
  (binders.map (·.value)).filterM fun x => pure x.isFVar <&&> notM (isProof x)

def Property.of (binders : Array Binder) (conclusion : Expr) : MetaM Property := TranslateM.run do
  let variables ← testedVariables binders
  let shapes ← variables.mapM fun x => do shapeOf (← inferType x)
  withLocals variables do
    let premises ← (binders.map (·.value)).filter (·.isFVar) |>.mapM fun x => do
      if variables.contains x then wellFormed term x else term (← inferType x)
    let conclusion ← term conclusion
    -- Equations come first, because they can settle a variable that the others would guess.
    let (equations, others) := premises.toList.partition (· matches .eq .. | .eqFun ..)
    let premise := .all (equations ++ others)
    return { program := (← get).program, literals := ← Test.literals, shapes, premise, conclusion }

end Dmi.Test
