"""From the runs of each alternative to what it earns, costs and hides."""

import asyncio
import re
from collections.abc import Awaitable, Callable, Iterator, Sequence

from harness.errors import UserError
from harness.rules import Edit, Finding
from harness.rules.branches import Alternative, Branches, find_branches
from harness.scoring.branch_runs import GoalRuns, run_branches
from harness.scoring.explanation import Attempt, Branch, Explanation, OpenGoal, Reordering
from harness.scoring.pool import Pool
from harness.scoring.reorder import cheaper_order
from harness.scoring.report import Report
from harness.scoring.trial import Trial
from harness.text.phrases import some_of

Rescore = Callable[[str, str], Awaitable[Report]]
# A smaller saving is not worth an edit.
_LEAST_SAVING = 0.02


async def explain(pool: Pool, trial: Trial, rescore: Rescore) -> Explanation:
    branches = await asyncio.to_thread(find_branches, trial.text)
    if branches is None:
        raise UserError("There is nothing to explain: `dmi_auto` has no `first | … | …` with alternatives.")
    report = await rescore(trial.text, "Scoring")
    working = [index for index, it in enumerate(branches.alternatives) if not _is_final_fail(index, branches)]
    async with pool.turn():
        goals = await run_branches(pool, trial, branches, working)
    if report.solved and not any(goal.written for goal in goals):
        raise UserError(
            "The goals never reach the `first` of `dmi_auto`, so its alternatives cannot be explained."
        )
    rows = [_branch(index, it, goals) for index, it in enumerate(branches.alternatives)]
    return Explanation(
        valid=True,
        findings=[finding for index in working for finding in _findings(rows[index], report.goal_set)],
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
                attempts=[Attempt(it + 1, goal.alone[it].outcome, goal.alone[it].message) for it in working],
            )
            for goal, result in zip(goals, report.goals, strict=True)
            if result.status != "closed"
        ],
        reordering=await _reordering(trial.text, branches, working, goals, report, rescore),
    )


def _is_final_fail(index: int, branches: Branches) -> bool:
    """It is there to keep an open goal to one error, not to earn."""
    return index == len(branches.alternatives) - 1 and bool(
        re.match(r"\(?\s*fail\b", branches.alternatives[index].text)
    )


def _branch(index: int, alternative: Alternative, goals: Sequence[GoalRuns]) -> Branch:
    spent = [it for goal in goals for it in goal.written if it.branch == index and not it.nested]
    return Branch(
        index=index + 1,
        text=alternative.text,
        span=alternative.span,
        closes=sum(index in goal.winners for goal in goals),
        can_close=sum(index in goal.closers for goal in goals),
        only_it_closes=sum(goal.closers == {index} or index in goal.needs for goal in goals),
        heartbeats=round(sum(it.heartbeats for it in spent) / 1000),
        ms=round(sum(it.nanos for it in spent) / 1e6),
        hides=[goal.result.name for goal in goals if _hides(index, goal)],
    )


def _hides(index: int, goal: GoalRuns) -> bool:
    succeeded = any(it.branch == index and not it.threw for it in goal.written)
    unfinished = index in goal.alone and goal.alone[index].outcome in ("unfinished", "rejected")
    return (
        succeeded and unfinished and goal.result.status != "closed" and max(goal.closers, default=0) > index
    )


def _findings(branch: Branch, goal_set: str) -> Iterator[Finding]:
    if branch.hides:
        message = (
            f"This branch succeeds without closing {some_of(branch.hides)}, so `first` never reaches a later "
            "one that would. End it with `done`."
        )
        yield Finding.at(branch.span, "branch-hides", "warning", message)
    elif not branch.closes and not branch.only_it_closes:
        message = f"This branch earns nothing on {goal_set}, and costs {branch.heartbeats} heartbeats."
        yield Finding.at(branch.span, "branch-unused", "information", message)


async def _reordering(
    text: str,
    branches: Branches,
    working: list[int],
    goals: Sequence[GoalRuns],
    before: Report,
    rescore: Rescore,
) -> Reordering | None:
    order = await asyncio.to_thread(cheaper_order, goals, working)
    if order == working:
        return None
    order += range(len(working), len(branches.alternatives))
    after = await rescore(_edited(text, branches.reordered(order)), "Trying another order")
    pairs = zip(before.goals, after.goals, strict=True)
    if any(old.status == "closed" != new.status for old, new in pairs):
        return None
    if any(it.code == "judge-aborts" and it.severity == "error" for it in after.findings):
        return None
    spent, spends = (sum(goal.heartbeats for goal in report.goals) for report in (before, after))
    if spends > spent * (1 - _LEAST_SAVING):
        return None
    return Reordering(
        order=[index + 1 for index in order],
        solved=after.solved,
        heartbeats_before=spent,
        heartbeats_after=spends,
    )


def _edited(text: str, edit: Edit) -> str:
    lines = text.split("\n")

    def offset(line: int, column: int) -> int:
        return sum(len(it) + 1 for it in lines[: line - 1]) + column - 1

    span = edit.span
    return (
        text[: offset(span.line, span.column)]
        + edit.new_text
        + text[offset(span.end_line, span.end_column) :]
    )
