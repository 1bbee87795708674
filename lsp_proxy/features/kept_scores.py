"""A score outlasts the closing of its file and of the editor."""

from contextlib import suppress
from urllib.parse import unquote

from harness.errors import UserError
from harness.service.history import follow_rename, last_score
from lsp_proxy.server.options import Goals
from lsp_proxy.server.results import RunResult, goals_key
from lsp_proxy.server.state import DmiServer
from lsp_proxy.server.submission import OpenSubmission

_MOST_CLOSED_KEPT = 10


class KeptScores:
    def __init__(self, server: DmiServer) -> None:
        self._server = server
        # The history has no explanation, no run as the judge, and nothing of a buffer that is not a file.
        self._closed: dict[str, OpenSubmission] = {}

    def keep(self, submission: OpenSubmission) -> None:
        self._closed[unquote(submission.uri)] = submission
        if len(self._closed) > _MOST_CLOSED_KEPT:
            del self._closed[next(iter(self._closed))]

    def restore(self, submission: OpenSubmission) -> None:
        if before := self._closed.pop(unquote(submission.uri), None) or self._before_rename(submission):
            submission.goals, submission.record, submission.profiled = (
                before.goals,
                before.record,
                before.profiled,
            )
            submission.explained, submission.explanation_is_due = before.explained, before.explanation_is_due
        # The next run says so if the history cannot be read.
        with suppress(UserError):
            self._restore_from_history(submission)

    def _before_rename(self, submission: OpenSubmission) -> OpenSubmission | None:
        """Not every editor tells us of a rename, and `mv` never does. The old name may still be open."""
        for old in [*self._server.submissions, *reversed(self._closed.values())]:
            if old.text == submission.text and submission.was_on_disk and old.has_vanished:
                with suppress(UserError):
                    follow_rename(old.saved_path, submission.saved_path)
                return self._closed.pop(unquote(old.uri), old)
        return None

    def _restore_from_history(self, submission: OpenSubmission) -> None:
        """It may hold a newer score, from the command line or another window."""
        last = last_score(submission.path) if submission.path else None
        if last is None or (submission.scored and submission.scored.input == (last.text, last.goals_key)):
            return
        submission.record.add_score(RunResult(last.text, last.selection, last.goals_key, last.report))
        submission.goals = Goals.of(last.selection)
        submission.explained, submission.profiled, submission.explanation_is_due = None, None, False
        # The problems file is gone if the whole folder was moved.
        if last.selection == self._server.selection(submission, None) or goals_key(last.selection) is None:
            submission.goals = None
