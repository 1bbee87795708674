/-! Model-written side conditions and first exercises, to tune the search on. -/

def Even (n : Nat) : Prop := ∃ k, n = 2 * k

def Odd (n : Nat) : Prop := ∃ k, n = 2 * k + 1

def OneToOne {α β} (f : α → β) := ∀ a b, f a = f b → a = b

def Onto {α β} (f : α → β) := ∀ b, ∃ a, f a = b

def total (xs : Array Nat) : Nat := Id.run do
  let mut sum := 0
  for x in xs do
    sum := sum + x
  return sum

def greatest (xs : Array Nat) := xs.foldl max 0

def swapHalves (b : UInt8) := b <<< 4 ||| b >>> 4

theorem remainder_lt (a b : Nat) (h : ¬b = 0) : a % b < b := by
  sorry

theorem quotient_lt (n base : Nat) (h : 2 ≤ base) (g : base ≤ n) : n / base < n := by
  sorry

theorem cell_lt (w h : Nat) (i : Fin w) (j : Fin h) : i.val * h + j.val < w * h := by
  sorry

theorem odd_add (m n : Nat) (h : Odd m) (g : Odd n) : Even (m + n) := by
  sorry

theorem odd_mul (m n : Nat) (h : Odd m) (g : Odd n) : Odd (m * n) := by
  sorry

theorem even_or_odd (n : Nat) : Even n ∨ Odd n := by
  sorry

theorem onto_comp {α β γ} (f : α → β) (g : β → γ) (hf : Onto f) (hg : Onto g) : Onto (g ∘ f) := by
  sorry

theorem oneToOne_map {α β} (f : α → β) (h : OneToOne f) : OneToOne (List.map f) := by
  sorry

theorem total_eq (xs : Array Nat) : total xs = xs.toList.sum := by
  sorry

theorem le_greatest (xs : Array Nat) (x : Nat) (h : x ∈ xs) : x ≤ greatest xs := by
  sorry

theorem swapHalves_twice (b : UInt8) : swapHalves (swapHalves b) = b := by
  sorry

theorem six_dvd (n : Nat) : 6 ∣ n * (n + 1) * (n + 2) := by
  sorry

theorem square_mod (n : Nat) : n * n % 4 ≠ 2 := by
  sorry

theorem sum_range (n : Nat) : 2 * (List.range (n + 1)).sum = n * (n + 1) := by
  sorry
