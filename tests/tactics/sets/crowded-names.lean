/-! Plain goals after a preamble that takes the names, options and notation that a tactic might count on. -/

set_option autoImplicit false
universe u v
inductive N where
  | z
  | s (n : N)
inductive Letter where
  | e | h | x | y | r | d | i | zero | acc | rest | body | next | hole | terms
inductive Tree (α : Type u) where
  | leaf
  | node (l : Tree α) (value : α) (r : Tree α)
open N Letter Nat List
def plus : N → N → N
  | .z, m => m
  | .s n, m => .s (plus n m)
infixl:65 " + " => plus
def max : N → N → N
  | .s n, .s m => .s (max n m)
  | .z, m => m
  | n, .z => n
def len {α : Type u} : List α → Nat
  | [] => 0
  | _ :: l => Nat.succ (len l)
def rev {α : Type u} : List α → List α → List α
  | [], l => l
  | c :: k, l => rev k (c :: l)
def slots : Nat → Nat
  | 0 => 0
  | .succ n => Nat.succ (Nat.succ (slots n))
def min (a b : Nat) : Nat := if a ≤ b then a else b
def get (l : List Nat) : Nat := l.headD 0
def read := 0
def ih := 1
def kept := 2
def same := 3
def reduced := 4
def square := 5
def Note := Nat
def Claim := Nat
def Aside := Nat

theorem goal01 (a b : N) : plus a b = plus b a := by dmi_auto
theorem goal02 (a b : N) : _root_.max a b = _root_.max b a := by dmi_auto
theorem goal03 {α : Type u} (l : List α) : len (rev l []) = len l := by dmi_auto
theorem goal04 {ih same : Nat} (kept : ih ≤ same) : slots ih ≤ slots same := by dmi_auto
theorem goal05 (n : Nat) (bound : n % 2 = 1) : n * n % 8 = 1 := by dmi_auto
theorem goal06 (a b c : Nat) (found : a < b) : a * c ≤ c * b := by dmi_auto
