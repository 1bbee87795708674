"""What the service adds to the engine, on one warm Lean."""

import shutil

import pytest

from harness.errors import UserError
from harness.goals.selection import Selection
from harness.lean.confinement import Confinement
from harness.render.lines import plain_text
from harness.render.terminal import report_lines
from harness.scoring.history import History
from harness.service.comparison import compare
from harness.service.history import last_score
from harness.service.inputs import Submission
from harness.service.part import Part
from tests.service.support import tactic

pytestmark = [pytest.mark.asyncio(loop_scope="module"), pytest.mark.xdist_group("service")]
BASELINE, OMEGA = tactic("first | rfl | simp"), tactic("omega")


def ids(report):
    return [goal.id for goal in report.goals]


async def test_a_part_runs_the_chosen_goals_and_never_enters_the_history(scorer, six, submission):
    def score(text, **part):
        return scorer.score(text, six, submission=submission, part=Part(**part))

    with pytest.raises(UserError, match="no whole run"):
        await score(OMEGA, only_open=True)
    whole = await score(BASELINE)
    assert ids(await score(OMEGA, goals=["g3"], families=["recursive"])) == ["g3", "g5", "g6"]
    part = await score(OMEGA, families=["arith"], only_open=True)
    assert (ids(part), part.part_of, part.headline) == (["g1"], 6, "1/1 closed (+1, -0)")
    with pytest.raises(UserError, match="nothing to run"):
        await score(OMEGA, goals=["g2"], only_open=True)
    with pytest.raises(UserError, match="Did you mean recursive"):
        await score(OMEGA, families=["recursiv"])
    assert len(History(submission).runs()) == 1
    assert last_score(submission).report == whole
    assert (await score(OMEGA)).headline == "3/6 closed (+2, -1)"


async def test_an_id_stands_for_that_goal_of_every_seed(scorer):
    selection = Selection(seeds=(1, 2), count=2)
    first = next(selection.goal_sets()).goals[0].id
    report = await scorer.score(OMEGA, selection, part=Part([first]))
    assert ([goal.seed for goal in report.goals], report.estimate) == ([1, 2], None)
    assert (await scorer.score(OMEGA, selection, part=Part([f"{first} (seed 2)"]))).goals[0].seed == 2


async def test_an_explanation_covers_only_the_chosen_goals(scorer, six):
    found = await scorer.explain(tactic("first | omega | (simp; done)"), six, part=Part(["g2", "g5"]))
    assert (found.total, [it.closes for it in found.branches]) == (2, [0, 1])
    assert [it.id for it in found.open_goals] == ["g5"]


async def test_two_submissions_are_compared(scorer, six):
    found = await compare(scorer, Submission(BASELINE, "a"), Submission(OMEGA, "b"), six)
    assert (found.gained, found.lost) == (["g1", "g3"], ["g2"])
    assert [(it.file, it.solved) for it in found.tactics] == [("a", 2), ("b", 3)]
    assert all(it.heartbeats > it.shared_heartbeats for it in found.tactics)


@pytest.mark.parametrize("is_confined", [True, False])
async def test_a_public_set_nearby_runs_only_confined_and_announced(
    scorer, six, submission, monkeypatch, is_confined
):
    monkeypatch.setattr("harness.scoring.scorer.confinement", lambda: Confinement(is_confined, ""))
    shutil.copy(six.problems, submission.with_name("public-problems.json"))
    stages = set()
    report = await scorer.score(
        tactic(f"first | omega | fail {str(is_confined)!r}".replace("'", '"')),
        Selection(seeds=(1, 2), count=2),
        submission=submission,
        on_progress=lambda it: stages.add(it.stage),
    )
    assert ("Comparing with public-problems.json" in stages) == is_confined
    assert ("was also run" if is_confined else "was not run") in report.notes[-1]


async def test_a_damaged_history_costs_a_note_and_not_the_score(scorer, six, submission):
    await scorer.score(OMEGA, six, submission=submission)
    next(submission.parent.rglob("*.sqlite")).write_bytes(b"damaged" * 100)
    report = await scorer.score(BASELINE, six, submission=submission)
    assert report.closed == ["g2", "g4"]
    assert "Cannot read the history" in report.notes[0]


async def test_a_misspelt_tactic_prints_its_cause_and_place_on_one_screen(scorer):
    report = await scorer.score("\n" + tactic("first | rfl | omgea"), Selection())
    lines = plain_text(report_lines("t.lean", report, bars=False)).splitlines()
    assert len(lines) <= 25
    assert any(it.startswith("t.lean:2:") and ("omgea" in it or "unknown tactic" in it) for it in lines)
