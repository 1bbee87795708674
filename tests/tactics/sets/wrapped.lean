/-! Goals behind definitions that are not recursive: predicates, constants, records and local values. -/

def IsEven (n : Nat) : Prop := n % 2 = 0
def Between (lo hi n : Nat) : Prop := lo ≤ n ∧ n ≤ hi
def Multiple (k n : Nat) : Prop := ∃ q, n = k * q
def Mirrored (xs : List α) : Prop := xs.reverse = xs
def Within (xs ys : List α) : Prop := ∀ a ∈ xs, a ∈ ys
def base : Nat := 10
def origin : List Nat := []
def spread (a b : Nat) : Nat := let top := max a b; top - min a b
def twiceOver (f : α → α) : α → α := f ∘ f
def bump : Nat → Nat := fun n => n + 1
structure Point where
  x : Nat
  y : Nat
def Point.flip (p : Point) : Point := ⟨p.y, p.x⟩
def Point.norm (p : Point) : Nat := p.x + p.y
def total : List Nat → Nat
  | [] => 0
  | x :: xs => x + total xs
def doubled (xs : List Nat) : List Nat := xs.map fun x => bump x + x
def Small (xs : List Nat) : Prop := ∀ x ∈ xs, x ≤ 1
def wrap (a : α) : List α := [a]
def gather (f : α → List β) : List α → List β
  | [] => []
  | x :: xs => f x ++ gather f xs

theorem goal01 (n : Nat) : IsEven (2 * n) := by dmi_auto
theorem goal02 (a b : Nat) (ha : IsEven a) (hb : IsEven b) : IsEven (a + b) := by dmi_auto
theorem goal03 (a b n : Nat) (h : Between a b n) : a ≤ b := by dmi_auto
theorem goal04 (a b n : Nat) (h : Between a b n) : Between (a + 1) (b + 2) (bump n) := by dmi_auto
theorem goal05 (n : Nat) (h : Multiple 6 n) : IsEven n := by dmi_auto
theorem goal06 (xs : List Nat) : Mirrored (xs ++ xs.reverse) := by dmi_auto
theorem goal07 (xs ys : List Nat) : Within xs (ys ++ xs) := by dmi_auto
theorem goal08 (n : Nat) : n % base < 11 := by dmi_auto
theorem goal09 (xs : List Nat) : total (origin ++ xs) = total xs := by dmi_auto
theorem goal10 (a b : Nat) : spread a b = spread b a := by dmi_auto
theorem goal11 (n : Nat) : twiceOver bump n = n + 2 := by dmi_auto
theorem goal12 (p : Point) : p.flip.norm = p.norm := by dmi_auto
theorem goal13 (xs : List Nat) : total (doubled xs) = 2 * total xs + xs.length := by dmi_auto
theorem goal14 (xs : List Nat) (h : Small xs) : total xs ≤ xs.length := by dmi_auto
theorem goal15 (xs : List Nat) : total (gather (fun x => wrap (bump x)) xs) = total xs + xs.length := by dmi_auto
theorem goal16 (xs : List Nat) : IsEven (total (xs ++ xs)) := by dmi_auto
theorem goal17 (xs : List Nat) : total (xs.map bump) = total xs + xs.length := by dmi_auto
theorem goal18 (n : Nat) : (n * base + 3) % base = 3 := by dmi_auto
