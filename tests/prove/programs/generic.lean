/-! Model-written generic programs: type classes, nested types and machines, to tune the search on. -/

universe u v

variable {α : Type u} {β : Type v}

def Assoc.get? [DecidableEq α] (key : α) : List (α × β) → Option β
  | [] => none
  | (k, v) :: rest => if k = key then some v else get? key rest

def Assoc.set [DecidableEq α] (key : α) (value : β) : List (α × β) → List (α × β)
  | [] => [(key, value)]
  | (k, v) :: rest => if k = key then (k, value) :: rest else (k, v) :: set key value rest

def Assoc.remove [DecidableEq α] (key : α) (entries : List (α × β)) : List (α × β) :=
  entries.filter (·.1 ≠ key)

inductive Rose (α : Type u) where
  | node (label : α) (children : List (Rose α))

mutual
def Rose.size : Rose α → Nat
  | .node _ children => 1 + Rose.sizes children
def Rose.sizes : List (Rose α) → Nat
  | [] => 0
  | t :: ts => t.size + Rose.sizes ts
end

mutual
def Rose.labels : Rose α → List α
  | .node label children => label :: Rose.allLabels children
def Rose.allLabels : List (Rose α) → List α
  | [] => []
  | t :: ts => t.labels ++ Rose.allLabels ts
end

def Rose.map (f : α → β) : Rose α → Rose β
  | .node label children => .node (f label) (children.map (map f))

def Rose.count : Rose α → Nat
  | .node _ children => 1 + (children.map count).sum

class Joinable (α : Type u) where
  join : α → α → α
  unit : α
  join_assoc : ∀ a b c, join (join a b) c = join a (join b c)
  unit_join : ∀ a, join unit a = a
  join_unit : ∀ a, join a unit = a

def joinAll [Joinable α] : List α → α
  | [] => Joinable.unit
  | x :: xs => Joinable.join x (joinAll xs)

def times [Joinable α] (x : α) : Nat → α
  | 0 => Joinable.unit
  | n + 1 => Joinable.join x (times x n)

def quick : List Nat → List Nat
  | [] => []
  | x :: xs => quick (xs.filter (· < x)) ++ x :: quick (xs.filter (x ≤ ·))
termination_by xs => xs.length
decreasing_by all_goals simp; grind

def chunks (n : Nat) (xs : List α) : List (List α) :=
  if n = 0 ∨ xs = [] then [] else xs.take n :: chunks n (xs.drop n)
termination_by xs.length
decreasing_by cases xs <;> simp_all; omega

inductive Vec (α : Type u) : Nat → Type u where
  | nil : Vec α 0
  | cons {n} (x : α) (xs : Vec α n) : Vec α (n + 1)

def Vec.toList {n} : Vec α n → List α
  | nil => []
  | cons x xs => x :: xs.toList

def Vec.map {n} (f : α → β) : Vec α n → Vec β n
  | nil => nil
  | cons x xs => cons (f x) (xs.map f)

structure Zipper (α : Type u) where
  before : List α
  after : List α

def Zipper.toList (z : Zipper α) : List α := z.before.reverse ++ z.after

def Zipper.forward : Zipper α → Zipper α
  | ⟨before, x :: after⟩ => ⟨x :: before, after⟩
  | z => z

def Zipper.skip (z : Zipper α) : Nat → Zipper α
  | 0 => z
  | n + 1 => z.forward.skip n

structure Lock where
  owner : Option Nat := none
  waiting : List Nat := []

inductive Request where
  | acquire (thread : Nat)
  | release

def Lock.handle (lock : Lock) : Request → Lock
  | .acquire t =>
    match lock.owner with
    | none => { lock with owner := some t }
    | some _ => { lock with waiting := lock.waiting ++ [t] }
  | .release =>
    match lock.waiting with
    | [] => { lock with owner := none }
    | t :: rest => { owner := some t, waiting := rest }

def Lock.Fair (lock : Lock) : Prop := lock.owner = none → lock.waiting = []

inductive Reachable : Lock → Prop where
  | start : Reachable {}
  | step {lock} (r) : Reachable lock → Reachable (lock.handle r)

inductive Formula where
  | atom (name : String)
  | neg (a : Formula)
  | conj (a b : Formula)
  | disj (a b : Formula)

def Formula.holds (env : String → Bool) : Formula → Bool
  | atom name => env name
  | neg a => !a.holds env
  | conj a b => a.holds env && b.holds env
  | disj a b => a.holds env || b.holds env

def Formula.atoms : Formula → List String
  | atom name => [name]
  | neg a => a.atoms
  | conj a b | disj a b => a.atoms ++ b.atoms

def Formula.pushed (positive : Bool) : Formula → Formula
  | atom name => if positive then atom name else neg (atom name)
  | neg a => a.pushed !positive
  | conj a b => (if positive then conj else disj) (a.pushed positive) (b.pushed positive)
  | disj a b => (if positive then disj else conj) (a.pushed positive) (b.pushed positive)

def Formula.put (name : String) (by' : Formula) : Formula → Formula
  | atom other => if other = name then by' else atom other
  | neg a => neg (put name by' a)
  | conj a b => conj (put name by' a) (put name by' b)
  | disj a b => disj (put name by' a) (put name by' b)

inductive Ty where
  | nat | bool
  deriving DecidableEq

inductive Tm where
  | num (n : Nat)
  | truth (b : Bool)
  | add (a b : Tm)
  | ite (c a b : Tm)

inductive Typed : Tm → Ty → Prop where
  | num (n) : Typed (.num n) .nat
  | truth (b) : Typed (.truth b) .bool
  | add {a b} : Typed a .nat → Typed b .nat → Typed (.add a b) .nat
  | ite {c a b t} : Typed c .bool → Typed a t → Typed b t → Typed (.ite c a b) t

inductive Steps : Tm → Tm → Prop where
  | sum (m n) : Steps (.add (.num m) (.num n)) (.num (m + n))
  | left {a a' b} : Steps a a' → Steps (.add a b) (.add a' b)
  | right {n b b'} : Steps b b' → Steps (.add (.num n) b) (.add (.num n) b')
  | yes {a b} : Steps (.ite (.truth true) a b) a
  | no {a b} : Steps (.ite (.truth false) a b) b
  | test {c c' a b} : Steps c c' → Steps (.ite c a b) (.ite c' a b)

def Tm.isValue : Tm → Bool
  | num _ | truth _ => true
  | _ => false

def Tm.infer : Tm → Option Ty
  | num _ => some .nat
  | truth _ => some .bool
  | add a b => if a.infer = some .nat ∧ b.infer = some .nat then some .nat else none
  | ite c a b => if c.infer = some .bool ∧ a.infer = b.infer then a.infer else none

def largest : List Int → Option Int
  | [] => none
  | x :: xs => some (xs.foldl max x)

def search (f : Nat → Bool) (low high : Nat) : Nat :=
  if low < high then
    let middle := (low + high) / 2
    if f middle then search f low middle else search f (middle + 1) high
  else low

def root (n : Nat) : Nat := go 0 n
where go (r : Nat) : Nat → Nat
  | 0 => r
  | fuel + 1 => if (r + 1) * (r + 1) ≤ n then go (r + 1) fuel else r

def fillFrom (xs : Array Nat) (x i : Nat) : Array Nat :=
  if h : i < xs.size then fillFrom (xs.set i x) x (i + 1) else xs
termination_by xs.size - i

def repeated (s : String) : Nat → String
  | 0 => ""
  | n + 1 => s ++ repeated s n

def subsets : List α → List (List α)
  | [] => [[]]
  | x :: xs => subsets xs ++ (subsets xs).map (x :: ·)

def choose : Nat → Nat → Nat
  | _, 0 => 1
  | 0, _ + 1 => 0
  | n + 1, k + 1 => choose n k + choose n (k + 1)

theorem get_set [DecidableEq α] (k j : α) (v : β) (xs : List (α × β)) :
    Assoc.get? j (Assoc.set k v xs) = if k = j then some v else Assoc.get? j xs := by
  sorry

theorem get_remove [DecidableEq α] (k : α) (xs : List (α × β)) :
    Assoc.get? k (Assoc.remove k xs) = none := by
  sorry

theorem nodup_set [DecidableEq α] (k : α) (v : β) (xs : List (α × β))
    (h : (xs.map (·.1)).Nodup) : ((Assoc.set k v xs).map (·.1)).Nodup := by
  sorry

theorem length_labels (t : Rose α) : t.labels.length = t.size := by
  sorry

theorem count_map (f : α → β) (t : Rose α) : (t.map f).count = t.count := by
  sorry

theorem rose_map_id (t : Rose α) : t.map id = t := by
  sorry

theorem joinAll_append [Joinable α] (xs ys : List α) :
    joinAll (xs ++ ys) = Joinable.join (joinAll xs) (joinAll ys) := by
  sorry

theorem foldl_join [Joinable α] (xs : List α) :
    xs.foldl Joinable.join Joinable.unit = joinAll xs := by
  sorry

theorem times_mul [Joinable α] (x : α) (m n : Nat) : times x (m * n) = times (times x m) n := by
  sorry

theorem mem_quick (x : Nat) (xs : List Nat) : x ∈ quick xs ↔ x ∈ xs := by
  sorry

theorem sorted_quick (xs : List Nat) : (quick xs).Pairwise (· ≤ ·) := by
  sorry

theorem flatten_chunks (n : Nat) (h : 0 < n) (xs : List α) : (chunks n xs).flatten = xs := by
  sorry

theorem length_toList {n} (xs : Vec α n) : xs.toList.length = n := by
  sorry

theorem toList_map {n} (f : α → β) (xs : Vec α n) : (xs.map f).toList = xs.toList.map f := by
  sorry

theorem toList_skip (z : Zipper α) (n : Nat) : (z.skip n).toList = z.toList := by
  sorry

theorem fair_of_reachable (lock : Lock) (h : Reachable lock) : lock.Fair := by
  sorry

theorem fair_foldl (rs : List Request) : (rs.foldl Lock.handle {}).Fair := by
  sorry

theorem holds_pushed (env : String → Bool) (a : Formula) :
    (a.pushed true).holds env = a.holds env := by
  sorry

theorem holds_congr (f g : String → Bool) (a : Formula) (h : ∀ x ∈ a.atoms, f x = g x) :
    a.holds f = a.holds g := by
  sorry

theorem holds_put (env : String → Bool) (x : String) (a b : Formula) :
    (Formula.put x b a).holds env = a.holds fun y => if y = x then b.holds env else env y := by
  sorry

theorem typed_iff (a : Tm) (t : Ty) : Typed a t ↔ a.infer = some t := by
  sorry

theorem preservation (a b : Tm) (t : Ty) (h : Typed a t) (s : Steps a b) : Typed b t := by
  sorry

theorem progress (a : Tm) (t : Ty) (h : Typed a t) : a.isValue ∨ ∃ b, Steps a b := by
  sorry

theorem deterministic (a b c : Tm) (h : Steps a b) (g : Steps a c) : b = c := by
  sorry

theorem le_largest (xs : List Int) (x m : Int) (h : x ∈ xs) (g : largest xs = some m) : x ≤ m := by
  sorry

theorem search_within (f : Nat → Bool) (low high : Nat) (h : low ≤ high) :
    low ≤ search f low high ∧ search f low high ≤ high := by
  sorry

theorem search_finds (f : Nat → Bool) (low high : Nat) (h : search f low high < high) :
    f (search f low high) := by
  sorry

theorem root_le (n : Nat) : root n * root n ≤ n := by
  sorry

theorem size_fillFrom (xs : Array Nat) (x i : Nat) : (fillFrom xs x i).size = xs.size := by
  sorry

theorem length_repeated (s : String) (n : Nat) : (repeated s n).length = n * s.length := by
  sorry

theorem length_subsets (xs : List α) : (subsets xs).length = 2 ^ xs.length := by
  sorry

theorem sublist_of_mem_subsets (xs ys : List α) (h : ys ∈ subsets xs) : ys.Sublist xs := by
  sorry

theorem choose_self (n : Nat) : choose n n = 1 := by
  sorry

theorem choose_one (n : Nat) : choose n 1 = n := by
  sorry
