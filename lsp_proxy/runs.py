"""The runs of the scorer that are under way, and which of them gives way to which."""

import asyncio
import enum
from collections.abc import AsyncIterator, Callable
from contextlib import ExitStack, asynccontextmanager, suppress
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import msgspec
from lsprotocol import types

from harness.errors import UserError
from lsp_proxy.options import Goals
from lsp_proxy.progress import ShowProgress, progress
from lsp_proxy.submission import Outcome, Submission

if TYPE_CHECKING:
    from harness.goals.selection import Selection
    from harness.scoring.explanation import Explanation
    from harness.scoring.limits import Limits
    from harness.scoring.report import Progress, Report
    from harness.service.scorer import Scorer
    from lsp_proxy.server import DmiServer

_EXPLAINING = "Explaining"


class Cause(enum.Enum):
    COMMAND = enum.auto()
    """Outlives an edit, though not a run on the newer text."""
    EDIT = enum.auto()
    """Saving or typing."""
    IDLE = enum.auto()
    """Unseen, and gives way to anything."""


@dataclass(eq=False)
class Run:
    submission: Submission
    text: str
    selection: "Selection"
    cause: Cause
    title: str
    task: "asyncio.Task[Any]"
    cancelled: bool = False

    @property
    def is_score(self) -> bool:
        return self.title != _EXPLAINING

    def cancel(self) -> None:
        # A second cancellation would interrupt the scorer while it stops Lean.
        if not self.cancelled and not self.task.cancelling():
            self.task.cancel()
        self.cancelled = True


class Runs:
    def __init__(self, server: "DmiServer") -> None:
        self._server = server
        self._active: list[Run] = []
        self._scorer: Scorer | None = None
        self._finding_lean = asyncio.Lock()

    def visible(self, submission: Submission) -> Run | None:
        ours = (run for run in self._active if run.submission is submission and run.cause is not Cause.IDLE)
        return next((run for run in ours if not run.cancelled), None)

    def cancel(self, submission: Submission) -> None:
        self._cancel(lambda run: run.submission is submission)

    def cancel_outdated(self, submission: Submission) -> None:
        self._cancel(
            lambda run: (
                run.submission is submission
                and run.cause is not Cause.COMMAND
                and run.text != submission.judged_text
            )
        )

    def selection(self, submission: Submission, goals: Goals | None) -> "Selection":
        folders = [submission.path.parent if submission.path else None, self._server.editor.root]
        return (goals or self._server.settings.goals).selection([folder for folder in folders if folder])

    async def score(
        self,
        submission: Submission,
        goals: Goals | None,
        cause: Cause,
        token: types.ProgressToken | None = None,
        *,
        as_judge: bool = False,
    ) -> "Report":
        title = "Running as the judge" if as_judge else "Scoring"
        async with self._run(submission, goals, cause, title, token) as (run, scorer, show):

            def on_progress(step: "Progress") -> None:
                show(step.stage or f"{step.done}/{step.total} run, {step.closed} closed", _percentage(step))
                self._send_verdict(run, step)

            method = scorer.score_as_judge if as_judge else scorer.score
            report = await method(
                run.text,
                run.selection,
                limits=self._limits(),
                on_progress=on_progress,
                submission=submission.path,
            )
            submission.goals = goals
            submission.scored = Outcome(run.text, run.selection, report)
            if submission.explanation_of_report is None:
                submission.explained = None
            return report

    async def explain(
        self,
        submission: Submission,
        goals: Goals | None,
        cause: Cause,
        token: types.ProgressToken | None = None,
    ) -> "Explanation":
        async with self._run(submission, goals, cause, _EXPLAINING, token) as (run, scorer, show):

            def on_progress(step: "Progress") -> None:
                show(step.stage or f"{step.done}/{step.total} run", _percentage(step))

            explanation = await scorer.explain(
                run.text, run.selection, limits=self._limits(), on_progress=on_progress
            )
            submission.explained = Outcome(run.text, run.selection, explanation)
            return explanation

    async def warm(self, selection: "Selection") -> None:
        if self._scorer and all(run.cancelled for run in self._active):
            # The run that follows will say what is wrong.
            with suppress(UserError):
                await self._scorer.warm(selection)

    async def close(self) -> None:
        """Stop every run and the scorer's Lean. A later run starts it again."""
        stopping = [run.task for run in self._active]
        self._cancel(lambda _: True)
        scorer, self._scorer = self._scorer, None
        if stopping:
            await asyncio.wait(stopping)
        if scorer:
            await scorer.close()

    @asynccontextmanager
    async def _run(
        self,
        submission: Submission,
        goals: Goals | None,
        cause: Cause,
        title: str,
        token: types.ProgressToken | None,
    ) -> AsyncIterator[tuple[Run, "Scorer", ShowProgress]]:
        task = asyncio.current_task()
        assert task
        run = Run(submission, submission.judged_text, self.selection(submission, goals), cause, title, task)
        self._cancel(lambda older: _gives_way(older, run))
        self._active.append(run)
        try:
            with ExitStack() as stack:
                show: ShowProgress = _show_nothing
                if cause is not Cause.IDLE:
                    self._server.changed(submission)
                    show = stack.enter_context(
                        progress(self._server, f"{title} ({run.selection.label})", token)
                    )
                yield run, await self._started_scorer(), show
        finally:
            self._active.remove(run)
            if submission.is_open:
                self._server.changed(submission)

    async def _started_scorer(self) -> "Scorer":
        from harness.lean.toolchain import find_lean
        from harness.service.scorer import Scorer

        async with self._finding_lean:
            if self._scorer is None:
                self._scorer = Scorer(await asyncio.to_thread(find_lean))
            return self._scorer

    def _limits(self) -> "Limits":
        from harness.scoring.limits import Limits

        settings = self._server.settings
        return Limits(goal_seconds=settings.goal_timeout, memory_mb=settings.memory_limit_mb)

    def _send_verdict(self, run: Run, step: "Progress") -> None:
        if step.goal and self._server.editor.wants_status and run.text == run.submission.judged_text:
            verdict = {"goal": msgspec.to_builtins(step.goal), "done": step.done, "total": step.total}
            self._server.protocol.notify("dmi/verdict", {"uri": run.submission.uri, **verdict})

    def _cancel(self, is_unwanted: Callable[[Run], bool]) -> None:
        for run in self._active:
            if is_unwanted(run):
                run.cancel()


def _gives_way(older: Run, newer: Run) -> bool:
    """Otherwise the newer run queues behind the older, and may be answered from its results."""
    same_work = (older.text, older.selection) == (newer.text, newer.selection)
    if older.cause is Cause.IDLE:
        return newer.cause is not Cause.IDLE and (newer.is_score or not same_work)
    if older.submission is not newer.submission or newer.cause is Cause.IDLE:
        return False
    return older.text != newer.text or (older.cause is Cause.EDIT and not same_work)


def _percentage(step: "Progress") -> int | None:
    return 100 * step.done // step.total if step.total else None


def _show_nothing(message: str, percentage: int | None) -> None:
    pass
