/-! # The champion

A prover made of macros and general lemmas. `dmi_auto`, at the end, tries its stages cheapest first,
because a goal that runs out of heartbeats in one stage never reaches the next. -/

namespace Champion

/-! ## Looking at the goal

A macro cannot see the goal, but unification can. Instance search lists the goal's subterms, and
`exact` hands each one to the macro as a named hole. -/

inductive Terms : Type 1 where
  | nil
  | cons {α : Type} (term : α) (rest : Terms)

/-- `out` is `seen` with `e` added at its end, if `wanted` and not there already. -/
class Record {α : Type} (wanted : Bool) (e : α) (seen : Terms) (out : outParam Terms) : Prop
/-- Records the applications within `e`, innermost first. Inside a call they are always wanted. -/
class Subterms {α : Type} (wanted : Bool) (e : α) (seen : Terms) (out : outParam Terms) : Prop
/-- The same for the arguments of a call. -/
class Arguments {α : Type} (e : α) (seen : Terms) (out : outParam Terms) : Prop
/-- Built-in notation, which does not count as a call. -/
class Operator {α β γ : Type} (op : α → β → γ) : Prop

section
variable {α β γ : Type} {f : α → β} {op : α → β → γ} {a : α} {b : β} {p q : Prop}
variable {w : Bool} {s t u v : Terms}
-- Of the instances that fit, the last is tried first.
instance : Record false a s s := {}
instance : Record true a .nil (.cons a .nil) := {}
instance [Record true a s t] : Record true a (.cons b s) (.cons b t) := {}
instance : Record true a (.cons a s) (.cons a s) := {}
instance : Arguments a s s := {}
instance [Arguments f s t] [Subterms true a t u] : Arguments (f a) s u := {}
instance : Subterms w a s s := {}
instance [Arguments f s t] [Subterms true a t u] [Record w (f a) u v] : Subterms w (f a) s v := {}
instance [Operator op] [Subterms w a s t] [Subterms w b t u] [Record w (op a b) u v] :
    Subterms w (op a b) s v := {}
instance [Subterms w p s t] [Subterms w q t u] : Subterms w (p → q) s u := {}
instance [Subterms w p s t] : Subterms w (¬p) s t := {}
instance {n : Nat} [OfNat α n] [Record w (OfNat.ofNat n : α) s t] : Subterms w (OfNat.ofNat n : α) s t := {}
instance : Operator And := {}
instance : Operator Or := {}
instance : Operator Iff := {}
instance : Operator (@Eq α) := {}
instance {i} : Operator (@LE.le α i) := {}
instance {i} : Operator (@LT.lt α i) := {}
instance {i} : Operator (@Dvd.dvd α i) := {}
instance {i} : Operator (@Max.max α i) := {}
instance {i} : Operator (@Min.min α i) := {}
instance {i} : Operator (@HAdd.hAdd α β γ i) := {}
instance {i} : Operator (@HSub.hSub α β γ i) := {}
instance {i} : Operator (@HMul.hMul α β γ i) := {}
instance {i} : Operator (@HDiv.hDiv α β γ i) := {}
instance {i} : Operator (@HMod.hMod α β γ i) := {}
instance {i} : Operator (@HPow.hPow α β γ i) := {}
instance {i} : Operator (@HAppend.hAppend α β γ i) := {}
end

/-- Holds of anything. As a hypothesis, it keeps a term in reach. -/
structure Note {α : Sort u} (e : α) : Prop
theorem Note.of {α : Sort u} (e : α) : Note e := {}
theorem note_subterms {p : Prop} {ts} (wanted) [Subterms wanted p .nil ts] (h : Note ts → p) : p := h {}

/-- Fails unless the term fits the pattern, whose named holes it fills. -/
macro "dmi_match " e:term:max " with " pattern:term:max : tactic =>
  `(tactic| (have fits : Note $e := (by with_reducible exact Note.of $pattern); clear fits))

/-- Runs the tactic with the hole set to each of the terms in turn, until it succeeds. -/
syntax "dmi_any " term:max " in " term:max " => " tacticSeq : tactic
macro_rules | `(tactic| dmi_any $hole in $terms => $body) => `(tactic| first
  | (dmi_match $terms with (Terms.cons $hole _); ($body))
  | (dmi_match $terms with (Terms.cons _ ?rest); dmi_any $hole in ?rest => $body)
  | fail)

macro "dmi_revert_facts" : tactic => `(tactic| repeat (rename (_ : Prop) => h; revert h))
macro "dmi_revert_all" : tactic => `(tactic| repeat (rename _ => x; revert x))

/-- Sets the hole to the goal's subterms: all of them, or with `false` only those inside calls. -/
macro "dmi_subterms " wanted:term:max hole:term:max : tactic => `(tactic| (
  refine note_subterms $wanted ?_; intro found
  have named : type_of% found := (by exact Note.of $hole); clear found named))

/-- Runs the tactic on each subterm of the goal and its hypotheses, until it succeeds. -/
macro "dmi_any_subterm " wanted:term:max hole:term:max " => " body:tacticSeq : tactic => `(tactic| (
  dmi_revert_facts; dmi_subterms $wanted ?terms; intros; dmi_any $hole in ?terms => $body))

/-! ## Simplifying -/

theorem one_last (a b : Nat) : a + 1 + b = a + b + 1 := by omega

/-- Unfolds every definition whose pattern matches, and rewrites with the hypotheses.
The bound on steps turns a loop into a failure that `first` can catch. -/
macro "dmi_simp" : tactic => `(tactic| first
  | simp_all! (maxSteps := 500) [one_last, Nat.add_comm 1]
  | simp! (maxSteps := 500) at *)

/-- Simplifies, and splits each `if` and `match`. -/
syntax "dmi_normalise" : tactic
macro_rules | `(tactic| dmi_normalise) => `(tactic| (
  intros
  (try dmi_simp) <;> (intros; try (first | split | split at * | refine And.intro ?_ ?_) <;> dmi_normalise)))

macro "dmi_grind" : tactic => `(tactic| grind -verbose (gen := 4) (splits := 6) (instances := 100) (ringSteps := 2000) (liaSteps := 500))

macro "dmi_close" : tactic => `(tactic| first | omega | dmi_grind)

/-! ## Non-linear arithmetic -/

namespace Nonlinear
theorem product_le {a b c d : Nat} : a ≤ c → b ≤ d → a * b ≤ c * d := Nat.mul_le_mul
theorem factor_le (a b : Nat) : (0 < b → a ≤ a * b) ∧ (0 < a → b ≤ a * b) :=
  ⟨Nat.le_mul_of_pos_right a, Nat.le_mul_of_pos_left b⟩
theorem power_le {a b m n : Nat} (base : a ≤ b) (exponent : m ≤ n) (h : 0 < b ∨ m = n) : a ^ m ≤ b ^ n :=
  Nat.le_trans (Nat.pow_le_pow_left base m) (h.elim (Nat.pow_le_pow_right · exponent) (· ▸ Nat.le_refl _))
theorem power_gt (a n : Nat) : (0 < a → 0 < a ^ n) ∧ (1 < a → n < a ^ n) := ⟨Nat.pow_pos, Nat.lt_pow_self⟩
theorem quotient_le {a b c : Nat} : a ≤ b → a / c ≤ b / c := Nat.div_le_div_right
theorem quotient (a b : Nat) : a / b ≤ a ∧ b * (a / b) + a % b = a := ⟨Nat.div_le_self a b, Nat.div_add_mod a b⟩
theorem remainder (a b : Nat) : a % b ≤ a ∧ (0 < b → a % b < b) := ⟨Nat.mod_le a b, Nat.mod_lt a⟩
theorem square (a : Int) : 0 ≤ a * a := by
  rw [← Int.natAbs_mul_self]; exact Int.natCast_nonneg _
scoped grind_pattern product_le => a * b, c * d
scoped grind_pattern factor_le => a * b
scoped grind_pattern power_le => a ^ m, b ^ n
scoped grind_pattern power_gt => a ^ n
scoped grind_pattern quotient_le => a / c, b / c
scoped grind_pattern quotient => a / b
scoped grind_pattern remainder => a % b
scoped grind_pattern square => a * a
end Nonlinear

/-- `grind`, told how products, powers and quotients grow. -/
macro "dmi_bounds" : tactic => `(tactic| open Champion.Nonlinear in dmi_grind)

/-- Turns each `a ≤ b`, where `b` is a variable, into `b = a + d`, so that only polynomials are left. -/
macro "dmi_differences" : tactic => `(tactic| repeat (
  rename (_ : Nat) ≤ _ => h
  first | (obtain ⟨_, e⟩ := Nat.exists_eq_add_of_le h; clear h; subst e) | revert h))

theorem by_order {p : Prop} (a b : Nat) (le : a ≤ b → p) (gt : b + 1 ≤ a → p) : p :=
  (Nat.lt_or_ge b a).elim gt le

macro "dmi_polynomial" : tactic => `(tactic| (
  intros; dmi_differences; intros
  (try simp only [Nat.add_assoc, Nat.add_sub_cancel_left, Nat.sub_self_add, Nat.le_add_right, Nat.min_eq_left, Nat.min_eq_right, Nat.max_eq_left, Nat.max_eq_right, Nat.pow_add]) <;> dmi_bounds))

macro "dmi_nonlinear" : tactic => `(tactic| (intros; first
  | dmi_bounds
  | dmi_polynomial
  | (simp only [Nat.mul_sub, Nat.sub_mul, Nat.mul_pow, Nat.pow_mul] <;> dmi_bounds)
  | (dmi_any_subterm true ?e => (dmi_match ?e with (?a - ?b : Nat); apply by_order ?b ?a <;> dmi_polynomial))
  | (rename Nat => a; revert a; rename Nat => b; intro a; apply by_order a b <;> dmi_polynomial)))

/-! ## Remainders -/

/-- `%` under another name, so that pushing a remainder inwards comes to an end. -/
@[irreducible] def reduced (a m : Nat) : Nat := a % m
theorem reduced_eq (a m : Nat) : reduced a m = a % m := by unfold reduced; rfl
theorem push_add (a b m : Nat) : (a + b) % m = reduced (a % m + b % m) m := by simp [reduced_eq]
theorem push_mul (a b m : Nat) : a * b % m = reduced (a % m * (b % m)) m := by simp [reduced_eq]
theorem push_pow (a n m : Nat) : a ^ n % m = reduced ((a % m) ^ n) m := by rw [reduced_eq, Nat.pow_mod]
theorem next_value {p : Prop} {a n : Nat} (h : a < n + 1) (eq : a = n → p) (lt : a < n → p) : p :=
  (Nat.lt_succ_iff_lt_or_eq.mp h).elim lt eq

macro "dmi_values " h:ident " => " body:tacticSeq : tactic => `(tactic| (
  repeat (refine next_value $h ?_ ?_ <;> clear $h <;> intro $h:ident; focus (first | omega | (subst $h; ($body))); done)
  exact absurd $h (Nat.not_lt_zero _)))

syntax "dmi_each_residue" : tactic
macro_rules | `(tactic| dmi_each_residue) => `(tactic| first
  | (simp [reduced_eq]; done)
  | (dmi_subterms true ?terms; dmi_any ?e in ?terms => (
      dmi_match ?e with (?a % ?m : Nat)
      have bound : ?e < ?m := Nat.mod_lt _ (by decide)
      generalize value : ?e = r at bound ⊢
      dmi_values bound => dmi_each_residue))
  | (simp only [reduced_eq] at *; omega))

macro "dmi_modular" : tactic => `(tactic| (
  intros
  simp only [Nat.dvd_iff_mod_eq_zero, push_add, push_mul, push_pow, Nat.reduceMod] at * <;> first
  | (simp only [*] <;> simp [reduced_eq]; done)
  | (simp only [reduced_eq] at *; omega)
  | dmi_each_residue))

/-! ## Induction -/

/-- Marks the goal, so that the hypotheses that induction makes of it can be told from the others. -/
structure Claim (p : Prop) : Prop where
  proof : p

/-- The name of every induction hypothesis. -/
def ih : Lean.Ident := Lean.mkIdent `induction_hypothesis


macro "dmi_unwrap" : tactic => `(tactic| (
  refine Claim.mk ?_
  repeat (rename Claim _ => h; have $ih := h.proof; clear h)))



/-- Reverts each of the variables that the term does not mention. -/
def revertAround (e : Lean.Term) (xs : Array Lean.Ident) : Lean.MacroM (Lean.TSyntax `tactic) := do
  let reverts ← xs.reverse.mapM fun x => `(tactic| try (revert $x; guard_hyp kept))
  `(tactic| (have kept := Note.of $e; ($[$reverts];*); clear kept))

declare_syntax_cat dmi_scheme (behavior := symbol)
syntax "dmi_split" : dmi_scheme
syntax "dmi_structural" : dmi_scheme
syntax "dmi_any_structural" : dmi_scheme
syntax "dmi_functional" : dmi_scheme

macro "dmi_unfolds" : tactic => `(tactic| (rotate_right; simp! (maxSteps := 500); rotate_left))



/-- Tries the scheme on each candidate. The variables are reverted one by one to learn their names. -/
syntax "dmi_by " dmi_scheme tactic : tactic
syntax "dmi_naming " dmi_scheme " [" ident,* "] " tactic : tactic
syntax "dmi_named " dmi_scheme " [" ident,* "] " tactic : tactic
macro_rules
  | `(tactic| dmi_by $scheme $next) => `(tactic| (intros; dmi_revert_facts; dmi_naming $scheme [] $next))
  | `(tactic| dmi_naming $scheme [$xs,*] $next) => `(tactic| first
    | (rename _ => x; revert x; dmi_naming $scheme [x, $xs,*] $next)
    | ((fail_if_success rename _ => x); intro $xs:ident*; dmi_named $scheme [$xs,*] $next))
  | `(tactic| dmi_named $scheme [$xs,*] $next) => do
    let xs := xs.getElems
    let attempts ← match scheme with
      | `(dmi_scheme| dmi_split) => xs.mapM fun x =>
        `(tactic| (cases $x:ident; any_goals simp! (maxSteps := 500) only))
      | `(dmi_scheme| dmi_structural) => xs.mapM fun (x : Lean.Ident) => do `(tactic| (
        $(← revertAround x xs):tactic; refine Claim.proof ?_; induction $x:ident <;> dmi_unwrap
        dmi_unfolds; all_goals (dmi_normalise <;> $next)))
      | `(dmi_scheme| dmi_any_structural) => xs.mapM fun (x : Lean.Ident) => do `(tactic| (
        $(← revertAround x xs):tactic; induction $x:ident <;> dmi_normalise <;> $next))
      | _ => do pure #[← `(tactic| (dmi_subterms true ?terms; dmi_any ?e in ?terms => (
        $(← revertAround (← `(?e)) xs):tactic; refine Claim.proof ?_
        fun_induction ?e <;> dmi_unwrap <;> dmi_normalise <;> $next)))]
    `(tactic| first $[| $attempts:tactic]* | fail)

syntax "dmi_cases " num : tactic
macro_rules | `(tactic| dmi_cases $n) => do
  if n.getNat = 0 then `(tactic| fail) else
  `(tactic| (dmi_by dmi_split skip) <;> dmi_normalise <;> first | dmi_close | dmi_cases $(Lean.quote (n.getNat - 1)))

macro "dmi_finish" : tactic => `(tactic| first | dmi_close | dmi_cases 2)

macro "dmi_forget" : tactic => `(tactic| repeat clear $ih)

/-- Fails unless the variable occurs at least twice in the goal and its hypotheses. -/
macro "dmi_shared " x:ident : tactic => `(tactic|
  fail_if_success fail_if_success (dmi_revert_facts; conv in (occs := 2) $x => skip))

macro "dmi_induct " next:tactic : tactic => `(tactic| first
  | dmi_by dmi_structural $next
  | dmi_by dmi_functional $next)

macro "dmi_lemma " next:tactic : tactic => `(tactic| first
  | (dmi_subterms false ?terms; dmi_any ?e in ?terms => (
      generalize ?e = x at *
      dmi_shared x
      first
      | (dmi_forget; dmi_shared x; dmi_by dmi_structural $next)
      | ((fail_if_success have : True := by clear x; trivial)
         first
         | ((fail_if_success have : _ = true := $ih); first | subst $ih | (simp (maxSteps := 500) only [← $ih:ident]; dmi_forget)); dmi_induct $next
         | dmi_induct $next)))
  | (dmi_forget; dmi_induct $next))

end Champion

macro "dmi_auto" : tactic => `(tactic| set_option maxRecDepth 5000 in set_option synthInstance.maxSize 2000 in first
  | omega
  | (dmi_normalise <;> omega)
  | dmi_grind
  | dmi_modular
  | dmi_by dmi_any_structural dmi_finish
  | dmi_nonlinear
  | dmi_by dmi_functional dmi_finish
  | dmi_induct (first | dmi_finish | dmi_lemma dmi_finish)
  | dmi_induct (first | dmi_finish | dmi_lemma (first | dmi_finish | dmi_lemma dmi_finish))
  | fail "no stage closed the goal")
