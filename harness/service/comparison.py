"""Two submissions on the same goals."""

import asyncio
import dataclasses
from pathlib import Path

import msgspec

from harness.goals.selection import Selection
from harness.rules import Finding
from harness.scoring.history import History
from harness.scoring.limits import DEFAULT_LIMITS, Limits
from harness.scoring.report import Change, Report
from harness.scoring.request import OnProgress
from harness.scoring.scorer import Scorer
from harness.service.inputs import Submission
from harness.service.part import WHOLE, Part


class ComparedTactic(msgspec.Struct, kw_only=True, rename="camel"):
    file: str
    solved: int
    heartbeats: int
    """Spent on all the goals, open ones included."""
    shared_heartbeats: int
    """Spent on the goals that both tactics close."""
    findings: list[Finding]


class Comparison(msgspec.Struct, kw_only=True, rename="camel"):
    goal_set: str
    total: int
    tactics: list[ComparedTactic]
    gained: list[str]
    """The goals that the second closes and the first does not."""
    lost: list[str]


async def compare(
    scorer: Scorer,
    first: Submission,
    second: Submission,
    selection: Selection,
    *,
    limits: Limits = DEFAULT_LIMITS,
    on_progress: OnProgress | None = None,
    part: Part = WHOLE,
) -> Comparison:
    """`part.only_open` goes by the first one's last whole run or, if it has none, by the second one's."""
    path = await asyncio.to_thread(_scored_before, first, second, selection) if part.only_open else None
    requests = [
        await scorer.prepare(
            it.text, selection, limits=limits, on_progress=on_progress, submission=path, part=part
        )
        for it in (first, second)
    ]
    before, after = [
        await scorer.engine.score(dataclasses.replace(request, stage=f"Scoring {it.name}"))
        for it, request in zip((first, second), requests, strict=True)
    ]
    shared = set(before.closed) & set(after.closed)
    change = Change.between(before.closed, after.closed)
    return Comparison(
        goal_set=before.goal_set,
        total=before.total,
        tactics=[_compared(first, before, shared), _compared(second, after, shared)],
        gained=change.gained,
        lost=change.lost,
    )


def _scored_before(first: Submission, second: Submission, selection: Selection) -> Path | None:
    paths = (it.path for it in (first, second))
    return next((path for path in paths if path and History(path).runs(selection.key())), None)


def _compared(submission: Submission, report: Report, shared: set[str]) -> ComparedTactic:
    return ComparedTactic(
        file=submission.name.encode(errors="replace").decode(),
        solved=report.solved,
        heartbeats=report.heartbeats,
        shared_heartbeats=sum(goal.heartbeats for goal in report.goals if goal.name in shared),
        findings=report.findings,
    )
