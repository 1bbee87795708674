/-! # The champion

A prover made of macros and general lemmas. `dmi_auto`, at the end, tries its stages cheapest first, and gives each
search a budget: a goal that runs out of heartbeats in one stage never reaches the next. -/

/-! ## Compiling quickly

The judge compiles this file on every run, and a quotation makes a term as large as its syntax tree.
So each becomes one string instead. The macros would work without this section. -/

namespace Lean.Packed

/-- Lists the tree's parts, and the terms behind its `$`s. Leaves rarer `$`s and slips to Lean. -/
partial def pack (parts : List String) (holes : Array Term) : Syntax → MacroM (List String × Array Term)
  | .atom _ token => pure (parts ++ ["atom", token], holes)
  | .ident _ _ name _ => do
    let decls := (← Macro.resolveGlobalName name).flatMap fun it => ["decl", " ".intercalate (s!"{it.1}" :: it.2)]
    let spaces := (← Macro.resolveNamespace name).flatMap (["namespace", s!"{·}"])
    pure (parts ++ decls ++ spaces ++ ["ident", s!"{name}"], holes)
  | tree => match tree.getKind, tree[0].getKind with
    | .str _ "antiquot", _ => return (parts ++ ["$"], holes.push (← `(#[TSyntax.raw $(quoted tree)])))
    | .str (.str _ "many") "antiquot_suffix_splice", _ => pure (parts ++ ["$"], holes.push (quoted tree))
    | .str _ "choice", .str _ "antiquot" => pack parts holes tree[0]
    | .str _ "antiquot_scope", _ | .str _ "antiquot_suffix_splice", _ | `token_antiquot, _
    | .str _ "missing", _ => Macro.throwUnsupported
    | kind, _ => do
      let (parts, holes) ← tree.getArgs.foldlM pack.uncurry (parts ++ ["("], holes)
      pure (parts ++ [")", s!"{kind}"], holes)
where quoted (e : Syntax) : Term :=
  if e[0].getNumArgs > 0 then quoted e[0] else ⟨if e[2].isIdent then e[2] else e[2][1]⟩

/-- Builds the tree again, with the values of those terms. -/
@[noinline] def unpack (text : String) (values : List (Array Syntax)) : MacroM (TSyntax `tactic) := fun call =>
  let info := .fromRef call.ref
  let rec go (values : List _) (args : Array _) (outer : List (Array _)) (meanings : List _) : List String → Syntax
    | "(" :: later => go values #[] (args :: outer) [] later
    | ")" :: kind :: later => go values (outer.head!.push (.node info kind.toName args)) outer.tail [] later
    | "atom" :: token :: later => go values (args.push (.atom info token)) outer [] later
    | "$" :: later => go values.tail (args ++ values.head!) outer [] later
    | "ident" :: name :: later =>
      let fresh := addMacroScope call.quotContext name.toName call.currMacroScope
      go values (args.push (.ident info name.toRawSubstring fresh meanings)) outer [] later
    | sort :: meaning :: later =>
      let words := meaning.splitOn " "
      let name := words.head!.toName
      go values args outer (meanings.concat (if sort == "decl" then .decl name words.tail else .namespace name)) later
    | _ => args[0]!
  pure ⟨go values #[] [] [] (text.splitOn "\x00")⟩

def expand : Macro := fun quotation => do
  let (parts, holes) ← pack [] #[] quotation[1]
  `(unpack $(quote ("\x00".intercalate parts)) [$holes,*])

end Lean.Packed

namespace Champion
attribute [local macro Lean.Parser.Tactic.quot] Lean.Packed.expand
-- A preamble may have turned this off.
set_option autoImplicit true

/-! ## Keeping a budget

A macro cannot read the heartbeats, and `first` cannot catch their end. But Lean's count of macro scopes survives
backtracking, so it serves as a clock: each costly step puts it forward by what such a step tends to cost.
The deadline travels in `maxRecDepth`, the one option that a macro can read. -/

def number := Lean.Syntax.mkNatLit

/-- The heartbeats spent on this theorem, roughly. -/
def spent : Lean.MacroM Nat := do return (← MonadState.get).macroScope / 6

/-- Each level of recursion beyond 5000 stands for a hundred heartbeats. -/
def deadline : Lean.MacroM Nat := do return ((← MonadReader.read).maxRecDepth - 5000) * 100

/-- Charges this many heartbeats, or fails if the deadline has passed. -/
macro "dmi_spend " cost:num : tactic => do
  if (← deadline) ≤ (← spent) then return ← `(tactic| fail)
  (6 * cost.getNat).forM fun _ _ => Lean.Macro.withFreshMacroScope (pure ())
  `(tactic| skip)

/-- Gives the tactic at most this many of the heartbeats that are left. -/
syntax "dmi_within " num tactic : tactic
-- Lean keeps every step of a failed `first` for the editor, 100 MB a goal, but forgets a rule when it tries another.
macro_rules | `(tactic| dmi_within $_ $_) => `(tactic| fail "nothing found within the budget")
macro_rules | `(tactic| dmi_within $budget $body) => do
  -- Where a preamble has overloaded `+`, Lean mixes up the `←`s within a sum.
  let (now, limit) := (← spent, ← deadline)
  let depth := 5000 + Nat.min limit (now + budget.getNat) / 100
  `(tactic| (dmi_spend 0; set_option maxRecDepth $(number depth):num in $body:tactic))

/-! ## Looking at the goal

A macro cannot see the goal, but unification can. Instance search lists its subterms, and
`exact` hands each to the macro as a named hole. Twice `fail_if_success` runs a test and undoes it. -/

/-- A list of terms of any types, ended by `True`. It always holds, so it can be a hypothesis. -/
structure Note (term : α) (rest : Prop) : Prop
theorem Note.of (term : α) (rest : Prop) : Note term rest := {}

/-- `out` notes the list's items. -/
class Items (l : List α) (out : outParam Prop) : Prop
instance : @Items α [] True := {}
instance {a : α} {l} [Items l p] : Items (a :: l) (Note a p) := {}

/-- `out` is `seen` with the applications within `e` put before it, outermost first. -/
class Subterms {α : Type u} (e : α) (seen : Prop) (out : outParam Prop) : Prop
/-- The same for the arguments of `e`. -/
class Arguments {α : Type u} (e : α) (seen : Prop) (out : outParam Prop) : Prop

section
variable {α : Type u} {β : Type v} {f : α → β} {a : α} {p q r s t : Prop}
-- Of the instances that fit, the last is tried first.
instance : Arguments a p p := {}
instance [Arguments f p q] [Subterms a q r] : Arguments (f a) p r := {}
instance : Subterms a p p := {}
instance [Arguments (f a) p q] : Subterms (f a) p (Note (f a) q) := {}
instance [Arguments s p q] : Subterms s p q := {}
instance [Subterms s p q] [Subterms t q r] : Subterms (s → t) p r := {}
instance {_ : Decidable s} [Subterms s p q] : Subterms (decide s) p q := {}
instance {_ : Decidable s} {c : α} [Subterms s p q] [Subterms a q r] [Subterms c r t] :
  Subterms (if s then a else c) p t := {}
-- Types and the instances behind notation are left out.
instance : Subterms α p p := {}
instance (priority := high) {Op : Type u → Type v → Type u → Type w} {i : Op α β α} : Subterms i p p := {}
instance {n} {i : OfNat α n} : Subterms i p p := {}
end

theorem note_subterms {p terms : Prop} [Subterms p True terms] (h : Note terms True → p) : p := h {}

/-- Fails unless the term fits the pattern, whose named holes it fills. -/
macro "dmi_match " e:term:max " with " pattern:term:max : tactic =>
  `(tactic| (have fits : Note $e True := (by with_reducible exact Note.of $pattern True); clear fits))

/-- Sets the hole to the one term that is noted. -/
macro "dmi_name " note:term:max hole:term:max : tactic =>
  `(tactic| (have named : type_of% $note := (by exact Note.of $hole True); clear named))

macro "dmi_subterms " hole:term:max : tactic =>
  `(tactic| (dmi_spend 20; refine note_subterms ?_; intro found; dmi_name found $hole; clear found))

/-- Tries the tactic with the hole set to each term, from the last. -/
syntax "dmi_any " term:max " in " term:max " => " tacticSeq : tactic
macro_rules | `(tactic| dmi_any $hole in $terms => $body) => `(tactic| first
  | (dmi_match $terms with (Note _ ?rest); dmi_any $hole in ?rest => $body)
  | (dmi_match $terms with (Note $hole _); ($body)))

/-- Moves the hypotheses into the goal. `rename` finds the last, even if nameless. -/
macro "dmi_revert" : tactic => `(tactic| repeat (rename (_ : Prop) => h; revert h))

macro "dmi_mentions " pattern:term:max : tactic =>
  `(tactic| fail_if_success fail_if_success (dmi_revert; conv in $pattern:term => skip))

macro "dmi_is_call " e:term:max : tactic => `(tactic| fail_if_success fail_if_success fun_induction $e)

/-! ## Testing

Evaluating a conjecture on a few small values costs far less than failing to prove it. -/

/-- Makes a small value of a seed. -/
class Sample (α : Type u) where
  draw : Nat → α
open Sample (draw)

instance : Sample Nat := ⟨(Nat.mod · 4)⟩
instance : Sample Int := ⟨fun seed => Int.subNatNat (draw seed) 1⟩
instance : Sample Bool := ⟨fun seed => Nat.ble 2 (draw seed)⟩
instance {α : Type} [i : DecidableEq α] : Sample (DecidableEq α) := ⟨fun _ => i⟩
instance [Sample α] [Sample β] : Sample (α × β) := ⟨fun seed => (draw seed, draw (Nat.div seed 7))⟩
instance [Sample α] : Sample (Nat → α) := ⟨fun seed n => draw (Nat.add seed n)⟩
instance [Sample α] : Sample (List α) := ⟨fun seed =>
  let item n := draw (Nat.div seed n)
  match Nat.mod seed 5 with
  | 0 => [] | 1 => [item 5] | 2 => [item 5, item 29] | _ => [item 5, item 29, item 163]⟩

def reseed (seed : Nat) : Nat := Nat.mod (Nat.mul seed 48271) 65537

/-- Evaluates one instance of the statement. -/
class Trial (p : Prop) where
  passes : Nat → Bool

instance [Decidable p] : Trial p := ⟨fun _ => p⟩
instance {p : α → Prop} [Sample α] [t : ∀ a, Trial (p a)] : Trial (∀ a, p a) :=
  ⟨fun seed => (t (draw seed)).passes (reseed seed)⟩
instance {p : Type → Prop} [t : Trial (p Nat)] : Trial (∀ α, p α) := ⟨t.passes⟩
instance {α : Type u} [t : Trial p] : Trial (α → p) := ⟨t.passes⟩
instance {p q} [h : Trial p] [t : Trial q] : Trial (p → q) := ⟨fun seed => !h.passes seed || t.passes seed⟩
instance {f g : α → β} [t : Trial (∀ a, f a = g a)] : Trial (f = g) := ⟨t.passes⟩

/-- Between them, they meet most pairs and triples of simple conditions on numbers and lists. -/
def seeds : List Nat := [6803, 1592, 8622, 7510, 1124, 7513, 7784, 8661, 3795, 2006, 7699, 1317, 9782, 500, 8553, 2547]
theorem tested [t : Trial p] (verdict : Bool) (_ : seeds.all t.passes = verdict) (h : p) : p := h

/-- Succeeds if the goal can be tested, with this verdict. Without `@`, an implicit type would escape the test. -/
macro "dmi_verdict " verdict:term:max : tactic =>
  `(tactic| (dmi_spend 60; (repeat (rename _ => x; revert x)); refine @tested _ _ $verdict (by decide) ?_))

/-- Fails if small values refute the goal. A goal about other types than those above passes. -/
macro "dmi_test" : tactic => `(tactic| fail_if_success dmi_verdict false)

/-- Fails unless the goal can be tested, and passes. -/
macro "dmi_confirm" : tactic => `(tactic| fail_if_success fail_if_success dmi_verdict true)

/-! ## Simplifying -/

/-- What is proved so far of the goal's functions. As data, it stays out of every induction. -/
class Facts (p : outParam Prop) : Type where
  proof : p
instance : Facts True := ⟨trivial⟩

theorem learn {q r : Prop} (new : q) [old : Facts p] (h : Facts (q ∧ p) → r) : r := h ⟨new, old.proof⟩

macro "dmi_keep " proof:term:max : tactic => `(tactic| (
  have fact := $proof; try dsimp only at fact
  refine learn @fact ?_; clear fact; (try (rename Facts _ => old; clear old)); intro))

/-- Proves the statement by the tactic, without the hypotheses, which would blunt a test, and keeps it. -/
macro "dmi_learn " statement:term:max " => " proof:tacticSeq : tactic => `(tactic| (
  have fact : $statement := by
    repeat (rename (_ : Prop) => h; clear h)
    (try dsimp only) <;> ($proof)
  dmi_keep @fact; clear fact))

/-- Unfolds every definition whose pattern matches, and rewrites with the hypotheses.
A bound on steps turns a loop into a failure that `first` can catch. The low one tells what a run costs. -/
macro "dmi_simp" : tactic => `(tactic| (
  dmi_spend 40; intros
  (try first | simp_all! (maxSteps := 60) (failIfUnchanged := false) [List.range_succ, (Facts.proof)]
             | (dmi_spend 230; simp_all! (maxSteps := 600) [List.range_succ, (Facts.proof)])) <;>
    (intros; subst_vars)))

/-- Solves the equations that splitting a `match` leaves behind. -/
macro "dmi_substitute" : tactic => `(tactic| try (
  rename _ = _ ∧ _ => h; (repeat (rename _ ∧ _ => h; cases h)); subst_vars; dmi_simp))

/-- Splits an `if`, `match` or `∧`, simplifies each branch, and goes on with the tactic. -/
macro "dmi_branch " next:tactic : tactic => `(tactic|
  try (first | omega | split | split at * | with_reducible apply And.intro) <;> dmi_simp <;> dmi_substitute <;> $next)

/-- Simplifies and splits, four deep at most: a recursive definition can offer splits without end. -/
macro "dmi_normalise" : tactic =>
  `(tactic| (dmi_simp <;> dmi_substitute <;> dmi_branch dmi_branch dmi_branch dmi_branch skip))

/-- `grind`, bounded so that failing is cheap. -/
macro "dmi_grind" : tactic => `(tactic| (
  dmi_spend 110; grind -verbose (gen := 4) (splits := 6) (instances := 40) (ringSteps := 600) (liaSteps := 500)))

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

macro "dmi_has_product" : tactic => `(tactic|
  first | dmi_mentions (_ * _) | dmi_mentions (_ ^ _) | dmi_mentions (_ / _) | dmi_mentions (_ % _))

/-- `grind`, told how products, powers and quotients grow. -/
macro "dmi_growth" : tactic => `(tactic| (
  dmi_spend 500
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

/-- Tries polynomials, the library's rewrites and growth, then both orders of the last two variables. -/
macro "dmi_nonlinear" : tactic => `(tactic| (intros; dmi_has_product; first
  | (dmi_polynomial <;> dmi_grind)
  | (simp only [Nat.mul_sub, Nat.sub_mul, Nat.mul_pow, Nat.pow_mul] <;> dmi_grind)
  | (simp (maxSteps := 600) [← Nat.mul_pow, ← Nat.pow_mul, Nat.mul_comm]; done)
  | (simp (maxSteps := 600) [← Nat.add_mul, ← Nat.mul_add, *]; done)
  | (simp (disch := omega) only [Nat.add_mul_div_left, Nat.add_mul_div_right, Nat.mul_add_div,
      Nat.mul_div_cancel, Nat.mul_div_cancel_left, Nat.div_div_eq_div_mul] <;> dmi_grind)
  | (rw [Int.mul_emod]; simp (maxSteps := 600) [*]; done)
  | dmi_growth
  | (rename Nat => a; revert a; rename Nat => b; intro a; apply by_order a b <;> dmi_polynomial <;> dmi_grind)
  | (dmi_polynomial <;> dmi_growth)))

namespace Signs
/-- `0 ≤ a`, under a name that `grind` can match. -/
@[irreducible] def Nonneg (a : Int) : Prop := 0 ≤ a
theorem nonneg_iff {a : Int} : Nonneg a ↔ 0 ≤ a := by unfold Nonneg; rfl
theorem of_le {a b : Int} : a ≤ b ↔ Nonneg (b - a) := by rw [nonneg_iff]; omega
theorem of_lt {a b : Int} : a < b ↔ Nonneg (b - a - 1) := by rw [nonneg_iff]; omega
theorem product {a b : Int} : Nonneg a → Nonneg b → 0 ≤ a ∧ 0 ≤ a * b := by
  simp only [nonneg_iff]; exact fun ha hb => ⟨ha, Int.mul_nonneg ha hb⟩
theorem squares (a b : Int) : 0 ≤ (a - b) * (a - b) ∧ 0 ≤ (a + b) * (a + b) ∧ a ≤ a * a ∧ -a ≤ a * a := by
  have above (a : Int) : a ≤ a * a := by
    have := Int.natAbs_mul_self (a := a); have := Nat.le_mul_self a.natAbs; omega
  exact ⟨Growth.square _, Growth.square _, above a, Int.neg_mul_neg a a ▸ above (-a)⟩
scoped grind_pattern product => Nonneg a, Nonneg b
scoped grind_pattern squares => a * b where not_value a; not_value b
end Signs

/-- Refutes the opposite of the goal from the signs of squares, and of the products of two inequalities. -/
macro "dmi_signs" : tactic => `(tactic| (
  intros; dmi_has_product; rename Int => x; false_or_by_contra
  try simp only [Int.not_le, Int.not_lt, Int.pow_succ, Int.pow_zero, Int.one_mul, Int.add_mul, Int.mul_add] at *
  try simp only [Signs.of_le, Signs.of_lt] at *
  open Champion.Signs in grind -verbose (ematch := 1) (splits := 6) (instances := 40) (liaSteps := 300)))

/-! ## Remainders -/

/-- `%` under another name, so that pushing a remainder inwards comes to an end. -/
@[irreducible] def reduced (a m : Nat) : Nat := a % m
theorem reduced_eq (a m : Nat) : reduced a m = a % m := by unfold reduced; rfl
theorem push_add (a b m : Nat) : (a + b) % m = reduced (a % m + b % m) m := by rw [reduced_eq, Nat.add_mod]
theorem push_mul (a b m : Nat) : a * b % m = reduced (a % m * (b % m)) m := by rw [reduced_eq, Nat.mul_mod]
theorem push_pow (a n m : Nat) : a ^ n % m = reduced ((a % m) ^ n) m := by rw [reduced_eq, Nat.pow_mod]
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
  intros; (try rw [Nat.dvd_iff_mod_eq_zero]); try with_reducible apply Nat.sub_mod_eq_zero_of_mod_eq
  simp only [Nat.dvd_iff_mod_eq_zero, push_add, push_mul, push_pow, Nat.reduceMod] at * <;> first
  | (simp (maxSteps := 600) only [*] <;> first | (simp [reduced_eq]; done) | ac_rfl)
  | dmi_residues
  | (dmi_revert; dmi_residues)))

/-! ## Choosing a variable -/

/-- A wrapper that stops `intro`, and marks the hypotheses that induction makes of the goal. -/
structure Claim (p : Prop) : Prop where
  proof : p

/-- The names that macros share: of each variable, and of every induction hypothesis. -/
def slot (i : Nat) := Lean.mkIdent (.num `dmi_variable i)
def ih := Lean.mkIdent `dmi_hypothesis
def after (i : Lean.NumLit) := number (i.getNat + 1)

/-- Introduces the variables, but for types and functions, from this slot on. Drops the unused. -/
syntax "dmi_intros " num : tactic
macro_rules | `(tactic| dmi_intros $i) => let x := slot i.getNat; `(tactic| (
  repeat (intro given; first | guard_hyp given : _ → _ | guard_hyp given : Sort _ | guard_hyp given : Facts _)
  try (intro $x:ident; first | (clear $x; dmi_intros $i) | dmi_intros $(after i))))

/-- Moves the hypotheses into the goal, and gives the variables those names. -/
macro "dmi_name_variables" : tactic => `(tactic| (
  dmi_spend 0; intros; dmi_revert; apply Claim.proof
  repeat (rename _ => x; revert x)
  dmi_intros 0; apply Claim.mk))

/-- Tries the tactic with the hole set to each variable from this slot on. -/
syntax "dmi_any_from " num term:max " => " tacticSeq : tactic
macro_rules | `(tactic| dmi_any_from $i $hole => $body) => let x := slot i.getNat; `(tactic| (
  guard_hyp $x:ident; first | (dmi_match $x with $hole; ($body)) | dmi_any_from $(after i) $hole => $body))

macro "dmi_any_variable " hole:term:max " => " body:tacticSeq : tactic =>
  `(tactic| (dmi_name_variables; dmi_any_from 0 $hole => $body))

/-- Moves into the goal each variable from this slot on that the term does not mention. -/
syntax "dmi_all_but " term:max " from " num : tactic
macro_rules | `(tactic| dmi_all_but $e from $i) => let x := slot i.getNat; `(tactic| try (
  guard_hyp $x:ident
  try (have kept := Note.of $e True; revert $x:ident; clear kept)
  dmi_all_but $e from $(after i)))

/-! ## Induction -/

/-- Closes a case by arithmetic and the hypotheses. -/
macro "dmi_close" : tactic => `(tactic| first
  | (dmi_spend 10; omega)
  -- A last case may know only that its argument is not `n + 2`, say.
  | (rename ∀ n : Nat, ¬ _ = _ => h; dmi_match (type_of% (h 0)) with (¬ ?x = _)
     have := h (?x - 1); have := h (?x - 2); have := h (?x - 3); omega)
  | dmi_grind
  | (dmi_mentions (_ + (1 : Nat)); dmi_spend 70; simp_all! +arith (maxSteps := 600) <;> omega))

/-- Splits a variable, from this slot on and the latest first, whose constructors let a definition unfold. -/
syntax "dmi_split_from " num tactic : tactic
macro_rules | `(tactic| dmi_split_from $i $next) => let x := slot i.getNat; `(tactic| (guard_hyp $x:ident; first
  | dmi_split_from $(after i) $next
  | (dmi_spend 30; cases $x:ident
     any_goals simp! (maxSteps := 600) only [List.nil_append, List.cons_append]
     all_goals dmi_normalise <;> $next)))

macro "dmi_split " next:tactic : tactic => `(tactic| (dmi_name_variables; dmi_split_from 0 $next))

/-- What is worth trying before a lemma. -/
macro "dmi_settle" : tactic => `(tactic| first
  | dmi_close
  | ((first | show _ ≤ _ | show _ < _); dmi_has_product; dmi_growth)
  | dmi_within 700 dmi_split dmi_close)

/-- Everything short of a further induction: two splits at most. -/
macro "dmi_finish" : tactic => `(tactic| first | dmi_close | dmi_split first | dmi_close | dmi_split dmi_close)

/-- Names the induction hypotheses of a case. -/
macro "dmi_unwrap" : tactic => `(tactic| (
  apply Claim.mk
  repeat (rename Claim _ => h; obtain ⟨$ih:ident⟩ := h)))

/-- Drops the induction hypotheses. -/
macro "dmi_forget" : tactic => `(tactic| repeat clear $ih)

/-- `simp` proves this unless the number is a numeral. -/
structure Symbolic (a : Nat) : Prop
@[simp low] theorem symbolic (a : Nat) : Symbolic a := {}
@[simp high] theorem numeral (n : Nat) : Symbolic (no_index (OfNat.ofNat n)) ↔ Note n True :=
  ⟨fun _ => {}, fun _ => {}⟩
theorem succ_add (a b : Nat) (_ : Symbolic a) (_ : Symbolic b) : a + 1 + b = a + b + 1 := by omega
theorem succ_mul (a b : Nat) (_ : Symbolic a) : (a + 1) * b = a * b + b := Nat.add_one_mul a b

/-- Fails unless a definition or a product can take a step. Sums alone are no reason to induct on a number. -/
macro "dmi_unfolds" : tactic => `(tactic| fail_if_success fail_if_success first
  | simp! (maxSteps := 600) only [List.range_succ]
  | ((fail_if_success rename List _ => l); dmi_has_product)
  | (simp only [succ_add, symbolic, numeral]; simp! (maxSteps := 600) only [List.range_succ]))

/-- Induction on the variable, if that lets something unfold in the last case. -/
macro "dmi_induct_on " x:term:max next:tactic : tactic => `(tactic| (
  dmi_spend 50; apply Claim.proof
  first
  | (dmi_match $x with (_ : Nat); induction $x:term <;> dmi_unwrap
     rotate_right; dmi_unfolds; try simp! (maxSteps := 600))
  | (fail_if_success dmi_match $x with (_ : Nat)
     induction $x:term <;> dmi_unwrap
     rotate_right; simp! (maxSteps := 600))
  rotate_left
  all_goals dmi_normalise <;> $next))

/-- Induction on each variable in turn, with the others generalised. -/
macro "dmi_structural " next:tactic : tactic => `(tactic|
  dmi_any_variable ?x => dmi_all_but ?x from 0; dmi_induct_on ?x $next)

/-- The same with the others fixed, so that the induction hypothesis shares its terms with the goal. -/
macro "dmi_plain " next:tactic : tactic => `(tactic| dmi_any_variable ?x => dmi_induct_on ?x $next)

/-- `dmi_structural` with no check that something unfolds: a definition may match on two arguments at once. -/
macro "dmi_blind " next:tactic : tactic => `(tactic| dmi_any_variable ?x =>
  dmi_all_but ?x from 0; induction ?x <;> (dmi_normalise <;> $next))

/-- Induction along the recursion of a call, which may take two steps, or two lists. -/
macro "dmi_functional " next:tactic : tactic => `(tactic| (
  dmi_name_variables; dmi_subterms ?terms; dmi_any ?e in ?terms =>
    dmi_all_but ?e from 0; apply Claim.proof
    fail_if_success dmi_match ?e with (List.length _)
    fun_induction ?e <;> dmi_unwrap
    fail_if_success (dmi_forget; dmi_verdict false)
    all_goals dmi_normalise <;> $next))

theorem two_steps {p : Nat → Prop} (zero : p 0) (one : p 1) (more : ∀ n, p n → p (n + 2)) : ∀ n, p n
  | 0 => zero | 1 => one | .succ (.succ n) => more n (two_steps zero one more n)
theorem two_items {p : List α → Prop} (nil : p []) (one : ∀ a, p [a]) (more : ∀ a b l, p l → p (a :: b :: l)) :
    ∀ l, p l
  | [] => nil | [a] => one a | a :: b :: l => more a b l (two_items nil one more l)

/-- Where a parity matters, induction on a list two items at a time. -/
macro "dmi_in_pairs" : tactic => `(tactic| (dmi_mentions (_ % 2); dmi_any_variable ?x =>
  dmi_all_but ?x from 0; induction ?x using two_items <;> (dmi_normalise <;> dmi_settle)))

macro "dmi_induction " next:tactic : tactic => `(tactic| first | dmi_structural $next | dmi_functional $next)

/-- Unfolds, and splits each `if` until `grind` can do the rest. `split` alone would take the `match` around it. -/
macro "dmi_sparingly " next:tactic : tactic => `(tactic| (
  dmi_spend 40; intros; (try simp! (maxSteps := 600) [(Facts.proof)] at *) <;> first
  | (dmi_revert; conv in @ite _ _ (_) _ _ => skip
     generalize found : @ite _ _ (_) _ _ = value; split at found <;> subst found <;> $next)
  | dmi_grind
  | (dmi_normalise <;> dmi_close)))

/-- Fails unless the goal and a hypothesis make one test of two things. Sets the hole to the latter's. -/
macro "dmi_is_invariant " hole:term:max : tactic => `(tactic| first
  | with_reducible (
    show (?test : _ → Bool) _ = true; rename ?test _ = true => h; dmi_match (type_of% h) with (?test $hole = true))
  | (with_reducible (show (?holds : _ → Prop) _; rename ?holds _ => h; dmi_match (type_of% h) with (?holds $hole))
     dmi_is_call (?holds $hole)))

/-- Shows that a test stays true. It may compare neighbours, so the step looks one constructor further. -/
macro "dmi_preserve" : tactic => `(tactic| (dmi_is_invariant ?x; induction ?x <;> first
  | (dmi_simp <;> dmi_close)
  | (dmi_revert; rename _ => rest; cases rest <;> dmi_sparingly dmi_sparingly dmi_sparingly dmi_sparingly fail)))

/-! ## Witnesses and inductive predicates -/

theorem exists_multiple {a c : Nat} : (∃ k, a = c * k) ↔ c ∣ a := .rfl
theorem exists_quotient {a c r : Nat} : (∃ k, a = c * k + r) ↔ r ≤ a ∧ c ∣ a - r :=
  ⟨by rintro ⟨k, _⟩; exact ⟨by omega, k, by omega⟩, by rintro ⟨_, k, _⟩; exact ⟨k, by omega⟩⟩
theorem exists_small {p : Nat → Prop} : (∃ k < 32, p k) → ∃ k, p k := .imp fun _ => And.right

macro "dmi_use " witness:term:max : tactic =>
  `(tactic| (refine Exists.intro $witness ?_; first | omega | (simp! <;> dmi_grind)))

/-- Tries witnesses made of one or two variables. -/
macro "dmi_witness" : tactic => `(tactic| (show ∃ _, _; (repeat (rename ∃ _, _ => h; cases h)); first
  | (apply exists_small; decide)
  | dmi_any_variable ?x => intros; dmi_any_from 0 ?y => dmi_spend 200; first
    | dmi_use ?x | dmi_use (?x + 1) | dmi_use (2 * ?x) | dmi_use (?x + ?y)
    | dmi_use (?x - ?y) | dmi_use (?x - ?y - 1) | dmi_use (List.range ?x)))

/-- Applies constructors, four deep at most. -/
macro "dmi_build " next:tactic : tactic => `(tactic| (dmi_spend 15; first
  | assumption | omega | (constructor <;> $next) | (right <;> $next) | (apply_assumption <;> $next)))
macro "dmi_construct" : tactic => `(tactic| dmi_build dmi_build dmi_build dmi_build assumption)

/-- Tries the tactic with `h` naming each hypothesis, and the later ones in the goal. -/
syntax "dmi_any_hypothesis " ident " => " tacticSeq : tactic
macro_rules | `(tactic| dmi_any_hypothesis $h => $body) => `(tactic| (
  rename (_ : Prop) => $h; first | ($body) | (revert $h; dmi_any_hypothesis $h => $body)))

/-- The same without the equations. -/
macro "dmi_any_premise " h:ident " => " body:tacticSeq : tactic =>
  `(tactic| dmi_any_hypothesis $h => (fail_if_success guard_hyp $h : _ = _); ($body))

/-- Closes a case by constructors or a witness. It may take a hypothesis apart. -/
macro "dmi_derive" : tactic => `(tactic| dmi_normalise <;> first
  | dmi_close | dmi_construct | dmi_witness
  | dmi_any_premise h => cases h <;> dmi_simp <;> first | omega | dmi_construct)

/-- Reads `∃` as divisibility or the reverse, or inducts on a hypothesis, or refutes one, or builds the goal. -/
macro "dmi_by_logic" : tactic => `(tactic| (intros; (repeat (rename ∃ _, _ => h; cases h)); first
  | (dmi_mentions (Exists _); simp only [exists_or, exists_multiple, exists_quotient] at * <;>
      first | omega | dmi_modular | dmi_plain dmi_close)
  | (show _ ∣ _; subst_vars; simp [Nat.mul_assoc, Nat.dvd_mul_right]; done)
  | (dmi_any_premise h => induction h <;> first | dmi_derive | (dmi_normalise <;> dmi_finish))
  | ((try intro _); (iterate 4 all_goals (rename (_ : Prop) => h; cases h)); done)
  | ((fail_if_success first | show _ = _ | show _ ≤ _ | show _ < _ | show _ → _ | show _ ↔ _ | show _ ∨ _)
     first | dmi_derive | dmi_blind (first | dmi_derive | dmi_split dmi_derive))))

/-! ## Finding lemmas -/

/-- Makes a variable of each term that occurs twice and is no constructor, if tests allow. Fails if there is none. -/
syntax "dmi_generalise_each " term:max : tactic
macro_rules | `(tactic| dmi_generalise_each $terms) => `(tactic| (
  dmi_match $terms with (Note ?e ?rest)
  first
  | (dmi_spend 5; generalize ?e = x; conv in (occs := 2) x => skip
     fail_if_success (have same := Eq.refl ?e; injection same)
     dmi_test; try dmi_generalise_each ?rest)
  | dmi_generalise_each ?rest))

/-- The same over the goal and its hypotheses, larger terms first. -/
macro "dmi_generalise" : tactic => `(tactic| (
  dmi_revert; dmi_subterms ?terms; dmi_generalise_each ?terms; intros; try subst_vars))

/-- The usual ways to join two values of a type. -/
class Joins (α : Type u) (operations : outParam (List (α → α → α))) : Prop
instance : Joins Nat [Max.max, (· * ·), (· + ·)] := {}
instance : Joins Int [(· * ·), (· + ·)] := {}
instance : Joins Bool [.and, .or] := {}
instance : Joins (List α) [fun l m => m ++ l, (· ++ ·)] := {}
theorem note_joins (_ : α) [Joins α operations] [Items operations out] : Note out True := {}

/-- Learns that the measure turns the operation into one of those. -/
macro "dmi_distribute " e:term:max measure:term:max operation:term:max next:tactic : tactic => `(tactic| (
  dmi_is_call $e; dmi_name (note_joins $e) ?joins; dmi_any ?join in ?joins =>
    dmi_learn (∀ a b, $measure ($operation a b) = ?join ($measure a) ($measure b)) =>
      dmi_test; first | dmi_structural dmi_close | (dmi_confirm; dmi_induction $next)))

/-- Finds a function of two things put together, and takes it of each. -/
macro "dmi_homomorphism " next:tactic : tactic => `(tactic| (
  dmi_subterms ?terms; dmi_any ?e in ?terms => first
    | (dmi_match ?e with ((?f : ?thing → _) ((?operation : ?thing → ?thing → ?thing) _ _))
       dmi_distribute ?e ?f ?operation $next)
    | (dmi_match ?e with ((?f : ?thing → _ → _) ((?operation : ?thing → ?thing → ?thing) _ _) ?p)
       dmi_distribute ?e (?f · ?p) ?operation $next)))

/-- Drops a variable, from this slot on, that nothing uses. -/
syntax "dmi_unused " num : tactic
macro_rules | `(tactic| dmi_unused $i) => let x := slot i.getNat; `(tactic| (
  guard_hyp $x:ident; first | clear $x | dmi_unused $(after i)))

/-- Drops a hypothesis that alone mentions some variable, unless a test refutes the result. -/
macro "dmi_drop_idle" : tactic =>
  `(tactic| (dmi_name_variables; intros; dmi_any_hypothesis h => clear h; dmi_unused 0; dmi_test))

/-- Drops each hypothesis that the goal seems not to need. -/
macro "dmi_weaken" : tactic => `(tactic| (
  (repeat (rename (_ : Prop) => h; first | (clear h; dmi_confirm) | revert h)); (repeat dmi_drop_idle); intros))

theorem by_copy {p : Prop} (a : α) (h : ∀ b, a = b → p) : p := h a rfl

/-- Gives two occurrences of a repeated variable a new name, such that the test passes. -/
macro "dmi_apart " test:tactic : tactic => do
  let pairs := [2, 3, 4, 5].flatMap fun j => (List.range j).tail.map (·, j)
  let attempts ← pairs.foldrM (init := ← `(tactic| fail)) fun pair others => `(tactic| first
    | ((conv in (occs := $(number pair.1) $(number pair.2)) ?x => all_goals rewrite [same]); clear same; $test)
    | $others:tactic)
  `(tactic| dmi_any_variable ?x => (conv in (occs := 3) ?x => skip); refine by_copy ?x ?_; intro _ same; $attempts)

/-- Replaces a function of a list by any list of the same length. -/
macro "dmi_same_length" : tactic => `(tactic| (dmi_subterms ?terms; dmi_any ?e in ?terms =>
  dmi_match ?e with ((_ : List _ → List _) ?l)
  have same : List.length ?l = List.length ?e := by simp [(Facts.proof)]
  generalize ?e = m at *; (try (rewrite [same]; dmi_weaken)); dmi_confirm))

/-- Shows that a step keeps a test true, whatever it is applied to. -/
macro "dmi_invariant_lemma" : tactic => `(tactic| (dmi_is_invariant ?x; dmi_generalise; dmi_weaken; dmi_preserve))

/-- Drops the induction hypotheses, the others that the tests can spare, and what both sides of a sum share. -/
macro "dmi_bare" : tactic => `(tactic| (dmi_forget; dmi_weaken; try simp +arith only [true_and, and_true]))

/-- Proves a conjecture, within a budget that leaves room for others. -/
macro "dmi_prove " next:tactic : tactic => `(tactic| dmi_within 5000 first | dmi_plain dmi_close | dmi_induction $next)

/-- Generalises a stuck case to a lemma, and proves that by an induction of its own.
The induction hypothesis is applied, or dropped, or first used from right to left, or kept as a condition. -/
macro "dmi_lemma " next:tactic : tactic => `(tactic| first
  | dmi_invariant_lemma
  | ((with_reducible apply $ih) <;> dmi_forget <;> dmi_test <;> first | assumption | dmi_preserve | dmi_prove $next)
  | (dmi_homomorphism $next; dmi_normalise <;> $next)
  | (dmi_bare; dmi_generalise; dmi_prove $next)
  | (fail_if_success guard_hyp $ih:ident : _ = true
     -- `rewrite` does not see an `↔` through the annotation that `have` leaves on a goal.
     first | rewrite [← $ih:ident] | rewrite [← propext $ih:ident]
     -- A variable that the rewrite leaves open would send instance search astray.
     all_goals refine @id (_ : Prop) ?_
     all_goals (dmi_bare; dmi_generalise; dmi_prove $next))
  | (dmi_bare; dmi_within 1200 dmi_structural dmi_close)
  | (guard_hyp $ih:ident; dmi_generalise; dmi_weaken
     -- As an equation, a bound on a new variable needs no instance of the induction hypothesis.
     try (rename (_ : Nat) ≤ _ => h; obtain ⟨_, e⟩ := Nat.exists_eq_add_of_le h; clear h; subst e)
     dmi_prove $next)
  | dmi_within 3000 dmi_apart (dmi_confirm; (fail_if_success dmi_drop_idle); dmi_prove $next)
  | (dmi_bare; dmi_within 3000 dmi_induction $next))

/-- Closes a case, with lemmas that need lemmas to this depth. -/
syntax "dmi_deepen " num : tactic
macro_rules | `(tactic| dmi_deepen $depth) => match depth.getNat with
  | 0 => `(tactic| dmi_within 1500 dmi_finish)
  | .succ less => `(tactic| first | dmi_settle | dmi_lemma dmi_deepen $(number less))

/-! ## Recognising definitions

The library has lemmas for its own functions. So each function of the goal, helpers first, is compared with those
of its type, and what is proved joins the `Facts`. -/

/-- The library's functions of a type. Only one instance is used. -/
class Library (α : Type u) (functions : outParam (List α)) : Prop
instance : Library (Nat → Nat) [(· / 2), (· / 3), (· % 2)] := {}
instance : Library (Nat → Bool) [(· % 2 = 1), (· % 2 = 0)] := {}
instance : Library (Nat → Nat → Nat) [Max.max, Min.min, fun a b => b ^ a, (· ^ ·), (· - ·), (· * ·), (· + ·)] := {}
instance : Library (Nat → Nat → Bool) [fun a b => b ≤ a, fun a b => b < a, (· < ·), (· ≤ ·), (· = ·)] := {}
instance : Library (Nat → Nat → Nat → Nat) [(· ^ · * ·), (· * · + ·), (· + · + ·)] := {}
instance : Library (List α → Nat) [List.length] := {}
instance : Library (List Nat → Nat) [List.sum, List.length] := {}
instance : Library (List α → Bool) [(·.length % 2 = 1), (·.length % 2 = 0)] := {}
instance : Library (List α → Int) [(·.length)] := {}
instance : Library (List α → List α) [.reverse] := {}
instance : Library (List (List α) → List α) [.flatten] := {}
instance : Library (List α → List α → List α) [fun l m => m.reverse ++ l, (·.reverse ++ ·), (· ++ ·)] := {}
instance : Library (List α → α → List α) [(· ++ [·])] := {}
instance : Library (α → List α → List α) [fun a l => l ++ [a]] := {}
instance : Library (Nat → List α → List α) [.take, .drop] := {}
instance (priority := high) : Library (Nat → List Nat → List Nat)
  [fun a l => l.erase a, fun a l => l ++ [a], .take, .drop] := {}
instance : Library (Nat → α → List α) [.replicate] := {}
instance : Library (List α → Nat → Option α) [(·[·]?)] := {}
instance : Library ((α → β) → List α → List β) [.map] := {}
instance : Library ((α → Bool) → List α → List α) [.filter] := {}
instance [DecidableEq α] : Library (α → List α → Bool) [(· ∈ ·)] := {}
instance [DecidableEq α] : Library (α → List α → Nat) [List.count] := {}
instance [DecidableEq α] : Library (α → List α → Int) [(List.count · ·)] := {}
theorem note_library (_ : α) [Library α functions] [Items functions out] : Note out True := {}

/-- Applies both sides to new variables, and sets the hole to the left one. -/
macro "dmi_pointwise " hole:term:max : tactic => `(tactic| (
  (repeat (apply funext; intro)); apply Eq.trans (by with_reducible exact Eq.refl $hole)))

/-- Tests that `f` is `g`, and proves it along the recursion of `f`. Two mutual functions take two steps. -/
macro "dmi_guess " f:term:max g:term:max : tactic => `(tactic| dmi_learn ($f = $g) =>
  dmi_test; dmi_pointwise ?call; first
  | ((first | fun_induction ?call | fun_cases ?call) <;> (dmi_normalise <;> dmi_finish))
  | (dmi_match ?call with ($f ?n); induction ?n using two_steps <;> dmi_normalise <;> done))

/-- `simp` proves this unless the terms are the same, so a rewrite from one to the other ends. -/
structure Unlike (a b : α) : Prop
@[simp low] theorem unlike (a b : α) : Unlike a b := {}
@[simp high] theorem unlike_self (a : α) : Unlike a a ↔ Note a True := ⟨fun _ => {}, fun _ => {}⟩

/-- Learns that the loop's accumulator only gets combined into its result, whatever its parameters. -/
macro "dmi_shift " loop:term:max start:term:max combine:term:max params:ident* : tactic => `(tactic|
  dmi_learn (∀ $params* x acc, Unlike acc $start → $loop x acc = $combine ($loop x $start) acc) =>
    intro $params* x acc unlike; clear unlike; dmi_test; revert acc
    induction x <;> (intro acc; dmi_spend 50; simp! (maxSteps := 600) [(Facts.proof)] <;> dmi_grind))

/-- Fails unless some case of the loop returns the accumulator in this form. -/
macro "dmi_returns " loop:term:max form:term:max params:ident* : tactic => `(tactic| (
  have returns : ∀ $params* x acc, $loop x acc = $form acc ∨ True := by
    intro $params* x acc; cases x; (any_goals exact .inl rfl); all_goals exact .inr trivial
  clear returns))

/-- Tries each way of combining that has the right type. -/
macro "dmi_any_shift " loop:term:max ps:ident* : tactic => `(tactic| first
  | (dmi_returns $loop id $ps*; first
    | dmi_shift $loop 0 (· + ·) $ps* | dmi_shift $loop 1 (· * ·) $ps* | dmi_shift $loop 0 Max.max $ps*
    | dmi_shift $loop [] (· ++ ·) $ps* | dmi_shift $loop [] (fun l acc => acc ++ l) $ps*)
  | (dmi_returns $loop List.reverse $ps*; dmi_shift $loop [] (fun l acc => List.reverse acc ++ l) $ps*))

/-- Takes the function for a loop whose accumulator is its last argument, or the first of two. -/
macro "dmi_accumulator " f:term:max : tactic => `(tactic| first
  | (dmi_match $f with (_ : _ → _ → _ → _ → _); dmi_any_shift ($f p q) p q)
  | (dmi_match $f with (_ : _ → _ → _ → _)
     first | dmi_any_shift ($f p) p | dmi_any_shift (fun x acc => $f x p acc) p)
  | (dmi_match $f with (_ : _ → _ → _); first | dmi_any_shift $f | dmi_any_shift (fun x acc => $f acc x)))

/-- What a rearranged list keeps. -/
abbrev Shuffled (l m : List α) : Prop :=
  l.Perm m ∧ l.length = m.length ∧ (∀ a, a ∈ l ↔ a ∈ m) ∧ (∀ p, (l.filter p).length = (m.filter p).length) ∧
    ∀ [BEq α] a, l.count a = m.count a
abbrev SameMembers (l m : List α) : Prop := ∀ a, a ∈ l ↔ a ∈ m
abbrev SameLength (l m : List α) : Prop := l.length = m.length
theorem shuffled_iff {l m : List α} : Shuffled l m ↔ l.Perm m :=
  ⟨And.left, fun h => ⟨h, h.length_eq, fun _ => h.mem_iff, fun p => (h.filter p).length_eq, h.count_eq⟩⟩
theorem perm_iff {l m : List α} : l.Perm m ↔ ∀ [DecidableEq α] a, l.count a = m.count a :=
  ⟨fun h _ => h.count_eq, fun h => by classical exact List.perm_iff_count.mpr h⟩

/-- Learns how a function's result relates to its arguments. Counting proves a rearrangement. -/
macro "dmi_relates " statement:term:max : tactic => `(tactic| dmi_learn $statement =>
  simp only [shuffled_iff, SameMembers, SameLength]; dmi_confirm; intros; try refine perm_iff.mpr fun _ => ?_
  dmi_within 2500 dmi_functional dmi_close)

/-- It may take one list, or insert into one, or take a parameter, or merge two. -/
macro "dmi_relate " same:term:max f:term:max : tactic => `(tactic| first
  | dmi_relates (∀ l, $same ($f l) l)
  | dmi_relates (∀ a l, $same ($f a l) (a :: l)) | dmi_relates (∀ l a, $same ($f l a) (a :: l))
  | dmi_relates (∀ a l, $same ($f a l) l) | dmi_relates (∀ m l, $same ($f m l) (List.append m l)))

theorem note_stretches [Items [fun n : Nat => (n + 1) / 2, (· / 2), (2 * ·), (·)] out] : Note out True := {}

/-- Learns that a function keeps, doubles or halves the length of a list. -/
macro "dmi_stretch " f:term:max : tactic => `(tactic| (
  dmi_match $f with (_ : List _ → List _); dmi_name note_stretches ?laws
  dmi_any ?law in ?laws => dmi_learn (∀ l, List.length ($f l) = ?law (List.length l)) =>
    dmi_confirm; dmi_within 1500 dmi_functional dmi_settle))

/-- Learns what holds of a comparison: it is equality, or reflexive and total, or irreflexive. -/
macro "dmi_compare " f:term:max : tactic => do
  let proof ← `(tactic| (dmi_test; intro a b; fun_induction $f a b <;> (dmi_normalise <;> dmi_finish)))
  let diagonal ← `(tactic| (intro a; induction a <;> dmi_simp <;> done))
  `(tactic| (dmi_match $f with (_ : ?thing → ?thing → Bool); first
    | (dmi_learn (∀ a, $f a a = true) => $diagonal:tactic)
      try first | dmi_learn (∀ a b, $f a b = true ↔ a = b) => $proof:tactic
                | dmi_learn (∀ a b, $f a b = false → $f b a = true) => $proof:tactic
    | dmi_learn (∀ a, $f a a = false) => $diagonal:tactic))

/-- Learns that an operation on numbers of the goal's own making adds, whichever argument it recurses on. -/
macro "dmi_adds " f:term:max : tactic => `(tactic| (
  dmi_match $f with (_ : ?number → ?number → ?number)
  have constructors : ∀ n : ?number, Note n True := by
    intro n; cases n; exact Note.of ?zero True; exact Note.of ((?succ : ?number → ?number) _) True
  clear constructors
  dmi_learn (∀ a, $f a ?zero = a ∧ ∀ b, $f a (?succ b) = ?succ ($f a b)) => intro a; induction a <;> dmi_simp))

section
variable {c : α → Prop} {_ : DecidablePred c} {p : α → Bool} (l : List α)
theorem is_filter {f : List α → List α} (cons : ∀ a l, f (a :: l) = if c a then a :: f l else f l) (nil : f [] = []) :
    f l = l.filter (c ·) := by induction l <;> simp [*, List.filter_cons]
theorem is_reject {f : List α → List α} (cons : ∀ a l, f (a :: l) = if c a then f l else a :: f l) (nil : f [] = []) :
    f l = l.filter (¬ c ·) := is_filter l (by simpa only [ite_not] using cons) nil
theorem is_all {f : List α → Bool} (cons : ∀ a l, f (a :: l) = (p a && f l)) (nil : f [] = true) :
    f l = decide (∀ a ∈ l, p a) := by induction l <;> simp [*]
theorem is_any {f : List α → Bool} (cons : ∀ a l, f (a :: l) = (p a || f l)) (nil : f [] = false) :
    f l = decide (∃ a ∈ l, p a) := by induction l <;> simp [*]
end

/-- Reads off its two cases that the function filters or searches a list, whatever its parameters. -/
macro "dmi_shaped " shape:ident f:term:max params:ident* : tactic =>
  `(tactic| (dmi_spend 25; dmi_keep (fun $params* l => $shape (f := $f) l (fun _ _ => rfl) rfl)))
macro "dmi_traverses " f:term:max ps:ident* : tactic => `(tactic| first
  | dmi_shaped is_filter $f $ps* | dmi_shaped is_reject $f $ps* | dmi_shaped is_all $f $ps* | dmi_shaped is_any $f $ps*)

structure Unknown (f : α) : Type

/-- The function may be an abbreviation, the library's, a filter, a line or a power, an `if`, a loop, a comparison
or a sum. At least it may leave the empty list alone. -/
macro "dmi_recognise " f:term:max : tactic => `(tactic| first
  | (dmi_learn ($f = ?meaning) => dmi_pointwise ?call; fun_cases ?call; (focus with_reducible exact rfl); done)
  | (dmi_name (note_library $f) ?library; dmi_any ?g in ?library => dmi_guess $f ?g)
  | (fail_if_success dmi_name (note_library $f) ?_
     dmi_name (note_library fun a b => $f b a) ?library; dmi_any ?g in ?library => dmi_guess $f (fun a b => ?g b a))
  | (dmi_match $f with (_ : _ → List _ → _)
     -- A test that is passed in may hide functions that are not studied.
     (fail_if_success dmi_match $f with (_ : (_ → _) → _)); dmi_traverses ($f p) p)
  | (dmi_match $f with (_ : List _ → _); first | dmi_traverses $f | dmi_traverses ($f · p) p)
  | (dmi_match $f with (_ : Nat → Nat)
     have values : Note ($f 0, $f 1 - $f 0, $f 1) True := by
       simp! (maxSteps := 600); exact Note.of (?start, ?slope, ?base) True
     clear values
     first | dmi_guess $f (fun a : Nat => ?slope * a + ?start) | dmi_guess $f (fun a : Nat => ?base ^ a))
  | (dmi_learn ($f = ?choice) =>
       (repeat (apply funext; intro)); refine Eq.trans (b := @ite _ _ (_) _ _) rfl ?_; with_reducible exact rfl)
  | dmi_accumulator $f
  | dmi_compare $f
  | dmi_adds $f
  | (have unknown : Unknown $f := {}
     try dmi_learn (∀ a, $f a [] = []) => intro a; (fail_if_success exact rfl); cases a <;> exact rfl))

/-! ## Finding the definitions -/

/-- Marks a function that needs no more study. -/
class Studied (f : α) : Type
/-- `out` is `seen` with the function that `e` applies, unless it is studied. -/
class Head {α : Type u} (e : α) (seen : Prop) (out : outParam Prop) : Prop
/-- The same for a list of terms. -/
class Heads (terms : Prop) (out : outParam Prop) : Prop
/-- `out` is `seen` with the statements that `p` connects, which `Subterms` leaves out. -/
class Atoms (p seen : Prop) (out : outParam Prop) : Prop

section
variable {α : Type u} {β : Type v} {f : α → β} {a : α} {p q r s t : Prop}
instance : Atoms s p (Note s p) := {}
instance [Atoms s p q] [Atoms t q r] : Atoms (s → t) p r := {}
instance {link : Prop → Prop → Prop} [Atoms s p q] [Atoms t q r] : Atoms (link s t) p r := {}
instance [Atoms s p q] : Atoms (¬ s) p q := {}
instance (priority := low) : Head a p (Note a p) := {}
instance [Head f p q] : Head (f a) p q := {}
instance {f : DecidableEq α → β} {i} : Head (f i) p (Note (f i) p) := {}
instance (priority := high) [Studied a] : Head a p p := {}
instance : Heads True True := {}
instance [Heads p q] [Head a q r] : Heads (Note a p) r := {}
instance {n} : Studied (@OfNat.ofNat α n) := {}
instance : Studied (@HAdd.hAdd α β γ) := {}
instance : Studied (@HAppend.hAppend α β γ) := {}
instance : Studied (@Eq α) := {}
instance : Studied (@LE.le α) := {}
instance : Studied (@LT.lt α) := {}
instance : Studied Nat.succ := {}
instance : Studied Bool.and := {}
instance : Studied Bool.or := {}
instance : Studied Bool.not := {}
instance : Studied (@Prod.fst α β) := {}
instance : Studied (@Prod.snd α β) := {}
instance : Studied (@List.cons α) := {}
instance : Studied (@List.length α) := {}
instance : Studied (@List.reverse α) := {}
instance : Studied (@List.map α β) := {}
instance : Studied (@List.filter α) := {}
end

theorem note_heads {p atoms terms heads : Prop} [Atoms p True atoms] [Subterms p atoms terms] [Heads terms heads]
    (h : Note heads True → p) : p := h {}
theorem Note.named {a : α} (_ : Note a True) (_ : Note a True) : Note a True := {}
theorem Note.applied {f : α → β} (_ : ∀ a, Note (f a) True) : Note f True := {}

/-- Runs the tactic on each case of `f`'s definition, only to set holes. Fails if it fails on all. -/
macro "dmi_inside " f:term:max next:tactic : tactic => `(tactic| (
  dmi_spend 5
  have inside : Note $f True := by
    repeat (apply Note.applied; intro)
    apply Note.named (by exact Note.of ?call True)
    fun_cases ?call
    any_goals $next:tactic
    all_goals (intros; constructor)
  clear inside))

/-- Sets the hole to a defined function of the goal that is not yet studied. -/
macro "dmi_unstudied " hole:term:max : tactic => `(tactic| (
  dmi_spend 60; dmi_revert; refine note_heads ?_; intro found; dmi_name found ?heads; clear found
  dmi_any $hole in ?heads =>
    -- Notation takes an instance first.
    fail_if_success (dmi_match $hole with (_ : ?takes → _); have : ?takes := inferInstance)
    dmi_inside $hole skip))

/-- Studies what `f` calls, and then `f`. -/
syntax "dmi_study " term:max : tactic
macro "dmi_study_helper " f:term:max : tactic => `(tactic| (dmi_inside $f (dmi_unstudied ?g); dmi_study ?g))
macro_rules | `(tactic| dmi_study $f) => `(tactic| (
  have studied : Studied $f := {}
  (repeat dmi_study_helper $f); try dmi_recognise $f))

macro "dmi_study_next" : tactic => `(tactic| (dmi_unstudied ?f; dmi_study ?f))

/-- Asks of each unknown function, helpers first, whether it is a shuffle, or else what it does to members or length. -/
syntax "dmi_find_shuffles" : tactic
macro_rules | `(tactic| dmi_find_shuffles) => `(tactic| try (
  rename Unknown _ => mark; dmi_match mark with (_ : Unknown ?f); clear mark
  dmi_find_shuffles; try first
    | dmi_relate Shuffled ?f
    | (dmi_mentions (_ ∈ _); dmi_relate SameMembers ?f)
    | (dmi_mentions (List.length _); first | dmi_stretch ?f | dmi_relate SameLength ?f)))

/-- Studies every function of the goal, and simplifies. Shuffles matter only where the order of a list does not. -/
macro "dmi_study_all" : tactic => `(tactic| (
  intros; (repeat dmi_study_next); (repeat (rename Studied _ => mark; clear mark))
  -- A function that has a better name must not unfold first.
  (try simp (maxSteps := 600) only [(Facts.proof)] at *) <;> dmi_simp <;> first
  | ((first | dmi_mentions (List.length _) | dmi_mentions (_ ∈ _) | dmi_mentions (List.count _ _)
            | dmi_mentions (List.Perm _ _))
     rename Unknown _ => mark; dmi_find_shuffles; dmi_simp)
  | repeat (rename Unknown _ => mark; clear mark)))

-- A definition takes a step at every constructor, and so must the library's function that has taken its place.
namespace Steps
attribute [scoped simp] succ_add succ_mul Int.natCast_inj List.count_cons
@[scoped simp] theorem decide_eq (p : Prop) [Decidable p] (b : Bool) : decide p = b ↔ (p ↔ b = true) := by
  cases b <;> simp
end Steps

/-! ## Loops -/

section
variable {f : List α → List α} {g : Nat → Nat} {l r : List α} {n m : Nat}
theorem append_after (h : ∀ t, f (l ++ t) = r ++ t) : f l = r := by simpa using h []
theorem append_before (h : ∀ t, f (l ++ t) = t ++ r) : f l = r := by simpa using h []
theorem add_more (h : ∀ k, g (n + k) = m + k) : g n = m := h 0
theorem mul_more (h : ∀ k, g (n * k) = m * k) : g n = m := by simpa using h 1
end

/-- Adds something to the last argument of the left side, and the same to the right side.
That tells nothing new if the left side is itself a sum. -/
macro "dmi_widen" : tactic => `(tactic| (
  fail_if_success with_reducible first
    | show (_ + _ : Nat) = _ | show (_ * _ : Nat) = _ | show (_ : List _) ++ (_ : List _) = _
  first
  | (refine append_after ?_; dmi_confirm) | (refine append_before ?_; dmi_confirm)
  | (with_reducible show (_ : Nat → Nat) _ = _
     first | (refine add_more ?_; dmi_confirm) | (refine mul_more ?_; dmi_confirm))))

theorem by_invariant {test : α → Bool} {step : α → α} {a}
    (keeps : ∀ a, test a = true → test (step a) = true) (start : test a = true) : test (step a) = true := keeps a start

/-- A loop that carries two neighbouring values of a sequence computes that sequence. -/
theorem pair_loop {loop : Nat → α → α → α} {f : Nat → α} {a b} (n : Nat)
    (start : ∀ a b, loop 0 a b = a) (at0 : f 0 = a) (at1 : f 1 = b)
    (step : ∀ n k, loop (n + 1) (f k) (f (k + 1)) = loop n (f (k + 1)) (f (k + 2))) : loop n a b = f n := by
  have shifted k : loop n (f k) (f (k + 1)) = f (k + n) := by
    induction n generalizing k <;> simp +arith [*]
  rw [← at0, ← at1, shifted 0, Nat.zero_add]

/-! ## Stages -/

macro "dmi_pure_arithmetic" : tactic =>
  `(tactic| (dmi_has_product; (fail_if_success dmi_split skip); dmi_nonlinear))

/-- Tests keep false conjectures out, so the search for lemmas comes early and goes deep. -/
macro "dmi_when_tested" : tactic => `(tactic| first
  | dmi_within 1800 dmi_apart (dmi_confirm; dmi_structural dmi_settle)
  | dmi_within 8000 dmi_plain dmi_deepen 2
  | dmi_within 4000 dmi_induction dmi_deepen 1)

/-- Without tests, most conjectures are false, so splitting comes first. -/
macro "dmi_when_untested" : tactic => `(tactic| first
  | (dmi_subterms ?terms; (dmi_any ?e in ?terms => dmi_match ?e with ((?f : _ → _ → _) ?twice ?twice))
     dmi_within 3500 dmi_apart dmi_structural dmi_close)
  | dmi_within 10000 dmi_plain dmi_deepen 1
  | dmi_blind dmi_finish)

macro "dmi_by_studying" : tactic => `(tactic| open Champion.Steps in (
  (try simp +ground (maxSteps := 100) only at *) <;> dmi_study_all <;> first
  | dmi_within 2000 (dmi_normalise <;> dmi_close)
  | dmi_within 4000 dmi_plain (first | dmi_close | dmi_invariant_lemma)
  | dmi_within 3000 dmi_preserve
  | ((with_reducible apply by_invariant) <;> dmi_confirm <;> dmi_simp <;>
      dmi_within 4000 first | dmi_preserve | dmi_structural dmi_deepen 1)
  | dmi_within 2000 dmi_functional dmi_close
  | dmi_within 2200 dmi_structural dmi_settle
  | dmi_within 2000 dmi_in_pairs
  | (dmi_same_length; dmi_within 3000 dmi_induction dmi_settle)
  | dmi_within 1500 (with_reducible first | apply pair_loop | (symm; apply pair_loop)) <;> dmi_normalise <;> dmi_close
  | ((first | dmi_widen | (symm; dmi_widen))
     dmi_simp <;> first | dmi_structural dmi_close | dmi_within 4000 dmi_structural dmi_deepen 1)
  | dmi_pure_arithmetic
  | (dmi_confirm; dmi_when_tested)
  -- A hypothesis about every number can pass a test that it should fail, so a refuted goal gets one more try.
  | ((fail_if_success dmi_confirm); first | dmi_within 2500 dmi_blind dmi_settle | (dmi_test; dmi_when_untested))))

/-- Unfolds a call that has only one case. `simp +locals` would cost far more. -/
macro "dmi_inline" : tactic => `(tactic| (
  dmi_subterms ?terms; dmi_any ?e in ?terms =>
    (fail_if_success dmi_is_call ?e); fun_cases ?e; fail_if_success case' case2 => skip))

macro "dmi_as_written" : tactic => `(tactic| (intros; (repeat dmi_inline); dmi_induction first
  | (dmi_inline; (repeat dmi_inline); dmi_normalise <;> dmi_close)
  | dmi_finish))

-- The depth lets a looping `simp` reach its bound on steps, and sets a deadline of 20000 heartbeats.
-- The size is for `Subterms`.
macro "dmi_auto" : tactic => `(tactic|
  set_option maxRecDepth 5200 in set_option synthInstance.maxSize 2000 in first
  -- Linear arithmetic, with `%` and `/` by numerals.
  | omega
  -- The library's lemmas on lists, then arithmetic.
  | (intros; simp (maxSteps := 600) <;> first | omega | dmi_grind)
  -- The same with the hypotheses, and with definitions unfolded.
  | (dmi_normalise <;> omega)
  -- Polynomial identities, and reasoning with equations.
  | dmi_grind
  -- Products and powers under `%`.
  | dmi_modular
  -- Non-linear inequalities, where there is no definition to unfold.
  | dmi_pure_arithmetic
  -- The same over `Int`.
  | dmi_signs
  -- A statement with no variable, or only bounded ones.
  | decide
  -- One induction: most recursive goals end here.
  | dmi_within 2000 dmi_plain dmi_close
  -- An argument changes along the recursion.
  | dmi_within 1500 dmi_structural dmi_close
  -- Something exists, or an inductive predicate holds or is assumed.
  | dmi_within 4000 dmi_by_logic
  -- A definition is a library function under another name, or a lemma is missing.
  | dmi_within 20000 dmi_by_studying
  -- What was learnt gets in the way, or a step uncovers a definition. It may pass the deadline by 3000.
  | set_option maxRecDepth 5230 in dmi_within 4000 dmi_as_written
  -- `grind` with its usual, wider bounds.
  | grind -verbose
  | fail "no stage closed the goal")

end Champion
