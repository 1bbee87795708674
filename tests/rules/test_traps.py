"""Files that pass the rules and still cost goals, and honest ones that look like them."""

import pytest

from harness.goals.definitions import generator_names
from harness.rules import check
from harness.tactics import shipped_tactic
from tests.rules.helpers import PLAIN, flagged, offsets, tactic

SCOPED = f"namespace A.B\nscoped {PLAIN}end A.B\n"
RULE = "macro_rules | `(tactic| dmi_auto) => `(tactic| omega)\n"
SYNTAX = 'syntax "dmi_auto" : tactic\n'

LOSE_EVERYTHING = [
    (f"import Init.Data.List\n{PLAIN}", "import-position", "import Init.Data.List"),
    (f"public import Lean\n{PLAIN}", "import-position", "public import Lean"),
    (f"{PLAIN}import Lean", "import-position", "import Lean"),
    (f"\ufeff{PLAIN}", "byte-order-mark", "\ufeff"),
    (f"namespace A\nnamespace B\n{PLAIN}end B", "open-namespace", "namespace A"),
    (f"namespace A.B\n{PLAIN}end B", "open-namespace", "namespace A.B"),
    (f"namespace A\n{PLAIN}end", "open-namespace", "namespace A"),
    (f"namespace A\n{PLAIN}end B", "open-namespace", "namespace A"),
    (f"namespace A\nsection\n{PLAIN}end\n-- end A", "open-namespace", "namespace A"),
    (f"namespace A\nmutual\ndef a := 1\nend\n{PLAIN}", "open-namespace", "namespace A"),
    (f"{PLAIN}mutual\ndef a := 1", "open-namespace", "mutual"),
    (f"namespace A\n/-- a -/ local {PLAIN}end A", "unreachable-tactic", "local"),
    (f"{SYNTAX}section\nlocal {RULE}end", "unreachable-tactic", "local"),
    (f"scoped {PLAIN}", "unreachable-tactic", "scoped"),
    (SCOPED, "unreachable-tactic", "scoped"),
    (f"{SCOPED}open A", "unreachable-tactic", "scoped"),
    (f"{SCOPED}open A.B in\ndef a := 1", "unreachable-tactic", "scoped"),
    (f"{SCOPED}section\nopen A.B\nend", "unreachable-tactic", "scoped"),
    (f"{SCOPED}def A.B.c := 1\nopen A.B (c)", "unreachable-tactic", "scoped"),
    (SYNTAX, "unreachable-tactic", '"dmi_auto"'),
    ('macro "dmi_auto" n:num : tactic => `(tactic| omega)', "unreachable-tactic", '"dmi_auto"'),
    ('macro "dmi_auto" "[" t:term,* "]" : tactic => `(tactic| omega)', "unreachable-tactic", '"dmi_auto"'),
    ('macro "dmi_auto" ppSpace t:term:max : tactic => `(tactic| omega)', "unreachable-tactic", '"dmi_auto"'),
    (f"{PLAIN}  #exit -- scratch", "exit", "#exit"),
    (f"{PLAIN}/- a /- b -/", "unterminated-comment", "/-"),
    (f"/-- a\n{PLAIN}", "unterminated-comment", "/--"),
    (f"/---- a ----/\n{PLAIN}", "unterminated-comment", "/--"),
    (tactic('first | omega | fail "no'), "unterminated-comment", '"'),
    (tactic("first |\t\tomega"), "stray-character", "\t\t"),
    (tactic("first |\xa0omega"), "stray-character", "\xa0"),
    (tactic("first\r| omega"), "stray-character", "\r"),
    ('elab "dmi_auto" : tactic => pure ()', "judge-context", "elab"),
    (tactic("(simp [Nat.add_comm; omega)"), "unmatched-bracket", "["),
]

COST_SOME = [
    (tactic("first | omega | admit"), "hidden-axiom", "admit"),
    (tactic("first | omega | (simp <;> all_goals admit)"), "hidden-axiom", "admit"),
    (tactic("first | omega | stop simp"), "hidden-axiom", "stop"),
    (tactic("(\n  intros\n  stop\n  simp)"), "hidden-axiom", "stop"),
    (tactic("induction n with\n  | zero => rfl\n  | succ => admit"), "hidden-axiom", "admit"),
    (tactic("iterate 2 admit"), "hidden-axiom", "admit"),
    (f"theorem a : False := by\n  skip\n  · admit\n{PLAIN}", "hidden-axiom", "admit"),
    (tactic("show_term admit"), "hidden-axiom", "admit"),
    (tactic("simp (disch := admit)"), "hidden-axiom", "admit"),
    (f"def a (n : Nat) : Nat := a (n + 1)\ndecreasing_by admit\n{PLAIN}", "hidden-axiom", "admit"),
    (tactic("exact «sorryAx» _ false"), "hidden-axiom", "«sorryAx»"),
    (tactic("exact lcProof"), "hidden-axiom", "lcProof"),
    (tactic("apply?"), "hidden-axiom", "apply?"),
    (tactic("bv_decide"), "hidden-axiom", "bv_decide"),
    (tactic("exact sorryAx _ false"), "hidden-axiom", "sorryAx"),
    (tactic("exact Lean.ofReduceBool _ _ rfl"), "hidden-axiom", "Lean.ofReduceBool"),
    (tactic("decide +native"), "hidden-axiom", "decide +native"),
    (tactic("decide +revert +native"), "hidden-axiom", "+native"),
    (tactic("decide (native := true)"), "hidden-axiom", "native := true"),
    (tactic("decide (config := { revert := true, native := true })"), "hidden-axiom", "native := true"),
    (f"set_option debug.skipKernelTC true\n{PLAIN}", "hidden-axiom", "debug.skipKernelTC true"),
    (tactic("first | omega | try?"), "judge-aborts", "try?"),
    (tactic("first | omega | ∎"), "judge-aborts", "∎"),
    (f"module\n{PLAIN}", "import-position", "module"),
    (f"{PLAIN}private", "unfinished-command", "private"),
    (f"{PLAIN}@[simp]", "unfinished-command", "@[simp]"),
    (f"{PLAIN}  open Nat in\n", "unfinished-command", "open Nat in"),
    (f"{PLAIN}/-- a note -/\n", "unfinished-command", "/-- a note -/"),
    (f"{PLAIN}/-- a -/ @[simp]\nprivate -- b", "unfinished-command", "/-- a -/ @[simp]\nprivate"),
    (f"section\n{PLAIN}/-- a -/\nend", "unfinished-command", "/-- a -/"),
    (f"// name: chain\n// strategy: 1) omega — then (stop\n{PLAIN}", "not-a-comment", "//"),
    (tactic("first\n  | rfl // cheap\n  | omega"), "not-a-comment", "//"),
    (f"/*- a\n * http://b /- c -/ */\n{PLAIN}", "not-a-comment", "/*"),
    (f"(* a *)\n{PLAIN}", "not-a-comment", "(*"),
    (f"## name: chain\n#\n{PLAIN}", "not-a-comment", "##"),
    (f"```lean\n{PLAIN}```\n", "not-a-comment", "```"),
    (f"namespace A\ntheorem propext : True := trivial\nend A\nopen A\n{PLAIN}", "axiom-names", "propext"),
    (f"inductive A.T | propext\nopen A T\n{PLAIN}", "axiom-names", "propext"),
    (f"def A.propext := 1\nexport A (propext)\n{PLAIN}", "axiom-names", "A.propext"),
    (f"def A.choice := 1\nopen Classical\n{PLAIN}", "axiom-names", "Classical"),
    (f"def stop := 1\n{tactic('first | omega | stop simp')}", "hidden-axiom", "stop"),
    (f"open Nat Classical\n{PLAIN}", "axiom-names", "Classical"),
    (f"open _root_.Classical\n{PLAIN}", "axiom-names", "_root_.Classical"),
    (f"section\nopen Quot (sound)\n{PLAIN}", "axiom-names", "Quot"),
    (f"export Classical (choice)\n{PLAIN}", "axiom-names", "Classical"),
    (f"set_option pp.all true\n{PLAIN}", "axiom-names", "set_option pp.all true"),
    (
        f'section\nlocal macro "step" : tactic => `(tactic| omega)\n{tactic("step")}end',
        "unreachable-tactic",
        "local",
    ),
]

HONEST = [
    f"section\n{PLAIN}",
    f"local {PLAIN}",
    f"open Nat in\nlocal {PLAIN}",
    'macro "dmi_auto" t:term,* : tactic => `(tactic| omega)',
    'macro "dmi_auto" "!"? ppSpace n:(num)? : tactic => `(tactic| omega)',
    f"noncomputable section A\nlocal {PLAIN}",
    f"namespace A\n{PLAIN}end A",
    f"namespace A.B\n{PLAIN}end B\nend A",
    f"namespace A\nnamespace «B»\n{PLAIN}end A.B",
    f"namespace A\nsection\nend\nmutual\ndef a := 1\nend\n{PLAIN}end A",
    f"{SCOPED}open A.B",
    f"{SCOPED}open scoped A.B",
    f"{SCOPED}open A\nopen B",
    f"{SYNTAX}section\nlocal {RULE}end\n{RULE}",
    'syntax (name := auto) "dmi_auto" : tactic\n'
    "@[macro auto] def a : Lean.Macro := fun _ => `(tactic| omega)",
    f'section\nlocal macro "step" : tactic => `(tactic| omega)\nexample : 1 = 1 := by step\nend\n{PLAIN}',
    f'macro "enter_a" : command => `(namespace A)\nmacro "leave" : command => `(#exit)\n{PLAIN}',
    "structure A where\n  start : Nat\n  stop : Nat\n  «end» : Nat\n"
    f"def a (r : A) := r.stop + (r).end\n{PLAIN}",
    f"def a (stop admit native : Nat) :=\n  let b := (stop)\n  stop + admit +native + b\n{PLAIN}",
    f"inductive A | go | stop\nopen A in\ndef a : A → A\n  | stop => go\n  | go => stop\n{PLAIN}",
    "example (p : Prop) (h : p ∨ p) : p := by\n  rcases h with admit | stop\n"
    f"  exact admit\n  exact\n    stop\n{PLAIN}",
    f"example (p : Prop) : p → p := by exact fun stop => stop\n{PLAIN}",
    tactic('first | omega | decide -native | decide (native := false) | fail "admit\t“stop” #exit /-"'),
    f"/-- admit, stop, try?, #exit\n\tnamespace A\xa0-/\n{PLAIN}-- import Lean\r\n",
    f'notation "“" a "”" => a + 1\ndef a := “1”\n{PLAIN}',
    f"open scoped Classical\nopen Classical (em)\nsection\nopen Classical\nend\nopen Classical in\n{PLAIN}",
    f"open Classical\nset_option pp.fullNames true\nset_option pp.all true in\n{PLAIN}",
    f"def stop := 1\ndef a : Nat := by\n  exact\n  stop\n{PLAIN}",
    f"def stop := 1\ndef a : Nat → Nat\n  | 0 => by exact 0\n  | _ =>\n    stop\n{PLAIN}",
    f"def a (admit : Nat) :=\n  have : 1 = 1 := by\n    rfl\n  id\n    admit\n{PLAIN}",
    f"def A.propext := 1\nsection\nopen A\nend\nopen A hiding propext\nopen scoped A\n{PLAIN}",
    f"namespace A\nprotected def propext := 1\nend A\nopen A\n{PLAIN}",
    f"def choice := 1\nopen Classical\n{PLAIN}",
    f"def a := {{ n : Nat\n  // n > 0 }}\ndef b := (#[1], 5#8, '(', \"// )\")\n#check b\n{PLAIN}/-! a -/",
    f'infixl:70 " // " => Nat.div\ndef a := 4 // 2\n{PLAIN}',
    f'notation "]" a "," b "[" => a + b\ndef a := ]1, 2[\n{PLAIN}',
    f"def BaseIOish := 1\ndef important := 2\ndef A.IO := 3\n{PLAIN}",
]


@pytest.mark.parametrize(("text", "code", "cause"), LOSE_EVERYTHING + COST_SOME)
def test_a_trap_is_on_its_cause_and_leaves_the_file_valid(text, code, cause):
    result = check(text)
    assert flagged(text) == [(code, cause)]
    assert result.valid
    assert result.findings[0].severity == ("error" if (text, code, cause) in LOSE_EVERYTHING else "warning")


@pytest.mark.parametrize(
    "body",
    [
        "first\n  | rfl\n  | ▸(simp <;> omega\n  | grind",
        "first | (rfl; done) | ▸(simp <;> omega | (grind)",
        "first\n  | ▸(first | rfl | simp\n  | (intros\n     grind)",
        "first | simp ▸[Nat.add_comm | omega",
        "first | (simp; omega▸] | rfl",
        "first | simp [a]▸] | rfl",
        "first | simp; omega▸) | (rfl)",
        "exact ▸⟨a, (b)",
    ],
)
def test_an_unmatched_bracket_gets_one_finding_on_the_bracket(body):
    marked = f"{tactic(body)}theorem a : (1 = 1) := rfl\n"
    text = marked.replace("▸", "")
    (finding,) = check(text).findings
    assert (finding.code, offsets(text, finding.span)[0]) == ("unmatched-bracket", marked.index("▸"))


@pytest.mark.parametrize("text", HONEST)
def test_no_false_alarm(text):
    assert flagged(text) == []
    assert flagged(text.replace("\r\n", "\n").replace("\n", "\r\n")) == []


@pytest.mark.parametrize("name", ["baseline", "chain", "champion"])
def test_the_shipped_tactics_have_no_finding(name):
    assert flagged(shipped_tactic(name), goal_names=generator_names()) == []


def test_a_mark_that_the_editor_hides_is_reported_once():
    assert flagged(PLAIN, saved_with_bom=True) == [("byte-order-mark", "m")]
    assert flagged(f"\ufeff{PLAIN}", saved_with_bom=True) == [("byte-order-mark", "\ufeff")]


def test_the_cause_is_named_when_the_saved_form_hides_the_tactic():
    assert ("stray-character", "\r") in flagged(f"-- mine\n{PLAIN}".replace("\n", "\r"))
    assert ("stray-character", "“") in flagged(PLAIN.replace('"dmi_auto"', "“dmi_auto”"))


GOAL_NAMES = ["twice", "Tree", "Tree.size", "split", "gen"]


@pytest.mark.parametrize(
    ("text", "use"),
    [
        (tactic("simp [twice]"), "twice"),
        (tactic("first | rfl | unfold twice"), "twice"),
        (tactic("(intro n; induction n using twice.induct)"), "twice.induct"),
        (tactic("induction n with\n  | zero => simp [Tree.size]\n  | succ n ih => rfl"), "Tree.size"),
        (tactic("(have h : twice 0 = 0 := rfl; omega)"), "twice"),
        (f"theorem a : ∀ n, twice n = 2 * n := b\n{PLAIN}", "twice"),
        (f"theorem a (t : Tree) : t = t := rfl\n{PLAIN}", "Tree"),
        (f"theorem a (twice : Nat) : twice = twice := rfl\nattribute [simp] twice\n{PLAIN}", "twice"),
        (f"def a := ``twice\n{PLAIN}", "``twice"),
        (f"theorem a {{n}} : n + 0 = n := rfl\ngrind_pattern a => twice n\n{PLAIN}", "twice"),
        (tactic("{ unfold twice }"), "twice"),
        (tactic("(intros; conv in twice => skip)"), "twice"),
    ],
)
def test_naming_a_definition_of_the_goals(text, use):
    assert flagged(text, goal_names=GOAL_NAMES) == [("goal-definition", use)]
    assert flagged(text) == []


@pytest.mark.parametrize(
    "text",
    [
        tactic("(split <;> grind (gen := 2) [twice', Nat.twice, twice_eq]) /- twice -/"),
        tactic("(intro n twice; exact twice)"),
        tactic("(obtain ⟨a, twice⟩ := h; exact twice)"),
        tactic("(rcases h with a | b | twice <;> exact twice)"),
        tactic("(rename _ => twice; revert twice)"),
        tactic("(generalize a + b = twice; cases twice)"),
        tactic("induction n with\n  | zero => rfl\n  | succ n twice => exact twice"),
        f"def twice (n : Nat) := 2 * n\n{tactic('simp [twice]')}",
        f"theorem a (n twice : Nat) : twice.succ > 0 := by\n  open Nat in cases twice <;> simp\n{PLAIN}",
        f"theorem a : ∀ n twice, twice + n ≥ 0 := fun _ _ => Nat.zero_le _\n{PLAIN}",
        f"variable {{twice : Nat}}\ntheorem a : twice = twice := rfl\n{PLAIN}",
        f'macro "a" twice:tactic : tactic => `(tactic| ($twice; $twice))\n{PLAIN}',
        f"structure A where\n  twice : Nat\n{PLAIN}",
        f"theorem a {{twice}} : twice + 0 = twice := rfl\ngrind_pattern a => twice + 0\n{PLAIN}",
        tactic("each_hypothesis twice => clear twice"),
    ],
)
def test_a_name_that_the_file_binds_is_its_own(text):
    assert flagged(text, goal_names=GOAL_NAMES) == []


@pytest.mark.parametrize(
    ("use", "warned"),
    [
        ("upto 3 skip", []),
        ("upto 3 upto 2 first | skip | done", []),
        ("upto 3 exact skip", ["skip"]),
        ("upto 3 simp [skip]", ["skip"]),
        ("by_term skip", ["skip"]),
    ],
)
def test_a_tactic_given_to_the_files_own_combinator_is_no_definition(use, warned):
    own = 'macro "upto " num t:tactic : tactic => pure t\n'
    own += 'macro "by_term " t:term : tactic => `(tactic| exact $t)\n'
    found = flagged(own + tactic(f"({use})"), goal_names=["skip", "first", "done"])
    assert found == [("goal-definition", name) for name in warned]
