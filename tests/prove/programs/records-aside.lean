/-! Model-written programs of many styles, kept aside: do not tune the search on them. -/

structure Interval where
  low : Int
  high : Int

instance : Add Interval := ⟨fun a b => ⟨a.low + b.low, a.high + b.high⟩⟩
instance : Membership Int Interval := ⟨fun a x => a.low ≤ x ∧ x ≤ a.high⟩

def Interval.hull (a b : Interval) : Interval := ⟨min a.low b.low, max a.high b.high⟩

inductive Arith where
  | const (n : Int)
  | input
  | plus (a b : Arith)
  | either (a b : Arith)

inductive Yields (x : Int) : Arith → Int → Prop where
  | const (n) : Yields x (.const n) n
  | input : Yields x .input x
  | plus {a b m n} : Yields x a m → Yields x b n → Yields x (.plus a b) (m + n)
  | left {a b n} : Yields x a n → Yields x (.either a b) n
  | right {a b n} : Yields x b n → Yields x (.either a b) n

def Arith.bounds (range : Interval) : Arith → Interval
  | const n => ⟨n, n⟩
  | input => range
  | plus a b => a.bounds range + b.bounds range
  | either a b => (a.bounds range).hull (b.bounds range)

structure Shelf where
  stock : Nat
  reserved : Nat

inductive Order where
  | restock (n : Nat)
  | reserve (n : Nat)
  | ship (n : Nat)

def Shelf.apply (s : Shelf) : Order → Except String Shelf
  | .restock n => return { s with stock := s.stock + n }
  | .reserve n => do
    unless s.reserved + n ≤ s.stock do throw "not enough"
    return { s with reserved := s.reserved + n }
  | .ship n => do
    unless n ≤ s.reserved do throw "not reserved"
    return { stock := s.stock - n, reserved := s.reserved - n }

inductive Json where
  | number (n : Nat)
  | array (items : List Json)

mutual
def Json.total : Json → Nat
  | .number n => n
  | .array items => Json.totalAll items
def Json.totalAll : List Json → Nat
  | [] => 0
  | j :: js => j.total + Json.totalAll js
end

mutual
def Json.twice : Json → Json
  | .number n => .number (2 * n)
  | .array items => .array (Json.twiceAll items)
def Json.twiceAll : List Json → List Json
  | [] => []
  | j :: js => j.twice :: Json.twiceAll js
end

inductive Heap where
  | nil
  | node (x : Nat) (l r : Heap)

def Heap.size : Heap → Nat
  | nil => 0
  | node _ l r => l.size + r.size + 1

def Heap.push (y : Nat) : Heap → Heap
  | nil => node y nil nil
  | node x l r => node (min x y) (r.push (max x y)) l

def Heap.Above (bound : Nat) : Heap → Prop
  | nil => True
  | node x l r => bound ≤ x ∧ l.Above x ∧ r.Above x

def bits (n : Nat) : List Bool := if n = 0 then [] else (n % 2 == 1) :: bits (n / 2)

def fromBits (bs : List Bool) : Nat := bs.foldr (fun b n => b.toNat + 2 * n) 0

def lucas : Nat → Nat
  | 0 => 2
  | 1 => 1
  | n + 2 => lucas (n + 1) + lucas n

def lucasLoop (a b : Nat) : Nat → Nat
  | 0 => a
  | n + 1 => lucasLoop b (b + a) n

def product (xs : List Nat) : Nat := Id.run do
  let mut p := 1
  for x in xs do
    p := p * x
  return p

def runningSums (start : Nat) : List Nat → List Nat
  | [] => []
  | x :: xs => (start + x) :: runningSums (start + x) xs

def differences (last : Nat) : List Nat → List Nat
  | [] => []
  | x :: xs => (x - last) :: differences x xs

inductive Subseq {α} : List α → List α → Prop where
  | nil {ys} : Subseq [] ys
  | keep {x xs ys} : Subseq xs ys → Subseq (x :: xs) (x :: ys)
  | skip {y xs ys} : Subseq xs ys → Subseq xs (y :: ys)

def tally : List Bool → StateM Nat Unit
  | [] => return
  | b :: bs => do
    if b then modify (· + 1)
    tally bs

def hanoi : Nat → List (Nat × Nat) → List (Nat × Nat)
  | 0, moves => moves
  | n + 1, moves => hanoi n ((n, n + 1) :: hanoi n moves)

theorem mem_sum (a b : Interval) (x y : Int) (h : x ∈ a) (g : y ∈ b) : x + y ∈ a + b := by
  sorry

theorem sum_assoc (a b c : Interval) : a + b + c = a + (b + c) := by
  sorry

theorem bounds_sound (r : Interval) (x n : Int) (a : Arith) (h : x ∈ r) (g : Yields x a n) :
    n ∈ a.bounds r := by
  sorry

theorem yields_some (x : Int) (a : Arith) : ∃ n, Yields x a n := by
  sorry

theorem apply_safe (s t : Shelf) (o : Order) (h : s.reserved ≤ s.stock) (g : s.apply o = .ok t) :
    t.reserved ≤ t.stock := by
  sorry

theorem foldlM_safe (s t : Shelf) (os : List Order) (h : s.reserved ≤ s.stock)
    (g : os.foldlM Shelf.apply s = .ok t) : t.reserved ≤ t.stock := by
  sorry

theorem total_twice (j : Json) : j.twice.total = 2 * j.total := by
  sorry

theorem size_pushAll (xs : List Nat) : (xs.foldl (·.push ·) Heap.nil).size = xs.length := by
  sorry

theorem above_push (h : Heap) (y : Nat) (g : h.Above 0) : (h.push y).Above 0 := by
  sorry

theorem fromBits_bits (n : Nat) : fromBits (bits n) = n := by
  sorry

theorem lt_two_pow_bits (n : Nat) : n < 2 ^ (bits n).length := by
  sorry

theorem lucasLoop_eq (n : Nat) : lucasLoop 2 1 n = lucas n := by
  sorry

theorem lucas_pos (n : Nat) : 0 < lucas n := by
  sorry

theorem product_append (xs ys : List Nat) : product (xs ++ ys) = product xs * product ys := by
  sorry

theorem dvd_product (x : Nat) (xs : List Nat) (h : x ∈ xs) : x ∣ product xs := by
  sorry

theorem differences_runningSums (xs : List Nat) : differences 0 (runningSums 0 xs) = xs := by
  sorry

theorem subseq_trans {α} (xs ys zs : List α) (h : Subseq xs ys) (g : Subseq ys zs) :
    Subseq xs zs := by
  sorry

theorem subseq_of_cons {α} (x : α) (xs ys : List α) (h : Subseq (x :: xs) ys) : Subseq xs ys := by
  sorry

theorem tally_eq (bs : List Bool) : ((tally bs).run 0).2 = bs.count true := by
  sorry

theorem length_hanoi (n : Nat) : (hanoi n []).length + 1 = 2 ^ n := by
  sorry
