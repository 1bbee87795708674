/-! Model-written programs on trees, sorting, queues and encodings, to tune the proof search on. -/

inductive Tree (α : Type u) where
  | leaf
  | node (left : Tree α) (value : α) (right : Tree α)

def Tree.size : Tree α → Nat
  | .leaf => 0
  | .node l _ r => l.size + 1 + r.size

def Tree.height : Tree α → Nat
  | .leaf => 0
  | .node l _ r => max l.height r.height + 1

def Tree.mirror : Tree α → Tree α
  | .leaf => .leaf
  | .node l v r => .node r.mirror v l.mirror

def Tree.toList : Tree α → List α
  | .leaf => []
  | .node l v r => l.toList ++ v :: r.toList

def Tree.toListFast (t : Tree α) : List α := go t []
where go : Tree α → List α → List α
  | .leaf, acc => acc
  | .node l v r, acc => go l (v :: go r acc)

def Tree.insert (x : Nat) : Tree Nat → Tree Nat
  | .leaf => .node .leaf x .leaf
  | .node l v r =>
    if x < v then .node (l.insert x) v r else if v < x then .node l v (r.insert x) else .node l v r

def Tree.contains (x : Nat) : Tree Nat → Bool
  | .leaf => false
  | .node l v r => if x < v then l.contains x else if v < x then r.contains x else true

def Tree.All (p : α → Prop) : Tree α → Prop
  | .leaf => True
  | .node l v r => l.All p ∧ p v ∧ r.All p

inductive Ordered : Tree Nat → Prop where
  | leaf : Ordered .leaf
  | node {l v r} : l.All (· < v) → r.All (v < ·) → Ordered l → Ordered r → Ordered (.node l v r)

def ofList (xs : List Nat) : Tree Nat := xs.foldr Tree.insert .leaf

def insertSorted (x : Nat) : List Nat → List Nat
  | [] => [x]
  | y :: ys => if x ≤ y then x :: y :: ys else y :: insertSorted x ys

def insertionSort : List Nat → List Nat
  | [] => []
  | x :: xs => insertSorted x (insertionSort xs)

inductive Sorted : List Nat → Prop where
  | nil : Sorted []
  | single (x) : Sorted [x]
  | cons {x y ys} : x ≤ y → Sorted (y :: ys) → Sorted (x :: y :: ys)

def merge : List Nat → List Nat → List Nat
  | [], ys => ys
  | xs, [] => xs
  | x :: xs, y :: ys => if x ≤ y then x :: merge xs (y :: ys) else y :: merge (x :: xs) ys

structure Queue (α : Type) where
  front : List α
  back : List α

def Queue.toList (q : Queue α) : List α := q.front ++ q.back.reverse

def Queue.push (q : Queue α) (x : α) : Queue α := { q with back := x :: q.back }

def Queue.pop? (q : Queue α) : Option (α × Queue α) :=
  match q.front with
  | x :: rest => some (x, { q with front := rest })
  | [] => match q.back.reverse with
    | [] => none
    | x :: rest => some (x, ⟨rest, []⟩)

def encode : List Nat → List (Nat × Nat)
  | [] => []
  | x :: xs => match encode xs with
    | (y, n) :: rest => if x = y then (y, n + 1) :: rest else (x, 1) :: (y, n) :: rest
    | [] => [(x, 1)]

def decode : List (Nat × Nat) → List Nat
  | [] => []
  | (x, n) :: rest => List.replicate n x ++ decode rest

def fib : Nat → Nat
  | 0 => 0
  | 1 => 1
  | n + 2 => fib (n + 1) + fib n

def fibLoop : Nat → Nat → Nat → Nat
  | 0, a, _ => a
  | n + 1, a, b => fibLoop n b (a + b)

def factorial : Nat → Nat
  | 0 => 1
  | n + 1 => (n + 1) * factorial n

def factorialLoop (n acc : Nat) : Nat := if n = 0 then acc else factorialLoop (n - 1) (acc * n)

def total (xs : List Nat) : Nat := xs.foldl (· + ·) 0

theorem mirror_mirror (t : Tree α) : t.mirror.mirror = t := by
  sorry

theorem toList_mirror (t : Tree α) : t.mirror.toList = t.toList.reverse := by
  sorry

theorem toListFast_eq (t : Tree α) : t.toListFast = t.toList := by
  sorry

theorem length_toListFast (t : Tree α) : t.toListFast.length = t.size := by
  sorry

theorem size_lt (t : Tree α) : t.size < 2 ^ t.height := by
  sorry

theorem contains_insert (t : Tree Nat) (x y : Nat) : (t.insert x).contains y = (x == y || t.contains y) := by
  sorry

theorem ordered_insert (t : Tree Nat) (x : Nat) (h : Ordered t) : Ordered (t.insert x) := by
  sorry

theorem ordered_ofList (xs : List Nat) : Ordered (ofList xs) := by
  sorry

theorem mem_ofList (xs : List Nat) (x : Nat) : x ∈ (ofList xs).toList ↔ x ∈ xs := by
  sorry

theorem length_insertionSort (xs : List Nat) : (insertionSort xs).length = xs.length := by
  sorry

theorem sorted_insertionSort (xs : List Nat) : Sorted (insertionSort xs) := by
  sorry

theorem pairwise_insertionSort (xs : List Nat) : (insertionSort xs).Pairwise (· ≤ ·) := by
  sorry

theorem perm_insertionSort (xs : List Nat) : (insertionSort xs).Perm xs := by
  sorry

theorem insertionSort_of_sorted (xs : List Nat) (h : Sorted xs) : insertionSort xs = xs := by
  sorry

theorem length_merge (xs ys : List Nat) : (merge xs ys).length = xs.length + ys.length := by
  sorry

theorem pairwise_merge (xs ys : List Nat) (hx : xs.Pairwise (· ≤ ·)) (hy : ys.Pairwise (· ≤ ·)) :
    (merge xs ys).Pairwise (· ≤ ·) := by
  sorry

theorem toList_push (q : Queue α) (x : α) : (q.push x).toList = q.toList ++ [x] := by
  sorry

theorem toList_pop (q r : Queue α) (x : α) (h : q.pop? = some (x, r)) : q.toList = x :: r.toList := by
  sorry

theorem decode_encode (xs : List Nat) : decode (encode xs) = xs := by
  sorry

theorem fibLoop_eq (n : Nat) : fibLoop n 0 1 = fib n := by
  sorry

theorem factorialLoop_eq (n : Nat) : factorialLoop n 1 = factorial n := by
  sorry

theorem factorial_pos (n : Nat) : 0 < factorial n := by
  sorry

theorem total_append (xs ys : List Nat) : total (xs ++ ys) = total xs + total ys := by
  sorry
