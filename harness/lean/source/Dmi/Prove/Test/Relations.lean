module
public import Dmi.Prove.Test.Shapes

/-!
The code of propositions that constructors define: an inductive predicate, and that a value of a
shape has the indices and meets the invariants of its type. Each takes the translation of terms as
`term`, which in turn calls these.
-/

public section
open Lean Meta
namespace Dmi.Test

variable (term : Expr → TranslateM Code)

/--
Matches each pattern against the local in its slot, which binds variables among `fields`. What
cannot be matched, such as `a + b`, is handed to `k`, to become an equation.
-/
private partial def matchPatterns (fields : Array Expr) (patterns : List (Expr × Nat))
    (k : Array (Expr × Nat) → TranslateM Code) (left : Array (Expr × Nat) := #[]) :
    TranslateM Code := do
  let (pattern, slot) :: rest := patterns | k left
  let continueWith (parts : List (Expr × Nat)) := matchPatterns fields (parts ++ rest) k left
  let postpone := matchPatterns fields rest k (left.push (pattern, slot))
  if fields.contains pattern then
    return ← if ← isBound pattern then postpone else withAlias pattern slot (continueWith [])
  unless pattern.hasAnyFVar (fields.contains <| .fvar ·) do return ← postpone
  let some (ctor, args) ← withReducible (constructorApp'? pattern) | postpone
  let parts := (← keptFields ctor (args.extract ctor.numParams)).toList
  if ctor.induct == ``Int then return ← postpone
  if ← isWrapper ctor then return ← continueWith (parts.map (·, slot))
  let branch ← withSlots parts.length fun first => continueWith (parts.zipIdx first)
  if ctor.name == ``Nat.succ then return .natCases (.var slot) (.ofBool false) branch
  let count := (← getConstInfoInduct ctor.induct).numCtors
  return .cases (.var slot) ((Array.replicate count (.ofBool false)).set! ctor.cidx branch)

/-- The patterns for a constructor's `indices`, whose values are the locals of `subjects`. -/
private def indexPatterns (indices subjects : Array Expr) : TranslateM (List (Expr × Nat)) :=
  (indices.zip subjects).toList.filterMapM fun (index, subject) => do
    if ← isErasedType (← inferType index) then return none
    return (index, (← slotOf? subject).get!)

mutual
/-- That the local `x` is a value of its type, and not only of the type's shape. -/
partial def wellFormed (x : Expr) : TranslateM Code := do
  let type ← whnf (← inferType x)
  unless ← isConstrained type do return .ofBool true
  if type.isForall then
    return ← forallBoundedTelescope type (some 1) fun args codomain => do
      let broken ← withLetDecl `result codomain (x.app args[0]!) fun result =>
        exists' args[0]! do
          return .bind (← term (x.app args[0]!)) (.not (← withLocals #[result] (wellFormed result)))
      return .not broken
  let some family ← Family.of? type | return .ofBool true
  let captured ← (collectFVars {} family.head).fvarIds.map Expr.fvar
    |>.filterM isBound
  let index ← function (.app (family.head.abstract captured) (mkConst ``True)) do
    forallTelescopeReducing (← inferType family.head) fun subjects _ =>
      withLocals (captured ++ subjects) <| withSlots 1 fun self => do
        let branches ← family.mapCtors fun ctor fields indices => do
          let kept ← keptFields ctor fields
          let check := do
            matchPatterns fields (← indexPatterns indices subjects) fun equations => do
              let proofs ← fields.filterM (isProof ·)
              return .all <| (← equations.toList.mapM equation) ++ (← kept.toList.mapM wellFormed)
                ++ (← proofs.toList.mapM fun proof => do term (← inferType proof))
          if ← isWrapper ctor then return (true, ← withAlias kept[0]! self check)
          return (false, ← withLocals kept check)
        if let #[(true, check)] := branches then return check
        return .cases (.var self) (branches.map (·.2))
  return .call index (← (captured ++ family.indices |>.push x).toList.mapM term) true

/-- That there is an `x` of which `body` holds. -/
partial def exists' (x : Expr) (body : TranslateM Code) : TranslateM Code := do
  let type ← inferType x
  if ← isProp type then return .all [← term type, ← body]
  if ← isErasedType type then return .unsupported "a quantifier over types"
  -- Narrowing never picks a value that `body` does not look at.
  if type.isConstOf ``Empty then return .ofBool false
  return .exists (← shapeOf type) (← withLocals #[x] do return .all [← wellFormed x, ← body])

private partial def equation : Expr × Nat → TranslateM Code
  | (pattern, slot) => do
    withLocalDeclD `x (← inferType pattern) fun x => withAlias x slot do term (← mkEq x pattern)
end

/-- That some rule of an inductive predicate proves it at its indices, which are locals. -/
def rules (predicate : Family) : TranslateM Code := do
  let rules ← predicate.mapCtors fun _ fields indices => do
    matchPatterns fields (← indexPatterns indices predicate.indices) fun equations => do
      let (premises, data) ← fields.toList.partitionM (isProof ·)
      let unbound ← data.filterM (notM <| isBound ·)
      let isOpen (pattern : Expr) := pattern.hasAnyFVar (unbound.contains <| .fvar ·)
      -- An equation such as `n = a + b` is cheaper once the premises have found `a` and `b`.
      -- One such as `l = xs ++ ys` leaves few choices, so it comes before them.
      let (late, others) ← equations.toList.partitionM fun (pattern, _) => do
        let type ← whnf (← inferType pattern)
        return isOpen pattern && (type.isForall || (← builtinShape? type).isSome)
      let (middle, early) := others.partition (isOpen ·.1)
      let rest := unbound.foldr (exists' term) do
        let premises ← premises.mapM fun proof => do term (← inferType proof)
        return .all <|
          (← middle.mapM (equation term)) ++ premises ++ (← late.mapM (equation term))
      return .all ((← early.mapM (equation term)) ++ [← rest])
  return .any rules.toList

end Dmi.Test
