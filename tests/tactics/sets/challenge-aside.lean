/-! Sixty goals drawn at random from those written for challenge-wider, and kept aside. -/

def triple : Nat → Nat
  | 0 => 0
  | Nat.succ n => 3 + triple n
def sumUpTo (n : Nat) : Nat := match n with
  | 0 => 0
  | k + 1 => (k + 1) + sumUpTo k
def evens : Nat → Nat
  | 0 => 0
  | n + 1 => evens n + 2 * (n + 1)
def squares : Nat → Nat
  | 0 => 0
  | n + 1 => squares n + (n + 1) * (n + 1)
def power (b : Nat) : Nat → Nat
  | 0 => 1
  | n + 1 => power b n * b
def geometric : Nat → Nat
  | 0 => 0
  | n + 1 => geometric n + 2 ^ n
def addTail : Nat → Nat → Nat
  | 0, m => m
  | n + 1, m => addTail n (m + 1)
def minus : Nat → Nat → Nat
  | n, 0 => n
  | n, m + 1 => minus n m - 1
def toggle : Nat → Bool
  | 0 => true
  | n + 1 => !toggle n
def countdown (n : Nat) : Nat := if n = 0 then 0 else countdown (n - 1) + 2
def len {α} : List α → Nat
  | [] => 0
  | _ :: t => len t + 1
def app {α} : List α → List α → List α
  | [], l => l
  | h :: t, l => h :: app t l
def rev {α} : List α → List α
  | [] => []
  | h :: t => app (rev t) [h]
def snoc {α} : List α → α → List α
  | [], a => [a]
  | h :: t, a => h :: snoc t a
def myMap {α β} (f : α → β) : List α → List β
  | [] => []
  | h :: t => f h :: myMap f t
def sumOf : List Nat → Nat
  | [] => 0
  | h :: t => sumOf t + h
def rep {α} : Nat → α → List α
  | 0, _ => []
  | n + 1, a => a :: rep n a
def upTo : Nat → List Nat
  | 0 => []
  | n + 1 => upTo n ++ [n]
def keepEven : List Nat → List Nat
  | [] => []
  | h :: t => if h % 2 == 0 then h :: keepEven t else keepEven t
def allPositive : List Nat → Bool
  | [] => true
  | h :: t => decide (0 < h) && allPositive t
def scale (k : Nat) : List Nat → List Nat
  | [] => []
  | h :: t => k * h :: scale k t
def sumAcc (acc : Nat) : List Nat → Nat
  | [] => acc
  | h :: t => sumAcc (h + acc) t
def cube (n : Nat) : Nat := n * n * n

theorem goal01 (a b c : Nat) : (a + b + c) * (a + b + c) = a * a + b * b + c * c + 2 * (a * b + b * c + a * c) := by dmi_auto
theorem goal02 (a b : Nat) : a * (b + 1) - a = a * b := by dmi_auto
theorem goal03 (n : Nat) : n * (n - 1) + n = n * n := by dmi_auto
theorem goal04 (n : Nat) : (n + 1) * (n - 1) = n * n - 1 := by dmi_auto
theorem goal05 (n : Nat) (h : 1 ≤ n) : (n - 1) * (n - 1) + 2 * n = n * n + 1 := by dmi_auto
theorem goal06 (a b c : Nat) (h : a ≤ b) : (c - b) * 2 ≤ (c - a) * 2 := by dmi_auto
theorem goal07 (a b c : Nat) (h : 0 < c) : (a + b * c) / c = a / c + b := by dmi_auto
theorem goal08 (a b : Nat) : a % b + b * (a / b) = a := by dmi_auto
theorem goal09 : ∀ a b c : Nat, a < b → a * (c + 1) < b * (c + 1) := by dmi_auto
theorem goal10 (a b c d : Nat) (h₁ : a < b) (h₂ : c < d) : a * c < b * d := by dmi_auto
theorem goal11 (a b c : Nat) (h : a ≤ b) : a * c * c ≤ b * c * c := by dmi_auto
theorem goal12 (a b : Nat) (h : a ≤ b) : a ^ 3 ≤ b ^ 3 := by dmi_auto
theorem goal13 (a b : Nat) (h : a < b) : 3 ^ a < 3 ^ b := by dmi_auto
theorem goal14 (n k : Nat) : 2 ^ n ≤ 2 ^ (n + k) := by dmi_auto
theorem goal15 (n : Nat) (h : 5 < n) : 25 < n * n := by dmi_auto
theorem goal16 (a b : Nat) (h : a ≤ 5) : a * b ≤ 5 * b := by dmi_auto
theorem goal17 (a b : Nat) (h : a * a ≤ b * b) : a ≤ b := by dmi_auto
theorem goal18 (a b : Nat) : 4 * (a * b) ≤ (a + b) * (a + b) := by dmi_auto
theorem goal19 (a b : Nat) (ha : a % 6 = 0) : (b * a) % 3 = 0 := by dmi_auto
theorem goal20 (a b : Nat) (ha : a % 12 = 7) (hb : b % 8 = 3) : a * b % 4 = 1 := by dmi_auto
theorem goal21 (a b : Nat) (ha : a % 2 = 0) (hb : b % 2 = 0) : a * b % 4 = 0 := by dmi_auto
theorem goal22 (a b : Nat) (h : a * b % 2 = 1) : a % 2 = 1 := by dmi_auto
theorem goal23 (n : Nat) : n ^ 3 % 6 = n % 6 := by dmi_auto
theorem goal24 (a b m : Nat) (h : a % m = 0) : (a * b) % m = 0 := by dmi_auto
theorem goal25 (a b m : Nat) (h : a % m = 0) : (a + b) % m = b % m := by dmi_auto
theorem goal26 (n : Nat) : (7 ^ n + 5) % 6 = 0 := by dmi_auto
theorem goal27 (a b c : Nat) (h : a ∣ b) : a ∣ b * c + a := by dmi_auto
theorem goal28 (a b c : Nat) (h : a ∣ b) (g : b ∣ c) : a ∣ c := by dmi_auto
theorem goal29 (xs : List Nat) : (xs.map (· + 1)).map (· + 2) = xs.map (· + 3) := by dmi_auto
theorem goal30 (xs : List Nat) : (xs.map (2 * ·)).map (· + 2) = (xs.map (· + 1)).map (· * 2) := by dmi_auto
theorem goal31 (xs : List Nat) (k : Nat) : (xs.map (· + k)).sum = xs.sum + xs.length * k := by dmi_auto
theorem goal32 (xs ys : List Nat) : (xs ++ ys).drop xs.length = ys := by dmi_auto
theorem goal33 (xs ys : List Nat) : (xs ++ ys).length * 2 ≤ (xs.length + 1) * (ys.length + 2) + 2 * ys.length := by dmi_auto
theorem goal34 (xs ys : List Nat) (h : xs.reverse = ys) : ys.reverse ++ xs = xs ++ xs := by dmi_auto
theorem goal35 (n : Nat) : ∃ m, n < m ∧ m % 2 = 0 := by dmi_auto
theorem goal36 (f : Nat → Nat) (h : ∀ n, f n < f (n + 1)) (n : Nat) : n ≤ f n := by dmi_auto
theorem goal37 (a b : Nat) : triple (a * b) = a * triple b := by dmi_auto
theorem goal38 (a b : Nat) (h : a < b) : triple a < triple b := by dmi_auto
theorem goal39 (n : Nat) : sumUpTo n * 2 = n * n + n := by dmi_auto
theorem goal40 (n : Nat) : evens n % 2 = 0 := by dmi_auto
theorem goal41 (n : Nat) : squares n = n * (n + 1) * (2 * n + 1) / 6 := by dmi_auto
theorem goal42 (n : Nat) : sumUpTo n ≤ squares n := by dmi_auto
theorem goal43 (b m n : Nat) : power b (m + n) = power b m * power b n := by dmi_auto
theorem goal44 (b m n : Nat) : power b (m * n) = power (power b m) n := by dmi_auto
theorem goal45 (b n : Nat) (h : 0 < b) : 0 < power b n := by dmi_auto
theorem goal46 (n : Nat) : n + 1 ≤ power 2 n := by dmi_auto
theorem goal47 (n : Nat) : geometric n < power 2 n := by dmi_auto
theorem goal48 (n : Nat) : addTail n 0 = n := by dmi_auto
theorem goal49 (n : Nat) : minus n n = 0 := by dmi_auto
theorem goal50 (n : Nat) : toggle n = (n % 2 == 0) := by dmi_auto
theorem goal51 (n : Nat) : toggle (2 * n + 1) = false := by dmi_auto
theorem goal52 (xs ys : List Nat) : rev (xs ++ ys) = rev ys ++ rev xs := by dmi_auto
theorem goal53 (xs : List Nat) (a : Nat) : rev (snoc xs a) = a :: rev xs := by dmi_auto
theorem goal54 (f g : Nat → Nat) : ∀ xs, myMap f (myMap g xs) = myMap (f ∘ g) xs := by dmi_auto
theorem goal55 (n m a : Nat) : rep (n + m) a = app (rep n a) (rep m a) := by dmi_auto
theorem goal56 (n : Nat) : upTo n = List.range n := by dmi_auto
theorem goal57 (n : Nat) : sumOf (upTo (n + 1)) = sumUpTo n := by dmi_auto
theorem goal58 (xs : List Nat) : sumOf (keepEven xs) % 2 = 0 := by dmi_auto
theorem goal59 (xs : List Nat) : len (keepEven xs) ≤ len xs := by dmi_auto
theorem goal60 (k : Nat) (xs : List Nat) : sumOf (scale k xs) = sumOf xs * k := by dmi_auto
