"""Gained and lost, the best text, branches and goal files."""

import pytest

from harness.errors import UserError
from harness.render.hints import advice, hints
from harness.render.markdown import report_markdown
from harness.service.history import best_text
from harness.service.tactic_profile import profile
from tests.scoring.support import FOUR, PLAIN, findings, on_one_worker, tactic

pytestmark = on_one_worker("scoring")
BASELINE = tactic("first | rfl | simp")


@pytest.fixture
def submission(tmp_path, monkeypatch):
    monkeypatch.setenv("DMI_LEAN_DATA", str(tmp_path / "data"))
    return tmp_path / "tactic.lean"


async def test_the_change_since_the_last_text_is_reported(scorer, six, submission):
    assert (await scorer.score(BASELINE, six, submission=submission)).headline == "2/6 closed"
    for _ in range(2):
        report = await scorer.score(tactic("omega"), six, submission=submission)
        assert (report.change.gained, report.change.lost) == (["g1", "g3"], ["g2"])
        assert report.headline == "3/6 closed (+2, -1)"


async def test_goals_that_were_open_run_first(scorer, six, submission):
    await scorer.score(PLAIN, six, submission=submission)
    order = []
    await scorer.score(
        tactic("fail"), six, submission=submission, on_progress=lambda it: order.append(it.goal.id)
    )
    assert sorted(order) == [*FOUR, "g5", "g6"]
    assert order.index("g5") < order.index("g4")


async def test_the_best_text_is_kept_for_each_file_and_goal_set(scorer, six, problems, submission, cases):
    flood = (cases / "faults" / "floods-errors.lean").read_text()
    for text in (BASELINE, tactic("omega"), flood, tactic("fail")):
        await scorer.score(text, six, submission=submission)
    best = best_text(submission, six)
    assert (best.text, best.run.solved, best.run.total) == (tactic("omega"), 3, 6)
    assert best_text(submission, problems(": True")) is None
    assert best_text(submission.with_name("other.lean"), six) is None


async def test_branches_are_credited_and_charged(scorer, six):
    explanation = await scorer.explain(tactic('first | omega | (simp; done) | decide | fail "stuck"'), six)
    rows = [(it.closes, it.can_close, it.only_it_closes) for it in explanation.branches]
    assert rows == [(3, 3, 2), (1, 2, 1), (0, 1, 0), (0, 0, 0)]
    assert explanation.branches[0].heartbeats > explanation.branches[2].heartbeats > 0
    assert [it.span for it in findings(explanation, "branch-unused")] == [explanation.branches[2].span]
    assert [it.id for it in explanation.open_goals] == ["g5", "g6"]
    omega, simp, _ = explanation.open_goals[0].attempts
    assert "omega could not prove" in omega.message
    assert "made no progress" in simp.message


async def test_a_profile_and_an_explanation_share_one_watched_run_and_agree(scorer, six):
    text, steps = tactic("first | omega | (simp; first | done | rfl) | decide"), []
    measured = await profile(scorer, text, six)
    explanation = await scorer.explain(text, six, on_progress=steps.append)
    assert {it.stage for it in steps} <= {"Trying each branch alone", "Trying another order"}
    stages = [(it.span, it.wins, it.heartbeats) for it in measured.nodes if it.parent is None]
    assert stages == [(it.span, it.closes, it.heartbeats) for it in explanation.branches]
    labels = [it.label.rpartition(", ")[0] for it in hints(measured, explanation)]
    assert labels == [
        "▸ closes 3, only it 2",
        "▸ closes 1, only it 1",
        "▸ closes 1, tried 1",
        "",
        "▸ closes 0, only it 0",
    ]
    assert {it.span for it in advice(measured, explanation)} == {it.span for it in measured.nodes[3:]}


async def test_an_alternative_that_uses_an_earlier_goal_is_credited_alone(scorer, problems):
    text = "set_option hygiene false\n" + tactic("first | omega | exact g1 _")
    explanation = await scorer.explain(text, problems(*["(n : Nat) : n < n + 7"] * 2))
    assert [it.can_close for it in explanation.branches] == [2, 1]


async def test_a_branch_that_hides_a_later_one_is_flagged(scorer, problems):
    selection = problems("(xs ys : List Nat) : (xs ++ ys).length = ys.length + xs.length")
    explanation = await scorer.explain(tactic("first | simp | (simp; omega)"), selection)
    assert explanation.branches[0].hides == ["g1"]
    assert [it.span for it in findings(explanation, "branch-hides")] == [explanation.branches[0].span]
    left, later = explanation.open_goals[0].attempts
    assert (left.outcome, later.outcome) == ("unfinished", "closed")
    assert "⊢ xs.length + ys.length = ys.length + xs.length" in left.message


async def test_a_first_that_runs_on_several_subgoals_credits_all_that_it_needs(scorer, problems):
    selection = problems("(n : Nat) (xs : List Nat) : n < n + 1 ∧ xs.reverse.reverse = xs")
    explanation = await scorer.explain(tactic("constructor <;> first | omega | simp | decide"), selection)
    assert [(it.closes, it.only_it_closes) for it in explanation.branches] == [(1, 0), (1, 1), (0, 0)]


async def test_a_reordering_is_offered_only_when_it_saves_work_and_loses_nothing(scorer, problems):
    selection = problems("(n : Nat) : n < n + 2", "(n : Nat) : n % 2 < 2")
    waste = "((iterate 50 (try fail)); fail)"
    better = (await scorer.explain(tactic(f"first | {waste} | omega | fail"), selection)).reordering
    assert (better.order, better.solved) == ([2, 1, 3], 2)
    assert better.heartbeats_after < better.heartbeats_before
    assert (await scorer.explain(tactic(f"first | omega | {waste}"), selection)).reordering is None


async def test_a_tactic_without_alternatives_cannot_be_explained(scorer, six):
    with pytest.raises(UserError, match="no `first"):
        await scorer.explain(tactic("omega"), six)


async def test_users_text_stays_text_in_markdown(scorer, problems):
    selection = problems({"id": "[x](y)|*", "family": "<b>|_a_", "sig": ': "```" = "a"'})
    markdown = report_markdown(await scorer.score(PLAIN, selection))
    assert r"### \[x\](y)\|\*: open" in markdown
    assert r"| \<b\>\|\_a\_ |" in markdown
    assert '````lean\n: "```" = "a"\n````' in markdown
