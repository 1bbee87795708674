module
import Dmi.Tactic.Refute

def rev : List α → List α | [] => [] | x :: xs => rev xs ++ [x]

/--
error: The goal is false at
  α := Nat
  xs := [1]
  ys := [0]
where `rev (xs ++ ys)` is `[0, 1]`, but `rev xs ++ rev ys` is `[1, 0]`.
-/
#guard_msgs in
theorem rev_append (xs ys : List α) : rev (xs ++ ys) = rev xs ++ rev ys := by
  refute (milliseconds := 120000)

/-- error: The goal is false: `2 ^ 3` is `8`, but `3 ^ 2` is `9`. -/
#guard_msgs in
example : 2 ^ 3 = 3 ^ 2 := by refute (milliseconds := 120000)

/-- info: No counterexample was found. -/
#guard_msgs in
example (a b : Nat) : a + b = b + a := by
  refute (milliseconds := 50) (seed := 1)
  omega

def ack : Nat → Nat → Nat
  | 0, n => n + 1
  | m + 1, 0 => ack m 1
  | m + 1, n + 1 => ack m (ack (m + 1) n)

/--
error: The goal is false at
  n := 0
where `ack 2 n` is `3`, but `n + 2` is `2`.
-/
#guard_msgs in
set_option debug.skipKernelTC true in
set_option maxRecDepth 64 in
public theorem with_other_options (n : Nat) : n = n := by
  have : ack 2 n = n + 2 := by refute (milliseconds := 120000)
  rfl
