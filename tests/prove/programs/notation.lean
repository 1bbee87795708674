/-! Model-written programs behind instances and notation, with functions as states. -/

inductive Peano where
  | zero
  | succ (n : Peano)

def Peano.add : Peano → Peano → Peano
  | m, zero => m
  | m, succ n => succ (add m n)

instance : Add Peano := ⟨Peano.add⟩

def Peano.mul : Peano → Peano → Peano
  | _, zero => zero
  | m, succ n => mul m n + m

instance : Mul Peano := ⟨Peano.mul⟩

def Peano.toNat : Peano → Nat
  | zero => 0
  | succ n => n.toNat + 1

instance : LE Peano := ⟨fun m n => ∃ k, n = m + k⟩

structure Point where
  x : Int
  y : Int

instance : Add Point := ⟨fun p q => ⟨p.x + q.x, p.y + q.y⟩⟩
instance : Neg Point := ⟨fun p => ⟨-p.x, -p.y⟩⟩
instance : OfNat Point 0 := ⟨⟨0, 0⟩⟩

def Point.norm (p : Point) : Nat := p.x.natAbs + p.y.natAbs

inductive Bag (α : Type) where
  | empty
  | branch (l : Bag α) (x : α) (r : Bag α)

def Bag.Has {α} (x : α) : Bag α → Prop
  | empty => False
  | branch l y r => l.Has x ∨ x = y ∨ r.Has x

instance {α} : Membership α (Bag α) := ⟨fun b x => b.Has x⟩

def Bag.add {α} [Ord α] (x : α) : Bag α → Bag α
  | empty => branch empty x empty
  | branch l y r =>
    match compare x y with
    | .lt => branch (l.add x) y r
    | _ => branch l y (r.add x)

def Bag.fold {α β} (f : β → α → β) (start : β) : Bag α → β
  | empty => start
  | branch l x r => r.fold f (f (l.fold f start) x)

def Bag.items {α} : Bag α → List α
  | empty => []
  | branch l x r => l.items ++ x :: r.items

def Bag.ofList {α} [Ord α] (xs : List α) : Bag α := xs.foldl (fun b x => b.add x) empty

def Pred (α : Type) := α → Prop

instance {α} : Membership α (Pred α) := ⟨fun s x => s x⟩
instance {α} : Union (Pred α) := ⟨fun s t x => x ∈ s ∨ x ∈ t⟩
instance {α} : Inter (Pred α) := ⟨fun s t x => x ∈ s ∧ x ∈ t⟩
instance {α} : HasSubset (Pred α) := ⟨fun s t => ∀ x, x ∈ s → x ∈ t⟩

abbrev Store := String → Nat

def Store.update (s : Store) (name : String) (value : Nat) : Store :=
  fun other => if other = name then value else s other

inductive Command where
  | skip
  | assign (name : String) (value : Store → Nat)
  | seq (a b : Command)
  | loop (test : Store → Bool) (body : Command)

infixr:30 " ;; " => Command.seq

inductive Runs : Command → Store → Store → Prop where
  | skip {s} : Runs .skip s s
  | assign {x v s} : Runs (.assign x v) s (s.update x (v s))
  | seq {a b s t u} : Runs a s t → Runs b t u → Runs (a ;; b) s u
  | done {test body s} : test s = false → Runs (.loop test body) s s
  | again {test body s t u} : test s = true → Runs body s t → Runs (.loop test body) t u →
      Runs (.loop test body) s u

def Command.run : Nat → Command → Store → Option Store
  | 0, _, _ => none
  | _ + 1, skip, s => some s
  | _ + 1, assign x v, s => some (s.update x (v s))
  | n + 1, a ;; b, s => a.run n s >>= b.run n
  | n + 1, loop test body, s => if test s then body.run n s >>= (loop test body).run n else some s

def Command.writes : Command → List String
  | skip => []
  | assign x _ => [x]
  | a ;; b => a.writes ++ b.writes
  | loop _ body => body.writes

def ackermann : Nat → Nat → Nat
  | 0, n => n + 1
  | m + 1, 0 => ackermann m 1
  | m + 1, n + 1 => ackermann m (ackermann (m + 1) n)

def sumBelow (f : Nat → Nat) : Nat → Nat
  | 0 => 0
  | n + 1 => sumBelow f n + f n

def squeeze {α} [BEq α] : List α → List α
  | x :: y :: rest => if x == y then squeeze (y :: rest) else x :: squeeze (y :: rest)
  | xs => xs

def position {α} [BEq α] (x : α) (xs : List α) : Option Nat :=
  let rec go : List α → Nat → Option Nat
    | [], _ => none
    | y :: ys, i => if y == x then some i else go ys (i + 1)
  go xs 0

def horner (x : Int) (coefficients : List Int) : Int := coefficients.foldr (fun c r => c + x * r) 0

def addAll : List Int → List Int → List Int
  | [], ys => ys
  | xs, [] => xs
  | x :: xs, y :: ys => (x + y) :: addAll xs ys

def balanced (depth : Nat) : List Char → Bool
  | [] => depth == 0
  | '(' :: rest => balanced (depth + 1) rest
  | ')' :: rest => depth > 0 && balanced (depth - 1) rest
  | _ :: rest => balanced depth rest

theorem peano_zero_add (n : Peano) : .zero + n = n := by
  sorry

theorem peano_add_comm (m n : Peano) : m + n = n + m := by
  sorry

theorem peano_mul_add (a b c : Peano) : a * (b + c) = a * b + a * c := by
  sorry

theorem toNat_mul (m n : Peano) : (m * n).toNat = m.toNat * n.toNat := by
  sorry

theorem peano_le_trans (a b c : Peano) (h : a ≤ b) (g : b ≤ c) : a ≤ c := by
  sorry

theorem point_add_comm (p q : Point) : p + q = q + p := by
  sorry

theorem point_add_neg (p : Point) : p + -p = 0 := by
  sorry

theorem norm_add (p q : Point) : (p + q).norm ≤ p.norm + q.norm := by
  sorry

theorem mem_add {α} [Ord α] (x y : α) (b : Bag α) : y ∈ b.add x ↔ y = x ∨ y ∈ b := by
  sorry

theorem mem_items {α} (x : α) (b : Bag α) : x ∈ b.items ↔ x ∈ b := by
  sorry

theorem fold_eq {α β} (f : β → α → β) (start : β) (b : Bag α) :
    b.fold f start = b.items.foldl f start := by
  sorry

theorem length_ofList {α} [Ord α] (xs : List α) : (Bag.ofList xs).items.length = xs.length := by
  sorry

theorem inter_union {α} (s t u : Pred α) : s ∩ (t ∪ u) = s ∩ t ∪ s ∩ u := by
  sorry

theorem subset_antisymm {α} (s t : Pred α) (h : s ⊆ t) (g : t ⊆ s) : s = t := by
  sorry

theorem update_comm (s : Store) (x y : String) (m n : Nat) (h : x ≠ y) :
    (s.update x m).update y n = (s.update y n).update x m := by
  sorry

theorem runs_assoc (a b c : Command) (s t : Store) (h : Runs ((a ;; b) ;; c) s t) :
    Runs (a ;; b ;; c) s t := by
  sorry

theorem runs_once (c : Command) (s t u : Store) (h : Runs c s t) (g : Runs c s u) : t = u := by
  sorry

theorem loop_ends (test : Store → Bool) (body : Command) (s t : Store)
    (h : Runs (.loop test body) s t) : test t = false := by
  sorry

theorem untouched (c : Command) (s t : Store) (x : String) (h : Runs c s t) (g : x ∉ c.writes) :
    t x = s x := by
  sorry

theorem runs_of_run (n : Nat) (c : Command) (s t : Store) (h : c.run n s = some t) : Runs c s t := by
  sorry

theorem lt_ackermann (m n : Nat) : n < ackermann m n := by
  sorry

theorem ackermann_two (n : Nat) : ackermann 2 n = 2 * n + 3 := by
  sorry

theorem sum_cubes (n : Nat) : sumBelow (· ^ 3) n = sumBelow id n ^ 2 := by
  sorry

theorem sum_powers (n : Nat) : sumBelow (2 ^ ·) n = 2 ^ n - 1 := by
  sorry

theorem sumBelow_mono (f g : Nat → Nat) (n : Nat) (h : ∀ i < n, f i ≤ g i) :
    sumBelow f n ≤ sumBelow g n := by
  sorry

theorem mem_squeeze {α} [BEq α] [LawfulBEq α] (x : α) (xs : List α) : x ∈ squeeze xs ↔ x ∈ xs := by
  sorry

theorem position_sound {α} [BEq α] [LawfulBEq α] (x : α) (xs : List α) (i : Nat)
    (h : position x xs = some i) : xs[i]? = some x := by
  sorry

theorem position_none {α} [BEq α] [LawfulBEq α] (x : α) (xs : List α) :
    position x xs = none ↔ x ∉ xs := by
  sorry

theorem horner_addAll (x : Int) (p q : List Int) :
    horner x (addAll p q) = horner x p + horner x q := by
  sorry

theorem balanced_append (xs ys : List Char) (h : balanced 0 xs) (g : balanced 0 ys) :
    balanced 0 (xs ++ ys) := by
  sorry
