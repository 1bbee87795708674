"""A submission that closes the same goals as an earlier one earns nothing."""

import asyncio
import dataclasses
import hashlib
from contextlib import suppress
from pathlib import Path

from harness.errors import UserError
from harness.rules import read_submission
from harness.scoring.history import History, Run
from harness.scoring.report import Report
from harness.scoring.request import ScoreRequest
from harness.scoring.scorer import Scorer
from harness.scoring.task import Task
from harness.scoring.validity import check_against
from harness.tactics import SHIPPED, shipped_tactic


async def shipped_alike(scorer: Scorer, request: ScoreRequest, ours: Report) -> list[str]:
    """The shipped tactics that close exactly our goals. Others will have submitted them."""
    left = frozenset(goal.name for goal in ours.goals if goal.status != "closed")
    alike = []
    for name in SHIPPED:
        # The engine remembers a report with its findings, so these must be the shipped text's own.
        text = shipped_tactic(name)
        findings = (await asyncio.to_thread(check_against, text, request.goal_sets)).findings
        other = dataclasses.replace(request, text=text, findings=findings, stage=f"Comparing with the {name}")
        if other.text != request.text:
            # A stronger tactic shows itself on the few goals that we leave open.
            if left and (await scorer.engine.score(dataclasses.replace(other, only=left))).solved:
                continue
            if (await scorer.engine.score(other)).fingerprint != ours.fingerprint:
                continue
        alike.append(name)
    return alike


def tasks_alike(task: Task, goals_key: str, ours: Report) -> list[str]:
    """The other task folders whose submission closes exactly our goals.

    We cannot know what was submitted there. It is taken to be the text that the folder holds now, if that
    was scored, and otherwise the last one scored.
    """
    history = History(task.submission)
    runs_by_file: dict[str, list[Run]] = {}
    for run in history.runs(goals_key):
        if run.file != history.file:
            runs_by_file.setdefault(run.file, []).append(run)
    alike = []
    for file, runs in runs_by_file.items():
        submitted = runs[0]
        with suppress(UserError):
            present = hashlib.sha256(read_submission(Path(file)).encode()).hexdigest()
            submitted = next((run for run in runs if run.source_sha256 == present), submitted)
        if submitted.fingerprint == ours.fingerprint:
            alike.append(Path(file).parent.name)
    return alike
