/-! Model-written goals that need a witness, a proof of an inductive predicate, or non-linear `Int`. -/

inductive Triple : Nat → Prop where
  | zero : Triple 0
  | step {n} : Triple n → Triple (n + 3)
inductive Within : List Nat → List Nat → Prop where
  | done : Within [] []
  | keep {a xs ys} : Within xs ys → Within (a :: xs) (a :: ys)
  | pass {a xs ys} : Within xs ys → Within xs (a :: ys)
inductive Every (p : Nat → Prop) : List Nat → Prop where
  | nil : Every p []
  | cons {a xs} : p a → Every p xs → Every p (a :: xs)
inductive Reach (r : Nat → Nat → Prop) : Nat → Nat → Prop where
  | stay {a} : Reach r a a
  | move {a b c} : r a b → Reach r b c → Reach r a c
inductive Rising : List Nat → Prop where
  | nil : Rising []
  | one {a} : Rising [a]
  | more {a b xs} : a ≤ b → Rising (b :: xs) → Rising (a :: b :: xs)
def triangle : Nat → Nat
  | 0 => 0
  | n + 1 => triangle n + n + 1
def twice : List Nat → List Nat
  | [] => []
  | x :: xs => x :: x :: twice xs
def climb (a : Nat) : Nat → List Nat
  | 0 => []
  | n + 1 => a :: climb (a + 1) n
def powers : Nat → Nat
  | 0 => 1
  | n + 1 => 4 * powers n

theorem goal01 : ∃ n : Nat, n * n + n = 42 := by dmi_auto
theorem goal02 (n : Nat) (h : n % 4 = 3) : ∃ k, n = 4 * k + 3 := by dmi_auto
theorem goal03 (a b : Nat) (h : a < b) : ∃ d, a + d + 1 = b := by dmi_auto
theorem goal04 (n : Nat) : ∃ m, n < m ∧ m % 2 = (n + 1) % 2 := by dmi_auto
theorem goal05 (a b : Nat) (ha : ∃ k, a = 2 * k + 1) (hb : ∃ k, b = 2 * k + 1) : ∃ k, a + b = 2 * k := by dmi_auto
theorem goal06 (a b : Int) : ∃ x, x + a = b := by dmi_auto
theorem goal07 (a b : Nat) : ∃ c, a ≤ c ∧ b ≤ c := by dmi_auto
theorem goal08 (n : Nat) : ∃ k, n = 2 * k ∨ n = 2 * k + 1 := by dmi_auto
theorem goal09 (xs : List Nat) : ∃ k, (twice xs).length = 2 * k := by dmi_auto
theorem goal10 (n : Nat) : ∃ k, powers n = 3 * k + 1 := by dmi_auto
theorem goal11 (n : Nat) : ∃ k, n * (n + 1) = 2 * k := by dmi_auto
theorem goal12 (n : Nat) : ∃ xs : List Nat, xs.length = n := by dmi_auto
theorem goal13 (xs : List Nat) (h : xs ≠ []) : ∃ y ys, xs = y :: ys := by dmi_auto
theorem goal14 (n : Nat) : ∃ k, powers n = k * k := by dmi_auto
theorem goal15 : Triple 9 := by dmi_auto
theorem goal16 (n : Nat) : Triple (3 * n) := by dmi_auto
theorem goal17 (a b : Nat) (ha : Triple a) (hb : Triple b) : Triple (a + b) := by dmi_auto
theorem goal18 (n : Nat) (h : Triple n) : ∃ k, n = 3 * k := by dmi_auto
theorem goal19 : ¬ Triple 4 := by dmi_auto
theorem goal20 (xs : List Nat) : Within xs xs := by dmi_auto
theorem goal21 (xs : List Nat) : Within xs (twice xs) := by dmi_auto
theorem goal22 (xs ys : List Nat) (h : Within xs ys) : xs.length ≤ ys.length := by dmi_auto
theorem goal23 (p : Nat → Prop) (xs ys : List Nat) (hx : Every p xs) (hy : Every p ys) : Every p (xs ++ ys) := by dmi_auto
theorem goal24 (p : Nat → Prop) (xs ys : List Nat) (h : Within xs ys) (hy : Every p ys) : Every p xs := by dmi_auto
theorem goal25 (r : Nat → Nat → Prop) (a b c : Nat) (first : Reach r a b) (second : Reach r b c) : Reach r a c := by dmi_auto
theorem goal26 (a : Nat) (xs : List Nat) (h : Rising (a :: xs)) : Rising xs := by dmi_auto
theorem goal27 (a n : Nat) : Rising (climb a n) := by dmi_auto
theorem goal28 (xs : List Nat) (h : Rising xs) : Rising (twice xs) := by dmi_auto
theorem goal29 (a b : Int) : 4 * a * b ≤ (a + b) ^ 2 := by dmi_auto
theorem goal30 (a b c : Int) : a * b + b * c + c * a ≤ a * a + b * b + c * c := by dmi_auto
theorem goal31 (a b c : Int) (h : a ≤ b) (hc : 0 ≤ c) : a * c ≤ b * c := by dmi_auto
theorem goal32 (a b : Int) (ha : a < 0) (hb : b < 0) : 0 < a * b := by dmi_auto
theorem goal33 (a : Int) : a ≤ a * a := by dmi_auto
theorem goal34 (a b : Int) (ha : 1 ≤ a) (hb : 1 ≤ b) : a + b ≤ a * b + 1 := by dmi_auto
theorem goal35 (a b : Int) (ha : 0 ≤ a) (h : a < b) : a ^ 2 < b ^ 2 := by dmi_auto
theorem goal36 (a b c d : Int) (h : a ≤ b) (k : c ≤ d) : a * d + b * c ≤ a * c + b * d := by dmi_auto
theorem goal37 (a b : Int) (hb : 0 ≤ b) (h : a * a ≤ b * b) : a ≤ b := by dmi_auto
theorem goal38 (a b : Int) (h : a * a + b * b = 0) : a = 0 := by dmi_auto
theorem goal39 (a b : Int) : 0 ≤ a ^ 2 - a * b + b ^ 2 := by dmi_auto
theorem goal40 (a : Int) (h : 3 ≤ a) : 2 * a + 3 ≤ a ^ 2 := by dmi_auto
