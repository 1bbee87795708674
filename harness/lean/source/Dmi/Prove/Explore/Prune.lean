module
public import Dmi.Prove.Explore.Laws
public import Dmi.Prove.Test

/-! From the laws seen on samples to the few worth proving, by Lean's `simp` and fresh tests. -/

public section
open Lean Meta
namespace Dmi.Explore

/-- That a `Bool` or a proposition has this truth value. -/
private def mkHolds (e : Expr) (truth : Bool) : MetaM Expr := do
  if ← isProp e then return if truth then e else mkNot e else mkEq e (toExpr truth)

/-- The closed statement of a law. A side that has the user's `functions` comes first. -/
private def Law.statement (law : Law) (functions : List Name) : MetaM Expr := do
  let hasOwn (e : Expr) := e.getUsedConstants.any functions.contains
  let isTurned := !hasOwn law.left && hasOwn law.right
  let (left, right) := if isTurned then (law.right, law.left) else (law.left, law.right)
  let conclusion ← if right.isTrue || right.isFalse then mkHolds left right.isTrue
    else mkEquation left right
  let conditions ← law.conditions.mapM fun (p, truth) => mkHolds p truth
  let body ← mkArrowN conditions conclusion
  mkForallFVars (← contextOf #[body]) body

/-- What `simp` makes of the statement, or `True` if it proves it. It fails if `simp` loops. -/
private def simplify (statement : Expr) (theorems : SimpTheorems) : MetaM (Option Expr) :=
  (tryCatchRuntimeEx · fun _ => return none) <| forallTelescope statement fun xs conclusion => do
    let theorems ← (← xs.filterM isProof).foldlM (init := theorems) fun theorems h =>
      theorems.add (.fvar h.fvarId!) #[] h
    let context ← Simp.mkContext { maxSteps := 200, arith := true } #[theorems]
      (← getSimpCongrTheorems)
    let simpler := (← simp conclusion context #[← Simp.getSimprocs]).1.expr
    if simpler.isTrue then return simpler else mkForallFVars xs simpler

/--
Those of `laws`, with their statements, that pass new tests and do not follow from the smaller ones
and the definitions of `functions`. It stops at `deadline`.
-/
def prune (laws : Array Law) (functions : List Name) (config : Test.Config) (deadline : Nat) :
    MetaM (Array (Law × Expr)) := withoutModifyingEnv do
  let mut theorems ← getSimpTheorems
  for name in functions do
    if (← getConstInfo name).isDefinition then theorems ← theorems.addDeclToUnfold name
  let mut kept := #[]
  -- Of two laws of one size, the one with more variables may have the other as an instance.
  let rank (law : Law) :=
    16 * law.size + 15 - (collectFVars {} (.app law.left law.right)).fvarIds.size
  for (_, law) in (laws.toList.map fun law => (rank law, law)).mergeSort (·.1 ≤ ·.1) do
    if (← IO.monoMsNow) > deadline then break
    let statement ← law.statement functions
    let some rule ← simplify statement theorems | continue
    if rule.isTrue then continue
    let tests := if law.conditions.isEmpty then 30 else config.tests
    let .passed (_ + 5) ← Test.check statement { config with tests, seed := config.seed + 1 }
      | continue
    -- Only `simp`'s verdict is used, and never its proof.
    let extended ← theorems.add (.other (.num `law kept.size)) #[] (← mkSorry rule true)
    -- A rule that cannot prove its own law loops.
    if (← simplify statement extended).any (·.isTrue) then theorems := extended
    kept := kept.push (law, statement)
  return kept

end Dmi.Explore
