import asyncio

import pytest

from harness.scoring import run_findings
from harness.scoring.limits import Limits
from harness.scoring.scorer import Scorer
from tests.scoring.support import (
    FOUR,
    PLAIN,
    closed,
    findings,
    goals_of,
    is_gone,
    on_one_worker,
    statuses,
    tactic,
    until,
    workers,
)

pytestmark = on_one_worker("scoring")
PATIENT = Limits(goal_seconds=300)


@pytest.fixture
def fault(cases):
    return lambda name: (cases / "faults" / f"{name}.lean").read_text()


@pytest.mark.parametrize(
    ("name", "limits", "status", "aborts"),
    [
        pytest.param(
            "crashes-lean", Limits(300, 512), "crashed", True, marks=[pytest.mark.slow, pytest.mark.soundness]
        ),
        ("never-ends", Limits(goal_seconds=4), "timeout", True),
        ("floods-errors", PATIENT, "open", True),
        ("runs-out-of-heartbeats", PATIENT, "timeout", False),
    ],
)
async def test_a_fault_costs_only_its_goals(scorer, six, fault, name, limits, status, aborts):
    # A smaller budget runs out in the same way, and sooner.
    text = fault(name) + ("" if aborts else "set_option maxHeartbeats 2000\n")
    report = await scorer.score(text, six, limits=limits)
    assert statuses(report) == ["closed"] * 4 + [status] * 2
    assert [("g5, g6" in it.message, it.severity) for it in findings(report, "judge-aborts")] == [
        (True, "error")
    ] * aborts
    assert closed(await scorer.score(f"{PLAIN}-- after {name}\n", six)) == FOUR


async def test_runaway_memory_is_stopped(scorer, problems):
    hog = (
        'macro "hog" : tactic => do\n'
        "  let mut kept := #[]\n"
        "  for size in [1000000:1000300] do kept := kept.push (Array.replicate size 0)\n"
        "  repeat kept := kept.reverse\n"
        "  `(tactic| iterate $(Lean.Syntax.mkNatLit kept.size) skip)\n"
    )
    report = await scorer.score(
        hog + tactic("first | rfl | hog"), problems(": 1 = 2", ": 1 = 1"), limits=Limits(300, 700)
    )
    assert statuses(report) == ["crashed", "closed"]
    assert "700 MB" in report.goals[0].message


async def test_a_hang_in_the_submission_itself_is_placed_on_its_line(scorer, six):
    text = f"{PLAIN}set_option maxHeartbeats 0 in\ntheorem spin : True := by repeat skip\n"
    report = await scorer.score(text, six, limits=Limits(goal_seconds=1))
    assert set(statuses(report)) == {"timeout"}
    assert [it.line for it in findings(report, "judge-aborts")] == [2]


async def test_a_killed_lean_costs_nothing(scorer, six):
    killed = []

    def kill_once(progress):
        if not killed:
            killed.extend(workers())
            for worker in killed:
                worker.kill()

    report = await scorer.score(f"{PLAIN}-- killed\n", six, on_progress=kill_once)
    assert killed
    assert (closed(report), report.findings) == (FOUR, [])


@pytest.mark.parametrize("errors", [100, 101])
async def test_the_error_limit_is_the_judges(scorer, problems, judge, errors):
    selection = problems(": 1 = 1")
    text = "#check nothing\n" * errors + tactic("rfl")
    report = await scorer.score(text, selection)
    assert closed(report) == ["g1"]
    assert (
        bool(findings(report, "judge-aborts"))
        == (judge(text, goals_of(selection))["counted"] == [])
        == (errors > 100)
    )


async def test_a_set_that_is_too_slow_for_the_judge_is_reported(scorer, six, monkeypatch):
    monkeypatch.setattr(run_findings, "SECONDS", 0.001)
    [finding] = findings(await scorer.score(f"{PLAIN}-- slow\n", six), "judge-aborts")
    assert "the goals take" in finding.message
    assert "afresh" not in finding.message


async def test_a_total_with_stopped_goals_is_called_uncertain(scorer, problems, monkeypatch):
    monkeypatch.setattr(run_findings, "SECONDS", 0.001)
    text = tactic("sleep 20000")
    report = await scorer.score(text, problems(": 1 = 1"), limits=Limits(goal_seconds=2))
    [finding] = findings(report, "judge-aborts")
    assert "starts afresh" in finding.message


async def test_heartbeats_are_counted_as_the_judge_counts_them(scorer, problems, judge):
    selection, burn = problems(": 1 = 1"), tactic("((iterate 40 (try omega; fail)); rfl)")
    used = (await scorer.score(f"{burn}set_option maxHeartbeats 40000\n", selection)).goals[0].heartbeats
    for limit, expected in [(used + 3, ["g1"]), (used - 3, [])]:
        text = f"{burn}set_option maxHeartbeats {limit}\n"
        assert (
            closed(await scorer.score(text, selection))
            == judge(text, goals_of(selection))["counted"]
            == expected
        )


async def test_a_goal_near_its_heartbeat_limit_is_reported(scorer, six, monkeypatch):
    costliest = max((await scorer.score(PLAIN, six)).goals[:4], key=lambda goal: goal.heartbeats)
    monkeypatch.setattr(run_findings, "HEARTBEATS", costliest.heartbeats + 1)
    [finding] = findings(await scorer.score(f"{PLAIN}-- tight\n", six), "heartbeat-headroom")
    assert costliest.id in finding.message


async def test_cancelling_stops_lean(scorer, six, fault):
    seen = []
    run = asyncio.create_task(scorer.score(fault("never-ends"), six, limits=PATIENT, on_progress=seen.append))
    await until(lambda: len(seen) == 4)
    [worker] = workers()
    run.cancel()
    await until(lambda: is_gone(worker))
    assert closed(await scorer.score(f"{PLAIN}-- after a cancel\n", six)) == FOUR


async def test_an_idle_worker_exits_and_the_next_run_starts_another(lean, six):
    others = workers()
    async with Scorer(lean, idle_seconds=0.3) as scorer:
        await scorer.warm(six)
        [worker] = [it for it in workers() if it not in others]
        await until(lambda: is_gone(worker))
        assert closed(await scorer.score(PLAIN, six)) == FOUR
    assert workers() == others
