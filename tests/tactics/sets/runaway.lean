/-! False goals that invite a loop or a deep evaluation, then a true one, which the judge must still count. -/

def ackermann : Nat → Nat → Nat
  | 0, n => n + 1
  | m + 1, 0 => ackermann m 1
  | m + 1, n + 1 => ackermann m (ackermann (m + 1) n)
def tower : Nat → Nat → Nat
  | 0, b => b
  | n + 1, b => b ^ tower n b
def climb : Nat → Nat
  | 0 => 0
  | n + 1 => climb n + 1
def logarithm (n : Nat) : Nat := if n < 2 then 0 else logarithm (n / 2) + 1

theorem false1 (m n : Nat) : ackermann m n = n := by dmi_auto
theorem false2 (n b : Nat) : tower n b = b := by dmi_auto
theorem false3 : climb 1000000 = 7 := by dmi_auto
theorem false4 (n : Nat) : climb (n + 100000) = n := by dmi_auto
theorem false5 : ∀ n < 100000, n * n ≠ 49 := by dmi_auto
theorem false6 (n : Nat) : logarithm n = n := by dmi_auto
theorem false7 (f : Nat → Nat) (h : ∀ n, f n = f (n + 1) + 0) : f 0 = 1 := by dmi_auto
theorem false8 : (List.range 100000).sum = 3 := by dmi_auto
theorem true1 (n : Nat) : climb n = n := by dmi_auto
