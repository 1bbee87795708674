"""The verdicts of a run as they come: first those that can be forecast, and then every real one."""

import msgspec

from harness.scoring.report import GoalResult, Progress
from lsp_proxy.server.runs import ActiveRun
from lsp_proxy.server.state import DmiServer
from lsp_proxy.server.submission import OpenSubmission


class LiveVerdicts:
    def __init__(self, server: DmiServer, submission: OpenSubmission, run: ActiveRun) -> None:
        self._server, self._submission, self._run = server, submission, run
        self._expected: dict[str, bool] = {}
        """Whether each goal is closed, by its real verdict if that has come."""

    def preview(self, goals: list[GoalResult], total: int) -> None:
        for goal in goals:
            self._expected[goal.name] = goal.status == "closed"
            self._send(goal, done=0, total=total, provisional=True)
        self._show_total(total)

    def progress(self, step: Progress) -> None:
        counts = f"{step.done}/{step.total} run, {step.closed} closed"
        self._run.show(step.stage or counts, step.done, step.total)
        if step.goal:
            self._send(step.goal, done=step.done, total=step.total)
            if self._expected:
                self._expected[step.goal.name] = step.goal.status == "closed"
                self._show_total(step.total)

    def _send(self, goal: GoalResult, **fields: int) -> None:
        document = self._run.document
        if self._server.editor.wants_status and self._run.text == document.judged_text:
            verdict = {"uri": document.uri, "goal": msgspec.to_builtins(goal), **fields}
            self._server.protocol.notify("dmi/verdict", verdict)

    def _show_total(self, total: int) -> None:
        unknown = total - len(self._expected)
        mark = f"forecast, {unknown} to run" if unknown else "forecast"
        forecast = f"{sum(self._expected.values())}/{total} closed ({mark})"
        if forecast != self._run.forecast:
            self._run.forecast = forecast
            self._submission.changed()
