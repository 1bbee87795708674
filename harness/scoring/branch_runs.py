"""Try every alternative of the tactic's main `first` on every goal."""

from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

import msgspec

from harness.lean.pool import Pool
from harness.lean.protocol import Alternative, AlternativeRun, GoalProved
from harness.lean.supervisor import Fault, Supervisor
from harness.profiles.challenge import TACTIC
from harness.scoring.explanation import NothingToExplainError, Outcome
from harness.scoring.report import GoalResult, Progress
from harness.scoring.request import ScoreRequest
from harness.scoring.score import run_sets
from harness.scoring.set_run import Job, SetRun


@dataclass(frozen=True)
class Try:
    """One alternative on one goal, with none before it."""

    outcome: Outcome
    message: str
    heartbeats: int
    caught: bool
    """Whether `first` would go on to the next."""


@dataclass
class GoalRuns:
    """Here an alternative is known by its place in the main `first`, counted from 0."""

    result: GoalResult
    written: list[AlternativeRun]
    """The alternatives that ran, in the order as written."""
    faulted: bool
    alone: dict[int, Try] = field(default_factory=dict)
    decisive: set[int] = field(default_factory=set)
    """Where `first` runs several times: the alternatives without which the goal gets the other verdict."""

    @property
    def first_runs_once(self) -> bool:
        in_order = [it.alternative for it in self.written] == list(range(len(self.written)))
        return in_order and all(it.ending == "failed" for it in self.written[:-1])

    @property
    def final(self) -> set[int]:
        """The alternatives after which `first` tried no other."""
        return {it.alternative for it in self.written if it.ending != "failed"}

    @property
    def winners(self) -> set[int]:
        return self.final if self.result.status == "closed" else set()

    @property
    def closers(self) -> set[int]:
        return self.winners | {branch for branch, tried in self.alone.items() if tried.outcome == "closed"}


def working(alternatives: Sequence[Alternative]) -> list[int]:
    """A closing `fail` is there to keep an open goal to one error, not to earn."""
    return list(range(len(alternatives) - alternatives[-1].is_fail))


async def run_branches(pool: Pool, request: ScoreRequest) -> tuple[list[Alternative], list[GoalRuns]]:
    main: list[Alternative] = []
    by_set: dict[int, list[GoalRuns]] = {}

    async def try_each_alone(supervisor: Supervisor, run: SetRun, place: int) -> None:
        main[:] = main or _main_first(run)
        ids = [it.id for it in main]
        goals = {index: _as_written(run, index, ids) for index in run.chosen}
        by_set[place] = list(goals.values())
        alone: dict[Job, int] = {}
        without: dict[Job, int] = {}
        for index, goal in goals.items():
            if not goal.first_runs_once:
                without |= {Job(index, (ids[branch],)): branch for branch in goal.final}
            for branch in set(working(main)) - goal.alone.keys():
                alone[Job(index, tuple(other for other in ids if other != ids[branch]))] = branch
        jobs = deque({**alone, **without})
        total, done = len(jobs), iter(range(1, len(jobs) + 1))

        def on_answer(job: Job, answer: GoalProved | Fault) -> None:
            goal, result = goals[job.index], run.verdicts.variant(job.index, answer)
            if job in alone:
                outermost = [it for it in _runs_of(answer, ids) if not it.nested]
                goal.alone[alone[job]] = _try(result, outermost[-1] if outermost else None)
            if job in without and (result.status == "closed") != (goal.result.status == "closed"):
                goal.decisive.add(without[job])
            if request.on_progress:
                request.on_progress(Progress(next(done), total, 0, stage="Trying each branch alone"))

        await run.run(supervisor, jobs, on_answer)

    await run_sets(pool, replace(request, stage="Timing the branches"), try_each_alone, instrumented=True)
    return main, [goal for place in sorted(by_set) for goal in by_set[place]]


def _main_first(run: SetRun) -> list[Alternative]:
    """Of the outermost that ran: the tactic's own, then one not under `try`, then the longest and last."""
    if isinstance(run.submission, Fault):
        raise NothingToExplainError(f"There is nothing to explain: {run.submission.reason}.")
    firsts: dict[int, list[Alternative]] = {}
    for alternative in run.submission.alternatives:
        if alternative.parent is None:
            firsts.setdefault(alternative.first, []).append(alternative)
    answers = [it for it in run.verdicts.answers.values() if isinstance(it, GoalProved)]
    ran = {it.alternative for answer in answers for it in answer.alternative_runs}
    reached = [first for first in firsts.values() if first[0].id in ran]
    if not reached and len(answers) < len(run.verdicts.answers):
        reached = list(firsts.values())  # A goal that crashed or was stopped has not told what it ran.
    if not reached:
        broken = (
            "does not compile"
            if run.submission.output.errors
            else "has no `first | … | …` that the goals reach"
        )
        raise NothingToExplainError(f"There is nothing to explain: `{TACTIC}` {broken}.")
    return max(reached, key=lambda it: (it[0].tactic == TACTIC, not it[0].optional, len(it), it[0].id))


def _as_written(run: SetRun, index: int, ids: list[int]) -> GoalRuns:
    answer = run.verdicts.answers[index]
    goal = GoalRuns(run.verdicts.results[index], _runs_of(answer, ids), isinstance(answer, Fault))
    if goal.first_runs_once:
        for it in goal.written:
            goal.alone[it.alternative] = _try(goal.result if it is goal.written[-1] else None, it)
    return goal


def _runs_of(answer: GoalProved | Fault, ids: list[int]) -> list[AlternativeRun]:
    runs = answer.alternative_runs if isinstance(answer, GoalProved) else []
    return [
        msgspec.structs.replace(it, alternative=ids.index(it.alternative))
        for it in runs
        if it.alternative in ids
    ]


def _try(result: GoalResult | None, run: AlternativeRun | None) -> Try:
    """`result` is the goal's verdict if this run decided it."""
    heartbeats, said = (run.heartbeats, run.message.strip()) if run else (0, "")
    caught = run.ending == "failed" if run else result is None or result.status == "open"
    if result is None:
        return Try("failed", said, heartbeats, caught)
    if result.status == "open":
        succeeded = run is not None and run.ending in ("closed", "unfinished")
        return Try("unfinished" if succeeded else "failed", said or result.message, heartbeats, caught)
    return Try(
        "rejected" if result.status == "altered" else result.status, result.message, heartbeats, caught
    )
