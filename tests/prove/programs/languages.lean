/-! Model-written interpreters, compilers and semantics, to tune the proof search on. -/

inductive Term where
  | num (n : Nat)
  | var (name : String)
  | add (a b : Term)
  | mul (a b : Term)

def Term.eval (env : String → Nat) : Term → Nat
  | .num n => n
  | .var x => env x
  | .add a b => a.eval env + b.eval env
  | .mul a b => a.eval env * b.eval env

def mkAdd : Term → Term → Term
  | .num 0, b => b
  | .num m, .num n => .num (m + n)
  | a, b => .add a b

def mkMul : Term → Term → Term
  | .num 0, _ => .num 0
  | .num 1, b => b
  | a, b => .mul a b

def Term.simplify : Term → Term
  | .add a b => mkAdd a.simplify b.simplify
  | .mul a b => mkMul a.simplify b.simplify
  | t => t

def Term.subst (x : String) (s : Term) : Term → Term
  | .num n => .num n
  | .var y => if x = y then s else .var y
  | .add a b => .add (subst x s a) (subst x s b)
  | .mul a b => .mul (subst x s a) (subst x s b)

def Term.vars : Term → List String
  | .num _ => []
  | .var x => [x]
  | .add a b | .mul a b => a.vars ++ b.vars

inductive Instr where
  | push (n : Nat)
  | load (name : String)
  | add
  | mul

def step (env : String → Nat) : Instr → List Nat → Option (List Nat)
  | .push n, stack => some (n :: stack)
  | .load x, stack => some (env x :: stack)
  | .add, b :: a :: stack => some ((a + b) :: stack)
  | .mul, b :: a :: stack => some ((a * b) :: stack)
  | _, _ => none

def run (env : String → Nat) : List Instr → List Nat → Option (List Nat)
  | [], stack => some stack
  | i :: rest, stack => (step env i stack).bind (run env rest)

def exec (env : String → Nat) : List Instr → List Nat → List Nat
  | [], stack => stack
  | .push n :: rest, stack => exec env rest (n :: stack)
  | .load x :: rest, stack => exec env rest (env x :: stack)
  | .add :: rest, b :: a :: stack => exec env rest ((a + b) :: stack)
  | .mul :: rest, b :: a :: stack => exec env rest ((a * b) :: stack)
  | _ :: _, stack => stack

def compile : Term → List Instr
  | .num n => [.push n]
  | .var x => [.load x]
  | .add a b => compile a ++ compile b ++ [.add]
  | .mul a b => compile a ++ compile b ++ [.mul]

def compileOnto : Term → List Instr → List Instr
  | .num n, code => .push n :: code
  | .var x, code => .load x :: code
  | .add a b, code => compileOnto a (compileOnto b (.add :: code))
  | .mul a b, code => compileOnto a (compileOnto b (.mul :: code))

inductive Evaluates (env : String → Nat) : Term → Nat → Prop where
  | num (n) : Evaluates env (.num n) n
  | var (x) : Evaluates env (.var x) (env x)
  | add {a b m n} : Evaluates env a m → Evaluates env b n → Evaluates env (.add a b) (m + n)
  | mul {a b m n} : Evaluates env a m → Evaluates env b n → Evaluates env (.mul a b) (m * n)

inductive Formula where
  | atom (i : Nat)
  | not (p : Formula)
  | and (p q : Formula)
  | or (p q : Formula)

def Formula.holds (v : Nat → Bool) : Formula → Bool
  | .atom i => v i
  | .not p => !p.holds v
  | .and p q => p.holds v && q.holds v
  | .or p q => p.holds v || q.holds v

def Formula.negate : Formula → Formula
  | .atom i => .not (.atom i)
  | .not p => p
  | .and p q => .or p.negate q.negate
  | .or p q => .and p.negate q.negate

def Formula.pushNot : Formula → Formula
  | .atom i => .atom i
  | .not p => p.pushNot.negate
  | .and p q => .and p.pushNot q.pushNot
  | .or p q => .or p.pushNot q.pushNot

def Formula.isNormal : Formula → Bool
  | .atom _ | .not (.atom _) => true
  | .not _ => false
  | .and p q | .or p q => p.isNormal && q.isNormal

inductive Star (r : α → α → Prop) : α → α → Prop where
  | refl (a) : Star r a a
  | step {a b c} : r a b → Star r b c → Star r a c

inductive Palindrome : List Nat → Prop where
  | nil : Palindrome []
  | single (a) : Palindrome [a]
  | wrap (a) {xs} : Palindrome xs → Palindrome (a :: xs ++ [a])

theorem eval_simplify (env : String → Nat) (t : Term) : t.simplify.eval env = t.eval env := by
  sorry

theorem eval_subst (env : String → Nat) (x : String) (s t : Term) :
    (Term.subst x s t).eval env = t.eval fun y => if x = y then s.eval env else env y := by
  sorry

theorem subst_fresh (x : String) (s t : Term) (h : x ∉ t.vars) : Term.subst x s t = t := by
  sorry

theorem eval_congr (f g : String → Nat) (t : Term) (h : ∀ x ∈ t.vars, f x = g x) : t.eval f = t.eval g := by
  sorry

theorem run_compile (env : String → Nat) (t : Term) : run env (compile t) [] = some [t.eval env] := by
  sorry

theorem exec_compile (env : String → Nat) (t : Term) : exec env (compile t) [] = [t.eval env] := by
  sorry

theorem exec_compileOnto (env : String → Nat) (t : Term) : exec env (compileOnto t []) [] = [t.eval env] := by
  sorry

theorem compileOnto_nil (t : Term) : compileOnto t [] = compile t := by
  sorry

theorem evaluates_eval (env : String → Nat) (t : Term) : Evaluates env t (t.eval env) := by
  sorry

theorem evaluates_unique (env : String → Nat) (t : Term) (m n : Nat) (hm : Evaluates env t m)
    (hn : Evaluates env t n) : m = n := by
  sorry

theorem evaluates_iff (env : String → Nat) (t : Term) (n : Nat) : Evaluates env t n ↔ t.eval env = n := by
  sorry

theorem holds_pushNot (v : Nat → Bool) (p : Formula) : p.pushNot.holds v = p.holds v := by
  sorry

theorem isNormal_pushNot (p : Formula) : p.pushNot.isNormal := by
  sorry

theorem star_trans (r : α → α → Prop) (a b c : α) (hab : Star r a b) (hbc : Star r b c) : Star r a c := by
  sorry

theorem star_symm (r : α → α → Prop) (hr : ∀ a b, r a b → r b a) (a b : α) (h : Star r a b) : Star r b a := by
  sorry

theorem reverse_palindrome (xs : List Nat) (h : Palindrome xs) : xs.reverse = xs := by
  sorry

theorem palindrome_append (xs : List Nat) : Palindrome (xs ++ xs.reverse) := by
  sorry
