"""The champion on generated sets, on goals from outside the generator, and on goals that it must give up."""

import json

import pytest
import pytest_asyncio

from harness.goals.definitions import generator_names
from harness.goals.generator import generate
from harness.goals.selection import Selection
from harness.rules import check
from harness.service.scorer import Scorer
from harness.tactics import shipped_tactic
from tests.oracle import reference
from tests.tactics import goal_sets

pytestmark = pytest.mark.xdist_group("champion")
on_the_scorers_loop = pytest.mark.asyncio(loop_scope="module")
CHAMPION = shipped_tactic("champion")

# Chosen so that the stages which generated goals seldom reach are each needed by some goal.
SAMPLES = {
    "challenge-style": ["goal07", "goal19", "goal24", "goal32", "goal42", "goal71", "goal77", "goal81"],
    "hard-style": ["goal07", "goal18", "goal24", "goal28", "goal32", "goal45", "goal51"],
    "isaplanner-core-list": ["prop01", "prop20", "prop23", "prop61", "prop82"],
    "isaplanner-own-list": ["prop02", "prop47", "prop51", "prop66"],
    "crowded-names": ["goal01", "goal02", "goal03", "goal04", "goal05", "goal06"],
}


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def scorer(lean):
    async with Scorer(lean) as shared:
        yield shared


def left_open(report):
    return [goal.sig for goal in report.goals if goal.status != "closed"]


def test_the_check_has_no_finding():
    assert not check(CHAMPION, goal_names=generator_names()).findings


@pytest.mark.parametrize("dodge", ["maxHeartbeats", "try?"])
def test_it_keeps_to_the_heartbeat_limit(dodge):
    assert dodge not in CHAMPION


def test_the_judge_counts_a_whole_set(judge):
    goals = generate(3001).goals
    assert judge(CHAMPION, goals)["counted"] == [goal.id for goal in goals]


@on_the_scorers_loop
@pytest.mark.parametrize("seed", [3002, 3003])
async def test_it_closes_the_default_tier_with_headroom(scorer, seed):
    report = await scorer.score(CHAMPION, Selection(seed=seed))
    assert left_open(report) == []
    assert report.findings == []
    assert max(goal.heartbeats for goal in report.goals) < 10_000


@on_the_scorers_loop
@pytest.mark.parametrize("seed", [3001, 3002])
async def test_it_closes_nine_tenths_of_the_hard_tier(scorer, seed):
    report = await scorer.score(CHAMPION, Selection(seed=seed, tier="hard", count=20))
    assert len(left_open(report)) <= 2, left_open(report)


@on_the_scorers_loop
@pytest.mark.parametrize("name", SAMPLES)
async def test_it_closes_goals_from_outside_the_generator(scorer, tmp_path, name):
    path = tmp_path / "problems.json"
    path.write_text(json.dumps([goal for goal in goal_sets.problems(name) if goal["id"] in SAMPLES[name]]))
    report = await scorer.score(CHAMPION, Selection(problems=str(path)))
    assert left_open(report) == []
    assert report.total == len(SAMPLES[name])
    assert [finding for finding in report.findings if finding.severity == "error"] == []


@pytest.mark.usefixtures("lean")
def test_a_runaway_goal_costs_only_itself():
    assert reference.judge(CHAMPION, goal_sets.problems("runaway"))["counted"] == ["true1"]
