"""Requests in, reports out, on a Lean that stays warm."""

import dataclasses
import time

from harness.goals.model import GoalSet
from harness.lean.build import is_built
from harness.lean.toolchain import Lean
from harness.scoring.as_judge import run_as_judge
from harness.scoring.explain import explain
from harness.scoring.explanation import Explanation
from harness.scoring.judge_file import sheets_of
from harness.scoring.limits import DEFAULT_LIMITS
from harness.scoring.pool import Pool
from harness.scoring.report import JudgeRun, Report
from harness.scoring.request import ScoreRequest
from harness.scoring.summary import summarise
from harness.scoring.trial import Trial

_REMEMBERED_GOALS = 4000


class Engine:
    """Runs take turns. Cancelling a run's task stops its work in Lean."""

    def __init__(self, lean: Lean, idle_seconds: float) -> None:
        self._pool = Pool(lean, idle_seconds)
        self._reports: dict[ScoreRequest, Report] = {}

    async def close(self) -> None:
        await self._pool.close()

    async def start(self) -> None:
        if is_built(self._pool.lean):
            async with self._pool.turn():
                await self._pool.runner.start()

    async def warm(self, goal_set: GoalSet) -> None:
        async with self._pool.turn():
            await self._pool.runner.load(next(sheets_of(goal_set)), DEFAULT_LIMITS)

    async def score(self, request: ScoreRequest) -> Report:
        """The report may be a remembered one, so copy it before changing it."""
        key, findings = dataclasses.replace(request, on_progress=None), list(request.findings)
        if key not in self._reports:
            trial = _trial(request)
            async with self._pool.turn():
                started = time.monotonic()
                results, more = await trial.run(self._pool)
            results = [it for it in results if request.only is None or it.name in request.only]
            # Lean's complaint about an import or a byte order mark adds nothing to ours.
            explained = {it.line for it in findings if it.severity == "error"}
            more = [
                it
                for it in more
                if it.code not in ("lean-error", "judge-context") or it.line not in explained
            ]
            report = summarise(
                trial.text, request.label, results, findings + more, time.monotonic() - started
            )
            if trial.had_faults:  # a crash or the clock may not strike twice
                return report
            self._reports[key] = report
        self._reports[key] = report = self._reports.pop(key)
        while (
            len(self._reports) > 1
            and sum(max(it.total, 400) for it in self._reports.values()) > _REMEMBERED_GOALS
        ):
            del self._reports[next(iter(self._reports))]
        return report

    async def run_as_judge(self, request: ScoreRequest, report: Report) -> JudgeRun:
        async with self._pool.turn():
            return await run_as_judge(self._pool, _trial(request), report)

    async def explain(self, request: ScoreRequest) -> Explanation:
        async def rescore(text: str, stage: str) -> Report:
            return await self.score(dataclasses.replace(request, text=text, stage=stage))

        return await explain(self._pool, _trial(request), rescore)


def _trial(it: ScoreRequest) -> Trial:
    return Trial(
        it.text,
        it.goal_sets,
        it.limits,
        it.on_progress,
        it.stage,
        it.name_seeds,
        it.closed_last_time,
        it.reference_proofs,
    )
