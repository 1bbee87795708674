import Submission

set_option autoImplicit true

theorem modular_1 (i : Nat) : i % 4 = 0 → 0 = i % 2 := by
  exact Submission.modular_1 i
