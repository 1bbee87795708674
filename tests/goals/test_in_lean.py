"""Real Lean's word that the goals are true, not vacuous, and as hard as the challenge's."""

from statistics import mean

import pytest

from harness.goals.definitions import generator_names
from harness.goals.dice import Dice
from harness.goals.generator import TIERS, DrawnGoal, draw_goals, generate
from harness.goals.model import Goal
from harness.goals.preamble import Preamble
from harness.goals.shape import Shape
from harness.goals.statement import draw_statement
from harness.profiles.challenge import SET_SIZE
from tests.bench.calibration import FIGURES, measure
from tests.goals.plain_lean import every_shape, messages, unproved, witness_goals

WHOLE_SEEDS = (1,)


def drawn_from(shape, name):
    statement = draw_statement(shape, Preamble(None, "", Dice(0)), Dice(0))
    return DrawnGoal(
        Goal(id=name, sig=statement.sig, family="bounds", reference_proof=statement.proof), statement
    )


@pytest.mark.parametrize("seed", WHOLE_SEEDS)
@pytest.mark.parametrize("tier", TIERS)
def test_a_whole_set_is_proved_and_its_hypotheses_can_hold(lean, tier, seed):
    drawn = list(draw_goals(seed, SET_SIZE, tier))
    assert unproved(lean, [goal for goal, _ in drawn] + witness_goals(drawn)) == {}


@pytest.mark.parametrize("tier", TIERS)
@pytest.mark.slow
@pytest.mark.soundness
def test_so_is_every_shape_that_those_sets_lack(lean, tier):
    covered = {goal.shape for seed in WHOLE_SEEDS for goal in generate(seed, tier=tier).goals}
    drawn = [one for one in every_shape(tier, seed=0) if one.goal.shape not in covered]
    assert unproved(lean, [goal for goal, _ in drawn] + witness_goals(drawn)) == {}


def test_these_checks_catch_false_vacuous_and_unfinished_goals(lean):
    drawn = [
        drawn_from(Shape("sound", "(a : Nat) (h : a < K) : a ≤ K", witness="0"), "sound"),
        drawn_from(Shape("false", "(a : Nat) : a + K ≤ K"), "untrue"),
        drawn_from(
            Shape("vacuous", "(a : Nat) (h₁ : a % 4 = 1) (h₂ : a % 2 = 0) : a = K", witness="1"), "vacuous"
        ),
        drawn_from(Shape("no-witness", "(a : Nat) (h : a < K) : a ≤ K"), "unwitnessed"),
        drawn_from(Shape("unfinished", "(a : Nat) : a ≤ a + K", "sorry"), "unfinished"),
    ]
    failures = unproved(lean, [goal for goal, _ in drawn] + witness_goals(drawn))
    assert set(failures) == {"untrue", "vacuous_witness", "unwitnessed_witness", "unfinished"}


def test_no_generated_name_is_taken_by_core_lean(lean):
    """Not in the namespaces that a submission is likely to open either. `reverse` shows one that is."""
    names = ["reverse", *sorted(name for name in generator_names() if "." not in name)]
    checks = ["open Nat List Int Classical Function Lean", *(f"#check_failure @{name}" for name in names)]
    errors = [message for message in messages(lean, "\n".join(checks)) if message["severity"] == "error"]
    assert [checks[error["pos"]["line"] - 1] for error in errors] == ["#check_failure @reverse"]


@pytest.mark.slow
async def test_calibration_on_a_few_seeds(lean):
    sets = await measure(lean, range(1, 4))
    means = {name: mean(figures[name] for figures in sets) for name, *_ in FIGURES}
    assert [(name, means[name]) for name, _, low, high in FIGURES if not low <= means[name] <= high] == []
