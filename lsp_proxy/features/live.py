"""The runs that nobody asks for: a score on saving or typing, and the branch hints after it."""

import asyncio
from collections.abc import Coroutine
from contextlib import suppress
from typing import Any
from weakref import WeakKeyDictionary

from harness.errors import UserError
from lsp_proxy.features import lean_trouble
from lsp_proxy.runs import Cause
from lsp_proxy.server import DmiServer
from lsp_proxy.submission import Submission

_TYPING_PAUSE_SECONDS = 0.4
_IDLE_SECONDS = 1.5
_MOST_GOALS_EXPLAINED_UNASKED = 200


class LiveScoring:
    def __init__(self, server: DmiServer) -> None:
        self._server = server
        self._timers: dict[Submission, asyncio.TimerHandle] = {}
        self._explained: WeakKeyDictionary[Submission, object] = WeakKeyDictionary()
        """The last score that an explanation was started for."""
        self._warming: asyncio.Task[None] | None = None

    def follow(self, submission: Submission) -> None:
        if not submission.is_open:
            self.stop(submission)
            return
        self._server.runs.cancel_outdated(submission)
        if self._wants_explanation(submission) and submission not in self._timers:
            self._after(_IDLE_SECONDS, submission, explain=True)

    def edited(self, submission: Submission) -> None:
        self._clear_timer(submission)
        if self._server.settings.score_while_typing:
            self._after(_TYPING_PAUSE_SECONDS, submission, explain=False)
        else:
            self.follow(submission)
        # An idle worker exits, so bring it back while the user is still typing.
        if submission.scored and (self._warming is None or self._warming.done()):
            self._warming = self._server.spawn(self._server.runs.warm(submission.scored.selection))

    def saved(self, submission: Submission) -> None:
        if self._server.settings.score_on_save:
            self._clear_timer(submission)
            editor = self._server.editor
            shows_scores = editor.wants_status or editor.supports("textDocument.codeLens")
            self._server.spawn(self._score(submission, announce=not shows_scores))

    def stop(self, submission: Submission) -> None:
        self._clear_timer(submission)
        self._server.runs.cancel(submission)

    async def _score(self, submission: Submission, *, announce: bool = False) -> None:
        running = self._server.runs.visible(submission)
        # A command on this very text decides the goals, and is not to be overruled.
        if running and running.text == submission.judged_text and running.is_score:
            return
        if submission.is_open and submission.checked.valid:
            try:
                report = await self._server.runs.score(submission, submission.goals, Cause.EDIT)
                if announce:
                    self._server.tell(f"{report.headline} on {report.goal_set}.")
            except Exception as error:
                lean_trouble.tell_unavailable(self._server, error)

    def _wants_explanation(self, submission: Submission) -> bool:
        report = submission.current_report
        return (
            self._server.settings.explain_after_score
            and report is not None
            and report.total <= _MOST_GOALS_EXPLAINED_UNASKED
            and not any(finding.code == "judge-aborts" for finding in report.findings)
            and submission.explained is None
            and self._explained.get(submission) is not submission.scored
            and self._server.runs.visible(submission) is None
        )

    async def _explain(self, submission: Submission) -> None:
        if not (submission.is_open and self._wants_explanation(submission)):
            return
        self._explained[submission] = submission.scored
        # A tactic without `first` has no branches, and nobody asked.
        with suppress(UserError):
            await self._server.runs.explain(submission, submission.goals, Cause.IDLE)

    def _after(self, seconds: float, submission: Submission, *, explain: bool) -> None:
        def start() -> None:
            del self._timers[submission]
            work: Coroutine[Any, Any, None] = (
                self._explain(submission) if explain else self._score(submission)
            )
            self._server.spawn(work)

        self._timers[submission] = asyncio.get_running_loop().call_later(seconds, start)

    def _clear_timer(self, submission: Submission) -> None:
        if timer := self._timers.pop(submission, None):
            timer.cancel()
