"""Requests in, reports out, on a Lean that stays warm."""

import contextlib
from dataclasses import replace

import msgspec

from harness.goals.model import GoalSet
from harness.lean.build import is_built
from harness.lean.environment import Environment
from harness.lean.pool import Pool
from harness.lean.worker import WorkerLostError
from harness.profiles.challenge import SECONDS
from harness.scoring.as_judge import JudgeAnswer, ask_judge, compare
from harness.scoring.differences import judge_differs
from harness.scoring.explain import explain
from harness.scoring.explanation import Explanation
from harness.scoring.limits import DEFAULT_MEMORY_MB
from harness.scoring.previews import Previews
from harness.scoring.report import GoalResult, JudgeRun, Progress, Report
from harness.scoring.request import ScoreRequest
from harness.scoring.run_findings import HEADROOM
from harness.scoring.score import finding_place, score
from harness.scoring.statements import load_statements
from harness.scoring.tactic_profile.measure import Measurement, measure
from harness.scoring.tactic_profile.model import TacticProfile
from harness.toolchain import Lean

_REMEMBERED_GOALS = 4000
_REMEMBERED_MEASUREMENTS = 3


class Engine:
    """Runs take turns. Cancelling a run's task stops its work in Lean."""

    def __init__(self, lean: Lean, idle_seconds: float) -> None:
        self._lean = lean
        self._pool = Pool(Environment(lean), idle_seconds)
        self._reports: dict[ScoreRequest, Report] = {}
        self._measured: dict[object, Measurement] = {}
        self._previews = Previews()

    async def close(self) -> None:
        await self._pool.close()

    async def start(self) -> None:
        if is_built(self._lean):
            async with self._pool.turn():
                await self._pool.supervisor.worker()

    async def warm(self, goal_set: GoalSet) -> None:
        async with self._pool.turn():
            worker = await self._pool.supervisor.worker()
            # The run that follows tries again, and says what is wrong.
            with worker.memory_limit(DEFAULT_MEMORY_MB), contextlib.suppress(WorkerLostError):
                await load_statements(worker, goal_set)

    async def score(self, request: ScoreRequest) -> Report:
        """The report may be a remembered one, so copy it before changing it."""
        key = replace(request, on_progress=None, on_preview=None)
        if (report := self._reports.pop(key, None)) is None:
            request = self._previews.announce(request)
            async with self._pool.turn():
                # The run whose end we waited for may have been the same.
                known = self._reports.pop(key, None)
                report, repeatable = (
                    (known, True) if known else await score(self._pool, request, self._previews.record)
                )
            if known and request.forecast:
                _replay(known, request)
            if not repeatable:
                return report
        self._reports[key] = report
        while (
            len(self._reports) > 1
            and sum(max(it.total, 400) for it in self._reports.values()) > _REMEMBERED_GOALS
        ):
            del self._reports[next(iter(self._reports))]
        return report

    async def run_as_judge(self, request: ScoreRequest, report: Report) -> JudgeRun:
        """What the judge's own file shows replaces what `report` had to forecast about the judge."""
        answers: list[JudgeAnswer] = []
        async with self._pool.turn():
            for goal_set in request.goal_sets:
                if request.on_progress:
                    counted = [counts for answer in answers for counts in answer.counted]
                    request.on_progress(
                        Progress(len(counted), report.total, sum(counted), stage="Running the judge's file")
                    )
                answers.append(await ask_judge(self._lean, request, goal_set))
        run = compare(report.goals, answers)
        counted = [counts for answer in answers for counts in answer.counted]
        report.goals = [
            msgspec.structs.replace(goal, judge_would_count=counts)
            for goal, counts in zip(report.goals, counted, strict=True)
        ]
        troubles = list(dict.fromkeys(f"its Lean {answer.trouble}" for answer in answers if answer.trouble))
        if not troubles:
            disproved = {"judge-aborts", "judge-differs"} if not run.only_us else {"judge-aborts"}
            report.findings = [
                it for it in report.findings if it not in report.judge_errors or it.code not in disproved
            ]
            if max(answer.seconds for answer in answers) < HEADROOM * SECONDS:
                report.findings = [it for it in report.findings if it.code != "time-headroom"]
        if run.only_us and not report.judge_errors:
            causes = troubles or ["its own file, run afresh, does not give their axiom lines"]
            report.findings = [
                *report.findings,
                judge_differs(finding_place(request.text), run.only_us, causes),
            ]
        return run

    async def profile(self, request: ScoreRequest, report: Report, goals: list[GoalResult]) -> TacticProfile:
        """Of `goals`, which are some of those in `report`."""
        measured = await self._measure(request, goals)
        return msgspec.structs.replace(measured.profile, findings=[*report.findings])

    async def explain(self, request: ScoreRequest) -> Explanation:
        report = await self.score(replace(request, stage="Scoring"))
        measured = await self._measure(request, report.goals)
        return await explain(self._pool, request, report, measured, self.score)

    async def _measure(self, request: ScoreRequest, goals: list[GoalResult]) -> Measurement:
        """A profile and an explanation of one text share one watched run, whichever comes first."""
        key = replace(request, on_progress=None, on_preview=None), tuple((it.name, it.status) for it in goals)
        async with self._pool.turn():
            measured = self._measured.pop(key, None) or await measure(self._pool, request, goals)
        if not measured.profile.unmeasured:  # The clock or a crash may not strike twice.
            self._measured = dict([*self._measured.items(), (key, measured)][-_REMEMBERED_MEASUREMENTS:])
        return measured


def _replay(report: Report, request: ScoreRequest) -> None:
    """A real verdict follows every forecast, also if another run has made it."""
    closed = 0
    for done, goal in enumerate(report.goals, 1):
        closed += goal.status == "closed"
        if request.on_progress:
            request.on_progress(Progress(done, report.total, closed, goal=goal))
