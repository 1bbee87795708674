module

public import Dmi.Prove.Search.Step
import Dmi.Prove.Search.Definitions
import Dmi.Prove.Search.Names

/-! Steps that show `omega` and `grind` what they do not see in powers, products and quotients. -/

namespace Dmi.Search
open Lean Meta

/-- Bounds on `small` by `large`, each with its proof, if they differ in an exponent or a factor. -/
def comparisons (small large : Expr) : MetaM (List (String × String)) := do
  let bound (small : Expr) (proof : String) :=
    return (s!"{← termText small} ≤ {← termText large}", proof)
  match small.getAppFnArgs, large.getAppFnArgs with
  | (``HPow.hPow, #[.const ``Nat _, _, _, _, a, _]), (``HPow.hPow, #[_, _, _, _, b, _]) =>
    if a != b then return []
    return [← bound small "Nat.pow_le_pow_right (by omega) (by omega)"]
  | (``HMul.hMul, #[.const ``Nat _, _, _, _, a, b]), (``HMul.hMul, #[_, _, _, _, c, d]) =>
    let next (n : Expr) := mkNatAdd n (mkNatLit 1)
    if a.nat?.isSome || b.nat?.isSome then return []
    if a == c then [mkNatMul a (next b), small].mapM (bound · "Nat.mul_le_mul_left _ (by omega)")
    else if b == d then
      [mkNatMul (next a) b, small].mapM (bound · "Nat.mul_le_mul_right _ (by omega)")
    else return []
  | _, _ => return []

/-- The same for a quotient or a remainder by a variable amount. -/
def divisionBounds (term : Expr) : MetaM (List (String × String)) := do
  let (operator, #[.const ``Nat _, _, _, _, a, b]) := term.getAppFnArgs | return []
  if b.nat?.isSome then return []
  let (term, a, b) := (← termText term, ← termText a, ← termText b)
  if operator == ``HMod.hMod then return [(s!"{term} < {b}", "Nat.mod_lt _ (by omega)")]
  unless operator == ``HDiv.hDiv do return []
  return [(s!"{term} < {a}", "Nat.div_lt_self (by omega) (by omega)"),
    (s!"{term} ≤ {a}", "Nat.div_le_self _ _")]

/-- The statements that might bound a term of the goal's inequalities, each with its proof. -/
def bounds (goal : MVarId) : MetaM (List (String × String)) := goal.withContext do
  let inequalities := (← propositions goal).filter isInequality
  let terms := (inequalities.foldl (fun found it => applications it found) #[]).toList
  terms.flatMapM fun small =>
    return (← divisionBounds small) ++ (← (terms.erase small).flatMapM (comparisons small))

/-- Adds the first few of those bounds that hold, and runs the prover if there was any. -/
public def bounding (prover : Prover) : Prover := fun goal => do
  let rec add (added : Bool) : List (String × String) → Prover
    | [] => if added then prover else fun _ => pure none
    | (bound, proof) :: later => fun goal => goal.withContext do
      if bound == (← termText (← goal.getType)) then return ← Step.closes s!"exact {proof}" goal
      let name ← unusedName `h (mkConst ``True)
      let step : Step := { tactic := s!"have {name} : {bound} :=\n  {proof}", heartbeats := 200 }
      if (← step.run goal).isSome then step.andThen (add true later) goal else add added later goal
  add false (((← capped 200 (bounds goal)).getD []).take 8) goal

/-- Makes one power of each side of an equation, and compares the exponents. -/
public def byExponents : Prover := fun goal => do
  let isPower (term : Expr) := term.isAppOf ``HPow.hPow && term.appArg!.hasFVar
  let target := (← propositions goal)[0]!
  unless target.isEq && (applications target).countP isPower > 1 do return none
  let rules :=
    #["Nat.mul_pow", "← Nat.pow_add", "← Nat.pow_mul", "← Nat.pow_succ", "← Nat.pow_succ'"]
  Step.andThen { tactic := "simp only", rules, heartbeats := 200 }
    (Step.andThen "congr 1" (Step.closes "omega")) goal

/-- The factors of the products in the term that are not linear. -/
def factorsIn (term : Expr) : Array Expr :=
  (applications term).flatMap fun part =>
    let factors := part.getAppArgs.extract 4
    if part.isAppOf ``HMul.hMul && factors.all (·.hasFVar) then factors else #[]

/-- Writes the variable `n` as `c * q + r`, for `grind`. `byCases` lists the values of `r`. -/
def dividing (n : Expr) (c : Nat) (byCases : Bool) : Prover := fun goal => goal.withContext do
  let n ← termText n
  let (h, q, r) := (← unusedName `h (mkConst ``True), ← unusedName `q Nat.mkType,
    ← unusedName `r Nat.mkType)
  let values := " ∨ ".intercalate ((List.range c).map (s!"{n} % {c} = {·}"))
  let steps := (if byCases then [s!"have : {values} := by\n  omega"] else []) ++
    [s!"have {h} := Nat.div_add_mod {n} {c}", s!"generalize {n} / {c} = {q}, {n} % {c} = {r} at *",
      s!"subst {h}"]
  let finish := Step.closes { tactic := "grind", heartbeats := 100 * c + 100 }
  steps.foldr (fun tactic => Step.andThen { tactic }) finish goal

/-- For a target that has `n / c` in a product. -/
public def byQuotient : Prover := fun goal => do
  let found := (factorsIn (← propositions goal)[0]!).findSome? fun factor => do
    let (``HDiv.hDiv, #[.const ``Nat _, _, _, _, n@(.fvar _), c]) := factor.getAppFnArgs | none
    return (n, ← c.nat?)
  let some (n, c) := found | return none
  dividing n c (byCases := false) goal

/-- For a target about the remainder of a product in one variable by a small number. -/
public def byRemainders : Prover := fun goal => do
  let found := (applications (← propositions goal)[0]!).findSome? fun term => do
    let (c, product) ← match term.getAppFnArgs with
      | (``HMod.hMod, #[.const ``Nat _, _, _, _, product, c])
      | (``Dvd.dvd, #[.const ``Nat _, _, c, product]) => some (c, product)
      | _ => none
    let #[n] := (collectFVars {} product).fvarIds | none
    guard !(factorsIn product).isEmpty
    return (mkFVar n, ← c.nat?.filter (· ≤ 12))
  let some (n, c) := found | return none
  dividing n c (byCases := true) goal

end Dmi.Search
