"""Phrases that the terminal and the editor share."""

from collections.abc import Iterator, Sequence
from typing import Protocol

from harness.profiles.challenge import HEARTBEATS
from harness.render.escaping import word
from harness.rules import CheckResult, Finding
from harness.scoring.explanation import Attempt, Branch, Explanation, OpenGoal
from harness.scoring.report import Estimate, GoalResult, Progress, Report, Tally, judge_errors_in
from harness.service.generated import described
from harness.text.phrases import one_line, plural, some_of

NAMED_GOALS = 40
BRANCH_COLUMNS = ("#", "Branch", "Closes", "Could", "Only it", "Heartbeats", "ms")
_JUDGE_ALARMS = {
    "judge-aborts": "The judge would lose the whole set",
    "judge-differs": "The judge would count fewer goals",
}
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


def name_of(goal: GoalResult | OpenGoal) -> str:
    """The id as a `word`, and the seed if there is one."""
    return word(goal.id) + goal.name.removeprefix(goal.id)


def goals_of(report: Report) -> str:
    part = f"{report.total} of the {report.part_of} goals of " if report.part_of else ""
    return part + described(report.goal_set)


class _Scored(Protocol):
    @property
    def findings(self) -> Sequence[Finding]: ...


def judge_alarms(result: _Scored) -> list[str]:
    """These stand next to the score wherever it is shown, since they overrule it."""
    codes = dict.fromkeys(it.code for it in judge_errors_in(result.findings))
    return [f"{_JUDGE_ALARMS[code]}: see `{code}`." for code in codes]


def conclusion(result: CheckResult) -> str:
    if not result.valid:
        return "Invalid: the judge would not run it."
    if result.findings:
        return f"Valid by the rules, with {plural(len(result.findings), 'finding')} to look at."
    return "Valid, with no findings."


def other_places(group: Sequence[Finding]) -> str:
    places = [f"{it.line}:{it.column}" for it in group[1:]]
    return f" (also at {some_of(places, 12)})" if places else ""


def summary(report: Report) -> str:
    hard = f", {report.hard_solved} of {report.hard_total} hard ones closed" if report.hard_total else ""
    return f"{report.unsolved} open{hard}, in {report.wall_ms / 1000:.1f} s"


def cost(goal: GoalResult) -> str:
    return f"{goal.ms} ms, {goal.heartbeats} heartbeats" if goal.heartbeats else f"{goal.ms} ms"


def remarks(report: Report, *, brief: bool = False) -> Iterator[str]:
    """What a reader of the family table needs to know besides."""
    named = 12 if brief else NAMED_GOALS
    if not brief and any(goal.family_inferred for goal in report.goals):
        yield "Goals without a family in the file have one inferred from their shape."
    if disputed := [it.name for it in report.goals if it.judge_would_count and it.status != "closed"]:
        yield (
            f"The judge would also count {some_of(disputed)}: it reads only the printed axioms, and looks at "
            "neither errors nor statements. The written rule does not count them, so neither do we."
        )
    if report.change and report.change.gained:
        yield f"Gained since the last run: {some_of(report.change.gained, named)}."
    if report.change and report.change.lost:
        yield f"Lost since the last run: {some_of(report.change.lost, named)}."
    if not brief and (closed := [goal for goal in report.goals if goal.status == "closed"]):
        dearest = max(closed, key=lambda goal: goal.heartbeats)
        yield f"Costliest closed goal: {dearest.name}, {cost(dearest)} of {HEARTBEATS}."
    if report.estimate:
        yield from estimate_remarks(report.estimate)
    if report.as_judge:
        yield report.as_judge.summary
    yield from report.notes


def estimate_remarks(estimate: Estimate) -> Iterator[str]:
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


def attempt_line(attempt: Attempt, explanation: Explanation) -> str:
    branch = explanation.branches[attempt.branch - 1]
    return f"{branch.index}. {one_line(branch.text)}: {_OUTCOMES[attempt.outcome]}"


def branch_figures(branch: Branch) -> tuple[int, ...]:
    """Those under the last five `BRANCH_COLUMNS`."""
    return branch.closes, branch.can_close, branch.only_it_closes, branch.heartbeats, branch.ms


def reordering_advice(explanation: Explanation) -> str | None:
    if (better := explanation.reordering) is None:
        return None
    return (
        f"In the order {', '.join(map(str, better.order))} a re-score loses no goal, closes {better.solved}, "
        f"and takes {better.heartbeats_after} heartbeats instead of {better.heartbeats_before}."
    )


def progress(step: Progress) -> str:
    if step.goal is None:
        return step.stage
    counts = f"{step.closed} closed, {step.done - step.closed} open of {step.total}"
    return f"{counts}  {one_line(name_of(step.goal))} {step.goal.status}"
