"""The scoring engine's front door, for the command line, the editor and scripts alike."""

import asyncio
import contextlib
import time
from collections.abc import Hashable, Sequence
from pathlib import Path
from typing import Self

import msgspec

from harness.errors import UserError
from harness.goals.definitions import defined_names
from harness.goals.model import GoalSet
from harness.goals.selection import DEFAULT_SEED, Selection
from harness.rules import CheckResult, Finding, check
from harness.scoring.build import is_built
from harness.scoring.explanation import Explanation
from harness.scoring.history import History
from harness.scoring.judge_file import sheets_of
from harness.scoring.limits import DEFAULT_LIMITS, Limits
from harness.scoring.pool import Pool
from harness.scoring.report import GoalResult, Report
from harness.scoring.summary import summarise
from harness.scoring.trial import OnProgress, Trial
from harness.toolchain import Lean

PUBLIC_PROBLEMS = "public-problems.json"
_IDLE_SECONDS = 300.0
_REMEMBERED_GOALS = 4000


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
        self._pool = Pool(lean, idle_seconds)
        self._reports: dict[Hashable, Report] = {}

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.close()

    async def close(self) -> None:
        await self._pool.close()

    async def start(self) -> None:
        """Let Lean start while the caller prepares a run. It returns at once."""
        if is_built(self._pool.lean):
            async with self._pool.turn():
                await self._pool.runner.start()

    async def warm(self, selection: Selection) -> None:
        """Start Lean and load the goals, so that the first run is as quick as the next."""
        goal_set = await asyncio.to_thread(lambda: next(selection.goal_sets()))
        async with self._pool.turn():
            await self._pool.runner.load(next(sheets_of(goal_set)), DEFAULT_LIMITS)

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
        trial, findings = await self._prepare(text, selection, limits, on_progress)
        history = History(submission, selection) if submission else None
        if history:
            with contextlib.suppress(UserError):  # `record` reports it below
                trial.closed_last_time = history.closed_last_time()
        report = msgspec.structs.replace(await self._report(trial, selection.label, findings), notes=[])
        if selection.seeds:
            from harness.scoring.estimate import estimate

            beside = submission.with_name(PUBLIC_PROBLEMS) if submission else None
            if compare_with is None and selection.tier != "hard" and beside and beside.is_file():
                compare_with = beside
            report.estimate = estimate(
                report.goals, await self._known(trial, report, selection, compare_with)
            )
        if history:
            try:
                report.change = await asyncio.to_thread(history.record, trial.text, report)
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
        from harness.scoring.as_judge import run_as_judge

        report = await self.score(
            text,
            selection,
            limits=limits,
            on_progress=on_progress,
            submission=submission,
            compare_with=compare_with,
        )
        trial, _ = await self._prepare(text, selection, limits, on_progress)
        async with self._pool.turn():
            report.as_judge = await run_as_judge(self._pool, trial, report)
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
        from harness.scoring.explain import explain

        trial, _ = await self._prepare(text, selection, limits, on_progress)

        async def rescore(variant: str, stage: str) -> Report:
            other, findings = await self._prepare(variant, selection, limits, on_progress)
            other.stage = stage
            return await self._report(other, selection.label, findings)

        return await explain(self._pool, trial, rescore)

    async def verify(
        self, selection: Selection, *, limits: Limits = DEFAULT_LIMITS, on_progress: OnProgress | None = None
    ) -> Report:
        """Check the goals' reference proofs as the judge would check a tactic's."""
        if selection.problems is not None:
            raise UserError("A problems file holds no reference proofs. Give the seed and tier that made it.")
        goal_sets = await _goal_sets(selection)
        trial = Trial(
            "", goal_sets, limits, on_progress, name_seeds=bool(selection.seeds), reference_proofs=True
        )
        return await self._report(trial, selection.label, [])

    async def _prepare(
        self, text: str, selection: Selection, limits: Limits, on_progress: OnProgress | None
    ) -> tuple[Trial, list[Finding]]:
        text = text.encode(errors="replace").decode()  # an editor's buffer may hold half a surrogate pair
        goal_sets = await _goal_sets(selection)
        checked = await asyncio.to_thread(_check, text, goal_sets)
        if not checked.valid:
            raise InvalidSubmissionError(checked)
        return Trial(text, goal_sets, limits, on_progress, name_seeds=bool(selection.seeds)), checked.findings

    async def _report(self, trial: Trial, label: str, findings: list[Finding]) -> Report:
        key = (trial.text, tuple(trial.goal_sets), trial.name_seeds, trial.limits, label)
        if key not in self._reports:
            async with self._pool.turn():
                started = time.monotonic()
                results, more = await trial.run(self._pool)
            # Lean's complaint about an import or a byte order mark adds nothing to ours.
            explained = {it.line for it in findings if it.severity == "error"}
            more = [
                it
                for it in more
                if it.code not in ("lean-error", "judge-context") or it.line not in explained
            ]
            report = summarise(trial.text, label, results, findings + more, time.monotonic() - started)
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

    async def _known(
        self, trial: Trial, report: Report, selection: Selection, problems: Path | None
    ) -> dict[str, Sequence[GoalResult]]:
        """Results on the sets that the contestant has seen."""
        known: dict[str, Sequence[GoalResult]] = {}
        wanted = [Selection(problems=str(problems))] if problems else []
        if public := [goal for goal in report.goals if goal.seed == DEFAULT_SEED]:
            known[f"seed {DEFAULT_SEED}"] = public
        elif len(trial.goal_sets) > 1:
            wanted.append(Selection(count=selection.count, tier=selection.tier))
        for other in wanted:
            try:
                seen, findings = await self._prepare(trial.text, other, trial.limits, trial.on_progress)
                seen.stage = f"Comparing with {other.label}"
                known[other.label] = (await self._report(seen, other.label, findings)).goals
            except UserError as error:
                report.notes.append(f"Not compared with {other.label}: {error}")
        return known


async def _goal_sets(selection: Selection) -> list[GoalSet]:
    return await asyncio.to_thread(lambda: list(selection.goal_sets()))


def _check(text: str, goal_sets: Sequence[GoalSet]) -> CheckResult:
    return check(text, goal_names=frozenset[str]().union(*map(defined_names, goal_sets)))
