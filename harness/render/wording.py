"""Phrases that the terminal and the editor share."""

from collections.abc import Iterator

from harness.scoring.explanation import Attempt, Branch, Explanation
from harness.scoring.report import Estimate, GoalResult, Report, Tally
from harness.text.phrases import one_line, plural, some_of

_OUTCOMES = {
    "closed": "closes it when it runs alone",
    "unfinished": "succeeds but leaves goals",
    "failed": "fails",
    "timeout": "times out",
    "rejected": "gives a proof that does not count",
    "crashed": "crashes Lean",
}


def bar(tally: Tally, width: int = 10) -> tuple[str, str]:
    """The filled and the empty part. Only all is full, and only none is empty."""
    filled = round(width * tally.closed / tally.total)
    filled = min(max(filled, tally.closed > 0), width - (tally.closed < tally.total))
    return "█" * filled, "░" * (width - filled)


def summary(report: Report) -> str:
    hard = f", {report.hard_solved} of {report.hard_total} hard ones closed" if report.hard_total else ""
    return f"{report.unsolved} open{hard}, in {report.wall_ms / 1000:.1f} s"


def cost(goal: GoalResult) -> str:
    return f"{goal.ms} ms, {goal.heartbeats} heartbeats" if goal.heartbeats else f"{goal.ms} ms"


def remarks(report: Report) -> Iterator[str]:
    """What a reader of the family table needs to know besides."""
    if any(goal.family_inferred for goal in report.goals):
        yield "Goals without a family in the file have one inferred from their shape."
    if disputed := [it.name for it in report.goals if it.judge_would_count and it.status != "closed"]:
        yield (
            f"The judge would also count {some_of(disputed)}: it reads only the printed axioms, and looks at "
            "neither errors nor statements. The written rule does not count them, so neither do we."
        )
    if report.change and report.change.gained:
        yield f"Gained since the last run: {some_of(report.change.gained, 40)}."
    if report.change and report.change.lost:
        yield f"Lost since the last run: {some_of(report.change.lost, 40)}."
    if closed := [goal for goal in report.goals if goal.status == "closed"]:
        dearest = max(closed, key=lambda goal: goal.heartbeats)
        yield f"Costliest closed goal: {dearest.name}, {cost(dearest)} of 40000."
    if report.estimate:
        yield from _estimate(report.estimate)
    if report.as_judge:
        yield report.as_judge.summary
    yield from report.notes


def _estimate(estimate: Estimate) -> Iterator[str]:
    yield (
        f"Expect {estimate.mean_unsolved:.2f} open per set (95% interval {estimate.low:.2f} to "
        f"{estimate.high:.2f}, from {plural(estimate.sets, 'set')})."
    )
    if estimate.worst_unsolved:
        yield f"Worst seed: {estimate.worst_seed}, with {estimate.worst_unsolved} open."
    if estimate.failing_shapes:
        shapes = ", ".join(f"{it.shape} ({it.open}/{it.total})" for it in estimate.failing_shapes)
        yield f"Shapes that fail most: {shapes}."
    yield from estimate.overfit


def attempt_line(attempt: Attempt, branch: Branch) -> str:
    return f"{branch.index}. {one_line(branch.text)}: {_OUTCOMES[attempt.outcome]}"


def reordering_advice(explanation: Explanation) -> str | None:
    if (better := explanation.reordering) is None:
        return None
    return (
        f"In the order {', '.join(map(str, better.order))} a re-score loses no goal, closes {better.solved}, "
        f"and takes {better.heartbeats_after} heartbeats instead of {better.heartbeats_before}."
    )
