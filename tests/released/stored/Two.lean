theorem easy (n : Nat) : n < n + 1 := by omega
theorem hard (xs : List Nat) : xs ++ [] = xs := by simp
