"""The scoring engine's front door, for the command line, the editor and scripts alike."""

import asyncio
import contextlib
import dataclasses
from collections.abc import Sequence
from pathlib import Path
from typing import Self

import msgspec

from harness.errors import UserError
from harness.goals.definitions import defined_names
from harness.goals.model import GoalSet
from harness.goals.selection import DEFAULT_SEED, Selection
from harness.lean.toolchain import Lean
from harness.profiles.challenge import PUBLIC_PROBLEMS
from harness.rules import CheckResult, check
from harness.scoring.engine import Engine
from harness.scoring.estimate import estimate
from harness.scoring.explanation import Explanation
from harness.scoring.limits import DEFAULT_LIMITS, Limits
from harness.scoring.report import GoalResult, Report
from harness.scoring.request import OnProgress, ScoreRequest
from harness.service.history import History

_IDLE_SECONDS = 300.0


class InvalidSubmissionError(UserError):
    """The rules refuse the submission, so Lean never runs."""

    def __init__(self, result: CheckResult) -> None:
        self.result = result
        errors = [it for it in result.findings if it.severity == "error"]
        rules = "; ".join(f"`{it.code}` on line {it.line}: {it.message}" for it in errors[:3])
        super().__init__(f"The submission is invalid. {rules}")


class Scorer:
    """Keeps Lean warm between runs, which take turns. Cancelling a run's task stops its work in Lean."""

    def __init__(self, lean: Lean, *, idle_seconds: float = _IDLE_SECONDS) -> None:
        self._engine = Engine(lean, idle_seconds)

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.close()

    async def close(self) -> None:
        await self._engine.close()

    async def start(self) -> None:
        """Let Lean start while the caller prepares a run. It returns at once."""
        await self._engine.start()

    async def warm(self, selection: Selection) -> None:
        """Start Lean and load the goals, so that the first run is as quick as the next."""
        goal_set = await asyncio.to_thread(lambda: next(selection.goal_sets()))
        await self._engine.warm(goal_set)

    async def score(
        self,
        text: str,
        selection: Selection,
        *,
        limits: Limits = DEFAULT_LIMITS,
        on_progress: OnProgress | None = None,
        submission: Path | None = None,
        compare_with: Path | None = None,
    ) -> Report:
        """Score `text`, which is the file exactly as the judge would get it.

        `submission` is the file's path, under which its history is kept. With a range of seeds,
        `compare_with` is a problems file that the tactic may have been tuned on.
        """
        request = await self._prepare(text, selection, limits, on_progress)
        history = History(submission) if submission else None
        goals_key = await asyncio.to_thread(selection.key)
        if history:
            with contextlib.suppress(UserError):  # `record` reports it below
                closed = await asyncio.to_thread(history.closed_last_time, goals_key)
                request = dataclasses.replace(request, closed_last_time=closed or frozenset())
        report = msgspec.structs.replace(await self._engine.score(request), notes=[])
        if selection.seeds:
            beside = submission.with_name(PUBLIC_PROBLEMS) if submission else None
            if compare_with is None and selection.tier != "hard" and beside and beside.is_file():
                compare_with = beside
            report.estimate = estimate(
                report.goals, await self._known(request, report, selection, compare_with)
            )
        if history:
            try:
                await asyncio.to_thread(history.record, request.text, selection, goals_key, report)
            except UserError as error:
                report.notes.append(str(error))
        return report

    async def score_as_judge(
        self,
        text: str,
        selection: Selection,
        *,
        limits: Limits = DEFAULT_LIMITS,
        on_progress: OnProgress | None = None,
        submission: Path | None = None,
        compare_with: Path | None = None,
    ) -> Report:
        """Score, then run the judge's own file in a fresh Lean and compare."""
        report = await self.score(
            text,
            selection,
            limits=limits,
            on_progress=on_progress,
            submission=submission,
            compare_with=compare_with,
        )
        request = await self._prepare(text, selection, limits, on_progress)
        report.as_judge = await self._engine.run_as_judge(request, report)
        return report

    async def explain(
        self,
        text: str,
        selection: Selection,
        *,
        limits: Limits = DEFAULT_LIMITS,
        on_progress: OnProgress | None = None,
    ) -> Explanation:
        """What each alternative of the tactic's `first` earns and costs."""
        request = await self._prepare(text, selection, limits, on_progress)
        return await self._engine.explain(request)

    async def verify(
        self, selection: Selection, *, limits: Limits = DEFAULT_LIMITS, on_progress: OnProgress | None = None
    ) -> Report:
        """Check the goals' reference proofs as the judge would check a tactic's."""
        if selection.problems is not None:
            raise UserError("A problems file holds no reference proofs. Give the seed and tier that made it.")
        request = await self._request("", selection, limits, on_progress)
        return await self._engine.score(dataclasses.replace(request, reference_proofs=True))

    async def _prepare(
        self, text: str, selection: Selection, limits: Limits, on_progress: OnProgress | None
    ) -> ScoreRequest:
        text = text.encode(errors="replace").decode()  # an editor's buffer may hold half a surrogate pair
        request = await self._request(text, selection, limits, on_progress)
        checked = await asyncio.to_thread(_check, text, request.goal_sets)
        if not checked.valid:
            raise InvalidSubmissionError(checked)
        return dataclasses.replace(request, findings=checked.findings)

    async def _request(
        self, text: str, selection: Selection, limits: Limits, on_progress: OnProgress | None
    ) -> ScoreRequest:
        return ScoreRequest(
            text=text,
            goal_sets=tuple(await _goal_sets(selection)),
            label=selection.label,
            limits=limits,
            name_seeds=bool(selection.seeds),
            on_progress=on_progress,
        )

    async def _known(
        self, request: ScoreRequest, report: Report, selection: Selection, problems: Path | None
    ) -> dict[str, Sequence[GoalResult]]:
        """Results on the sets that the contestant has seen."""
        known: dict[str, Sequence[GoalResult]] = {}
        wanted = [Selection(problems=str(problems))] if problems else []
        if public := [goal for goal in report.goals if goal.seed == DEFAULT_SEED]:
            known[f"seed {DEFAULT_SEED}"] = public
        elif len(request.goal_sets) > 1:
            wanted.append(Selection(count=selection.count, tier=selection.tier))
        for other in wanted:
            try:
                seen = await self._prepare(request.text, other, request.limits, request.on_progress)
                seen = dataclasses.replace(seen, stage=f"Comparing with {other.label}")
                known[other.label] = (await self._engine.score(seen)).goals
            except UserError as error:
                report.notes.append(f"Not compared with {other.label}: {error}")
        return known


async def _goal_sets(selection: Selection) -> list[GoalSet]:
    return await asyncio.to_thread(lambda: list(selection.goal_sets()))


def _check(text: str, goal_sets: Sequence[GoalSet]) -> CheckResult:
    return check(text, goal_names=frozenset[str]().union(*map(defined_names, goal_sets)))
