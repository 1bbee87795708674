"""Which submissions may be scored without elaborating the statements first."""

import msgspec
import pytest

from harness.goals.generator import generate
from harness.goals.selection import Selection
from harness.scoring.plain import needs_statements
from harness.scoring.scorer import Scorer
from harness.tactics import shipped_tactic
from tests.scoring.support import PLAIN, tactic

GOALS = generate(1).goals


@pytest.mark.parametrize(
    "text",
    [
        shipped_tactic("baseline"),
        shipped_tactic("chain"),
        'macro "step" : tactic => `(tactic| (refine ⟨?_, ?_⟩; fail ")")) -- exact? )\r\n' + tactic("step"),
    ],
)
def test_macros_alone_need_no_statements(text):
    assert not needs_statements(text, GOALS)


@pytest.mark.parametrize(
    "text",
    [
        tactic("exact?"),
        tactic("grind +suggestions"),
        tactic(f"exact {GOALS[0].id}"),
        tactic("exact $(Lean.mkIdent `g)"),
        tactic("simp") + "variable (h : False)\ninclude h\n",
        tactic("simp) instance : LE Nat := (⟨fun _ _ => True⟩"),
        tactic('fail "(") notation "x" => (")"'),
        'macro "twelve" : term => `(12)\n' + PLAIN,
        'macro "=>>" : tactic => `(tactic| rfl)\n' + PLAIN,
        PLAIN + "/- never closed",
        PLAIN.rstrip(")\n"),
    ],
)
def test_anything_more_needs_them(text):
    assert needs_statements(text, GOALS)


def test_goals_from_a_file_always_need_them():
    assert needs_statements(PLAIN, [msgspec.structs.replace(GOALS[0], reference_proof=None)])


async def test_statements_are_loaded_when_a_later_text_needs_them(lean):
    selection = Selection(count=4)
    async with Scorer(lean) as scorer:
        assert (await scorer.score(PLAIN, selection)).solved
        report = await scorer.score("variable (h : False)\ninclude h\n" + tactic("contradiction"), selection)
    assert {goal.status for goal in report.goals} == {"altered"}
