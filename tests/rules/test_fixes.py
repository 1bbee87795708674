import pytest

from harness.goals.model import Goal
from harness.rules import check, fixes
from tests.rules.helpers import PLAIN, apply, flagged, tactic
from tests.rules.test_traps import COST_SOME, LOSE_EVERYTHING


def fixed(text):
    finding = check(text).findings[0]
    return apply(text, fixes(text, finding)[0].edits)


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
@pytest.mark.parametrize(
    ("before", "after"),
    [
        (f"import Mathlib\n{PLAIN}", PLAIN),
        (f"import Lean -- for elab\n{PLAIN}", f"-- for elab\n{PLAIN}"),
        (f"\ufeff{PLAIN}", PLAIN),
        (f"{PLAIN}#exit\ndef a := 1\n", f"{PLAIN}def a := 1\n"),
        (f"{PLAIN}#exit", PLAIN),
        (f"{PLAIN}/- to do\n", f"{PLAIN}/- to do -/\n"),
        (f"// name: a\n/// b\n{PLAIN}", f"-- name: a\n-- b\n{PLAIN}"),
        (f"/* a\nb */\n{PLAIN}", f"/- a\nb -/\n{PLAIN}"),
        (f"```lean4\n{PLAIN}```", PLAIN),
        (f"{PLAIN}/-- a note -/\n", f"{PLAIN}/- a note -/\n"),
        (tactic("first | exact |x| | sorry | rfl"), tactic("first | exact |x| | rfl")),
        (tactic("first | sorry | exact f ||x| - |y|| |z|"), tactic("first | exact f ||x| - |y|| |z|")),
        (tactic("first |rfl|simp|sorry"), tactic("first |rfl |simp")),
        (tactic("(simp <;> sorry)"), tactic("(simp <;> done)")),
        (tactic("(cases h with | a => admit)"), tactic("(cases h with | a => done)")),
        (tactic("exact ⟨sorry, h⟩"), tactic("exact ⟨(by done), h⟩")),
        (tactic("native_decide"), tactic("decide")),
        (tactic("decide +native"), tactic("decide")),
        (tactic("first | omega | sorry"), tactic("first | omega")),
        (tactic("first | sorry | omega | rfl"), tactic("first | omega | rfl")),
        (tactic("first | omega | (exact sorry) | rfl"), tactic("first | omega | rfl")),
        (tactic("first | (first | rfl | admit) | omega"), tactic("first | (first | rfl) | omega")),
        (tactic("(first | rfl | sorry) <;> omega"), tactic("(first | rfl) <;> omega")),
        (tactic("first\n  | omega\n  | sorry"), tactic("first\n  | omega")),
        (tactic("first\n  | omega -- a\n  | sorry"), tactic("first\n  | omega")[:-1] + " -- a\n"),
        (tactic("first\n  | rfl\n  | sorry -- a\n  | omega"), tactic("first\n  | rfl\n  | omega")),
        (f"namespace A.«b c»\n{PLAIN}-- done", f"namespace A.«b c»\n{PLAIN}-- done\nend A.«b c»\n"),
        (f"namespace A\nsection\n{PLAIN}", f"namespace A\nsection\n{PLAIN}end\nend A\n"),
        (f"namespace A\nnamespace B\n{PLAIN}", f"namespace A\nnamespace B\n{PLAIN}end B\nend A\n"),
        (f"namespace A\n{PLAIN}end\n", f"namespace A\n{PLAIN}end A\n"),
        (f"namespace A\nscoped {PLAIN}", f"namespace A\n{PLAIN}end A\n"),
        (f"section\nlocal {PLAIN}end\n", f"section\n{PLAIN}end\n"),
        (tactic("first\n\t| rfl\n\t| omega"), tactic("first\n  | rfl\n  | omega")),
    ],
)
def test_the_edit(before, after, newline):
    assert fixed(before.replace("\n", newline)) == after.replace("\n", newline)
    assert flagged(after) == []


@pytest.mark.parametrize("text", [text for text, *_ in LOSE_EVERYTHING + COST_SOME])
def test_every_fix_on_offer_leaves_no_finding(text):
    (finding,) = check(text).findings
    assert [flagged(apply(text, fix.edits)) for fix in fixes(text, finding)] in ([], [[]], [[], []])


@pytest.mark.parametrize("text", ["", "-- mine", "/-- a -/\r\ndef a := 1\r\n", "def dmi_auto := 1"])
def test_the_baseline_is_inserted_and_nothing_is_lost(text):
    assert flagged(fixed(text)) == []
    assert fixed(text).endswith(text)
    assert "\r" not in text or "\n" not in fixed(text).replace("\r\n", "")


@pytest.mark.parametrize(
    "text",
    [
        tactic('first | omega | fail "sorry"'),
        tactic("first | omega | exact f |sorry|"),
        f'def a := "native_decide"\n{PLAIN}',
        f"/- a\n{PLAIN}",
        f"-- /-\n{PLAIN}/- -/",
    ],
)
def test_no_fix_where_it_is_not_clear_what_was_meant(text):
    assert fixes(text, check(text).findings[0]) == []


@pytest.mark.parametrize(
    "text",
    [
        "import Lean\r\nnamespace A.B\r\nsection C\r\nscoped "
        + tactic("first\r\n\t| sorry -- later\r\n\t| native_decide\r\n\t| omega")[:-1]
        + "\r\n#exit\r\n",
        "\ufeffimport Lean\nnamespace A\n/- to do",
        "open Classical\n" + tactic("exact byContradiction fun h => h rfl"),
        'section\nlocal syntax "dmi_auto" : tactic\n'
        "local macro_rules | `(tactic| dmi_auto) => `(tactic| rfl)\nend",
    ],
)
def test_the_judge_counts_nothing_before_the_fixes_and_the_goal_after(judge, text):
    goals = [Goal(id="g1", family="arith", sig=": 12 * 12 = 144")]
    assert not judge(text, goals).get("counted")
    for _ in range(8):
        text = fixed(text) if check(text).findings else text
    assert flagged(text) == []
    assert judge(text, goals)["counted"] == ["g1"]
