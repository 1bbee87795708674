/-! Model-written textbook programs: monads, loops, derivations and numbers, to tune the search on. -/

inductive Tx where
  | deposit (n : Nat)
  | withdraw (n : Nat)

def post (balance : Nat) : Tx → Except String Nat
  | .deposit n => pure (balance + n)
  | .withdraw n => if n ≤ balance then pure (balance - n) else throw "overdrawn"

def postAll (balance : Nat) : List Tx → Except String Nat
  | [] => pure balance
  | t :: ts => do postAll (← post balance t) ts

def deposits : List Tx → Nat
  | [] => 0
  | .deposit n :: ts => n + deposits ts
  | .withdraw _ :: ts => deposits ts

inductive Term where
  | lit (n : Nat)
  | plus (a b : Term)
  | over (a b : Term)

def Term.value : Term → Nat
  | lit n => n
  | plus a b => a.value + b.value
  | over a b => a.value / b.value

def Term.value? : Term → Option Nat
  | lit n => pure n
  | plus a b => do return (← a.value?) + (← b.value?)
  | over a b => do
    let (m, n) := (← a.value?, ← b.value?)
    if n = 0 then none else return m / n

def Term.checked : Term → Except String Nat
  | lit n => return n
  | plus a b => do return (← a.checked) + (← b.checked)
  | over a b => do
    let m ← a.checked
    let n ← b.checked
    if n = 0 then throw "division by zero"
    return m / n

def Term.leaves : Term → Nat
  | lit _ => 1
  | plus a b | over a b => a.leaves + b.leaves

def Term.numbered : Term → StateM Nat Term
  | lit _ => do
    let n ← get
    set (n + 1)
    return lit n
  | plus a b => do return plus (← a.numbered) (← b.numbered)
  | over a b => do return over (← a.numbered) (← b.numbered)

def triangle (n : Nat) : Nat := Id.run do
  let mut total := 0
  for i in [0:n] do
    total := total + i
  return total

def countZeros (xs : List Nat) : Nat := Id.run do
  let mut count := 0
  for x in xs do
    if x = 0 then count := count + 1
  return count

def doubled (xs : List Nat) : Array Nat := Id.run do
  let mut out := #[]
  for x in xs do
    out := out.push (2 * x)
  return out

def sumFrom (xs : Array Nat) (i acc : Nat) : Nat :=
  if h : i < xs.size then sumFrom xs (i + 1) (acc + xs[i]) else acc

def findFrom (xs : Array Nat) (x i : Nat) : Option Nat :=
  if h : i < xs.size then if xs[i] = x then some i else findFrom xs x (i + 1) else none

inductive Pattern where
  | empty
  | letter (c : Char)
  | either (a b : Pattern)
  | both (a b : Pattern)
  | many (a : Pattern)

inductive Fits : Pattern → List Char → Prop where
  | empty : Fits .empty []
  | letter (c) : Fits (.letter c) [c]
  | left {a b s} : Fits a s → Fits (.either a b) s
  | right {a b s} : Fits b s → Fits (.either a b) s
  | both {a b s t} : Fits a s → Fits b t → Fits (.both a b) (s ++ t)
  | stop {a} : Fits (.many a) []
  | more {a s t} : Fits a s → Fits (.many a) t → Fits (.many a) (s ++ t)

def Pattern.nullable : Pattern → Bool
  | letter _ => false
  | empty | many _ => true
  | either a b => a.nullable || b.nullable
  | both a b => a.nullable && b.nullable

inductive Even : Nat → Prop where
  | zero : Even 0
  | step {n} : Even n → Even (n + 2)

inductive Mirrored : List Nat → Prop where
  | nil : Mirrored []
  | single (x) : Mirrored [x]
  | around (x) {xs} : Mirrored xs → Mirrored ([x] ++ xs ++ [x])

inductive Table (β : Type) where
  | leaf
  | node (l : Table β) (k : Nat) (v : β) (r : Table β)

def Table.put {β} (t : Table β) (k : Nat) (v : β) : Table β :=
  match t with
  | leaf => node leaf k v leaf
  | node l j w r =>
    if k < j then node (l.put k v) j w r
    else if j < k then node l j w (r.put k v)
    else node l k v r

inductive Everywhere {β} (p : Nat → β → Prop) : Table β → Prop where
  | leaf : Everywhere p .leaf
  | node {l k v r} : Everywhere p l → p k v → Everywhere p r → Everywhere p (.node l k v r)

inductive Ordered {β} : Table β → Prop where
  | leaf : Ordered .leaf
  | node {l k v r} : Everywhere (fun j _ => j < k) l → Everywhere (fun j _ => k < j) r →
      Ordered l → Ordered r → Ordered (.node l k v r)

def fib : Nat → Nat
  | 0 => 0
  | 1 => 1
  | n + 2 => fib n + fib (n + 1)

def fibFrom : Nat → Nat → Nat → Nat
  | 0, a, _ => a
  | n + 1, a, b => fibFrom n b (a + b)

def fibPair : Nat → Nat × Nat
  | 0 => (0, 1)
  | n + 1 => let (a, b) := fibPair n; (b, a + b)

def pell : Nat → Nat
  | 0 => 0
  | 1 => 1
  | n + 2 => 2 * pell (n + 1) + pell n

def quickPell (n : Nat) : Nat := go 0 1 n
where go (a b : Nat) : Nat → Nat
  | 0 => a
  | n + 1 => go b (2 * b + a) n

def fact : Nat → Nat
  | 0 => 1
  | n + 1 => (n + 1) * fact n

def power (b n : Nat) : Nat :=
  if n = 0 then 1 else if n % 2 = 0 then power (b * b) (n / 2) else b * power (b * b) (n / 2)

def squaring (b n : Nat) : Nat :=
  if n = 0 then 1 else
    let half := squaring b (n / 2)
    if n % 2 = 0 then half * half else half * half * b

def peasant (a b : Nat) : Nat :=
  if b = 0 then 0 else if b % 2 = 0 then peasant (2 * a) (b / 2) else a + peasant (2 * a) (b / 2)

def euclid (a b : Nat) : Nat := if b = 0 then a else euclid b (a % b)
termination_by b
decreasing_by exact Nat.mod_lt _ (by omega)

theorem postAll_le (b r : Nat) (ts : List Tx) (h : postAll b ts = .ok r) : r ≤ b + deposits ts := by
  sorry

theorem value_of_value? (t : Term) (n : Nat) (h : t.value? = some n) : t.value = n := by
  sorry

theorem value_of_checked (t : Term) (n : Nat) (h : t.checked = .ok n) : t.value = n := by
  sorry

theorem toOption_checked (t : Term) : t.checked.toOption = t.value? := by
  sorry

theorem numbered_counts (t : Term) (n : Nat) : (t.numbered.run n).2 = n + t.leaves := by
  sorry

theorem triangle_eq (n : Nat) : 2 * triangle (n + 1) = n * (n + 1) := by
  sorry

theorem countZeros_eq (xs : List Nat) : countZeros xs = xs.count 0 := by
  sorry

theorem size_doubled (xs : List Nat) : (doubled xs).size = xs.length := by
  sorry

theorem le_sumFrom (xs : Array Nat) (i acc : Nat) : acc ≤ sumFrom xs i acc := by
  sorry

theorem sumFrom_eq (xs : Array Nat) (i acc : Nat) :
    sumFrom xs i acc = acc + (xs.toList.drop i).sum := by
  sorry

theorem findFrom_sound (xs : Array Nat) (x i j : Nat) (h : findFrom xs x i = some j) :
    xs[j]? = some x := by
  sorry

theorem findFrom_complete (xs : Array Nat) (x : Nat) (h : findFrom xs x 0 = none) : x ∉ xs := by
  sorry

theorem fits_of_nullable (p : Pattern) (h : p.nullable) : Fits p [] := by
  sorry

theorem nullable_of_fits (p : Pattern) (h : Fits p []) : p.nullable := by
  sorry

theorem fits_once (p : Pattern) (s : List Char) (h : Fits p s) : Fits (.many p) s := by
  sorry

theorem fits_many_append (p : Pattern) (s t : List Char) (h : Fits (.many p) s)
    (g : Fits (.many p) t) : Fits (.many p) (s ++ t) := by
  sorry

theorem even_add (m n : Nat) (h : Even m) (g : Even n) : Even (m + n) := by
  sorry

theorem even_double (n : Nat) : Even (2 * n) := by
  sorry

theorem odd_not_even (n : Nat) : ¬Even (2 * n + 1) := by
  sorry

theorem half_of_even (n : Nat) (h : Even n) : ∃ k, n = 2 * k := by
  sorry

theorem mirrored_reverse (xs : List Nat) (h : Mirrored xs) : xs.reverse = xs := by
  sorry

theorem mirrored_append_reverse (xs : List Nat) : Mirrored (xs ++ xs.reverse) := by
  sorry

theorem ordered_put {β} (t : Table β) (k : Nat) (v : β) (h : Ordered t) : Ordered (t.put k v) := by
  sorry

theorem fibFrom_eq (n : Nat) : fibFrom n 0 1 = fib n := by
  sorry

theorem fibPair_eq (n : Nat) : (fibPair n).1 = fib n := by
  sorry

theorem quickPell_eq (n : Nat) : quickPell n = pell n := by
  sorry

theorem fib_mono (m n : Nat) (h : m ≤ n) : fib m ≤ fib n := by
  sorry

theorem fact_dvd (m n : Nat) (h : m ≤ n) : fact m ∣ fact n := by
  sorry

theorem dvd_fact (m n : Nat) (h : 0 < m) (g : m ≤ n) : m ∣ fact n := by
  sorry

theorem power_eq (b n : Nat) : power b n = b ^ n := by
  sorry

theorem squaring_eq (b n : Nat) : squaring b n = b ^ n := by
  sorry

theorem peasant_eq (a b : Nat) : peasant a b = a * b := by
  sorry

theorem euclid_dvd (a b : Nat) : euclid a b ∣ a ∧ euclid a b ∣ b := by
  sorry

theorem euclid_eq (a b : Nat) : euclid a b = Nat.gcd b a := by
  sorry

theorem multiple_above (n : Nat) : ∃ m, n < m ∧ m % 3 = 0 := by
  sorry

theorem even_product (n : Nat) : n * (n + 1) % 2 = 0 := by
  sorry
