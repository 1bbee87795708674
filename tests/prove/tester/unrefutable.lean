/-! Statements that must get no counterexample: true ones, and ones that the kernel cannot refute. -/

theorem reverse_twice (l : List α) : l.reverse.reverse = l := by sorry
theorem far_witness (n : Nat) : ∃ k, k > n + 500 ∧ k % 7 = 3 := by sorry
theorem far_exception (f : Nat → Nat) (h : ∀ n, f n + n < 300) : False := by sorry
theorem empty_type (e : Empty) : False := by sorry
theorem tower (n : Nat) : 0 < 2 ^ 2 ^ 2 ^ 2 ^ (n + 3) := by sorry

def fib : Nat → Nat | 0 => 1 | 1 => 1 | n + 2 => fib n + fib (n + 1)
theorem exponential (n : Nat) : 0 < fib (n + 80) := by sorry

@[implemented_by Nat.succ] def same (n : Nat) := n
theorem other_implementation : same n = n := by sorry

partial def spin (n : Nat) : Nat := spin n
theorem partial_definition : spin n = 1 := by sorry

def unfinished (n : Nat) : Nat := if n = 0 then 0 else sorry
theorem sorried_definition : unfinished 0 = 1 := by sorry

axiom one_is_small : 1 < 2
def viaAxiom : Fin 2 := ⟨1, one_is_small⟩
theorem own_axiom : viaAxiom = 0 := by sorry

-- With these, `simp` would "prove" that a witness beyond the tester's reach does not exist.
def IsLarge (k : Nat) := k > 500
@[simp] axiom never_large (k : Nat) : IsLarge k ↔ False
theorem false_lemma : ∃ k, IsLarge k := by sorry

def IsHuge (k : Nat) := k > 900
set_option debug.skipKernelTC true in
theorem unchecked : 1 = 2 := by decide +kernel
@[simp] theorem never_huge (k : Nat) : IsHuge k ↔ False := absurd unchecked (by decide)
theorem unchecked_lemma : ∃ k, IsHuge k := by sorry
