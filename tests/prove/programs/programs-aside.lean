/-! Model-written programs that the proof search was not tuned on. -/

inductive Rope where
  | piece (items : List Nat)
  | concat (left right : Rope)

def Rope.items : Rope → List Nat
  | .piece xs => xs
  | .concat l r => l.items ++ r.items

def Rope.lengthFrom : Rope → Nat → Nat
  | .piece xs, n => n + xs.length
  | .concat l r, n => r.lengthFrom (l.lengthFrom n)

def Rope.join : Rope → Rope → Rope
  | .piece [], r => r
  | l, .piece [] => l
  | l, r => .concat l r

def Rope.compact : Rope → Rope
  | .piece xs => .piece xs
  | .concat l r => l.compact.join r.compact

def Rope.flip : Rope → Rope
  | .piece xs => .piece xs.reverse
  | .concat l r => r.flip.join l.flip

def lookup (key : Nat) : List (Nat × β) → Option β
  | [] => none
  | (k, v) :: rest => if k = key then some v else lookup key rest

def store (key : Nat) (value : β) : List (Nat × β) → List (Nat × β)
  | [] => [(key, value)]
  | (k, v) :: rest => if k = key then (key, value) :: rest else (k, v) :: store key value rest

def keys (table : List (Nat × β)) : List Nat := table.map (·.1)

structure Account where
  balance : Nat
  deposits : Nat
  withdrawals : Nat

inductive Action where
  | deposit (amount : Nat)
  | withdraw (amount : Nat)

def Account.act (a : Account) : Action → Account
  | .deposit n => { a with balance := a.balance + n, deposits := a.deposits + n }
  | .withdraw n =>
    if n ≤ a.balance then { a with balance := a.balance - n, withdrawals := a.withdrawals + n } else a

def Account.actAll (a : Account) : List Action → Account
  | [] => a
  | x :: xs => (a.act x).actAll xs

def Account.Balanced (a : Account) : Prop := a.balance + a.withdrawals = a.deposits

def dedup : List Nat → List Nat
  | [] => []
  | x :: xs => if x ∈ xs then dedup xs else x :: dedup xs

def deal : List α → List α × List α
  | [] => ([], [])
  | x :: xs => ((x :: (deal xs).2), (deal xs).1)

def power (base : Nat) : Nat → Nat → Nat
  | 0, acc => acc
  | n + 1, acc => power base n (acc * base)

def bits (n : Nat) : List Bool := if n = 0 then [] else (n % 2 == 1) :: bits (n / 2)

def ofBits : List Bool → Nat
  | [] => 0
  | b :: bs => b.toNat + 2 * ofBits bs

def largest : List Nat → Nat → Nat
  | [], best => best
  | x :: xs, best => largest xs (if best < x then x else best)

inductive Move where
  | forward (steps : Nat)
  | back (steps : Nat)

def Move.undo : Move → Move
  | .forward n => .back n
  | .back n => .forward n

def walk : List Move → Int → Int
  | [], p => p
  | .forward n :: rest, p => walk rest (p + n)
  | .back n :: rest, p => walk rest (p - n)

def retrace : List Move → List Move
  | [] => []
  | m :: rest => retrace rest ++ [m.undo]

inductive Even : Nat → Prop where
  | zero : Even 0
  | step {n} : Even n → Even (n + 2)

theorem lengthFrom_zero (r : Rope) : r.lengthFrom 0 = r.items.length := by
  sorry

theorem items_compact (r : Rope) : r.compact.items = r.items := by
  sorry

theorem items_flip_flip (r : Rope) : r.flip.flip.items = r.items := by
  sorry

theorem lookup_store (k j : Nat) (v : β) (t : List (Nat × β)) :
    lookup j (store k v t) = if k = j then some v else lookup j t := by
  sorry

theorem lookup_isSome (k : Nat) (t : List (Nat × β)) : (lookup k t).isSome ↔ k ∈ keys t := by
  sorry

theorem nodup_store (k : Nat) (v : β) (t : List (Nat × β)) (h : (keys t).Nodup) : (keys (store k v t)).Nodup := by
  sorry

theorem balanced_actAll (xs : List Action) : (Account.actAll ⟨0, 0, 0⟩ xs).Balanced := by
  sorry

theorem actAll_append (a : Account) (xs ys : List Action) : a.actAll (xs ++ ys) = (a.actAll xs).actAll ys := by
  sorry

theorem nodup_dedup (xs : List Nat) : (dedup xs).Nodup := by
  sorry

theorem dedup_dedup (xs : List Nat) : dedup (dedup xs) = dedup xs := by
  sorry

theorem length_deal (xs : List α) : (deal xs).1.length + (deal xs).2.length = xs.length := by
  sorry

theorem deal_fair (xs : List α) : (deal xs).2.length ≤ (deal xs).1.length := by
  sorry

theorem power_one (b n : Nat) : power b n 1 = b ^ n := by
  sorry

theorem ofBits_bits (n : Nat) : ofBits (bits n) = n := by
  sorry

theorem ofBits_lt (bs : List Bool) : ofBits bs < 2 ^ bs.length := by
  sorry

theorem le_largest (xs : List Nat) (x : Nat) (h : x ∈ xs) : x ≤ largest xs 0 := by
  sorry

theorem walk_retrace (ms : List Move) (p : Int) : walk (ms ++ retrace ms) p = p := by
  sorry

theorem retrace_retrace (ms : List Move) : retrace (retrace ms) = ms := by
  sorry

theorem even_add (m n : Nat) (hm : Even m) (hn : Even n) : Even (m + n) := by
  sorry

theorem even_iff (n : Nat) : Even n ↔ n % 2 = 0 := by
  sorry
