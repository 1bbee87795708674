"""Which submissions allow the short cuts."""

import msgspec
import pytest

from harness.goals.definitions import defined_names
from harness.goals.generator import generate
from harness.scoring.plain import allows_quick_runs, may_precede_preambles, needs_statements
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
    assert allows_quick_runs(text, [])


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


def test_macros_precede_only_preambles_that_they_have_no_name_in_common_with():
    goal_set = generate(1)
    name = min(defined_names(goal_set))
    assert may_precede_preambles(f"-- {name}\n{shipped_tactic('chain')}", goal_set)
    assert not may_precede_preambles(tactic(f"simp [{name}.eq_1]"), goal_set)
    assert not may_precede_preambles('macro "Nat" : tactic => `(tactic| rfl)\n' + PLAIN, goal_set)
    assert not may_precede_preambles(tactic("exact?"), goal_set)
    assert not may_precede_preambles(tactic("decide +kernel"), goal_set)


def test_what_may_act_on_the_kernels_answer_gets_a_full_run():
    assert not allows_quick_runs(tactic("first | decide +kernel | omega"), [])
    assert not allows_quick_runs(PLAIN, ["set_option maxRecDepth 40"])
