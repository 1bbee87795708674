/-! Model-written goals of the hard tier's kinds, kept aside. -/

inductive Rose where
  | leaf (v : Nat)
  | branch (l r : Rose)
namespace Rose
def leaves : Rose → Nat
  | leaf _ => 1
  | branch l r => leaves l + leaves r
def height : Rose → Nat
  | leaf _ => 0
  | branch l r => 1 + max (height l) (height r)
def sum : Rose → Nat
  | leaf v => v
  | branch l r => sum l + sum r
def sumWith : Rose → Nat → Nat
  | leaf v, acc => acc + v
  | branch l r, acc => sumWith r (sumWith l acc)
def fringe : Rose → List Nat
  | leaf v => [v]
  | branch l r => fringe l ++ fringe r
def map (f : Nat → Nat) : Rose → Rose
  | leaf v => leaf (f v)
  | branch l r => branch (map f l) (map f r)
def reflect : Rose → Rose
  | leaf v => leaf v
  | branch l r => branch (reflect r) (reflect l)
end Rose
inductive Formula where
  | atom (i : Nat)
  | not (a : Formula)
  | and (a b : Formula)
  | or (a b : Formula)
def holds (v : Nat → Bool) : Formula → Bool
  | .atom i => v i
  | .not a => !holds v a
  | .and a b => holds v a && holds v b
  | .or a b => holds v a || holds v b
def negate : Formula → Formula
  | .atom i => .not (.atom i)
  | .not a => a
  | .and a b => .or (negate a) (negate b)
  | .or a b => .and (negate a) (negate b)
inductive Even : Nat → Prop where
  | zero : Even 0
  | step {n} : Even n → Even (n + 2)
def prodTail (acc : Nat) : List Nat → Nat
  | [] => acc
  | x :: xs => prodTail (acc * x) xs
def prod : List Nat → Nat
  | [] => 1
  | x :: xs => x * prod xs
def maxTail : List Nat → Nat → Nat
  | [], m => m
  | x :: xs, m => maxTail xs (max m x)
def maxOf : List Nat → Nat
  | [] => 0
  | x :: xs => max x (maxOf xs)
def rangeOnto : Nat → List Nat → List Nat
  | 0, acc => acc
  | n + 1, acc => rangeOnto n (n :: acc)
def doubleTail : Nat → Nat → Nat
  | 0, acc => acc
  | n + 1, acc => doubleTail n (acc + 2)
def cubes : Nat → Nat
  | 0 => 0
  | n + 1 => cubes n + (n + 1) ^ 3
def pell : Nat → Nat
  | 0 => 0
  | 1 => 1
  | n + 2 => 2 * pell (n + 1) + pell n
def mersenne : Nat → Nat
  | 0 => 0
  | 1 => 1
  | n + 2 => mersenne (n + 1) + 2 * mersenne n + 2
def third : Nat → Nat
  | n + 3 => third n + 1
  | _ => 0
mutual
def isEven : Nat → Bool
  | 0 => true
  | n + 1 => isOdd n
def isOdd : Nat → Bool
  | 0 => false
  | n + 1 => isEven n
end
def insert' (a : Int) : List Int → List Int
  | [] => [a]
  | b :: l => if a ≤ b then a :: b :: l else b :: insert' a l
def sort' : List Int → List Int
  | [] => []
  | a :: l => insert' a (sort' l)
def Sorted : List Int → Prop
  | [] => True
  | [_] => True
  | a :: b :: l => a ≤ b ∧ Sorted (b :: l)
def alternating : Nat → Int
  | 0 => 0
  | n + 1 => 1 - alternating n
def series (a d : Int) : Nat → Int
  | 0 => 0
  | n + 1 => series a d n + (a + n * d)
def interleave : List Nat → List Nat → List Nat
  | x :: xs, y :: ys => x :: y :: interleave xs ys
  | [], ys => ys
  | xs, [] => xs
def dedup : List Nat → List Nat
  | [] => []
  | x :: xs => if x ∈ xs then dedup xs else x :: dedup xs
def digitSum (n : Nat) : Nat := if n < 10 then n else n % 10 + digitSum (n / 10)

theorem goal01 (t : Rose) : t.height < t.leaves := by dmi_auto
theorem goal02 (t : Rose) : t.leaves ≤ 2 ^ t.height := by dmi_auto
theorem goal03 (t : Rose) : t.sumWith 0 = t.sum := by dmi_auto
theorem goal04 (t : Rose) : t.fringe.length = t.leaves := by dmi_auto
theorem goal05 (t : Rose) : t.fringe ≠ [] := by dmi_auto
theorem goal06 (t : Rose) (k : Nat) : (t.map (· + k)).sum = t.sum + k * t.leaves := by dmi_auto
theorem goal07 (t : Rose) (f : Nat → Nat) : (t.map f).reflect.fringe = (t.fringe.map f).reverse := by dmi_auto
theorem goal08 (t : Rose) : prod t.reflect.fringe = prod t.fringe := by dmi_auto
theorem goal09 (t : Rose) : ∀ x ∈ t.fringe, x ≤ t.sum := by dmi_auto
theorem goal10 (v : Nat → Bool) (a : Formula) : holds v (negate a) = !holds v a := by dmi_auto
theorem goal11 (v : Nat → Bool) (a : Formula) : holds v (negate (negate a)) = holds v a := by dmi_auto
theorem goal12 (n : Nat) (h : Even n) : n % 2 = 0 := by dmi_auto
theorem goal13 (n : Nat) : Even (2 * n) := by dmi_auto
theorem goal14 (xs : List Nat) : prodTail 1 xs = prod xs := by dmi_auto
theorem goal15 (xs ys : List Nat) : prod (xs ++ ys).reverse = prod xs * prod ys := by dmi_auto
theorem goal16 (xs : List Nat) (h : 0 ∈ xs) : prod xs = 0 := by dmi_auto
theorem goal17 (xs : List Nat) : maxTail xs 0 = maxOf xs := by dmi_auto
theorem goal18 (xs ys : List Nat) : maxOf (xs ++ ys) = max (maxOf ys) (maxOf xs) := by dmi_auto
theorem goal19 (n : Nat) : (rangeOnto n []).length = n := by dmi_auto
theorem goal20 (n : Nat) : rangeOnto n [] = List.range n := by dmi_auto
theorem goal21 (n : Nat) : doubleTail n 0 = 2 * n := by dmi_auto
theorem goal22 (n : Nat) : 4 * cubes n = (n * (n + 1)) ^ 2 := by dmi_auto
theorem goal23 (n : Nat) : pell n ≤ 3 ^ n := by dmi_auto
theorem goal24 (n : Nat) : n ≤ pell n := by dmi_auto
theorem goal25 (n : Nat) : pell n % 2 = n % 2 := by dmi_auto
theorem goal26 (n : Nat) : mersenne n + 1 = 2 ^ n := by dmi_auto
theorem goal27 (n : Nat) : third n = n / 3 := by dmi_auto
theorem goal28 (n : Nat) : isEven n = !isOdd n := by dmi_auto
theorem goal29 (a : Int) (l : List Int) : (insert' a l).length = l.length + 1 := by dmi_auto
theorem goal30 (l : List Int) : (sort' l).length = l.length := by dmi_auto
theorem goal31 (l : List Int) (a : Int) : a ∈ l → a ∈ sort' l := by dmi_auto
theorem goal32 (a : Int) (l : List Int) (h : Sorted l) : Sorted (insert' a l) := by dmi_auto
theorem goal33 (l : List Int) : Sorted (sort' l) := by dmi_auto
theorem goal34 (n : Nat) : alternating n = n % 2 := by dmi_auto
theorem goal35 (a d : Int) (n : Nat) : 2 * series a d n = n * (2 * a + (n - 1) * d) := by dmi_auto
theorem goal36 (a b : Int) : 2 * a * b ≤ a ^ 2 + b ^ 2 := by dmi_auto
theorem goal37 (xs ys : List Nat) : (interleave xs ys).sum = xs.sum + ys.sum := by dmi_auto
theorem goal38 (xs : List Nat) (a : Nat) : a ∈ dedup xs ↔ a ∈ xs := by dmi_auto
theorem goal39 (xs : List Nat) : (dedup xs).length ≤ xs.length := by dmi_auto
theorem goal40 (n : Nat) : digitSum n % 9 = n % 9 := by dmi_auto
