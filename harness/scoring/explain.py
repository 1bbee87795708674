"""The view of a profile that shows what each alternative of the main `first` earns, costs and hides."""

import asyncio
from collections.abc import Awaitable, Callable, Iterator, Sequence
from dataclasses import replace

from harness.lean.pool import Pool
from harness.lean.protocol import Alternative
from harness.rules import Finding
from harness.rules.layout import reordered
from harness.scoring.branch_runs import GoalRuns, run_branches, working
from harness.scoring.explanation import Attempt, Branch, Explanation, OpenGoal, Reordering
from harness.scoring.reorder import cheaper_order
from harness.scoring.report import Report
from harness.scoring.request import ScoreRequest
from harness.scoring.tactic_profile.measure import Measurement
from harness.text.lines import Lines
from harness.text.phrases import some_of

Score = Callable[[ScoreRequest], Awaitable[Report]]
# A smaller saving is not worth an edit.
_LEAST_SAVING = 0.02


async def explain(
    pool: Pool, request: ScoreRequest, report: Report, measured: Measurement, score: Score
) -> Explanation:
    async with pool.turn():
        alternatives, goals = await run_branches(pool, request, report, measured.stages)
    tried, lines = working(alternatives), Lines(request.text)
    rows = [_branch(index, it, lines, goals) for index, it in enumerate(alternatives)]
    return Explanation(
        valid=True,
        findings=[
            *report.judge_errors,
            *(finding for index in tried for finding in _findings(rows[index], goals, report.goal_set)),
        ],
        goal_set=report.goal_set,
        solved=report.solved,
        total=report.total,
        branches=rows,
        open_goals=[
            OpenGoal(
                id=result.id,
                name=result.name,
                family=result.family,
                sig=result.sig,
                status=result.status,
                attempts=[Attempt(it + 1, goal.alone[it].outcome, goal.alone[it].message) for it in tried],
            )
            for goal, result in zip(goals, report.goals, strict=True)
            if result.status != "closed"
        ],
        reordering=await _reordering(request, alternatives, goals, report, score),
    )


def _branch(index: int, alternative: Alternative, lines: Lines, goals: Sequence[GoalRuns]) -> Branch:
    spent = [it for goal in goals for it in goal.written if it.stage == index and not it.how.nested]
    return Branch(
        index=index + 1,
        text=lines.text_at(alternative.range.span),
        span=alternative.range.span,
        closes=sum(index in goal.winners for goal in goals),
        can_close=sum(index in goal.closers for goal in goals),
        only_it_closes=sum(
            goal.closers == {index} or index in goal.decisive & goal.winners for goal in goals
        ),
        heartbeats=round(sum(it.heartbeats for it in spent) / 1000),
        ms=round(sum(it.how.nanos for it in spent) / 1e6),
        hides=[goal.result.name for goal in goals if _hides(index, goal)],
    )


def _hides(index: int, goal: GoalRuns) -> bool:
    """Whether `first` stops at this alternative with the goal open, where a later one would close it."""
    if goal.result.status == "closed" or index not in goal.alone:
        return False
    if goal.faulted:
        stops = index == min(
            (branch for branch, tried in goal.alone.items() if not tried.caught), default=None
        )
    else:
        stops = index in goal.final
    later_closes = max(goal.closers, default=0) > index and (
        goal.first_runs_once or not goal.alone[index].caught
    )
    return stops and (later_closes or index in goal.decisive)


def _findings(branch: Branch, goals: Sequence[GoalRuns], goal_set: str) -> Iterator[Finding]:
    index = branch.index - 1
    hidden = [goal for goal in goals if _hides(index, goal)]
    left = [goal.result.name for goal in hidden if _succeeds(index, goal)]
    never_reached = "so `first` never reaches a later one that would"
    if left:
        message = (
            f"This branch succeeds without closing {some_of(left)}, {never_reached}. End it with `done`."
        )
        yield Finding.at(branch.span, "branch-hides", "warning", message)
    if lost := [goal.result.name for goal in hidden if not _succeeds(index, goal)]:
        message = (
            f"On {some_of(lost)} this branch ends in an error that `first` does not catch, such as a limit, "
            f"{never_reached} close them. Bound it, or move it further down."
        )
        yield Finding.at(branch.span, "branch-hides", "warning", message)
    if not hidden and not branch.closes and not branch.only_it_closes:
        message = f"This branch earns nothing on {goal_set}, and costs {branch.heartbeats} heartbeats."
        yield Finding.at(branch.span, "branch-unused", "information", message)


def _succeeds(index: int, goal: GoalRuns) -> bool:
    return any(it.stage == index and it.how.ending == "unfinished" for it in goal.written)


async def _reordering(
    request: ScoreRequest,
    alternatives: Sequence[Alternative],
    goals: Sequence[GoalRuns],
    before: Report,
    score: Score,
) -> Reordering | None:
    movable = working(alternatives)
    order = await asyncio.to_thread(cheaper_order, goals, movable)
    if order == movable:
        return None
    order += range(len(movable), len(alternatives))
    edit = reordered(request.text, [it.range.span for it in alternatives], order)
    if edit is None:
        return None
    text = Lines(request.text).edited([edit])
    after = await score(replace(request, text=text, stage="Trying another order"))
    pairs = zip(before.goals, after.goals, strict=True)
    if after.judge_errors or any(old.status == "closed" != new.status for old, new in pairs):
        return None
    spent, spends = (sum(goal.heartbeats for goal in report.goals) for report in (before, after))
    if spends > spent * (1 - _LEAST_SAVING):
        return None
    return Reordering(
        order=[index + 1 for index in order],
        solved=after.solved,
        heartbeats_before=spent,
        heartbeats_after=spends,
        edit=edit,
    )
