/-! A `sorry` in every kind of place. tests/proving/test_places.py has the verdicts. -/

def total : List Nat → Nat
  | [] => 0
  | x :: xs => x + total xs

-- This comment belongs to the theorem.
theorem whole (n : Nat) : n < n + 1 := sorry

/-- By induction. -/
@[simp] theorem total_append (xs ys : List Nat) :
    total (xs ++ ys) = total xs + total ys := by
  sorry

theorem written (n : Nat) : n ≤ n := Nat.le_refl n -- not a sorry

theorem steps (a b : Nat) (h : a < b) : a ≠ b ∧ a ≤ b := by
  have first : a ≠ b := by sorry
  constructor
  · exact first
  · exact sorry

theorem both (a : Nat) : a ≤ a + 1 ∧ 0 + a = a := by
  constructor <;> sorry

def second (xs : Array Nat) (h : 2 < xs.size) : Nat := xs[1]'sorry

def halve (n : Nat) : Nat := if h : n < 2 then 0 else halve (n - 2) + 1
termination_by n
decreasing_by sorry

def answer : Nat := sorry

theorem untrue (xs : List Nat) : total xs = xs.length := sorry

theorem bad_step (n : Nat) : n ≤ 2 * n := by
  have wrong : n < 2 * n := sorry
  omega

opaque secret : Nat → Nat
theorem hard (n : Nat) : secret n = n := sorry
theorem leaning (n : Nat) : secret (secret n) = n := by sorry

namespace Inner
variable {α : Type} (xs : List α)
example : (match xs with | [] => 0 | _ :: _ => 1) ≤ 1 := sorry
end Inner
