/-! Model-written goals in the challenge's six families, with forms that the generator lacks. -/

def dbl : Nat → Nat
  | 0 => 0
  | n + 1 => dbl n + 2
def tri : Nat → Nat
  | 0 => 0
  | n + 1 => tri n + (n + 1)
def odds : Nat → Nat
  | 0 => 0
  | n + 1 => odds n + (2 * n + 1)
def twoTo : Nat → Nat
  | 0 => 1
  | n + 1 => 2 * twoTo n
def fact : Nat → Nat
  | 0 => 1
  | n + 1 => (n + 1) * fact n
def plus (a : Nat) : Nat → Nat
  | 0 => a
  | b + 1 => plus a b + 1
def times : Nat → Nat → Nat
  | 0, _ => 0
  | a + 1, b => b + times a b
def total : List Nat → Nat
  | [] => 0
  | x :: xs => x + total xs
def product : List Nat → Nat
  | [] => 1
  | x :: xs => x * product xs
def size {α : Type} : List α → Nat
  | [] => 0
  | _ :: xs => 1 + size xs
def backwards : List Nat → List Nat
  | [] => []
  | x :: xs => backwards xs ++ [x]
def copies (x : Nat) : Nat → List Nat
  | 0 => []
  | n + 1 => x :: copies x n
def downFrom : Nat → List Nat
  | 0 => []
  | n + 1 => n :: downFrom n
def stutter : List Nat → List Nat
  | [] => []
  | x :: xs => x :: x :: stutter xs
def largest : List Nat → Nat
  | [] => 0
  | x :: xs => max x (largest xs)
def occurs (v : Nat) : List Nat → Nat
  | [] => 0
  | x :: xs => (if x = v then 1 else 0) + occurs v xs
def onto : List Nat → List Nat → List Nat
  | [], acc => acc
  | x :: xs, acc => onto xs (x :: acc)
def square (n : Nat) : Nat := n * n

theorem goal01 (a b c : Nat) : a * (b + c) = c * a + b * a := by dmi_auto
theorem goal02 (a b : Nat) : (a + b) * (a + b) = a * a + 2 * (a * b) + b * b := by dmi_auto
theorem goal03 (a b c d : Nat) : (a + b) * (c + d) = a * c + b * d + (a * d + b * c) := by dmi_auto
theorem goal04 (a b c : Nat) : a * b * c = c * (b * a) := by dmi_auto
theorem goal05 (x : Nat) : (x + 1) ^ 3 = x ^ 3 + 3 * x ^ 2 + 3 * x + 1 := by dmi_auto
theorem goal06 (a b c : Nat) : a * (b - c) = a * b - a * c := by dmi_auto
theorem goal07 (a b : Nat) : (a + b) * (a - b) = a * a - b * b := by dmi_auto
theorem goal08 (a b c : Nat) (h : c ≤ b) : a + b - c = a + (b - c) := by dmi_auto
theorem goal09 (a b : Nat) : a - b + b = max a b := by dmi_auto
theorem goal10 (a b : Nat) (h : b ≤ a) : (a - b) * 3 + b * 3 = 3 * a := by dmi_auto
theorem goal11 (a b c : Nat) (h : b ≤ a) : (a - b) * c + b * c = a * c := by dmi_auto
theorem goal12 (a n m : Nat) : a ^ (n + m) = a ^ m * a ^ n := by dmi_auto
theorem goal13 (a b n : Nat) : (a * b) ^ n = b ^ n * a ^ n := by dmi_auto
theorem goal14 : ∀ a b : Nat, 2 * (a + b) = b + a + (a + b) := by dmi_auto
theorem goal15 (a b c : Nat) (h : a ≤ b) : a * c ≤ b * c := by dmi_auto
theorem goal16 (a b c : Nat) (h : a ≤ b) : c * a + 1 ≤ b * c + 5 := by dmi_auto
theorem goal17 (a b c d : Nat) (h1 : a ≤ b) (h2 : c ≤ d) : a * c ≤ b * d := by dmi_auto
theorem goal18 (a b : Nat) (h : a ≤ b) : a * a ≤ b * b := by dmi_auto
theorem goal19 (a b : Nat) (h : a < b) : a * a < b * b := by dmi_auto
theorem goal20 (a b c : Nat) (h : a < b) (hc : 0 < c) : a * c < b * c := by dmi_auto
theorem goal21 (a b : Nat) (h : 0 < b) : a ≤ a * b := by dmi_auto
theorem goal22 (n : Nat) : n ≤ n * n := by dmi_auto
theorem goal23 (a b : Nat) : a * b ≤ (a + 1) * (b + 2) := by dmi_auto
theorem goal24 (a b : Nat) : 2 * a * b ≤ a * a + b * b := by dmi_auto
theorem goal25 (a b : Nat) (h : a ≤ b) : 2 ^ a ≤ 2 ^ b := by dmi_auto
theorem goal26 (a b k : Nat) (h : a ≤ b) : a ^ k ≤ b ^ k := by dmi_auto
theorem goal27 (n : Nat) : n < 2 ^ n := by dmi_auto
theorem goal28 (n : Nat) : 1 ≤ 3 ^ n := by dmi_auto
theorem goal29 (a b c : Nat) (h : a ≤ b) : a / c ≤ b / c := by dmi_auto
theorem goal30 (a b : Nat) : a / b ≤ a + b := by dmi_auto
theorem goal31 (a b : Nat) : a / b * b ≤ a := by dmi_auto
theorem goal32 (a b : Nat) (ha : a ≤ 7) (hb : b ≤ 9) : a * b ≤ 63 := by dmi_auto
theorem goal33 (a b : Nat) (ha : 2 ≤ a) (hb : 2 ≤ b) : a + b ≤ a * b := by dmi_auto
theorem goal34 (a b : Nat) (ha : 0 < a) (hb : 0 < b) : 0 < a * b := by dmi_auto
theorem goal35 : ∀ a b c : Nat, a ≤ b → (a + 1) * c ≤ (b + 2) * c := by dmi_auto
theorem goal36 (a b : Nat) : min a b * min a b ≤ a * b := by dmi_auto
theorem goal37 (a b : Nat) (ha : a % 3 = 1) (hb : b % 3 = 2) : (a * b) % 3 = 2 := by dmi_auto
theorem goal38 (n : Nat) (h : n % 2 = 1) : (n * n) % 4 = 1 := by dmi_auto
theorem goal39 (n : Nat) (h : n % 2 = 1) : n ^ 2 % 8 = 1 := by dmi_auto
theorem goal40 (n : Nat) : (n * (n + 1)) % 2 = 0 := by dmi_auto
theorem goal41 (n : Nat) : (n * n) % 4 < 2 := by dmi_auto
theorem goal42 (n : Nat) : (n * (n + 1) * (n + 2)) % 6 = 0 := by dmi_auto
theorem goal43 (a b : Nat) (h : a % 5 = 0) : (a * b + 3) % 5 = 3 := by dmi_auto
theorem goal44 (a b : Nat) (h : a % 7 = 3) : (a * a + 7 * b + a) % 7 = 5 := by dmi_auto
theorem goal45 (a b m : Nat) : (a * m + b) % m = b % m := by dmi_auto
theorem goal46 (a b c m : Nat) (h : a % m = b % m) : (a * c) % m = (b * c) % m := by dmi_auto
theorem goal47 (a b c m : Nat) (h : a % m = b % m) : (a + c) % m = (b + c) % m := by dmi_auto
theorem goal48 (a m : Nat) (h : 0 < m) : a % m < m + 1 := by dmi_auto
theorem goal49 (n : Nat) : 4 ^ n % 3 = 1 := by dmi_auto
theorem goal50 (a b : Nat) (h : 3 ∣ a) : 3 ∣ a * b + 6 := by dmi_auto
theorem goal51 (n : Nat) : 2 ∣ n * n + n := by dmi_auto
theorem goal52 : ∀ n : Nat, n % 6 = 4 → (5 * n + 1) % 3 = 0 := by dmi_auto
theorem goal53 (xs ys : List Nat) : (xs ++ ys).reverse = ys.reverse ++ xs.reverse := by dmi_auto
theorem goal54 (xs ys zs : List Nat) : (xs ++ ys ++ xs ++ zs).length = 2 * xs.length + zs.length + ys.length := by dmi_auto
theorem goal55 (f g : Nat → Nat) (xs : List Nat) : (xs.map f).map g = xs.map (fun x => g (f x)) := by dmi_auto
theorem goal56 (f : Nat → Nat) (xs ys : List Nat) : ((xs ++ ys).map f).reverse = ys.reverse.map f ++ xs.reverse.map f := by dmi_auto
theorem goal57 (n m x : Nat) : List.replicate (n + m) x = List.replicate m x ++ List.replicate n x := by dmi_auto
theorem goal58 (n x : Nat) : List.replicate n x ++ [x] = x :: List.replicate n x := by dmi_auto
theorem goal59 (n : Nat) (xs : List Nat) : (List.replicate n xs).flatten.length = xs.length * n := by dmi_auto
theorem goal60 (xs : List Nat) (p : Nat → Bool) : (xs.filter p).length ≤ (xs ++ xs).length := by dmi_auto
theorem goal61 (xs : List Nat) (n : Nat) : (xs.take n).length + (xs.drop n).length = xs.length := by dmi_auto
theorem goal62 (xs : List Nat) : (xs.map (· * 2)).sum = 2 * xs.sum := by dmi_auto
theorem goal63 (xs : List Nat) (h : xs ≠ []) : 0 < (xs.reverse ++ xs).length := by dmi_auto
theorem goal64 (xs : List Nat) : xs.foldl (· + ·) 0 = xs.foldr (· + ·) 0 := by dmi_auto
theorem goal65 (n : Nat) : dbl n = n + n := by dmi_auto
theorem goal66 : ∀ a b : Nat, dbl (a + b) = dbl a + dbl b := by dmi_auto
theorem goal67 (n : Nat) : dbl n % 2 = 0 := by dmi_auto
theorem goal68 (n : Nat) : 2 * tri n = n * (n + 1) := by dmi_auto
theorem goal69 (n : Nat) : tri n = n * (n + 1) / 2 := by dmi_auto
theorem goal70 (n : Nat) : odds n = n ^ 2 := by dmi_auto
theorem goal71 (n : Nat) : odds n = square n := by dmi_auto
theorem goal72 (n : Nat) : twoTo n = 2 ^ n := by dmi_auto
theorem goal73 (a b : Nat) : twoTo (a + b) = twoTo a * twoTo b := by dmi_auto
theorem goal74 (n : Nat) : n < twoTo n := by dmi_auto
theorem goal75 (n : Nat) : 0 < fact n := by dmi_auto
theorem goal76 (n : Nat) : n ≤ fact n := by dmi_auto
theorem goal77 (a b : Nat) (h : a ≤ b) : tri a ≤ tri b := by dmi_auto
theorem goal78 (a b : Nat) : plus a b = plus b a := by dmi_auto
theorem goal79 (a b : Nat) : times a b = b * a := by dmi_auto
theorem goal80 (a b c : Nat) : times a (b + c) = times a b + times a c := by dmi_auto
theorem goal81 (a b : Nat) : times a b = times b a := by dmi_auto
theorem goal82 (xs ys : List Nat) : total (xs ++ ys) = total ys + total xs := by dmi_auto
theorem goal83 (xs : List Nat) : total xs.reverse = total xs := by dmi_auto
theorem goal84 (xs ys : List Nat) : product (xs ++ ys) = product xs * product ys := by dmi_auto
theorem goal85 (k : Nat) (xs : List Nat) : total (xs.map (fun x => k * x)) = k * total xs := by dmi_auto
theorem goal86 (n x : Nat) : total (List.replicate n x) = n * x := by dmi_auto
theorem goal87 {α : Type} (xs ys : List α) : size (xs ++ ys) = size xs + size ys := by dmi_auto
theorem goal88 (xs : List Nat) : backwards (backwards xs) = xs := by dmi_auto
theorem goal89 (xs : List Nat) : size (backwards xs) = size xs := by dmi_auto
theorem goal90 (x n : Nat) : product (copies x n) = x ^ n := by dmi_auto
theorem goal91 (n : Nat) : total (downFrom (n + 1)) = tri n := by dmi_auto
theorem goal92 (xs : List Nat) : total (stutter xs) = dbl (total xs) := by dmi_auto
theorem goal93 (xs : List Nat) : largest xs ≤ total xs := by dmi_auto
theorem goal94 (xs : List Nat) : total xs ≤ xs.length * largest xs := by dmi_auto
theorem goal95 (v : Nat) (xs : List Nat) : occurs v xs ≤ xs.length := by dmi_auto
theorem goal96 (xs acc : List Nat) : onto xs acc = xs.reverse ++ acc := by dmi_auto
theorem goal97 (xs : List Nat) : onto xs [] = backwards xs := by dmi_auto
theorem goal98 (xs : List Nat) : ∀ x ∈ xs, x ≤ largest xs := by dmi_auto
