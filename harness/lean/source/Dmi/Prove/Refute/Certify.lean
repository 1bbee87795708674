module
public import Dmi.Prove.Refute.Hunt
public import Dmi.Prove.Refute.Reify
public import Dmi.Prove.Refute.Tactics

/-!
Proofs of closed propositions, for the hypotheses and the conclusion at a counterexample. What has
no `Decidable` instance is taken apart, and the evaluator says which part to follow and which
witness to take. Nothing here is trusted: the kernel checks the whole proof afterwards.
-/

public section
open Lean Meta Dmi.Test
namespace Dmi.Refute

structure Context where
  /-- The time, by `IO.monoMsNow`, after which no search for a witness goes on. -/
  deadline : Nat
  /-- The propositions being proved, none of which may be a premise of its own. -/
  path : List Expr := []
  /-- How many more times a variable may be split into cases when all else has failed. -/
  splits : Nat := 4

abbrev CertifyM := ReaderT Context MetaM

instance : MonadBacktrack Meta.SavedState CertifyM where
  saveState := Meta.saveState
  restoreState saved := saved.restore

/-- A statement's failure at some values. -/
structure Failure where
  /-- For each of its variables and hypotheses. -/
  args : Array Expr
  /-- A proof that the conclusion does not hold there. -/
  negation : Expr

/-- A proof of `False`, from one of the statement. -/
def Failure.absurd (failure : Failure) (proof : Expr) : Expr :=
  failure.negation.app (mkAppN proof failure.args)

private def step (p : Expr) (x : CertifyM α) : CertifyM α := do
  Core.checkInterrupted
  let path := (← read).path
  guard (path.length < 200 && !path.contains p)
  withReader ({ · with path := p :: path }) x

private def hypotheses (goal : MVarId) : MetaM (Array (FVarId × Expr)) := goal.withContext do
  (← getPropHyps).mapM fun h => return (h, (← instantiateMVars (← h.getType)).cleanupAnnotations)

/-- Whether cases on a hypothesis about variables bring them closer to known values. -/
private def narrows (p : Expr) : MetaM Bool := do
  let some family ← Family.of? (← whnf p) | return false
  if family.info.name == ``Eq then
    let sides := #[family.params[1]!, family.indices[0]!]
    return sides.any (·.isFVar) || (← sides.allM (isConstructorApp' ·))
  if family.info.name == ``Nat.le then return !family.indices[0]!.hasFVar
  return !family.info.isRec || family.indices.any (!·.hasFVar)

/-- Whether a type has only the values of its constructors without fields, or is a `Fin`. -/
private def isFinite (type : Expr) : MetaM Bool := do
  let name := (← whnf type).getAppFn.constName
  if (← getEnv).contains name then pure ([``Fin, ``Empty].contains name) <||> isEnumType name
  else return false

/-- The cases of `h`. An index that is no pattern, such as `xs ++ [x]`, leaves an equation. -/
private def invert (goal : MVarId) (h : FVarId) : MetaM (Array MVarId) := goal.withContext do
  if let some goals ← observing? (goal.cases h) then return goals.map (·.mvarId)
  let some family ← Family.of? (← whnf (← h.getType)) | failure
  guard (family.info.isRec && family.info.name != ``Nat.le)
  forallTelescope (← inferType family.head) fun indices _ => do
    let equations ← (family.indices.zip indices).mapM fun (a, b) => mkEqHEq a b
    let general ← mkForallFVars indices <|
      ← mkArrowN (#[mkAppN family.head indices] ++ equations) (← goal.getType)
    let next ← goal.withContext (mkFreshExprSyntheticOpaqueMVar general)
    goal.assign (mkAppN next (family.indices.push (.fvar h) ++ (← family.indices.mapM mkEqRefl)))
    let (xs, next) ← (← next.mvarId!.tryClear h).introN (indices.size + 1)
    (← next.cases xs.back!).mapM fun branch => return (← branch.mvarId.intros).2

/-- Replaces `h : d ∣ n`, whose cases say little, by its bound `d ≤ n` and `¬¬ d ∣ n`. -/
private def boundDivisor (goal : MVarId) (h : FVarId) : MetaM MVarId := goal.withContext do
  let_expr Dvd.dvd _ _ _ n ← (← instantiateMVars (← h.getType)) | failure
  let some positive ← byDecide? (← mkLt (mkNatLit 0) n) | failure
  let (_, goal) ← goal.note `bound (← mkAppM ``Nat.le_of_dvd #[positive, .fvar h])
  let (_, goal) ← goal.note `divides (← mkAppM ``not_not_intro #[.fvar h])
  goal.clear h

mutual
/-- A proof of the closed proposition `p`. -/
partial def prove (p : Expr) : CertifyM Expr := step p <| withLCtx {} {} do
  guard !p.hasFVar
  if let some proof ← byDecide? p then return proof
  let simpler ← simplify p
  if simpler.expr != p then return ← simpler.mkEqMPR (← prove simpler.expr)
  if let some (_, a, b) := p.eq? then
    if ← isDefEq a b then return ← mkEqRefl a
  if let some family ← Family.of? p then
    for ctor in family.info.ctors do
      if let some proof ← observing? (byRule family ctor) then return proof
  let proof ← mkFreshExprSyntheticOpaqueMVar p
  if p.isForall then (← (← proof.mvarId!.intros).2.falseOrByContra).forM contradict
  else automation proof.mvarId!
  instantiateMVars proof

/-- A proof by one rule of an inductive predicate. Its fields are a counterexample to "never". -/
private partial def byRule (family : Family) (ctor : Name) : CertifyM Expr := do
  let rule := mkAppN (.const ctor family.levels) family.params
  let (count, never) ← forallTelescope (← inferType rule) fun fields result => do
    let indices := (← whnf result).getAppArgs.extract family.params.size
    let equations ← (family.indices.zip indices).mapM fun (a, b) => mkEqHEq a b
    return (fields.size, ← mkForallFVars fields (← mkArrowN equations (mkConst ``False)))
  let { args, .. } ← findFailure never
  let proof := mkAppN rule (args.take count)
  let indices := (← whnf (← inferType proof)).getAppArgs.extract family.params.size
  if ← (family.indices.zip indices).allM fun (a, b) => isDefEq a b then return proof
  mkEqMPR (← (args.extract count).foldlM (mkCongr · ·) (← mkEqRefl family.head)) proof

/-- A proof of `¬p`, for a closed `p`. -/
partial def disprove (p : Expr) : CertifyM Expr := step (mkNot p) <| withLCtx {} {} do
  if let some proof ← byDecide? (mkNot p) then return proof
  let simpler ← simplify p
  let negation ← mkFreshExprSyntheticOpaqueMVar (← mkArrow p (mkConst ``False))
  let (h, goal) ← negation.mvarId!.intro1
  goal.withContext do
    let through (fact : Expr) : CertifyM Unit := do
      goal.assign (.app (← disprove (← inferType fact)) fact)
    let sides ← p.eq?.mapM (whnf ·.1)
    if simpler.expr != p then
      goal.assign (.app (← disprove simpler.expr) (← simpler.mkCast (.fvar h)))
    else if p.isForall then goal.assign ((← findFailure p).absurd (.fvar h))
    else if sides.any (·.isForall) then through (← mkAppM ``congrFun #[.fvar h])
    else if sides.any (·.isProp) then through (← mkAppM ``Iff.of_eq #[.fvar h])
    else
      try (← invert goal h).forM contradict catch _ => automation goal
  instantiateMVars negation

/-- Closes a goal whose hypotheses contradict each other. They may have variables. -/
private partial def contradict (goal : MVarId) : CertifyM Unit := step (.mvar goal) do
  let goal ← goal.exfalso
  goal.withContext do
  let (general, closed) := (← hypotheses goal).partition (·.2.hasFVar)
  for (h, p) in closed do
    if (← truth? p) == some false then
      if let some proof ← observing? (disprove p) then return ← goal.assign (proof.app (.fvar h))
  let split : CertifyM Unit := do
    for (h, _) in general do
      if let some goal ← observing? (boundDivisor goal h) then return ← contradict goal
    let parts ← general.filterM (narrows ·.2) <&> (·.map (·.1))
    let finite ← (← getLCtx).getFVarIds.filterM fun x => do isFinite (← x.getType)
    let some goals ← (parts ++ finite).findSomeM? (observing? <| invert goal ·) | failure
    goals.forM contradict
  try split catch _ =>
  try automation goal catch _ =>
    guard ((← read).splits != 0)
    let some x := (← getLCtx).getFVarIds.find? fun x => general.any (·.2.containsFVar x) | failure
    withReader (fun context => { context with splits := context.splits - 1 }) do
      (← goal.cases x).forM (contradict ·.mvarId)

/-- The closed proposition with its arguments evaluated or, if they are values, unfolded once. -/
private partial def simplify (p : Expr) : CertifyM Simp.Result := do
  let core ← whnfCore p.cleanupAnnotations
  if core != p then return { expr := core }
  if p.isForall then return { expr := p }
  for arg in p.getAppArgs, info in (← getFunInfo p.getAppFn).paramInfo, i in 0...p.getAppNumArgs do
    if !info.isExplicit || info.isProp || info.hasFwdDeps || (← isTypeFormer arg) then continue
    let some value ← observing? (valueOf arg) | continue
    if value == arg then continue
    let motive ← withLocalDeclD `x (← inferType arg) fun x =>
      mkLambdaFVars #[x] (mkAppN p.getAppFn (p.getAppArgs.set! i x))
    let proof ← mkCongrArg motive (← byEvaluation arg value)
    return { expr := motive.beta #[value], proof? := proof }
  if let some body ← unfoldDefinition? p then return { expr := body }
  let name := p.getAppFn.constName
  if (recursiveBody? (← getEnv) name).isSome then unfold p name else return { expr := p }

/-- The value of a closed term, as a term. -/
partial def valueOf (e : Expr) : CertifyM Expr := do
  let some value ← evaluate? e | failure
  reify (prove · (← read)) (← inferType e) value

/-- The proof that a statement, opened as `binders` and `conclusion`, fails at these values. -/
partial def failureAt (binders : Array Binder) (conclusion : Expr) (values : Array Value) :
    CertifyM Failure := do
  let tested ← testedVariables binders
  let mut (variables, known, args) := (#[], #[], #[])
  for { value := x, .. } in binders do
    let mut arg := x.replaceFVars variables known
    if x.isFVar then
      let value := (tested.idxOf? x).bind (values[·]?) |>.getD .erased
      let type := (← inferType x).replaceFVars variables known
      arg ← reify (prove · (← read)) (← Core.betaReduce type) value
      (variables, known) := (variables.push x, known.push arg)
    args := args.push arg
  let wrong ← Core.betaReduce (conclusion.replaceFVars variables known)
  return { args, negation := ← disprove wrong }

/-- A failure of a closed statement that seems false. -/
private partial def findFailure (statement : Expr) : CertifyM Failure := do
  let context ← read
  openStatement statement fun binders conclusion => do
    let property ← Property.of binders conclusion
    let found ← hunt property (seed := 0) context.deadline (work := some 20000) fun values =>
      observing? (failureAt binders conclusion values context)
    found.getDM failure
end

end Dmi.Refute
