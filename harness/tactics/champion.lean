/-! # The champion

A prover made of macros and general lemmas. `dmi_auto`, at the end, tries its stages cheapest first,
because a goal that runs out of heartbeats in one stage never reaches the next. -/

namespace Champion

-- A preamble may have turned this off.
set_option autoImplicit true
-- The judge compiles these macros on every run, and this shortens the wait.
set_option compiler.extract_closed false

/-! ## Looking at the goal

A macro cannot see the goal, but unification can. Instance search lists the goal's subterms, and
`exact` hands each one to the macro as a named hole. Twice `fail_if_success` runs a test and undoes it. -/

/-- A list of terms of any types, ended by `True`. It holds of anything, so it can be a hypothesis. -/
structure Note {α : Sort u} (term : α) (rest : Prop) : Prop
theorem Note.of {α : Sort u} (term : α) (rest : Prop) : Note term rest := {}

/-- `out` is `seen` with the applications within `e` put before it, outermost first. -/
class Subterms {α : Type u} (e : α) (seen : Prop) (out : outParam Prop) : Prop
/-- The same for the arguments of `e`. -/
class Arguments {α : Type u} (e : α) (seen : Prop) (out : outParam Prop) : Prop

section
variable {α : Type u} {β : Type v} {f : α → β} {a : α} {b : β} {p q r s t : Prop}
-- Of the instances that fit, the last is tried first.
instance : Arguments a p p := {}
instance [Arguments f p q] [Subterms a q r] : Arguments (f a) p r := {}
instance : Subterms a p p := {}
instance [Arguments (f a) p q] : Subterms (f a) p (Note (f a) q) := {}
instance [Arguments s p q] : Subterms s p q := {}
instance [Subterms s p q] [Subterms t q r] : Subterms (s → t) p r := {}
-- Types and the instances behind notation are left out.
instance : Subterms α p p := {}
instance {i : HAdd α β α} : Subterms i p p := {}
instance {i : HSub α β α} : Subterms i p p := {}
instance {i : HMul α β α} : Subterms i p p := {}
instance {i : HDiv α β α} : Subterms i p p := {}
instance {i : HMod α β α} : Subterms i p p := {}
instance {i : HPow α β α} : Subterms i p p := {}
instance {i : HAppend α β α} : Subterms i p p := {}
end

theorem note_subterms {p terms : Prop} [Subterms p True terms] (h : Note terms True → p) : p := h {}

/-- Fails unless the term fits the pattern, whose named holes it fills. -/
macro "dmi_match " e:term:max " with " pattern:term:max : tactic =>
  `(tactic| (have fits : Note $e True := (by with_reducible exact Note.of $pattern True); clear fits))

/-- Sets the hole to the list of the goal's subterms. -/
macro "dmi_subterms " hole:term:max : tactic => `(tactic| (
  refine note_subterms ?_; intro found
  have named : type_of% found := (by exact Note.of $hole True); clear found named))

/-- Runs the tactic with the hole set to each of the terms, from the last, until it succeeds. -/
syntax "dmi_any " term:max " in " term:max " => " tacticSeq : tactic
macro_rules | `(tactic| dmi_any $hole in $terms => $body) => `(tactic| first
  | (dmi_match $terms with (Note _ ?rest); dmi_any $hole in ?rest => $body)
  | (dmi_match $terms with (Note $hole _); ($body)))

/-- Moves the hypotheses into the goal. `rename` finds the last one, even if it has no name. -/
macro "dmi_revert" : tactic => `(tactic| repeat (rename (_ : Prop) => h; revert h))

/-- Fails unless the goal or a hypothesis has a term of this form. -/
macro "dmi_mentions " pattern:term:max : tactic =>
  `(tactic| fail_if_success fail_if_success (dmi_revert; conv in $pattern:term => skip))

/-- Fails unless the term is a `Nat` or an `Int`. -/
macro "dmi_is_number " e:term:max : tactic =>
  `(tactic| first | dmi_match $e with (_ : Nat) | dmi_match $e with (_ : Int))

/-- Fails unless the term is a call of a recursive function. `fun_induction` refuses a repeated argument. -/
macro "dmi_is_call " e:term:max : tactic => `(tactic| fail_if_success fail_if_success first
  | fun_induction $e
  | (dmi_match $e with ((?f : _ → _ → _) ?twice ?twice)
     have : ∀ a b, Note (?f a b) True := by intro a b; fun_induction ?f a b <;> constructor))

/-- `dmi_any` over the calls in the goal. -/
macro "dmi_any_call " hole:term:max " => " body:tacticSeq : tactic =>
  `(tactic| (dmi_subterms ?terms; dmi_any $hole in ?terms => dmi_is_call $hole; ($body)))

/-! ## Simplifying -/

/-- Unfolds every definition whose pattern matches, and rewrites with the hypotheses.
The bound on steps turns a loop into a failure that `first` can catch. -/
macro "dmi_simp" : tactic => `(tactic| (
  intros
  (try first | simp_all! (maxSteps := 600) [List.range_succ] | simp! (maxSteps := 600) at *) <;> intros))

/-- Splits an `if`, `match` or `∧`, simplifies each branch, and goes on with the tactic. -/
macro "dmi_branch " next:tactic : tactic => `(tactic|
  try (first | split | split at * | with_reducible apply And.intro) <;> dmi_simp <;> $next)

/-- Simplifies and splits, four deep at most: a recursive definition can offer splits without end. -/
macro "dmi_normalise" : tactic => `(tactic| (dmi_simp <;> dmi_branch dmi_branch dmi_branch dmi_branch skip))

/-- A true hypothesis that `grind` may use, but that `simp` would loop on. -/
@[grind cases eager] structure Aside (p : Prop) : Prop where
  proof : p

/-- `grind`, bounded so that failing is cheap. -/
macro "dmi_grind" : tactic => `(tactic|
  grind -verbose (gen := 4) (splits := 6) (instances := 100) (ringSteps := 2000) (liaSteps := 500))

/-! ## Non-linear arithmetic -/

namespace Growth
theorem product_le {a b c d : Nat} : a ≤ c → b ≤ d → a * b ≤ c * d := Nat.mul_le_mul
theorem factor_le (a b : Nat) : (0 < b → a ≤ a * b) ∧ (0 < a → b ≤ a * b) :=
  ⟨Nat.le_mul_of_pos_right a, Nat.le_mul_of_pos_left b⟩
theorem power_le {a b m n : Nat} (base : a ≤ b) (exponent : m ≤ n) (h : 0 < b ∨ m = n) : a ^ m ≤ b ^ n :=
  Nat.le_trans (Nat.pow_le_pow_left base m) (h.elim (Nat.pow_le_pow_right · exponent) (· ▸ Nat.le_refl _))
theorem power_gt (a n : Nat) : (0 < a → 0 < a ^ n) ∧ (1 < a → n < a ^ n) := ⟨Nat.pow_pos, Nat.lt_pow_self⟩
theorem quotient_le {a b c d : Nat} (top : a ≤ b) (bottom : d ≤ c) (h : 0 < d ∨ c = d) : a / c ≤ b / d :=
  Nat.le_trans (Nat.div_le_div_right top) (h.elim (Nat.div_le_div_left bottom) (· ▸ Nat.le_refl _))
theorem quotient (a b : Nat) : a / b ≤ a ∧ b * (a / b) + a % b = a :=
  ⟨Nat.div_le_self a b, Nat.div_add_mod a b⟩
theorem remainder (a b : Nat) : a % b ≤ a ∧ (0 < b → a % b < b) := ⟨Nat.mod_le a b, Nat.mod_lt a⟩
theorem square (a : Int) : 0 ≤ a * a := Int.natAbs_mul_self (a := a) ▸ Int.natCast_nonneg _
-- Multiples and quotients by a numeral are linear, and need no help.
scoped grind_pattern product_le => a * b, c * d where not_value a; not_value b; not_value c; not_value d
scoped grind_pattern product_le => a * b, a ≤ c, b ≤ d where not_value a; not_value b
scoped grind_pattern factor_le => a * b where not_value a; not_value b
scoped grind_pattern power_le => a ^ m, b ^ n
scoped grind_pattern power_gt => a ^ n
scoped grind_pattern quotient_le => a / c, b / d where not_value c
scoped grind_pattern quotient => a / b where not_value b
scoped grind_pattern remainder => a % b where not_value b
scoped grind_pattern square => a * a
end Growth

/-- Fails on a goal that has no product, power, quotient or remainder. -/
macro "dmi_has_product" : tactic => `(tactic|
  first | dmi_mentions (_ * _) | dmi_mentions (_ ^ _) | dmi_mentions (_ / _) | dmi_mentions (_ % _))

/-- `grind`, told how products, powers and quotients grow. -/
macro "dmi_growth" : tactic => `(tactic| (
  (try simp only [Nat.add_mul, Nat.mul_add, Nat.one_mul, Nat.mul_one] at *) <;> open Champion.Growth in
  grind -verbose (ematch := 1) (splits := 6) (instances := 40) (ringSteps := 500) (liaSteps := 300)))

/-- Turns each hypothesis `a ≤ b` into `b = a + d`, so that only polynomials are left to compare. -/
macro "dmi_polynomial" : tactic => `(tactic| (
  intros
  repeat (
    rename (_ : Nat) ≤ _ => h
    first | (obtain ⟨_, e⟩ := Nat.exists_eq_add_of_le h; clear h; subst e) | revert h)
  intros
  try simp only [Nat.add_assoc, Nat.add_sub_cancel_left, Nat.sub_self_add, Nat.le_add_right,
    Nat.min_eq_left, Nat.min_eq_right, Nat.max_eq_left, Nat.max_eq_right, Nat.pow_add]))

theorem by_order {p : Prop} (a b : Nat) (le : a ≤ b → p) (gt : b + 1 ≤ a → p) : p :=
  (Nat.lt_or_ge b a).elim gt le
theorem by_difference {p : Prop} {a b d : Nat} (_ : a - b = d) : (b ≤ a → p) → (a + 1 ≤ b → p) → p :=
  by_order b a

/-- Tries polynomials, the library's rewrites and growth, then both orders of a subtraction's sides or of
the last two variables. -/
macro "dmi_nonlinear" : tactic => `(tactic| (intros; dmi_has_product; first
  | (dmi_polynomial <;> dmi_grind)
  | (simp only [Nat.mul_sub, Nat.sub_mul, Nat.mul_pow, Nat.pow_mul] <;> dmi_grind)
  | (simp (maxSteps := 600) [← Nat.mul_pow, ← Nat.pow_mul, Nat.mul_comm]; done)
  | (simp (maxSteps := 600) [← Nat.add_mul, ← Nat.mul_add, *]; done)
  | (simp (disch := omega) only [Nat.add_mul_div_left, Nat.add_mul_div_right, Nat.mul_add_div,
      Nat.mul_div_cancel, Nat.mul_div_cancel_left, Nat.div_div_eq_div_mul] <;> dmi_grind)
  | (rw [Int.mul_emod]; simp (maxSteps := 600) [*]; done)
  | dmi_growth
  | (dmi_mentions (_ - _); generalize found : (_ - _ : Nat) = d
     apply by_difference found <;> subst found <;> dmi_polynomial <;> dmi_grind)
  | (rename Nat => a; revert a; rename Nat => b; intro a; apply by_order a b <;> dmi_polynomial <;> dmi_grind)
  | (dmi_polynomial <;> dmi_growth)))

/-! ## Remainders -/

/-- `%` under another name, so that pushing a remainder inwards comes to an end. -/
@[irreducible] def reduced (a m : Nat) : Nat := a % m
theorem reduced_eq (a m : Nat) : reduced a m = a % m := by unfold reduced; rfl
theorem push_add (a b m : Nat) : (a + b) % m = reduced (a % m + b % m) m := by rw [reduced_eq, Nat.add_mod]
theorem push_mul (a b m : Nat) : a * b % m = reduced (a % m * (b % m)) m := by rw [reduced_eq, Nat.mul_mod]
theorem push_pow (a n m : Nat) : a ^ n % m = reduced ((a % m) ^ n) m := by rw [reduced_eq, Nat.pow_mod]
theorem dvd_difference {a b m : Nat} (h : a % m = b % m) : m ∣ a - b :=
  Nat.dvd_of_mod_eq_zero (Nat.sub_mod_eq_zero_of_mod_eq h)
theorem residue_lt {a m r : Nat} (value : a % m = r) (h : 0 < m) : r < m := value ▸ Nat.mod_lt a h
theorem next_value {p : Prop} {a n : Nat} (h : a < n + 1) (eq : a = n → p) (lt : a < n → p) : p :=
  (Nat.lt_succ_iff_lt_or_eq.mp h).elim lt eq

/-- Tries every value of each remainder by a numeral. -/
syntax "dmi_residues" : tactic
macro_rules | `(tactic| dmi_residues) => `(tactic| first
  | (simp [reduced_eq]; done)
  | (generalize value : (_ % _ : Nat) = r
     have bound := residue_lt value (by decide)
     repeat (
       refine next_value bound ?_ ?_ <;> clear bound <;> intro bound
       focus (subst bound; first | omega | dmi_residues))
     exact absurd bound (Nat.not_lt_zero _))
  | (simp only [reduced_eq] at *; omega))

/-- Pushes `%` through sums, products and powers, down to the variables. -/
macro "dmi_modular" : tactic => `(tactic| (
  intros
  try with_reducible first | apply Nat.sub_mod_eq_zero_of_mod_eq | apply dvd_difference
  simp only [Nat.dvd_iff_mod_eq_zero, push_add, push_mul, push_pow, Nat.reduceMod] at * <;> first
  | (simp (maxSteps := 600) only [*] <;> simp [reduced_eq] <;> done)
  | dmi_residues
  | (dmi_revert; dmi_residues)))

/-! ## Choosing a variable -/

/-- A wrapper that stops `intro`, and marks the hypotheses that induction makes of the goal. -/
structure Claim (p : Prop) : Prop where
  proof : p

/-- The names that macros share: of the first ten variables, and of every induction hypothesis. -/
def slots : Array Lean.Ident := (Array.range 10).map fun i => Lean.mkIdent (.num `dmi_variable i)
def ih : Lean.Ident := Lean.mkIdent `dmi_hypothesis

/-- Introduces the next variable that is not a type or a function, and drops it if nothing uses it. -/
macro "dmi_intro " x:ident : tactic => `(tactic| (
  repeat (intro parameter; first | guard_hyp parameter : _ → _ | guard_hyp parameter : Sort _)
  intro $x:ident; try clear $x))

/-- Moves the hypotheses into the goal, and gives the variables those names. -/
macro "dmi_name_variables" : tactic => `(tactic| (
  intros; dmi_revert; apply Claim.proof
  repeat (rename _ => x; revert x)
  ($[try dmi_intro $slots:ident];*); intros; apply Claim.mk))

/-- Runs the tactic with the hole set to each variable in turn, until it succeeds. -/
macro "dmi_any_variable " hole:term:max " => " body:tacticSeq : tactic => do
  let attempts ← slots.mapM fun x => `(tactic| (guard_hyp $x:ident; dmi_match $x with $hole; ($body)))
  `(tactic| (dmi_name_variables; first $[| $attempts:tactic]*))

/-- Moves into the goal each named variable that the term does not mention. -/
macro "dmi_all_but " e:term:max : tactic => `(tactic| (
  have kept := Note.of $e True
  ($[try (revert $slots:ident; guard_hyp kept)];*); clear kept))

/-! ## Induction -/

/-- Closes a case that needs only arithmetic and the hypotheses. -/
macro "dmi_close" : tactic => `(tactic| first
  | omega
  | dmi_grind
  | (rename _ = _ ∧ _ => h; (repeat (rename _ ∧ _ => h; cases h)); subst_vars; dmi_simp; done)
  | (dmi_mentions (_ + (1 : Nat)); simp_all! +arith (maxSteps := 600) <;> omega))

/-- Splits the latest variable whose constructors let a definition unfold. -/
macro "dmi_split" : tactic => `(tactic| (
  dmi_name_variables
  (first $[| (cases $(slots.reverse):ident; any_goals simp! (maxSteps := 600) only)]*) <;> dmi_normalise))

/-- Closes a case by splitting one or two variables. -/
macro "dmi_cases" : tactic => `(tactic| dmi_split <;> first | dmi_close | (dmi_split <;> dmi_close))

/-- Everything short of a further induction. -/
macro "dmi_finish" : tactic => `(tactic| first
  | dmi_close
  | ((first | show _ ≤ _ | show _ < _); dmi_has_product; dmi_growth)
  | dmi_cases)

/-- Names the induction hypotheses of a case. -/
macro "dmi_unwrap" : tactic => `(tactic| (
  apply Claim.mk
  repeat (rename Claim _ => h; obtain ⟨$ih:ident⟩ := h)))

/-- Induction on the variable, if that lets something unfold in the last case.
A case that stays open gets a second try, with the induction hypothesis read from right to left. -/
macro "dmi_induct_on " x:term:max next:tactic : tactic => `(tactic| (
  apply Claim.proof; induction $x:term <;> dmi_unwrap
  rotate_right
  first | simp! (maxSteps := 600) | fail_if_success fail_if_success simp! +arith (maxSteps := 600)
  rotate_left
  all_goals first
    | (dmi_normalise <;> $next)
    | ((fail_if_success guard_hyp $ih:ident : _ = true); intros
       simp! (maxSteps := 200) [← $ih:ident] <;> dmi_close)))

/-- Induction on each variable in turn, with the others generalised. -/
macro "dmi_structural " next:tactic : tactic => `(tactic|
  dmi_any_variable ?x => dmi_all_but ?x; dmi_induct_on ?x $next)

/-- The same with the others fixed, so that the induction hypothesis shares its terms with the goal. -/
macro "dmi_plain " next:tactic : tactic => `(tactic| dmi_any_variable ?x => dmi_induct_on ?x $next)

/-- `dmi_structural` with no test that something unfolds: a definition may match on two arguments at once. -/
macro "dmi_blind " next:tactic : tactic => `(tactic| dmi_any_variable ?x =>
  dmi_all_but ?x; induction ?x <;> dmi_normalise <;> $next)

/-- Induction along the recursion of a call: two steps at a time, say, or on two lists at once. -/
macro "dmi_functional " next:tactic : tactic => `(tactic| (
  dmi_name_variables; dmi_subterms ?terms; dmi_any ?e in ?terms =>
    dmi_all_but ?e; apply Claim.proof
    fun_induction ?e <;> dmi_unwrap <;> dmi_normalise <;> $next))

/-- Either kind of induction. -/
macro "dmi_induction " next:tactic : tactic => `(tactic| first | dmi_structural $next | dmi_functional $next)

/-- Induction on the proof of the last hypothesis, such as `a ≤ b` or an inductive predicate. -/
macro "dmi_on_hypothesis " next:tactic : tactic => `(tactic| (
  intros; rename (_ : Prop) => h; induction h <;> dmi_normalise <;> $next))

/-! ## Finding lemmas -/

/-- Replaces each term of the list that occurs twice, and is not a constructor, by a variable.
Fails if there is none. -/
syntax "dmi_generalise_each " term:max : tactic
macro_rules | `(tactic| dmi_generalise_each $terms) => `(tactic| (
  dmi_match $terms with (Note ?e ?rest)
  first
  | (generalize ?e = x; conv in (occs := 2) x => skip
     fail_if_success (have same := Eq.refl ?e; injection same)
     try dmi_generalise_each ?rest)
  | dmi_generalise_each ?rest))

/-- The same over the goal and its hypotheses, larger terms first. -/
macro "dmi_generalise" : tactic => `(tactic| (
  dmi_revert; dmi_subterms ?terms; dmi_generalise_each ?terms; intros; try subst_vars))

/-- Drops the induction hypotheses. -/
macro "dmi_forget" : tactic => `(tactic| repeat clear $ih)

/-- Proves that the measure turns the operation into the given arithmetic, and rewrites with that. -/
macro "dmi_distribute " measure:term:max operation:term:max arithmetic:term:max : tactic => `(tactic| (
  have law : ∀ a b, $measure ($operation a b) = $arithmetic ($measure a) ($measure b) := by
    intro a b
    first | (induction a <;> dmi_normalise <;> dmi_close) | (induction b <;> dmi_normalise <;> dmi_close)
  simp only [law] <;> clear law))

/-- Finds a size, sum or product of two things put together, and takes it of each. -/
macro "dmi_homomorphism" : tactic => `(tactic| (
  dmi_revert; dmi_subterms ?terms; dmi_any ?e in ?terms =>
    dmi_match ?e with ((?measure : ?thing → _) ((?operation : ?thing → ?thing → ?thing) _ _))
    dmi_is_number ?e; dmi_is_call ?e
    first | dmi_distribute ?measure ?operation (· + ·) | dmi_distribute ?measure ?operation (· * ·)))

/-- Takes a stuck case, made more general, for a lemma, and proves it by an induction of its own.
The induction hypothesis is dropped, or kept as a condition, or first used from right to left. -/
macro "dmi_lemma " next:tactic : tactic => `(tactic| first
  | (dmi_homomorphism <;> dmi_normalise <;> dmi_close)
  | (dmi_forget; dmi_generalise; dmi_induction $next)
  | (guard_hyp $ih:ident; dmi_generalise; dmi_induction $next)
  | ((fail_if_success guard_hyp $ih:ident : _ = true); rw [← $ih:ident]
     dmi_forget; dmi_generalise; dmi_induction $next)
  | (dmi_forget; (try simp +arith only) <;> dmi_structural $next))

/-- Proves that `f` is the library's `g`, of one argument or two, and replaces it. -/
macro "dmi_replace " f:term:max g:term:max next:tactic : tactic => `(tactic| (
  fail_if_success guard_expr $f = $g
  have same : $f = $g := by
    funext a; first
    | (funext b; induction a generalizing b <;> dmi_normalise <;> $next)
    | (funext b; induction b generalizing a <;> dmi_normalise <;> $next)
    | (induction a <;> dmi_normalise <;> $next)
  simp only [same] <;> clear same))

/-- Recognises a definition as one that the library has lemmas for. On numbers, one value picks the guess. -/
macro "dmi_recognise " next:tactic : tactic => `(tactic| (intros; dmi_revert; dmi_any_call ?e => first
  | (dmi_match ?e with ((?f : Nat → Nat → Nat) _ _); first
     | (guard_expr ?f 5 2 =~ 7; dmi_replace ?f (fun a b : Nat => a + b) $next)
     | (guard_expr ?f 5 2 =~ 3; dmi_replace ?f (fun a b : Nat => a - b) $next)
     | (guard_expr ?f 5 2 =~ 10; dmi_replace ?f (fun a b : Nat => a * b) $next)
     | (guard_expr ?f 5 2 =~ 25; dmi_replace ?f (fun a b : Nat => a ^ b) $next))
  | (dmi_match ?e with ((?f : Nat → Nat) _)
     have values : Note (?f 0, ?f 1 - ?f 0, ?f 1) True := by
       simp! (maxSteps := 600); exact Note.of (?start, ?slope, ?base) True
     clear values
     first
     | (guard_expr ?f 3 =~ ?slope * 3 + ?start; dmi_replace ?f (fun a : Nat => ?slope * a + ?start) $next)
     | (guard_expr ?f 3 =~ ?base ^ 3; dmi_replace ?f (fun a : Nat => ?base ^ a) $next))
  | (dmi_match ?e with ((?f : List _ → List _ → List _) _ _); first
     | (guard_expr (?f [·, ·] [·]) =~ ([·, ·, ·]); dmi_replace ?f (fun a b => a ++ b) $next)
     | (guard_expr (?f [·, ·] [·]) =~ (fun x y z => [y, x, z])
        dmi_replace ?f (fun a b => List.reverse a ++ b) $next))
  | (dmi_match ?e with ((?f : List _ → _) _); first
     | (guard_expr (?f [·, ·]) =~ (fun _ _ => 2); dmi_replace ?f List.length $next)
     | (guard_expr ?f [1, 2, 4] =~ 7; dmi_replace ?f List.sum $next)
     | (guard_expr (?f [·, ·]) =~ (fun x y => [y, x]); dmi_replace ?f List.reverse $next))))

/-- Proves that the loop's accumulator only gets combined into its result, and puts that aside for `grind`. -/
macro "dmi_shift " loop:term:max start:term:max combine:term:max : tactic => `(tactic| (
  have shift : Aside (∀ x acc, $loop x acc = $combine ($loop x $start) acc) := by
    apply Aside.mk; intro x; induction x <;> intro acc <;> simp! (maxSteps := 600) <;> dmi_grind))

/-- Tries each way of combining that fits the type of the call. -/
macro "dmi_any_shift " call:term:max loop:term:max : tactic => `(tactic| first
  | (dmi_is_number $call
     first | dmi_shift $loop 0 (· + ·) | dmi_shift $loop 1 (· * ·) | dmi_shift $loop 0 Max.max)
  | (dmi_match $call with (_ : List _); first
     | dmi_shift $loop [] (· ++ ·)
     | dmi_shift $loop [] (fun result acc => acc ++ result)
     | dmi_shift $loop [] (fun result acc => List.reverse acc ++ result)))

/-- Looks for a call whose accumulator is its last argument, or the one before. -/
macro "dmi_accumulator" : tactic => `(tactic| (intros; dmi_any_call ?e => first
  | (dmi_match ?e with ((?f : _ → _ → _) _ _)
     first | dmi_any_shift ?e ?f | dmi_any_shift ?e (fun x acc => ?f acc x))
  | (dmi_match ?e with ((?f : _ → _ → _ → _) _ ?p _); dmi_any_shift ?e (fun x acc => ?f x ?p acc))))

/-- A loop that carries two neighbouring values of a sequence computes that sequence. -/
theorem pair_loop {α : Type} {loop : Nat → α → α → α} {f : Nat → α} {a b : α} (n : Nat)
    (start : ∀ a b, loop 0 a b = a) (at0 : f 0 = a) (at1 : f 1 = b)
    (step : ∀ n k, loop (n + 1) (f k) (f (k + 1)) = loop n (f (k + 1)) (f (k + 2))) : loop n a b = f n := by
  have shifted : ∀ k, loop n (f k) (f (k + 1)) = f (k + n) := by
    induction n with
    | zero => exact fun k => start _ _
    | succ n ih => intro k; rw [step, ih, Nat.add_right_comm]; rfl
  rw [← at0, ← at1, shifted 0, Nat.zero_add]

/-! ## Stages

The comments in `dmi_auto` say what each is for. -/

macro "dmi_library" : tactic => `(tactic| (intros; simp (maxSteps := 600) <;> first | omega | dmi_grind))

macro "dmi_pure_arithmetic" : tactic =>
  `(tactic| (dmi_has_product; (fail_if_success dmi_split); dmi_nonlinear))

macro "dmi_by_recognising" : tactic => `(tactic| (
  -- The definition's helper may need recognising first: multiplication by way of addition, say.
  dmi_recognise (first | dmi_close | ((dmi_recognise dmi_close) <;> dmi_normalise <;> dmi_close))
  all_goals repeat dmi_recognise dmi_close
  all_goals dmi_normalise <;> first | dmi_close | dmi_structural dmi_finish | dmi_nonlinear))

macro "dmi_by_accumulator" : tactic => `(tactic| (intros; first
  | (with_reducible first | apply pair_loop | (symm; apply pair_loop)) <;> dmi_normalise <;> dmi_close
  | (dmi_accumulator; first | dmi_grind | dmi_plain dmi_close)))

macro "dmi_by_inlining" : tactic => `(tactic| simp +locals (maxSteps := 300) only at * <;>
  first | dmi_close | dmi_induction dmi_finish | dmi_by_recognising | dmi_by_accumulator)

/-- Closes a case, with the help of one lemma if need be. -/
macro "dmi_one_lemma" : tactic => `(tactic| first | dmi_finish | dmi_lemma dmi_finish)

end Champion

-- The deeper recursion lets a looping `simp` reach its bound on steps; the larger size is for `Subterms`.
macro "dmi_auto" : tactic => `(tactic|
  set_option maxRecDepth 5000 in set_option synthInstance.maxSize 2000 in first
  -- Linear arithmetic, with `%` and `/` by numerals.
  | omega
  -- The library's lemmas on lists, then arithmetic.
  | dmi_library
  -- The same with the hypotheses, and with definitions unfolded.
  | (dmi_normalise <;> omega)
  -- Polynomial identities, and reasoning with equations.
  | dmi_grind
  -- Products and powers under `%`.
  | dmi_modular
  -- Non-linear inequalities, where there is no definition to unfold.
  | dmi_pure_arithmetic
  -- A statement with no variable, or only bounded ones.
  | decide
  -- One induction: most recursive goals end here.
  | dmi_plain dmi_close
  -- An argument changes along the recursion.
  | dmi_structural dmi_close
  -- The recursion has a shape of its own.
  | dmi_functional dmi_close
  -- A definition is a library function under another name.
  | dmi_by_recognising
  -- A loop starts from a fixed accumulator.
  | dmi_by_accumulator
  -- The cases need splitting further.
  | dmi_blind dmi_finish
  -- A definition that is not recursive hides the rest.
  | dmi_by_inlining
  -- `grind` with its usual, wider bounds.
  | grind -verbose
  -- A case needs a lemma.
  | dmi_plain (first | dmi_close | dmi_lemma dmi_finish | dmi_cases)
  -- The induction is on a hypothesis.
  | dmi_on_hypothesis dmi_finish
  -- Non-linear arithmetic about lists or definitions.
  | (dmi_has_product; dmi_normalise <;> dmi_nonlinear)
  -- The other inductions with a lemma, and at last a lemma that needs a lemma.
  | dmi_induction dmi_one_lemma
  | dmi_structural (first | dmi_finish | dmi_lemma dmi_one_lemma)
  | fail "no stage closed the goal")
