/-! Model-written goals that need a lemma, a more general statement or an unusual induction.
Their definitions use nothing of the library's but its types. -/

def plus : Nat → Nat → Nat
  | 0, b => b
  | a + 1, b => (plus a b).succ
def times : Nat → Nat → Nat
  | 0, _ => 0
  | a + 1, b => plus b (times a b)
def triple : Nat → Nat
  | 0 => 0
  | n + 1 => (triple n).succ.succ.succ
def third : Nat → Nat
  | n + 3 => (third n).succ
  | _ => 0
def odd : Nat → Bool
  | 0 => false
  | 1 => true
  | n + 2 => odd n
def same : Nat → Nat → Bool
  | 0, 0 => true
  | a + 1, b + 1 => same a b
  | _, _ => false
def below : Nat → Nat → Bool
  | _, 0 => false
  | 0, _ + 1 => true
  | a + 1, b + 1 => below a b
def squares : Nat → Nat
  | 0 => 0
  | n + 1 => plus (times n n) (squares n)
def squaresOnto : Nat → Nat → Nat
  | 0, acc => acc
  | n + 1, acc => squaresOnto n (plus acc (times n n))
def join {α : Type} : List α → List α → List α
  | [], ys => ys
  | x :: xs, ys => x :: join xs ys
def size {α : Type} : List α → Nat
  | [] => 0
  | _ :: xs => (size xs).succ
def snoc {α : Type} : List α → α → List α
  | [], a => [a]
  | x :: xs, a => x :: snoc xs a
def back {α : Type} : List α → List α
  | [] => []
  | x :: xs => snoc (back xs) x
def stutter {α : Type} : List α → List α
  | [] => []
  | x :: xs => x :: x :: stutter xs
def stutterOnto {α : Type} : List α → List α → List α
  | [], acc => acc
  | x :: xs, acc => stutterOnto xs (x :: x :: acc)
def thin {α : Type} : List α → List α
  | x :: _ :: xs => x :: thin xs
  | xs => xs
def swapPairs {α : Type} : List α → List α
  | x :: y :: xs => y :: x :: swapPairs xs
  | xs => xs
def riffle {α : Type} : List α → List α → List α
  | x :: xs, y :: ys => x :: y :: riffle xs ys
  | [], ys => ys
  | xs, [] => xs
def copies {α : Type} : Nat → List α → List α
  | 0, _ => []
  | n + 1, xs => join xs (copies n xs)
def shed {α : Type} : Nat → List α → List α
  | n + 1, _ :: xs => shed n xs
  | _, xs => xs
def nth {α : Type} : List α → Nat → Option α
  | [], _ => none
  | x :: _, 0 => some x
  | _ :: xs, n + 1 => nth xs n
def move {α : Type} : Nat → List α → List α → List α
  | n + 1, x :: xs, ys => move n xs (x :: ys)
  | _, xs, ys => join ys xs
def requeue : Nat → List Nat → List Nat
  | n + 1, x :: xs => requeue n (join xs [x.succ])
  | _, xs => xs
def bump : List Nat → List Nat
  | [] => []
  | x :: xs => x.succ :: bump xs
def product : List Nat → Nat
  | [] => 1
  | x :: xs => times x (product xs)
def productOnto : List Nat → Nat → Nat
  | [], acc => acc
  | x :: xs, acc => productOnto xs (times x acc)
def has (a : Nat) : List Nat → Bool
  | [] => false
  | x :: xs => same a x || has a xs
def tally (a : Nat) : List Nat → Nat
  | [] => 0
  | x :: xs => if same a x then (tally a xs).succ else tally a xs
def without : List Nat → List Nat → List Nat
  | [], _ => []
  | x :: xs, ys => if has x ys then without xs ys else x :: without xs ys
def unique : List Nat → List Nat
  | [] => []
  | x :: xs => if has x xs then unique xs else x :: unique xs
def distinct : List Nat → Bool
  | [] => true
  | x :: xs => !has x xs && distinct xs
def sink (a : Nat) : List Nat → List Nat
  | [] => [a]
  | x :: xs => if below a x then x :: sink a xs else a :: x :: xs
def rank : List Nat → List Nat
  | [] => []
  | x :: xs => sink x (rank xs)
def rankOnto : List Nat → List Nat → List Nat
  | [], acc => acc
  | x :: xs, acc => rankOnto xs (sink x acc)
def falling : List Nat → Bool
  | x :: y :: rest => !below x y && falling (y :: rest)
  | _ => true
inductive Heap where
  | empty
  | node (l : Heap) (v : Nat) (r : Heap)
def push (a : Nat) : Heap → Heap
  | .empty => .node .empty a .empty
  | .node l v r => if below a v then .node (push v r) a l else .node (push a r) v l
def heapOf : List Nat → Heap
  | [] => .empty
  | x :: xs => push x (heapOf xs)
def spill : Heap → List Nat → List Nat
  | .empty, acc => acc
  | .node l v r, acc => v :: spill l (spill r acc)
def weight : Heap → Nat
  | .empty => 0
  | .node l _ r => (plus (weight l) (weight r)).succ
def graft : Heap → Heap → Heap
  | .empty, t => t
  | .node l v r, t => .node l v (graft r t)
def increment : List Bool → List Bool
  | [] => [true]
  | false :: bs => true :: bs
  | true :: bs => false :: increment bs
def worth : List Bool → Nat
  | [] => 0
  | b :: bs => plus (if b then 1 else 0) (plus (worth bs) (worth bs))
def binary : Nat → List Bool
  | 0 => []
  | n + 1 => increment (binary n)

theorem goal01 (n : Nat) : triple n = plus n (plus n n) := by dmi_auto
theorem goal02 (n : Nat) : third (plus n (plus n n)) = n := by dmi_auto
theorem goal03 (n : Nat) : odd (triple n) = odd n := by dmi_auto
theorem goal04 (a b : Nat) : odd (times a b) = (odd a && odd b) := by dmi_auto
theorem goal05 (n : Nat) : squaresOnto n 0 = squares n := by dmi_auto
theorem goal06 (xs : List Nat) : productOnto (back xs) 1 = product xs := by dmi_auto
theorem goal07 {α : Type} (xs : List α) : back (stutter xs) = stutter (back xs) := by dmi_auto
theorem goal08 {α : Type} (xs : List α) : stutterOnto xs [] = stutter (back xs) := by dmi_auto
theorem goal09 {α : Type} (xs : List α) : thin (stutterOnto (back xs) []) = xs := by dmi_auto
theorem goal10 {α : Type} (xs : List α) : size (riffle xs (back xs)) = size (stutter xs) := by dmi_auto
theorem goal11 {α : Type} (xs : List α) : stutter (join xs xs) = join (stutter xs) (riffle xs xs) := by dmi_auto
theorem goal12 {α : Type} (xs ys : List α) : odd (size (join (stutter xs) ys)) = odd (size ys) := by dmi_auto
theorem goal13 {α : Type} (xs ys : List α) (h : odd (size xs) = false) : swapPairs (join xs ys) = join (swapPairs xs) (swapPairs ys) := by dmi_auto
theorem goal14 {α : Type} (n : Nat) (xs : List α) : back (copies n xs) = copies n (back xs) := by dmi_auto
theorem goal15 {α : Type} (a b : Nat) (xs : List α) : copies (times a b) xs = copies a (copies b xs) := by dmi_auto
theorem goal16 {α : Type} (n : Nat) (xs : List α) : copies (plus n n) xs = join (copies n xs) (copies n xs) := by dmi_auto
theorem goal17 {α : Type} (xs : List α) : nth (join xs xs) (size xs) = nth xs 0 := by dmi_auto
theorem goal18 {α : Type} (a b : Nat) (xs : List α) : nth (shed a xs) b = nth (shed b xs) a := by dmi_auto
theorem goal19 {α : Type} (xs : List α) : move (size xs) xs [] = back xs := by dmi_auto
theorem goal20 (xs : List Nat) : requeue (size xs) xs = bump xs := by dmi_auto
theorem goal21 (xs : List Nat) : without xs xs = [] := by dmi_auto
theorem goal22 (a : Nat) (xs ys : List Nat) (h : has a ys = true) : has a (without xs ys) = false := by dmi_auto
theorem goal23 (xs : List Nat) : distinct (unique xs) = true := by dmi_auto
theorem goal24 (xs : List Nat) : unique (unique xs) = unique xs := by dmi_auto
theorem goal25 (a : Nat) (xs : List Nat) : tally a (stutter (back xs)) = plus (tally a xs) (tally a xs) := by dmi_auto
theorem goal26 (xs : List Nat) : product (rank xs) = product xs := by dmi_auto
theorem goal27 (xs : List Nat) : falling (rankOnto xs []) = true := by dmi_auto
theorem goal28 (xs : List Nat) : size (rankOnto xs []) = size xs := by dmi_auto
theorem goal29 (xs : List Nat) : rank (rank xs) = rank xs := by dmi_auto
theorem goal30 (xs : List Nat) : distinct (rank xs) = distinct xs := by dmi_auto
theorem goal31 (xs : List Nat) : size (spill (heapOf xs) []) = size xs := by dmi_auto
theorem goal32 (a : Nat) (xs : List Nat) : has a (spill (heapOf xs) []) = has a xs := by dmi_auto
theorem goal33 (t : Heap) : weight (graft t t) = plus (weight t) (weight t) := by dmi_auto
theorem goal34 (t : Heap) : graft (graft t t) t = graft t (graft t t) := by dmi_auto
theorem goal35 (n : Nat) : worth (binary n) = n := by dmi_auto
theorem goal36 (xs : List Nat) : back (bump (back xs)) = bump xs := by dmi_auto
theorem goal37 {α : Type} (xs ys : List α) (h : size xs = size ys) : swapPairs (riffle xs ys) = riffle ys xs := by dmi_auto
theorem goal38 (a : Nat) (xs ys : List Nat) : has a (unique (join xs ys)) = has a (riffle ys xs) := by dmi_auto
theorem goal39 {α : Type} (xs ys : List α) : stutterOnto (stutterOnto xs ys) [] = join (stutter (back ys)) (stutter (stutter xs)) := by dmi_auto
theorem goal40 (xs ys : List Nat) : product (riffle xs ys) = product (join ys xs) := by dmi_auto
