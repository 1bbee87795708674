"""The champion on generated sets, on goals from outside the generator, and on goals that it must give up.

Goals are counted by the written rule: the judge also counts some that end in an error.
"""

import json

import pytest

from harness.goals.definitions import generator_names
from harness.goals.selection import Selection
from harness.rules import check
from harness.scoring.limits import Limits
from harness.tactics import shipped_tactic
from tests.oracle import reference
from tests.tactics import goal_sets

pytestmark = pytest.mark.xdist_group("champion")
on_the_scorers_loop = pytest.mark.asyncio(loop_scope="module")
CHAMPION = shipped_tactic("champion")
# Only heartbeats should stop a goal, however busy the machine is.
PATIENT = Limits(goal_seconds=300)

# Chosen so that the stages which generated goals seldom reach are each needed by some goal.
SAMPLES = {
    "challenge-style": ["goal07", "goal19", "goal24", "goal32", "goal42", "goal71", "goal77", "goal81"],
    "hard-style": ["goal07", "goal18", "goal24", "goal28", "goal32", "goal45", "goal51"],
    "isaplanner-own-list": ["prop02", "prop47", "prop51", "prop66"],
    "lemmas": ["goal02", "goal17", "goal20", "goal34"],
    "lemmas-further": ["goal09", "goal10", "goal23", "goal31", "goal32", "goal36"],
    "lemmas-wider": ["goal31"],
    "lemmas-aside": ["goal35"],
    "lemmas-varied": ["goal05", "goal12", "goal13", "goal14", "goal37"],
    "logic": ["goal09", "goal12", "goal21", "goal33"],
    "wrapped": ["goal01", "goal05", "goal15"],
    "crowded-names": ["goal01", "goal02", "goal03", "goal04", "goal05", "goal06"],
}
# Lean compiles the champion anew for each file, so sets whose names do not clash share one.
FILES = [
    ("challenge-style", "isaplanner-own-list"),
    ("hard-style", "lemmas", "logic"),
    ("lemmas-further", "lemmas-varied"),
    ("crowded-names",),
    ("wrapped",),
    ("lemmas-wider",),
    ("lemmas-aside",),
]


def left_open(report):
    return [goal.sig for goal in report.goals if goal.status != "closed"]


def test_the_check_has_no_finding():
    assert not check(CHAMPION, goal_names=generator_names()).findings


@pytest.mark.parametrize("dodge", ["maxHeartbeats", "try?"])
def test_it_keeps_to_the_heartbeat_limit(dodge):
    assert dodge not in CHAMPION


@on_the_scorers_loop
async def test_it_closes_the_default_tier_with_headroom(scorer):
    report = await scorer.score(CHAMPION, Selection(seed=3002))
    assert left_open(report) == []
    assert report.findings == []
    assert max(goal.heartbeats for goal in report.goals) < 10_000


@on_the_scorers_loop
@pytest.mark.slow
async def test_it_closes_nine_tenths_of_the_hard_tier(scorer):
    report = await scorer.score(CHAMPION, Selection(seed=3001, tier="hard", count=30), limits=PATIENT)
    assert len(left_open(report)) <= 3, left_open(report)


@on_the_scorers_loop
@pytest.mark.parametrize("names", FILES, ids="+".join)
@pytest.mark.slow
async def test_it_closes_goals_from_outside_the_generator(scorer, tmp_path, names):
    problems = [
        goal | {"id": f"{name.replace('-', '_')}_{goal['id']}"}
        for name in names
        for goal in goal_sets.problems(name)
        if goal["id"] in SAMPLES[name]
    ]
    path = tmp_path / "problems.json"
    path.write_text(json.dumps(problems))
    report = await scorer.score(CHAMPION, Selection(problems=str(path)), limits=PATIENT)
    assert left_open(report) == []
    assert report.total == sum(len(SAMPLES[name]) for name in names)
    assert [it for it in report.findings if it.severity == "error" or it.code == "goal-definition"] == []


@pytest.mark.usefixtures("lean")
@pytest.mark.slow
def test_a_runaway_goal_costs_only_itself():
    # Only the judge's own file shows that it gets as far as its axiom lines.
    assert reference.judge(CHAMPION, goal_sets.problems("runaway"))["counted"] == ["true1"]
