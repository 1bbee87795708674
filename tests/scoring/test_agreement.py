"""Generated sets, against the oracle."""

import pytest

from harness.goals.selection import Selection
from harness.tactics import shipped_tactic
from tests.scoring.support import closed, goals_of, on_one_worker, tactic

pytestmark = on_one_worker("scoring")
TACTICS = {"baseline": shipped_tactic("baseline"), "chain": shipped_tactic("chain"), "grind": tactic("grind")}


@pytest.mark.parametrize("name", TACTICS)
@pytest.mark.parametrize("seed", [1])
async def test_the_scorer_agrees_with_the_judge(scorer, judge, seed, name):
    report = await scorer.score(TACTICS[name], Selection(seed=seed))
    expected = judge(TACTICS[name], goals_of(Selection(seed=seed)))
    assert closed(report) == expected["counted"]
    assert report.fingerprint == expected["fingerprint"]
    assert report.findings == []


async def test_several_seeds_give_what_each_gives_alone(scorer):
    together = await scorer.score(TACTICS["chain"], Selection(seeds=(1, 4), count=6))
    alone = [await scorer.score(TACTICS["chain"], Selection(seed=seed, count=6)) for seed in (1, 2, 3, 4)]
    assert [(it.seed, it.id, it.status) for it in together.goals] == [
        (seed, it.id, it.status) for seed, report in enumerate(alone, 1) for it in report.goals
    ]
    assert together.estimate.mean_unsolved == sum(report.unsolved for report in alone) / 4


async def test_a_tactic_tuned_to_the_public_file_is_caught(scorer, problems, tmp_path):
    problems(*[": 1 = 1"] * 8, name="public-problems.json")
    report = await scorer.score(
        tactic("rfl"), Selection(seeds=(2, 4), count=8), submission=tmp_path / "tactic.lean"
    )
    [warning] = report.estimate.overfit
    assert "public-problems.json (0 of 8 open)" in warning


async def test_verify_runs_the_reference_proofs(scorer):
    report = await scorer.verify(Selection(tier="hard", count=8))
    assert (report.solved, report.total) == (8, 8)
