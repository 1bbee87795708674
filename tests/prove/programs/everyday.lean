/-! Model-written everyday programs: enumerations, encodings and arithmetic, to tune the search on. -/

inductive Light where
  | red | amber | green
  deriving DecidableEq

def Light.next : Light → Light
  | red => green
  | green => amber
  | amber => red

def Light.after : Nat → Light → Light
  | 0, l => l
  | n + 1, l => (after n l).next

inductive Move where
  | left | right | stay

def Move.undo : Move → Move
  | left => right
  | right => left
  | stay => stay

def Move.offset : Move → Int
  | left => -1
  | right => 1
  | stay => 0

def walk (start : Int) : List Move → Int
  | [] => start
  | m :: ms => walk (start + m.offset) ms

def retrace (ms : List Move) : List Move := (ms.map Move.undo).reverse

def bits (n : Nat) : List Bool :=
  if n = 0 then [] else (n % 2 == 1) :: bits (n / 2)

def value : List Bool → Nat
  | [] => 0
  | b :: bs => b.toNat + 2 * value bs

def bump : List Bool → List Bool
  | [] => [true]
  | false :: bs => true :: bs
  | true :: bs => false :: bump bs

def deltas (previous : Int) : List Int → List Int
  | [] => []
  | x :: xs => (x - previous) :: deltas x xs

def sums (total : Int) : List Int → List Int
  | [] => []
  | d :: ds => (total + d) :: sums (total + d) ds

inductive Symbol where
  | quote | slash | letter (code : Nat)
  deriving DecidableEq

def protect : List Symbol → List Symbol
  | [] => []
  | .letter c :: rest => .letter c :: protect rest
  | s :: rest => .slash :: s :: protect rest

def unprotect : List Symbol → List Symbol
  | .slash :: s :: rest => s :: unprotect rest
  | s :: rest => s :: unprotect rest
  | [] => []

def triangle : Nat → Nat
  | 0 => 0
  | n + 1 => triangle n + (n + 1)

def oddSum : Nat → Nat
  | 0 => 0
  | n + 1 => oddSum n + (2 * n + 1)

def fact : Nat → Nat
  | 0 => 1
  | n + 1 => (n + 1) * fact n

def factFrom (acc : Nat) : Nat → Nat
  | 0 => acc
  | n + 1 => factFrom (acc * (n + 1)) n

def hanoi : Nat → Nat
  | 0 => 0
  | n + 1 => 2 * hanoi n + 1

def horner (x acc : Nat) : List Nat → Nat
  | [] => acc
  | c :: cs => horner x (acc * x + c) cs

def poly (x : Nat) : List Nat → Nat
  | [] => 0
  | c :: cs => c + x * poly x cs

def deal : List α → List α × List α
  | [] => ([], [])
  | x :: xs => let (a, b) := deal xs; (x :: b, a)

def between (sep : α) : List α → List α
  | [] => []
  | [x] => [x]
  | x :: xs => x :: sep :: between sep xs

def subsets : List α → List (List α)
  | [] => [[]]
  | x :: xs => subsets xs ++ (subsets xs).map (x :: ·)

def largest : List Nat → Nat
  | [] => 0
  | x :: xs => if largest xs < x then x else largest xs

def position (x : Nat) : List Nat → Option Nat
  | [] => none
  | y :: ys => if x = y then some 0 else (position x ys).map (· + 1)

def ascending : List Nat → Bool
  | x :: y :: rest => x ≤ y && ascending (y :: rest)
  | _ => true

def addNew (x : Nat) : List Nat → List Nat
  | [] => [x]
  | y :: ys => if x < y then x :: y :: ys else if x = y then y :: ys else y :: addNew x ys

def toSet (xs : List Nat) : List Nat := xs.foldr addNew []

def blend : List Nat → List Nat → List Nat
  | [], ys => ys
  | xs, [] => xs
  | x :: xs, y :: ys => if x ≤ y then x :: blend xs (y :: ys) else y :: blend (x :: xs) ys

inductive Shape where
  | tip (weight : Nat)
  | fork (l r : Shape)

def Shape.tips : Shape → List Nat
  | tip w => [w]
  | fork l r => l.tips ++ r.tips

def Shape.forks : Shape → Nat
  | tip _ => 0
  | fork l r => l.forks + r.forks + 1

def Shape.depth : Shape → Nat
  | tip _ => 0
  | fork l r => max l.depth r.depth + 1

def Shape.flip : Shape → Shape
  | tip w => tip w
  | fork l r => fork r.flip l.flip

def Shape.heaviest : Shape → Nat
  | tip w => w
  | fork l r => max l.heaviest r.heaviest

def full : Nat → Shape
  | 0 => .tip 1
  | n + 1 => .fork (full n) (full n)

structure Stock where
  shelf : Nat
  sold : Nat

inductive Event where
  | deliver (n : Nat)
  | sell (n : Nat)

def Stock.handle (s : Stock) : Event → Stock
  | .deliver n => { s with shelf := s.shelf + n }
  | .sell n => if n ≤ s.shelf then ⟨s.shelf - n, s.sold + n⟩ else s

def delivered : List Event → Nat
  | [] => 0
  | .deliver n :: es => n + delivered es
  | _ :: es => delivered es

inductive Reach (edge : Nat → Nat → Prop) : Nat → Nat → Prop where
  | here {a} : Reach edge a a
  | step {a b c} : edge a b → Reach edge b c → Reach edge a c

inductive Balanced : List Bool → Prop where
  | nil : Balanced []
  | wrap {xs} : Balanced xs → Balanced (true :: xs ++ [false])
  | both {xs ys} : Balanced xs → Balanced ys → Balanced (xs ++ ys)

theorem after_three (n : Nat) (l : Light) : Light.after (3 * n) l = l := by
  sorry

theorem after_injective (n : Nat) (a b : Light) (h : a.after n = b.after n) : a = b := by
  sorry

theorem walk_retrace (p : Int) (ms : List Move) : walk (walk p ms) (retrace ms) = p := by
  sorry

theorem retrace_retrace (ms : List Move) : retrace (retrace ms) = ms := by
  sorry

theorem walk_le (ms : List Move) : walk 0 ms ≤ ms.length := by
  sorry

theorem value_bits (n : Nat) : value (bits n) = n := by
  sorry

theorem value_bump (bs : List Bool) : value (bump bs) = value bs + 1 := by
  sorry

theorem value_lt (bs : List Bool) : value bs < 2 ^ bs.length := by
  sorry

theorem bits_injective (m n : Nat) (h : bits m = bits n) : m = n := by
  sorry

theorem sums_deltas (xs : List Int) : sums 0 (deltas 0 xs) = xs := by
  sorry

theorem unprotect_protect (s : List Symbol) : unprotect (protect s) = s := by
  sorry

theorem protect_injective (s t : List Symbol) (h : protect s = protect t) : s = t := by
  sorry

theorem length_protect (s : List Symbol) : (protect s).length ≤ 2 * s.length := by
  sorry

theorem triangle_eq (n : Nat) : triangle n = n * (n + 1) / 2 := by
  sorry

theorem oddSum_eq (n : Nat) : oddSum n = n ^ 2 := by
  sorry

theorem factFrom_one (n : Nat) : factFrom 1 n = fact n := by
  sorry

theorem le_fact (n : Nat) : n ≤ fact n := by
  sorry

theorem hanoi_eq (n : Nat) : hanoi n = 2 ^ n - 1 := by
  sorry

theorem horner_reverse (x : Nat) (cs : List Nat) : horner x 0 cs.reverse = poly x cs := by
  sorry

theorem length_deal (xs : List Nat) : (deal xs).2.length = xs.length / 2 := by
  sorry

theorem deal_perm (xs : List Nat) : ((deal xs).1 ++ (deal xs).2).Perm xs := by
  sorry

theorem length_between (xs : List Nat) : (between 0 xs.reverse).length = (between 1 xs).length := by
  sorry

theorem length_subsets (xs : List Nat) : (subsets xs).length = 2 ^ xs.length := by
  sorry

theorem sublist_of_mem (xs ys : List Nat) (h : ys ∈ subsets xs) : ys.Sublist xs := by
  sorry

theorem largest_reverse (xs : List Nat) : largest xs.reverse = largest xs := by
  sorry

theorem sum_le (xs : List Nat) : xs.sum ≤ xs.length * largest xs := by
  sorry

theorem position_get (x i : Nat) (xs : List Nat) (h : position x xs = some i) : xs[i]? = some x := by
  sorry

theorem ascending_toSet (xs : List Nat) : ascending (toSet xs) := by
  sorry

theorem length_toSet (xs : List Nat) : (toSet xs).length ≤ xs.length := by
  sorry

theorem ascending_filter (p : Nat → Bool) (xs : List Nat) (h : ascending xs) : ascending (xs.filter p) := by
  sorry

theorem ascending_blend (xs ys : List Nat) (hx : ascending xs) (hy : ascending ys) : ascending (blend xs ys) := by
  sorry

theorem forks_flip (s : Shape) : s.flip.tips.length = s.forks + 1 := by
  sorry

theorem tips_le (s : Shape) : s.tips.length ≤ 2 ^ s.depth := by
  sorry

theorem heaviest_eq (s : Shape) : s.heaviest = largest s.tips := by
  sorry

theorem forks_full (n : Nat) : (full n).forks + 1 = 2 ^ (full n).depth := by
  sorry

theorem sold_le (es : List Event) : (es.foldl Stock.handle ⟨0, 0⟩).sold ≤ delivered es := by
  sorry

theorem reach_back (edge : Nat → Nat → Prop) (a b : Nat) (h : Reach edge a b) : Reach (flip edge) b a := by
  sorry

theorem balanced_count (xs : List Bool) (h : Balanced xs) : xs.length = 2 * xs.count true := by
  sorry
