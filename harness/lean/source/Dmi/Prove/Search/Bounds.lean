module

public import Dmi.Prove.Search.Step
import Dmi.Prove.Search.Definitions
import Dmi.Prove.Search.Names

/-! Inequalities between powers and between products, which `omega` and `grind` do not see. -/

namespace Dmi.Search
open Lean Meta

/-- A proof that `small ≤ large`, if the two differ only in an exponent or in one factor. -/
def monotonicity? (small large : Expr) : Option String :=
  match small.getAppFnArgs, large.getAppFnArgs with
  | (``HPow.hPow, #[.const ``Nat _, _, _, _, a, _]), (``HPow.hPow, #[_, _, _, _, b, _]) =>
    if a == b then "Nat.pow_le_pow_right (by omega) (by omega)" else none
  | (``HMul.hMul, #[.const ``Nat _, _, _, _, a, b]), (``HMul.hMul, #[_, _, _, _, c, d]) =>
    if a.nat?.isSome || b.nat?.isSome then none
    else if a == c then "Nat.mul_le_mul_left _ (by omega)"
    else if b == d then "Nat.mul_le_mul_right _ (by omega)" else none
  | _, _ => none

/-- The statements that might bound a term of an inequality by another, each with its proof. -/
def bounds (goal : MVarId) : MetaM (List String) := goal.withContext do
  let inequalities := (← propositions goal).filter isInequality
  let terms := inequalities.foldl (fun found it => applications it found) #[]
  terms.toList.flatMapM fun small => (terms.erase small).toList.filterMapM fun large =>
    (monotonicity? small large).mapM fun proof =>
      return s!"{← termText small} ≤ {← termText large} :=\n  {proof}"

/-- Adds the first few of those bounds that hold, and runs the prover if there was any. -/
public def bounding (prover : Prover) : Prover := fun goal => do
  let rec add (added : Bool) : List String → Prover
    | [] => if added then prover else fun _ => pure none
    | bound :: later => fun goal => do
      let name ← goal.withContext do
        variableName `h (mkConst ``True) ((← locals).map (·.userName.toString))
      let step : Step := { tactic := s!"have {name} : {bound}", heartbeats := 200 }
      if (← step.run goal).isSome then step.andThen (add true later) goal else add added later goal
  add false (((← capped 200 (bounds goal)).getD []).take 8) goal

end Dmi.Search
