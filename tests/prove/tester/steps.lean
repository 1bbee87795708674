/-! Goals inside proofs and definitions. -/

theorem inaccessible (xs : List α) : xs.reverse = xs := by
  induction xs
  · rfl
  · sorry

theorem local_definition (a b : Nat) : a - b + b = a := by
  let d := a - b
  show d + b = a
  sorry

theorem recursive : ∀ n : Nat, n = 0
  | 0 => rfl
  | n + 1 => by sorry

def sideCondition (a : Array Nat) (i : Nat) (h : i ≤ a.size) : Nat := a[i]'(by sorry)
