/-! Model-written programs that keep an invariant or can fail, to tune the proof search on. -/

inductive Tree where
  | leaf
  | node (l : Tree) (k : Nat) (r : Tree)

def Tree.insert (t : Tree) (x : Nat) : Tree :=
  match t with
  | leaf => node leaf x leaf
  | node l k r => if x < k then node (l.insert x) k r else if k < x then node l k (r.insert x) else t

def Tree.toList : Tree → List Nat
  | leaf => []
  | node l k r => l.toList ++ k :: r.toList

def Tree.contains : Tree → Nat → Bool
  | leaf, _ => false
  | node l k r, x => if x < k then l.contains x else if k < x then r.contains x else true

def Tree.size : Tree → Nat
  | leaf => 0
  | node l _ r => l.size + r.size + 1

def Tree.height : Tree → Nat
  | leaf => 0
  | node l _ r => max l.height r.height + 1

inductive Every (p : Nat → Prop) : Tree → Prop where
  | leaf : Every p .leaf
  | node {l k r} : Every p l → p k → Every p r → Every p (.node l k r)

inductive BST : Tree → Prop where
  | leaf : BST .leaf
  | node {l k r} : Every (· < k) l → Every (k < ·) r → BST l → BST r → BST (.node l k r)

def Tree.all (p : Nat → Bool) : Tree → Bool
  | leaf => true
  | node l k r => l.all p && p k && r.all p

def Tree.isSearchTree : Tree → Bool
  | leaf => true
  | node l k r => l.all (· < k) && r.all (k < ·) && l.isSearchTree && r.isSearchTree

inductive Expr where
  | nat (n : Nat)
  | bool (b : Bool)
  | plus (a b : Expr)
  | cond (c a b : Expr)

inductive Value where
  | nat (n : Nat)
  | bool (b : Bool)

inductive Ty where
  | nat
  | bool
  deriving DecidableEq

def Value.type : Value → Ty
  | nat _ => .nat
  | bool _ => .bool

def Expr.eval : Expr → Option Value
  | nat n => some (.nat n)
  | bool b => some (.bool b)
  | plus a b => match a.eval, b.eval with
    | some (.nat m), some (.nat n) => some (.nat (m + n))
    | _, _ => none
  | cond c a b => match c.eval with
    | some (.bool true) => a.eval
    | some (.bool false) => b.eval
    | _ => none

inductive HasType : Expr → Ty → Prop where
  | nat {n} : HasType (.nat n) .nat
  | bool {b} : HasType (.bool b) .bool
  | plus {a b} : HasType a .nat → HasType b .nat → HasType (.plus a b) .nat
  | cond {c a b t} : HasType c .bool → HasType a t → HasType b t → HasType (.cond c a b) t

def Expr.infer : Expr → Option Ty
  | nat _ => some .nat
  | bool _ => some .bool
  | plus a b => if a.infer = some .nat ∧ b.infer = some .nat then some .nat else none
  | cond c a b => if c.infer = some .bool ∧ a.infer = b.infer then a.infer else none

inductive Arith where
  | lit (n : Int)
  | neg (a : Arith)
  | sub (a b : Arith)

inductive Op where
  | push (n : Int)
  | neg
  | sub

def Arith.value : Arith → Int
  | lit n => n
  | neg a => -a.value
  | sub a b => a.value - b.value

def Arith.code : Arith → List Op
  | lit n => [.push n]
  | neg a => a.code ++ [.neg]
  | sub a b => a.code ++ b.code ++ [.sub]

def Op.apply : Op → List Int → Option (List Int)
  | push n, s => some (n :: s)
  | neg, a :: s => some (-a :: s)
  | sub, b :: a :: s => some ((a - b) :: s)
  | _, _ => none

def execute : List Op → List Int → Option (List Int)
  | [], s => some s
  | op :: ops, s => do
    let next ← op.apply s
    execute ops next

def executeAll (ops : List Op) : Option (List Int) := ops.foldlM (fun s op => op.apply s) []

structure Account where
  balance : Nat
  log : List Int

def Account.pay (a : Account) (n : Nat) : Account :=
  if n ≤ a.balance then ⟨a.balance - n, -n :: a.log⟩ else a

def Account.payAll (a : Account) : List Nat → Account
  | [] => a
  | n :: ns => (a.pay n).payAll ns

def Account.Balanced (a : Account) : Prop := a.log.sum = a.balance

def put (k v : Nat) : List (Nat × Nat) → List (Nat × Nat)
  | [] => [(k, v)]
  | (j, w) :: rest => if j = k then (k, v) :: rest else (j, w) :: put k v rest

def dedup : List Nat → List Nat
  | [] => []
  | x :: xs => if x ∈ xs then dedup xs else x :: dedup xs

def smallest (x : Nat) : List Nat → Nat
  | [] => x
  | y :: ys => smallest (min x y) ys

def power (b n : Nat) : Nat :=
  if h : n = 0 then 1 else if n % 2 = 0 then power (b * b) (n / 2) else b * power b (n - 1)

theorem bst_insert (t : Tree) (x : Nat) (h : BST t) : BST (t.insert x) := by
  sorry

theorem bst_sorted (t : Tree) (h : BST t) : t.toList.Pairwise (· < ·) := by
  sorry

theorem contains_of_mem (t : Tree) (x : Nat) (h : BST t) (hx : x ∈ t.toList) : t.contains x := by
  sorry

theorem isSearchTree_insert (t : Tree) (x : Nat) (h : t.isSearchTree) : (t.insert x).isSearchTree := by
  sorry

theorem isSearchTree_sorted (t : Tree) (h : t.isSearchTree) : t.toList.Pairwise (· < ·) := by
  sorry

theorem size_bound (t : Tree) : t.size + 1 ≤ 2 ^ t.height := by
  sorry

theorem soundness (e : Expr) (t : Ty) (h : HasType e t) : ∃ v, e.eval = some v ∧ v.type = t := by
  sorry

theorem infer_iff (e : Expr) (t : Ty) : e.infer = some t ↔ HasType e t := by
  sorry

theorem type_unique (e : Expr) (s t : Ty) (hs : HasType e s) (ht : HasType e t) : s = t := by
  sorry

theorem execute_code (a : Arith) : execute a.code [] = some [a.value] := by
  sorry

theorem executeAll_code (a : Arith) : executeAll a.code = some [a.value] := by
  sorry

theorem balanced_payAll (a : Account) (ns : List Nat) (h : a.Balanced) : (a.payAll ns).Balanced := by
  sorry

theorem keys_put (k v : Nat) (m : List (Nat × Nat)) (h : (m.map (·.1)).Nodup) :
    ((put k v m).map (·.1)).Nodup := by
  sorry

theorem nodup_dedup (xs : List Nat) : (dedup xs).Nodup := by
  sorry

theorem smallest_le (x : Nat) (xs : List Nat) : ∀ y ∈ x :: xs, smallest x xs ≤ y := by
  sorry

theorem power_eq (b n : Nat) : power b n = b ^ n := by
  sorry
