/-! Every way to write a theorem. tests/attempts/test_in_place.py has the verdicts. -/

macro mods:declModifiers "lemma " id:declId sig:declSig value:declVal : command =>
  `($mods:declModifiers theorem $id $sig $value)
macro "fact " id:ident " : " statement:term " because " proof:term : command =>
  `(theorem $id : $statement := $proof)

def double : Nat → Nat
  | 0 => 0
  | n + 1 => double n + 2

theorem term_proof (n : Nat) : n + 0 = n := rfl

/-- The line of a theorem is that of its comment. -/
@[simp]
theorem double_eq : ∀ n, double n = 2 * n
  | 0 => rfl
  | n + 1 => by rw [double, double_eq n]; omega

theorem uses_above (n : Nat) : double n = 2 * n := by rw [double_eq]

theorem structure_proof : True ∧ 1 = 1 where
  left := trivial
  right := rfl

theorem with_where : 2 = 2 := helper
where helper : 2 = 2 := rfl

theorem with_termination (n : Nat) : 0 ≤ n :=
  if h : n = 0 then by omega else Nat.le_trans (with_termination (n - 1)) (by omega)
termination_by n

namespace Inner
private theorem hidden.{u} {α : Sort u} (a : α) : a = a := rfl
protected theorem guarded : 3 = 3 := rfl
theorem _root_.rooted : 4 = 4 := rfl
@[defeq] theorem by_definition (n : Nat) : n + 0 = n := by rfl
scoped notation "five" => 5
end Inner

open Inner in
set_option autoImplicit false in
theorem opened : five = 5 := rfl

mutual
theorem first_of_two : ∀ n : Nat, n ≤ n + 1
  | 0 => by decide
  | n + 1 => Nat.succ_le_succ (second_of_two n)
theorem second_of_two : ∀ n : Nat, n ≤ n + 1
  | 0 => by decide
  | n + 1 => Nat.succ_le_succ (first_of_two n)
end

section
variable (p : Prop) (h : p)
example : p := h
include h
theorem included : p := h
omit h in
theorem omitted : p := sorry
end

lemma by_macro : 6 = 6 := by rfl
fact by_other_macro : 7 = 7 because rfl

theorem broken_proof : 8 = 8 := by exact 8
theorem broken_statement : Nat.nothing = 8 := rfl

opaque secret : Nat
theorem before_sorry : secret = 1 := sorry
@[simp] theorem admitted : secret = 1 := sorry
theorem leans_on_sorry : secret + 1 = 2 := by simp

opaque other : Nat
@[simp] axiom assumed : other = 1
theorem leans_on_axiom : other + 1 = 2 := by simp
