"""The scoring engine's front door, for the command line, the editor, agents and scripts alike."""

import asyncio
import dataclasses
from collections.abc import Sequence
from pathlib import Path
from typing import Self, Unpack

import msgspec

from harness.errors import UserError
from harness.goals.selection import DEFAULT_SEED, Selection
from harness.lean.confinement import confinement
from harness.profiles.challenge import PUBLIC_PROBLEMS
from harness.scoring.arguments import AnyPath, Options, Text, arguments, path_of
from harness.scoring.choice import Choice
from harness.scoring.engine import Engine
from harness.scoring.estimate import estimate
from harness.scoring.explanation import Explanation
from harness.scoring.history import History
from harness.scoring.limits import DEFAULT_LIMITS, Limits
from harness.scoring.preparing import prepared, request_for, runnable_sets
from harness.scoring.report import Change, GoalResult, Report
from harness.scoring.request import OnPreview, OnProgress, ScoreRequest
from harness.scoring.task import task_of
from harness.toolchain import Lean, find_lean

_IDLE_SECONDS = 300.0


class Scorer:
    """Keeps Lean warm between runs, which take turns. Cancelling a run's task stops its work in Lean.

    A feature in another module gives the request from `prepare` to `engine`.
    """

    def __init__(self, lean: Lean | None = None, *, idle_seconds: float = _IDLE_SECONDS) -> None:
        if not isinstance(lean, Lean | None):
            raise UserError("`Scorer()` finds Lean itself. To choose one, set DMI_LEAN_BIN to its path.")
        self.lean = lean or find_lean()
        self.engine = Engine(self.lean, idle_seconds)

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.close()

    async def close(self) -> None:
        await self.engine.close()

    async def start(self) -> None:
        """Let Lean start while the caller prepares a run. It returns at once."""
        await self.engine.start()

    async def warm(self, selection: Selection) -> None:
        """Start Lean and load the goals, so that the first run is as quick as the next."""
        await self.engine.warm(await asyncio.to_thread(lambda: next(runnable_sets(selection))))

    async def prepare(
        self,
        text: Text,
        selection: Selection | None = None,
        *,
        limits: Limits = DEFAULT_LIMITS,
        on_progress: OnProgress | None = None,
        submission: AnyPath | None = None,
        part: Choice | None = None,
        **options: Unpack[Options],
    ) -> ScoreRequest:
        """Read the goals, apply the rules and choose the part. The arguments are those of `score`."""
        given = arguments(text, selection, limits, submission, options)
        request, _ = await asyncio.to_thread(prepared, given, on_progress, part)
        return request

    async def score(
        self,
        text: Text,
        selection: Selection | None = None,
        *,
        limits: Limits = DEFAULT_LIMITS,
        on_progress: OnProgress | None = None,
        submission: AnyPath | None = None,
        compare_with: AnyPath | None = None,
        part: Choice | None = None,
        as_judge: bool = False,
        on_preview: OnPreview | None = None,
        **options: Unpack[Options],
    ) -> Report:
        """Score `text`, which is the file exactly as the judge would get it, or that file's `Path`.

        `submission` is the file's path, under which the history of its whole runs is kept. With a range
        of seeds, `compare_with` is a problems file that the tactic may have been tuned on.
        """
        given = arguments(text, selection, limits, submission, options)
        selection, submission = given.selection, given.submission
        compare_with = path_of("compare_with", compare_with)
        request, goals_key = await asyncio.to_thread(prepared, given, on_progress, part)
        if as_judge and part and not part.is_whole:
            raise UserError("The judge's own file holds the whole set, so it cannot be run on some goals.")
        remembered = await self.engine.score(dataclasses.replace(request, on_preview=on_preview))
        report = msgspec.structs.replace(
            remembered, notes=[*remembered.notes], findings=[*remembered.findings]
        )
        report.generated = selection.problems is None
        if submission and selection == Selection() and task_of(submission):
            report.notes.append(f"To score it on {PUBLIC_PROBLEMS}, give its folder as the goals.")
        if request.only is not None:
            report.part_of = sum(len(goal_set.goals) for goal_set in request.goal_sets)
            if request.closed_last_time:
                before = [goal.name for goal in report.goals if goal.name in request.closed_last_time]
                report.change = Change.between(before, report.closed)
            return report
        if selection.seeds:
            if compare_with is None and submission and selection.tier != "hard":
                compare_with = _public_set_beside(submission, report.notes)
            report.estimate = estimate(
                report.goals, await self._known(request, report, selection, compare_with)
            )
        if as_judge:
            report.as_judge = await self.engine.run_as_judge(request, report)
        if submission:
            try:
                await asyncio.to_thread(
                    History(submission).record, request.text, selection, goals_key, report
                )
            except UserError as error:
                report.notes.append(f"This run is not in the history. {error}")
        return report

    async def score_as_judge(
        self,
        text: Text,
        selection: Selection | None = None,
        *,
        limits: Limits = DEFAULT_LIMITS,
        on_progress: OnProgress | None = None,
        submission: AnyPath | None = None,
        compare_with: AnyPath | None = None,
        **options: Unpack[Options],
    ) -> Report:
        """Score, then run the judge's own file in a fresh Lean and compare."""
        return await self.score(
            text,
            selection,
            limits=limits,
            on_progress=on_progress,
            submission=submission,
            compare_with=compare_with,
            as_judge=True,
            **options,
        )

    async def explain(
        self,
        text: Text,
        selection: Selection | None = None,
        *,
        limits: Limits = DEFAULT_LIMITS,
        on_progress: OnProgress | None = None,
        submission: AnyPath | None = None,
        part: Choice | None = None,
        **options: Unpack[Options],
    ) -> Explanation:
        """What each alternative of the tactic's `first` earns and costs."""
        request = await self.prepare(
            text,
            selection,
            limits=limits,
            on_progress=on_progress,
            submission=submission,
            part=part,
            **options,
        )
        return await self.engine.explain(request)

    async def verify(
        self,
        selection: Selection | None = None,
        *,
        limits: Limits = DEFAULT_LIMITS,
        on_progress: OnProgress | None = None,
        **options: Unpack[Options],
    ) -> Report:
        """Check the goals' reference proofs as the judge would check a tactic's."""
        _, selection, limits, _ = arguments("", selection, limits, None, options)
        if selection.problems is not None:
            raise UserError("A problems file holds no reference proofs. Give the seed and tier that made it.")
        request = await asyncio.to_thread(request_for, "", selection, limits, on_progress)
        report = await self.engine.score(dataclasses.replace(request, reference_proofs=True))
        return msgspec.structs.replace(report, generated=True)

    async def _known(
        self, request: ScoreRequest, report: Report, selection: Selection, problems: Path | None
    ) -> dict[str, Sequence[GoalResult]]:
        """Results on the sets that the contestant has seen, by their names in a sentence."""
        known: dict[str, Sequence[GoalResult]] = {}
        wanted = {problems.name: Selection(problems=str(problems))} if problems else {}
        default_set = f"our seed {DEFAULT_SEED}"
        if scored := [goal for goal in report.goals if goal.seed == DEFAULT_SEED]:
            known[default_set] = scored
        elif len(request.goal_sets) > 1:
            wanted[default_set] = Selection(count=selection.count, tier=selection.tier)
        for name, other in wanted.items():
            try:
                seen = await self.prepare(
                    request.text, other, limits=request.limits, on_progress=request.on_progress
                )
                seen = dataclasses.replace(seen, stage=f"Comparing with {name}")
                known[name] = (await self.engine.score(seen)).goals
            except UserError as error:
                report.notes.append(f"Not compared with {name}: {error}")
        return known


def _public_set_beside(submission: Path, notes: list[str]) -> Path | None:
    """A problems file is Lean code, so one that the user did not name runs only confined and announced."""
    beside = submission.with_name(PUBLIC_PROBLEMS)
    if not beside.is_file():
        return None
    if not confinement().active:
        notes.append(f"The {beside.name} beside the submission was not run, since Lean is not confined here.")
        return None
    notes.append(
        f"The {beside.name} beside the submission was also run, confined, to compare with the seeds."
    )
    return beside
