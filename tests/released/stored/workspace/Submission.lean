import Submission.Helpers

set_option autoImplicit true

namespace Submission

theorem modular_1 (i : Nat) : i % 4 = 0 → 0 = i % 2 := by
  sorry

end Submission
