"""The verdicts of a run as they come: first those that can be forecast, and then every real one."""

import msgspec

from harness.scoring.report import GoalResult, Progress, Report
from lsp_proxy.features.status import judge_warnings
from lsp_proxy.server.record import set_name
from lsp_proxy.server.results import RunResult
from lsp_proxy.server.runs import ActiveRun
from lsp_proxy.server.state import DmiServer
from lsp_proxy.server.submission import OpenSubmission


class LiveVerdicts:
    def __init__(
        self, server: DmiServer, submission: OpenSubmission, run: ActiveRun, begun: RunResult[None]
    ) -> None:
        self._server, self._submission, self._run, self._begun = server, submission, run, begun
        self._expected: dict[str, bool] = {}
        """Whether each goal is closed, by its real verdict if that has come."""
        self._decided: set[str] = set()

    def preview(self, goals: list[GoalResult], total: int) -> None:
        for goal in goals:
            self._expected[goal.name] = goal.status == "closed"
            self._send(goal, done=0, total=total, provisional=True)
        self._show_total(total)

    def progress(self, step: Progress) -> None:
        counts = f"{step.done}/{step.total} run, {step.closed} closed"
        self._run.show(step.stage or counts, step.done, step.total)
        if step.goal:
            self._decide(step.goal, step.total)
            if self._expected:
                self._expected[step.goal.name] = step.goal.status == "closed"
                self._show_total(step.total)

    def finish(self, report: Report) -> None:
        """An answer that the scorer had kept comes with no progress."""
        for goal in report.goals:
            if goal.name not in self._decided:
                self._decide(goal, report.total)

    def _decide(self, goal: GoalResult, total: int) -> None:
        self._decided.add(goal.name)
        self._submission.record.add_verdict(self._begun.giving(goal))
        self._send(goal, done=len(self._decided), total=total)

    def _send(self, goal: GoalResult, **fields: int) -> None:
        submission, begun = self._submission, self._begun
        if (
            self._server.editor.wants_status
            and not self._run.cancelled
            and begun.is_current(submission.judged_text)
        ):
            verdict = {
                "uri": submission.uri,
                "set": set_name(begun.selection),
                "goal": msgspec.to_builtins(goal),
            }
            self._server.protocol.notify("dmi/verdict", verdict | fields)

    def _show_total(self, total: int) -> None:
        unknown = total - len(self._expected)
        mark = f"forecast, {unknown} to run" if unknown else "forecast"
        forecast = f"{sum(self._expected.values())}/{total} closed ({mark})"
        if scored := self._submission.scored:
            forecast = " ".join([forecast, *judge_warnings(scored.value)])
        if forecast != self._run.forecast:
            self._run.forecast = forecast
            self._submission.changed()
