-- dmi-lean goal file v1 27c10f00af2b
set_option maxHeartbeats 40000
def twice : Nat → Nat
  | 0 => 0
  | n + 1 => twice n + 2

macro "dmi_auto" : tactic => `(tactic| omega)

theorem g5 (n : Nat) : twice n = 2 * n := by
  dmi_auto
