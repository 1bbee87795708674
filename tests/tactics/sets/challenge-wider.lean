/-! Model-written goals in the six families, most of them harder than the generator's. -/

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

theorem goal01 (a b c : Nat) : (a + 3) * (b + c) = a * b + a * c + 3 * b + 3 * c := by dmi_auto
theorem goal02 (a b : Nat) : (a + b) * (a + b) - 2 * a * b = a * a + b * b := by dmi_auto
theorem goal03 (a b c : Nat) : (a - b) * c = c * a - c * b := by dmi_auto
theorem goal04 (a b : Nat) (h : b ≤ a) : (a - b) ^ 2 + 2 * a * b = a ^ 2 + b ^ 2 := by dmi_auto
theorem goal05 (a b c : Nat) : a * c - b * c ≤ a * c := by dmi_auto
theorem goal06 (a b c : Nat) : (a - b) * c ≤ a * c := by dmi_auto
theorem goal07 (a b c : Nat) (h : a ≤ b) : (a - b) * c = 0 := by dmi_auto
theorem goal08 (a b c d : Nat) (h : a ≤ b) : d * (c - b) ≤ d * (c - a) := by dmi_auto
theorem goal09 (a b : Nat) (h : 0 < b) : a * b / b = a := by dmi_auto
theorem goal10 (n : Nat) : 2 ^ (n + 3) = 8 * 2 ^ n := by dmi_auto
theorem goal11 (n : Nat) : 4 ^ n = 2 ^ n * 2 ^ n := by dmi_auto
theorem goal12 (a n : Nat) : a ^ (2 * n) = (a ^ n) ^ 2 := by dmi_auto
theorem goal13 (a b c : Nat) : max a b * c = max (a * c) (b * c) := by dmi_auto
theorem goal14 (a b : Nat) : min a b * max a b = a * b := by dmi_auto
theorem goal15 : ∀ a b c : Nat, a ≤ b → a * c + a ≤ b * c + b := by dmi_auto
theorem goal16 (a b c : Nat) (h₁ : a ≤ b) (h₂ : b ≤ c) : a * a ≤ b * c := by dmi_auto
theorem goal17 (a b : Nat) (h : a ≤ b) : a ^ 2 + a ≤ b ^ 2 + b := by dmi_auto
theorem goal18 (n : Nat) : 2 ^ n ≤ 3 ^ n := by dmi_auto
theorem goal19 (n : Nat) : 2 * n + 1 ≤ 3 ^ n := by dmi_auto
theorem goal20 (n : Nat) (h : 3 ≤ n) : 2 * n + 1 ≤ n * n := by dmi_auto
theorem goal21 (a b : Nat) (ha : a < 10) (hb : b < 10) : a * b + a < 100 := by dmi_auto
theorem goal22 (a b : Nat) (ha : 3 ≤ a) (hb : 4 ≤ b) : 12 ≤ a * b := by dmi_auto
theorem goal23 (a b c : Nat) (h : a + 2 ≤ b) : a * c + 2 * c ≤ b * c := by dmi_auto
theorem goal24 (a b c : Nat) (h : 2 * a ≤ b) : a * c ≤ b * c := by dmi_auto
theorem goal25 (a b c : Nat) (h : a * c < b * c) : a < b := by dmi_auto
theorem goal26 (a b c : Nat) (hc : 0 < c) (h : c * a ≤ c * b) : a ≤ b := by dmi_auto
theorem goal27 (a b : Nat) (h : a * b = 0) (ha : a ≠ 0) : b = 0 := by dmi_auto
theorem goal28 (a b : Nat) : a * a + b * b ≤ (a + b) ^ 2 := by dmi_auto
theorem goal29 (a b : Nat) : a * b ≤ a * a + b * b := by dmi_auto
theorem goal30 (i j m n : Nat) (hi : i < m) (hj : j < n) : i * n + j < m * n := by dmi_auto
theorem goal31 (a b c : Nat) (h : b ≤ c) (hb : 0 < b) : a / c ≤ a / b := by dmi_auto
theorem goal32 (a b : Nat) (ha : 0 < a) (hb : 1 < b) : a / b < a := by dmi_auto
theorem goal33 (a b : Nat) (ha : a % 4 = 3) (hb : b % 4 = 3) : a * b % 4 = 1 := by dmi_auto
theorem goal34 (a b c : Nat) (ha : a % 5 = 2) (hb : b % 5 = 3) (hc : c % 5 = 4) : (a * b * c + a) % 5 = 1 := by dmi_auto
theorem goal35 (a b : Nat) (ha : a % 2 = 0) : a * b % 2 = 0 := by dmi_auto
theorem goal36 (n : Nat) (h : n % 3 ≠ 0) : n * n % 3 = 1 := by dmi_auto
theorem goal37 (n : Nat) : (n ^ 5 - n) % 5 = 0 := by dmi_auto
theorem goal38 (n : Nat) : (n * n - n) % 2 = 0 := by dmi_auto
theorem goal39 (a b : Nat) : (a * a + b * b) % 4 ≠ 3 := by dmi_auto
theorem goal40 (a b : Nat) (h : a % 97 = 13) (g : b % 97 = 45) : (a * b) % 97 = 3 := by dmi_auto
theorem goal41 (a b m : Nat) : (a % m) * (b % m) % m = a * b % m := by dmi_auto
theorem goal42 (a b : Nat) : a * (b + 1) % a = 0 := by dmi_auto
theorem goal43 (a k : Nat) (h : a % 7 = 1) : a ^ k % 7 = 1 := by dmi_auto
theorem goal44 (n : Nat) : 2 ^ (n + 1) % 2 = 0 := by dmi_auto
theorem goal45 (a b : Nat) (h : a % 10 = 3) : (a * a * a + 10 * a * b) % 10 = 7 := by dmi_auto
theorem goal46 : ∀ a b : Nat, a % 3 = b % 3 → (a * a) % 3 = (b * b) % 3 := by dmi_auto
theorem goal47 : ∀ (xs ys : List Nat) (f : Nat → Nat), ((xs ++ ys).map f).length = ys.length + xs.length := by dmi_auto
theorem goal48 (n m : Nat) (a : Nat) : (List.replicate n a ++ List.replicate m a).reverse = List.replicate (m + n) a := by dmi_auto
theorem goal49 (n a : Nat) (f : Nat → Nat) : (List.replicate (n + 2) a).map f = f a :: List.replicate (n + 1) (f a) := by dmi_auto
theorem goal50 (n a : Nat) : (List.replicate (2 * n) a).sum = n * (a + a) := by dmi_auto
theorem goal51 (n : Nat) (xs : List Nat) : (List.replicate (n + 12) 0 ++ xs ++ List.replicate 30 1).length = xs.length + n + 42 := by dmi_auto
theorem goal52 (xs : List Nat) : (xs.map (fun x => x + 0)).reverse.reverse = xs := by dmi_auto
theorem goal53 (xs : List Nat) : xs.map (fun _ => 7) = List.replicate xs.length 7 := by dmi_auto
theorem goal54 (xs ys : List Nat) : (xs.zip ys).length ≤ (ys ++ ys).length := by dmi_auto
theorem goal55 (xs ys : List Nat) (h : xs.length ≤ ys.length) : xs.length * xs.length ≤ (xs ++ ys).length * ys.length := by dmi_auto
theorem goal56 (xs : List Nat) (p : Nat → Bool) : (xs.filter p).length + (xs.filter (fun x => !p x)).length = xs.length := by dmi_auto
theorem goal57 (xs : List Nat) (h : ∀ x ∈ xs, x ≤ 3) : xs.sum ≤ 3 * xs.length := by dmi_auto
theorem goal58 (n : Nat) : ∀ x ∈ List.replicate n 4, x % 2 = 0 := by dmi_auto
theorem goal59 (n : Nat) (h : n % 2 = 0) : ∃ k, n = 2 * k := by dmi_auto
theorem goal60 (a b : Nat) (h : a ≤ b) : ∃ c, a + c = b := by dmi_auto
theorem goal61 : ∀ n, triple n = 3 * n := by dmi_auto
theorem goal62 (n : Nat) : triple (triple n) = 9 * n := by dmi_auto
theorem goal63 (a b : Nat) (h : triple a = triple b) : a = b := by dmi_auto
theorem goal64 (a b : Nat) : triple (a - b) = triple a - triple b := by dmi_auto
theorem goal65 (n : Nat) : sumUpTo n ≤ n * n := by dmi_auto
theorem goal66 (a b : Nat) : sumUpTo (a + b) = sumUpTo a + sumUpTo b + a * b := by dmi_auto
theorem goal67 (n : Nat) : sumUpTo n + sumUpTo (n + 1) = (n + 1) ^ 2 := by dmi_auto
theorem goal68 (n : Nat) : evens n = 2 * sumUpTo n := by dmi_auto
theorem goal69 (a b n : Nat) : power (a * b) n = power a n * power b n := by dmi_auto
theorem goal70 (n : Nat) : power 1 n = 1 := by dmi_auto
theorem goal71 (n : Nat) : power 5 n % 4 = 1 := by dmi_auto
theorem goal72 (n : Nat) : geometric n = 2 ^ n - 1 := by dmi_auto
theorem goal73 (n m : Nat) : addTail n m = m + n := by dmi_auto
theorem goal74 (a b c : Nat) : addTail (addTail a b) c = addTail a (addTail c b) := by dmi_auto
theorem goal75 (n m : Nat) : minus n m = n - m := by dmi_auto
theorem goal76 (n m : Nat) : minus (n + m) m = n := by dmi_auto
theorem goal77 (n : Nat) : toggle (triple n) = toggle n := by dmi_auto
theorem goal78 (n : Nat) : countdown n = 2 * n := by dmi_auto
theorem goal79 (a b : Nat) : countdown (a + b) = countdown a + countdown b := by dmi_auto
theorem goal80 (xs ys : List Nat) : len (app xs (app ys xs)) = 2 * len xs + len ys := by dmi_auto
theorem goal81 (xs : List Nat) : len (rev xs) = len xs := by dmi_auto
theorem goal82 {α : Type} (xs : List α) : rev (rev xs) = xs := by dmi_auto
theorem goal83 (xs : List Nat) (a : Nat) : sumOf (snoc xs a) = a + sumOf xs := by dmi_auto
theorem goal84 (f : Nat → Nat) (xs : List Nat) : myMap f (rev xs) = rev (myMap f xs) := by dmi_auto
theorem goal85 (xs : List Nat) : myMap (fun x => x) xs = xs := by dmi_auto
theorem goal86 (xs : List Nat) : sumOf (rev xs) = sumOf xs := by dmi_auto
theorem goal87 (n a : Nat) : rev (rep n a) = rep n a := by dmi_auto
theorem goal88 (n a : Nat) : (rep n a).reverse = rep n a := by dmi_auto
theorem goal89 (n a : Nat) : sumOf (rep n a) = a * n := by dmi_auto
theorem goal90 (n : Nat) : len (upTo n) = n := by dmi_auto
theorem goal91 (n : Nat) : ∀ x ∈ upTo n, x < n := by dmi_auto
theorem goal92 (xs : List Nat) : keepEven (keepEven xs) = keepEven xs := by dmi_auto
theorem goal93 (xs : List Nat) (h : allPositive xs = true) : len xs ≤ sumOf xs := by dmi_auto
theorem goal94 (xs ys : List Nat) : allPositive (xs ++ ys) = (allPositive xs && allPositive ys) := by dmi_auto
theorem goal95 (j k : Nat) (xs : List Nat) : scale j (scale k xs) = scale (k * j) xs := by dmi_auto
theorem goal96 (a : Nat) (xs : List Nat) : sumAcc a xs = a + sumOf xs := by dmi_auto
theorem goal97 (xs : List Nat) : sumAcc 0 xs = xs.sum := by dmi_auto
theorem goal98 (n : Nat) : cube (n + 1) = cube n + 3 * n * n + 3 * n + 1 := by dmi_auto
theorem goal99 (n : Nat) : squares n ≤ cube n := by dmi_auto
