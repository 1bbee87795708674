"""The runs that nobody asks for: a score on saving or typing, and the branch hints after it."""

import asyncio
import time
from collections.abc import Callable, Coroutine
from contextlib import suppress
from typing import Any

from harness.errors import UserError
from lsp_proxy.features import lean_state, tactic_runs
from lsp_proxy.features.scoring import announce_score
from lsp_proxy.server.runs import Cause
from lsp_proxy.server.state import DmiServer
from lsp_proxy.server.submission import OpenSubmission

_TYPING_PAUSE_SECONDS = 0.4
_IDLE_SECONDS = 1.5
_MOST_GOALS_EXPLAINED_UNASKED = 200


class LiveScoring:
    def __init__(self, server: DmiServer) -> None:
        self._server = server
        self._timers: dict[OpenSubmission, asyncio.TimerHandle] = {}
        self._warming: asyncio.Task[None] | None = None

    def follow(self, submission: OpenSubmission) -> None:
        if not submission.is_open:
            self.stop(submission)
            return
        self._server.runs.cancel_outdated(submission)
        if self._wants_explanation(submission) and submission not in self._timers:
            self._after(_IDLE_SECONDS, submission, self._explain)

    def edited(self, submission: OpenSubmission) -> None:
        self._clear_timer(submission)
        if self._server.settings.score_while_typing:
            self._after(_TYPING_PAUSE_SECONDS, submission, self._score)
        else:
            self.follow(submission)
        # An idle worker exits, so bring it back while the user is still typing.
        if submission.scored and (self._warming is None or self._warming.done()):
            self._warming = self._server.spawn(tactic_runs.warm(self._server, submission.scored.selection))

    def saved(self, submission: OpenSubmission) -> None:
        self._server.spawn(self._score_saved(submission))

    def stop(self, submission: OpenSubmission) -> None:
        self._clear_timer(submission)
        self._server.runs.cancel(submission)

    async def _score_saved(self, submission: OpenSubmission) -> None:
        await self._server.settings_are_known()
        is_for_part = time.monotonic() < submission.unscored_save_until
        submission.unscored_save_until = 0
        if self._server.settings.score_on_save and not is_for_part:
            self._clear_timer(submission)
            editor = self._server.editor
            shows_scores = editor.wants_status or editor.supports("textDocument.codeLens")
            await self._score(submission, announce=not shows_scores)

    async def _score(self, submission: OpenSubmission, *, announce: bool = False) -> None:
        running = self._server.runs.visible(submission)
        # A command on this very text decides the goals, and is not to be overruled.
        if running and running.text == submission.judged_text and running.kind.gives_score:
            return
        if submission.is_open and submission.checked.valid:
            try:
                report = await tactic_runs.score(self._server, submission, submission.goals, Cause.EDIT)
                if announce:
                    announce_score(self._server, submission, report)
            except Exception as error:
                lean_state.tell_unavailable(self._server, error)

    def _wants_explanation(self, submission: OpenSubmission) -> bool:
        report = submission.current_report
        return (
            self._server.settings.explain_after_score
            and report is not None
            and report.total <= _MOST_GOALS_EXPLAINED_UNASKED
            and not any(finding.code == "judge-aborts" for finding in report.findings)
            and not (submission.explained and submission.profiled)
            and submission.explanation_is_due
            and self._server.runs.visible(submission) is None
        )

    async def _explain(self, submission: OpenSubmission) -> None:
        if not (submission.is_open and self._wants_explanation(submission)):
            return
        submission.explanation_is_due = False
        # A tactic without `first` has no branches, and nobody asked.
        with suppress(UserError):
            await tactic_runs.explain(self._server, submission, submission.goals, Cause.IDLE)

    def _after(
        self,
        seconds: float,
        submission: OpenSubmission,
        work: Callable[[OpenSubmission], Coroutine[Any, Any, None]],
    ) -> None:
        def start() -> None:
            del self._timers[submission]
            self._server.spawn(work(submission))

        self._timers[submission] = asyncio.get_running_loop().call_later(seconds, start)

    def _clear_timer(self, submission: OpenSubmission) -> None:
        if timer := self._timers.pop(submission, None):
            timer.cancel()
