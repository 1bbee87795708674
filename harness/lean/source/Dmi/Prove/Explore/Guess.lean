module
public import Dmi.Prove.Explore.Laws
import Dmi.Prove.Explore.Equal
import Dmi.Prove.Explore.Library

/-!
The laws to consider about some functions. All small terms are compared with each other. A law such
as distributivity is too large for that, so each call of one function on another is also given a
search of its own.
-/

public section
open Lean Meta
namespace Dmi.Explore

/-- Runs `k` on new variables for the types that `symbols` take: three each, but one function. -/
def withVariables (symbols : Array Symbol) (k : Array Expr → MetaM (Array Expr)) :
    MetaM (Array Expr) := do
  let types := (symbols.flatMap (·.args)).toList.eraseDups.toArray
  let declarations := types.flatMap fun type =>
    let names := if type.isForall then #[`f] else if type.isAppOf ``List then #[`xs, `ys, `zs]
      else if type.isConstOf ``Nat then #[`n, `m, `k] else if type.isFVar then #[`x, `y]
      else #[`a, `b, `c]
    names.map (·, type)
  withLocalDeclsDND declarations k

/-- `symbol` applied to the first of `unused` that fit, but for the arguments that are `given`. -/
private def applyToFresh (symbol : Symbol) (given : Nat → Option Expr) :
    StateT (Array Expr) (OptionT MetaM) Expr := do
  let args ← symbol.args.mapIdxM fun i type => (given i).getDM do
    let some x ← (← get).findM? (fun x => return (← inferType x) == type) | failure
    modify (·.erase x)
    return x
  return symbol.fn.beta args

/-- The calls of a user's function on another function, with their sizes. No variable repeats. -/
private def nestedCalls (own all : Array Symbol) (variables : Array Expr) :
    MetaM (Array (Expr × Nat)) := do
  let mut calls := #[]
  let outers ← own.filterM (isUserFunction ·.head.constName)
  for outer in outers, rank in 0...outers.size do
    for inner in all, innerRank in 0...all.size do
      for type in outer.args, place in 0...outer.args.size do
        unless type == inner.result && !inner.args.isEmpty do continue
        let nest := do
          let call ← applyToFresh inner fun _ => none
          applyToFresh outer fun i => if i == place then call else none
        if let some call ← (nest.run' variables).run then
          calls := calls.push (2 * rank + innerRank, call, outer.args.size + inner.args.size + 1)
  return (calls.toList.mergeSort (·.1 ≤ ·.1)).toArray.map (·.2)

/-- Laws about `own` in these variables, from a fixed amount of work, or less by `deadline`. -/
def guessLaws (own : Array Symbol) (variables : Array Expr) (seed deadline : Nat) :
    MetaM (Array Law) := do
  let truths ← if own.any (·.result.isProp) then #[``True, ``False].mapM (Symbol.atom <| mkConst ·)
    else pure #[]
  let symbols ← withBasics own
  -- Products alone would give endless laws of arithmetic.
  let plain := symbols.filter fun symbol =>
    own.contains symbol || !symbol.head.isConstOf ``HMul.hMul
  let all := (← variables.flatMapM variablesOf) ++ truths ++ plain
  let theory ← Theory.new all.toList.eraseDups.toArray (count := 64) seed
  let small ← findLaws theory (work := 24000)
  let inners := (own ++ (← (typesOf own).flatMapM constructorsOf)).toList.eraseDups.toArray
  let calls := (← nestedCalls own inners variables).take 8
  let large ← calls.flatMapM fun (call, size) => do
    if (← IO.monoMsNow) > deadline then return #[]
    let found ← findEqual call symbols (work := 20000) fun found _ => found.size ≥ 2
    return (found.take 2).map fun term =>
      { left := call, right := term.toExpr, size := size + term.size }
  return small ++ large

end Dmi.Explore
