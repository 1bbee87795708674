"""The steps of `ready`, and which of their findings stop a submission."""

import asyncio
import dataclasses
import hashlib
from collections import Counter
from collections.abc import Iterator, Sequence

import msgspec

from harness.errors import UserError
from harness.goals.problems import read_problems
from harness.goals.selection import Selection
from harness.lean.confinement import confinement
from harness.profiles.challenge import HEARTBEATS, SECONDS, SET_SIZE
from harness.rules import Finding, Severity, read_submission, tactic_name_span
from harness.scoring.estimate import estimate
from harness.scoring.history.run import storable
from harness.scoring.limits import DEFAULT_LIMITS, Limits
from harness.scoring.report import Progress, Report
from harness.scoring.request import OnProgress, ScoreRequest
from harness.scoring.scorer import Scorer
from harness.scoring.task import Task
from harness.scoring.validity import check_against
from harness.service.ready.harness_js import find_node, run_harness_js
from harness.service.ready.readiness import Headroom, Readiness, SecondOpinion
from harness.service.ready.repeats import shipped_alike, tasks_alike
from harness.text.lines import Span
from harness.text.phrases import some_of

FRESH_SETS = 5
# Lean drops what it cannot read, such as a macro's last alternatives, and the judge goes on without it.
_BLOCKING_WARNINGS_OF_A_RUN = ("lean-error", "goal-definition")
_EARNS_NOTHING = "If that holds on the hidden set too, and it was submitted before, this one earns nothing."


def check_rules(task: Task) -> Readiness:
    """The part that needs no Lean. Unless the result is `valid`, it is the whole answer."""
    return _concluded(_checked(task, read_submission(task.submission)), task)


async def check_ready(
    scorer: Scorer,
    task: Task,
    *,
    seeds: tuple[int, int] | None = None,
    limits: Limits = DEFAULT_LIMITS,
    on_progress: OnProgress | None = None,
) -> Readiness:
    text = read_submission(task.submission)
    result = await asyncio.to_thread(_checked, task, text)
    if result.valid:
        # Seeds that depend on the text give the same answer again, but cannot be tuned on.
        first = 1000 + int(result.source_sha256[:5], 16)
        fresh = Selection(seeds=seeds or (first, first + FRESH_SETS - 1), count=SET_SIZE)
        steps = _Steps(scorer, task, text, limits, on_progress, result)
        ours = await steps.score_twice()
        await steps.look_for_repeats(ours)
        await steps.estimate(ours, fresh)
    return _concluded(result, task)


def _checked(task: Task, text: str) -> Readiness:
    checked = check_against(text, [read_problems(task.problems)])
    # A trap may be only a warning, since it loses only some goals. A file near the size limit loses none.
    traps = [it.code for it in checked.findings if it.severity == "warning" and it.code != "size"]
    return Readiness(
        ready=False,
        valid=checked.valid,
        findings=list(checked.findings),
        blocked_by=traps,
        run_log="",
        task_id=task.id,
        file=storable(task.submission.absolute()),
        source_sha256=hashlib.sha256(text.encode()).hexdigest(),
    )


def _concluded(result: Readiness, task: Task) -> Readiness:
    errors = [it.code for it in result.findings if it.severity == "error"]
    result.blocked_by = list(dict.fromkeys(errors + result.blocked_by))
    result.findings.sort(key=lambda it: it.code not in result.blocked_by)
    result.ready = result.second_opinion is not None and not result.blocked_by
    result.run_log = "\n".join(_run_log(result, task))
    return result


@dataclasses.dataclass
class _Steps:
    """Each step adds what it learns to `result`."""

    scorer: Scorer
    task: Task
    text: str
    limits: Limits
    on_progress: OnProgress | None
    result: Readiness

    async def score_twice(self) -> Report:
        """Score the public set with our engine, and with the folder's script or else the judge's own file."""
        result, task = self.result, self.task
        node = await asyncio.to_thread(find_node) if task.harness.is_file() else None
        ours = await self.scorer.score(
            self.text,
            self._public,
            limits=self.limits,
            on_progress=self.on_progress,
            submission=task.submission,
            as_judge=node is None,
        )
        result.solved, result.total, result.fingerprint = ours.solved, ours.total, ours.fingerprint
        result.findings, result.notes = ours.findings, ours.notes
        # The run's findings replace the rules' guesses.
        blocking = {*result.blocked_by, *_BLOCKING_WARNINGS_OF_A_RUN}
        result.blocked_by = [it.code for it in ours.findings if it.code in blocking]
        if node:
            if self.on_progress:
                self.on_progress(Progress(0, 1, 0, stage=f"Running {task.harness.name}"))
            result.second_opinion = await run_harness_js(
                node, self.scorer.lean, task, self.text, ours, self.limits
            )
        else:
            assert ours.as_judge
            why = "Node was not found" if task.harness.is_file() else f"The folder has no {task.harness.name}"
            result.second_opinion = SecondOpinion(
                by="as-judge",
                agrees=ours.as_judge.agrees,
                solved=ours.as_judge.solved,
                fingerprint=ours.as_judge.fingerprint,
                summary=f"{why}, so `--as-judge` was used instead. {ours.as_judge.summary}",
            )
        if not result.second_opinion.agrees:
            self._add("harness-disagrees", "error", result.second_opinion.summary)
        if not ours.solved:
            self._add("nothing-closed", "error", "The tactic closes no goal of the public set.")
        if not (confined := confinement()).active:
            result.notes.append(confined.description)
        return ours

    async def look_for_repeats(self, ours: Report) -> None:
        request = await self._request(self._public)
        if request.goal_sets[0].tier:
            self.result.notes.append(
                f"This {ours.goal_set} was generated by dmi-lean. It is not the challenge's."
            )
        if names := await shipped_alike(self.scorer, request, ours):
            message = f"It closes the same goals as the shipped {' and '.join(names)}. {_EARNS_NOTHING}"
            self._add("same-as-shipped", "warning", message)
        try:
            if names := await asyncio.to_thread(lambda: tasks_alike(self.task, self._public.key(), ours)):
                message = (
                    f"It closes the same goals as in the earlier task {some_of(names)}. {_EARNS_NOTHING}"
                )
                self._add("same-as-earlier-task", "warning", message)
        except UserError as error:
            self.result.notes.append(f"Not compared with earlier tasks: {error}")

    async def estimate(self, ours: Report, fresh: Selection) -> None:
        result, request = self.result, await self._request(fresh)
        unseen = await self.scorer.engine.score(
            dataclasses.replace(request, stage="Estimating on fresh seeds")
        )
        result.fresh_seeds = fresh.label
        result.estimate = estimate(unseen.goals, {ours.goal_set: ours.goals})
        result.headroom = _headroom([ours, unseen])
        known = {(it.code, it.severity) for it in result.findings}
        result.findings += [
            msgspec.structs.replace(it, message=f"On fresh seeds: {it.message}")
            for it in unseen.findings
            if (it.code, it.severity) not in known
        ]

    @property
    def _public(self) -> Selection:
        return Selection(problems=str(self.task.problems))

    async def _request(self, selection: Selection) -> ScoreRequest:
        return await self.scorer.prepare(
            self.text, selection, limits=self.limits, on_progress=self.on_progress
        )

    def _add(self, code: str, severity: Severity, message: str) -> None:
        place = tactic_name_span(self.text) or Span(1, 1, 1, 1)
        self.result.findings.append(Finding.at(place, code, severity, message))


def _headroom(reports: Sequence[Report]) -> Headroom:
    goals = [goal for report in reports for goal in report.goals]
    ms_by_seed: Counter[int | None] = Counter()
    for goal in goals:
        ms_by_seed[goal.seed] += goal.ms
    costliest = max((goal.heartbeats for goal in goals if goal.status == "closed"), default=0)
    return Headroom(costliest, round(max(ms_by_seed.values()) / 1000, 1))


def _run_log(result: Readiness, task: Task) -> Iterator[str]:
    yield f"Checked with dmi-lean: {task.submission.name}, sha256 {result.source_sha256}."
    if result.second_opinion:
        score = f"{result.solved}/{result.total} closed"
        yield f"{task.problems.name}: {score}, fingerprint {result.fingerprint}."
        yield result.second_opinion.summary
    if it := result.estimate:
        yield (
            f"Goals generated by dmi-lean, {result.fresh_seeds}: {it.mean_unsolved:.2f} open per set "
            f"(95% interval {it.low:.2f} to {it.high:.2f})."
        )
        yield from it.overfit
    if used := result.headroom:
        yield (
            f"Costliest closed goal: {used.heartbeats} of {HEARTBEATS} heartbeats. "
            f"Slowest set: {used.seconds} of {SECONDS} s."
        )
    yield f"Findings: {', '.join(dict.fromkeys(it.code for it in result.findings)) or 'none'}."
