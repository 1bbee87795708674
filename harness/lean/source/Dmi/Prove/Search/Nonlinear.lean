module

public import Dmi.Prove.Search.Step
import Dmi.Prove.Search.Definitions
import Dmi.Prove.Search.Names

/-! Steps that show `omega` and `grind` what they do not see in powers, products and quotients. -/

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
      let name ← goal.withContext (unusedName `h (mkConst ``True))
      let step : Step := { tactic := s!"have {name} : {bound}", heartbeats := 200 }
      if (← step.run goal).isSome then step.andThen (add true later) goal else add added later goal
  add false (((← capped 200 (bounds goal)).getD []).take 8) goal

/-- Makes one power of each side of an equation, and compares the exponents. -/
public def byExponents : Prover := fun goal => do
  let isPower (term : Expr) := term.isAppOf ``HPow.hPow && term.appArg!.hasFVar
  let target := (← propositions goal)[0]!
  unless target.isEq && (applications target).countP isPower > 1 do return none
  let rules := #["Nat.mul_pow", "← Nat.pow_add", "← Nat.pow_mul", "← Nat.pow_succ", "← Nat.pow_succ'"]
  Step.andThen { tactic := "simp only", rules, heartbeats := 200 }
    (Step.andThen "congr 1" (Step.closes "omega")) goal

/-- Writes `n` as `c * q + r`, if the target has `n / c` in a product. -/
public def byQuotient : Prover := fun goal => goal.withContext do
  let factors := (applications (← goal.getType)).flatMap fun term =>
    if term.isAppOf ``HMul.hMul && (term.getAppArgs.extract 4).all (·.hasFVar) then term.getAppArgs
    else #[]
  let some (n, c) := factors.findSome? fun term => do
      let (``HDiv.hDiv, #[.const ``Nat _, _, _, _, n, c]) := term.getAppFnArgs | none
      guard (n.isFVar && c.nat?.isSome)
      return (n, c)
    | return none
  let (n, c) := (← termText n, ← termText c)
  let (h, q, r) := (← unusedName `h (mkConst ``True), ← unusedName `q Nat.mkType,
    ← unusedName `r Nat.mkType)
  let steps : List Step := [s!"have {h} := Nat.div_add_mod {n} {c}",
    s!"generalize {n} / {c} = {q}, {n} % {c} = {r} at *", s!"subst {h}"]
  steps.foldr (·.andThen ·) (Step.closes { tactic := "grind", heartbeats := 300 }) goal

end Dmi.Search
