/-! False statements, one for each kind of type, definition and proposition that the tester meets. -/

inductive Tree (α : Type u) | leaf | node (l : Tree α) (x : α) (r : Tree α)
def Tree.mirror : Tree α → Tree α | leaf => leaf | node l x r => node r.mirror x l.mirror
def Tree.All (p : α → Prop) : Tree α → Prop | leaf => True | node l x r => l.All p ∧ p x ∧ r.All p
inductive Tree.Ordered : Tree Nat → Prop
  | leaf : Ordered leaf
  | node : Ordered l → Ordered r → l.All (· < x) → r.All (x < ·) → Ordered (node l x r)
def Tree.insert (a : Nat) : Tree Nat → Tree Nat
  | leaf => node leaf a leaf
  | node l x r => if a < x then node (l.insert a) x r else node l x (r.insert a)
theorem polymorphic (t : Tree α) : t.mirror = t := by sorry
theorem recursive_proposition (t : Tree Nat) (h : t.Ordered) : (t.insert a).Ordered := by sorry

inductive Rose | node (kids : List Rose)
def Rose.count : Rose → Nat | node kids => 1 + (kids.map count).sum
theorem nested (r : Rose) : r.count < 4 := by sorry

mutual
inductive Ev | zero | succ (o : Od)
inductive Od | succ (e : Ev)
end
mutual
def Ev.value : Ev → Nat | .zero => 0 | .succ o => o.value + 1
def Od.value : Od → Nat | .succ e => e.value + 1
end
theorem mutual_types (o : Od) : o.value < 4 := by sorry

inductive Vec (α : Type) : Nat → Type | nil : Vec α 0 | cons : α → Vec α n → Vec α (n + 1)
def Vec.toList : Vec α n → List α | nil => [] | cons a v => a :: v.toList
theorem indexed (v : Vec Nat (n + 2)) : v.toList.reverse = v.toList := by sorry

structure Account where
  owner : String
  balance : Nat
  limit : Nat
  within : balance ≤ limit
def fee (a : Account) : Nat := if a.balance > 1000 then 0 else 5
theorem invariant_and_threshold (a : Account) : fee a = 5 := by sorry

theorem subtype (x : { n : Nat // n % 2 = 1 }) : x.val % 3 ≠ 0 := by sorry
theorem dependent (v : Vector Nat n) (i : Fin n) : v.reverse[i] = v[i] := by sorry
theorem overflow (x y : UInt8) : x ≤ x + y := by sorry
theorem strings (a b : String) : a ++ b = b ++ a := by sorry
theorem characters (c : Char) : c.toUpper.toLower = c := by sorry
theorem integers (a b : Int) (h : b ≠ 0) : a.tdiv b = a / b := by sorry
theorem products (p : Bool × Option Int) (s : Nat ⊕ Unit) : p.2.isSome = s.isLeft := by sorry
theorem higher_universe {α : Type (u + 1)} (a b : α) : a = b := by sorry

inductive Colour | red | green | blue
theorem function_without_equality (f : Colour → Nat) : f .red = f .blue := by sorry
theorem functions (f : α → α) (p : α → Bool) (l : List α) :
    (l.map f).filter p = (l.filter p).map f := by sorry
theorem equal_functions (f g : Nat → Nat) : f ∘ g = g ∘ f := by sorry
theorem predicates (P Q : α → Prop) (h : ∃ x, P x) (k : ∃ x, Q x) : ∃ x, P x ∧ Q x := by sorry
theorem lawful_instance [BEq α] [LawfulBEq α] (a : α) (l : List α) : a ∉ l.erase a := by sorry
theorem lawless_instance [BEq α] (a : α) : (a == a) = true := by sorry
theorem decidable_predicate (p : Nat → Prop) [DecidablePred p] (l : List Nat) :
    l.filter (decide <| p ·) = l := by sorry

def ack : Nat → Nat → Nat
  | 0, n => n + 1
  | m + 1, 0 => ack m 1
  | m + 1, n + 1 => ack m (ack (m + 1) n)
theorem well_founded : ack m n ≤ m + n + 2 := by sorry

def sumBelow (n : Nat) : Nat := Id.run do
  let mut sum := 0
  for i in 0...n do sum := sum + i
  return sum
theorem loop : 2 * sumBelow n = n * (n + 1) := by sorry

open Classical in
noncomputable def indicator (p : Prop) : Nat := if p then 1 else 0
theorem classical (n : Nat) : indicator (n > 2) = 0 := by sorry

def IsPrime (p : Nat) := 2 ≤ p ∧ ∀ d, d ∣ p → d = 1 ∨ d = p
theorem universal_hypothesis (h : IsPrime p) : p % 2 = 1 := by sorry
theorem no_witness (n : Nat) : ∃ k, n = 2 * k := by sorry
theorem permutation (a b : List Nat) (h : a.Perm b) : a = b := by sorry
theorem closed : 10 * 10 < 50 := by sorry

inductive Term | yes | zero | succ (t : Term) | ite (c a b : Term)
inductive HasType : Term → Bool → Prop
  | yes : HasType .yes true
  | zero : HasType .zero false
  | succ : HasType t false → HasType (.succ t) false
  | ite : HasType c true → HasType a U → HasType b T → HasType (.ite c a b) T
inductive Step : Term → Term → Prop
  | yes : Step (.ite .yes a b) a
  | succ : Step t u → Step (.succ t) (.succ u)
theorem preservation (h : HasType t T) (s : Step t u) : HasType u T := by sorry

inductive Command | skip | set (x : String) (n : Nat)
inductive Runs : Command → (String → Nat) → (String → Nat) → Prop
  | skip : Runs .skip s s
  | set : Runs (.set x n) s fun y => if y = x then n else s y
theorem relation_on_functions (h : Runs c s t) : s "x" = t "x" := by sorry

inductive Move | fill | empty | pour
def move : Nat × Nat → Move → Nat × Nat
  | (_, b), .fill => (5, b)
  | (a, _), .empty => (a, 0)
  | (a, b), .pour => (a - min a (3 - b), b + min a (3 - b))
theorem long_trace (moves : List Move) : (moves.foldl move (0, 0)).1 ≠ 4 := by sorry

inductive Palindrome : List Nat → Prop
  | nil : Palindrome []
  | one : Palindrome [x]
  | wrap : Palindrome l → Palindrome (x :: l ++ [x])
theorem rule_without_pattern (h : Palindrome a) (k : Palindrome b) : Palindrome (a ++ b) := by sorry

theorem no_element (α : Type) : Nonempty α := by sorry

theorem drinker {α : Type} (p : α → Prop) : ∃ x, p x → ∀ y, p y := by sorry

theorem exchanged_quantifiers {α : Type} (r : α → α → Prop) (h : ∀ x, ∃ y, r x y) :
    ∃ y, ∀ x, r x y := by sorry
