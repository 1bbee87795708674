"""Add to a measured run what each alternative of the tactic's main `first` does when it runs alone."""

from collections import deque
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from itertools import count

from harness.lean.pool import Pool
from harness.lean.protocol import Alternative, GoalWatched, Settings, WatchGoal
from harness.lean.supervisor import Fault, Supervisor
from harness.profiles.challenge import TACTIC
from harness.scoring.explanation import NothingToExplainError, Outcome
from harness.scoring.report import GoalResult, Progress, Report
from harness.scoring.request import ScoreRequest
from harness.scoring.set_run import SetRun
from harness.scoring.tactic_profile.stage_runs import Ran, StageRuns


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
    written: list[Ran]
    """The alternatives that ran, in the order as written."""
    faulted: bool
    alone: dict[int, Try] = field(default_factory=dict)
    decisive: set[int] = field(default_factory=set)
    """Where `first` runs several times: the alternatives without which the goal gets the other verdict."""

    @property
    def first_runs_once(self) -> bool:
        in_order = [it.stage for it in self.written] == list(range(len(self.written)))
        return in_order and all(it.how.ending == "failed" for it in self.written[:-1])

    @property
    def final(self) -> set[int]:
        """The alternatives after which `first` tried no other."""
        return {it.stage for it in self.written if it.how.ending != "failed"}

    @property
    def winners(self) -> set[int]:
        return {it.stage for it in self.written if it.is_kept} if self.result.status == "closed" else set()

    @property
    def closers(self) -> set[int]:
        return self.winners | {branch for branch, tried in self.alone.items() if tried.outcome == "closed"}


def working(alternatives: Sequence[Alternative]) -> list[int]:
    """A closing `fail` is there to keep an open goal to one error, not to earn."""
    return list(range(len(alternatives) - alternatives[-1].is_fail))


@dataclass(frozen=True)
class _Job:
    index: int
    """The goal's place in its set."""
    skipped: tuple[int, ...]


async def run_branches(
    pool: Pool, request: ScoreRequest, report: Report, measured: Mapping[str, StageRuns]
) -> tuple[list[Alternative], list[GoalRuns]]:
    """The main `first`, and its runs on each goal of `report`."""
    runs = deque(it for goal_set in request.goal_sets if (it := SetRun(request, goal_set, True)).chosen)
    await runs[0].read(pool.supervisor)
    main = _main_first(runs[0], measured, all_measured=len(measured) == report.total)
    ids = [it.id for it in main]
    goals = {it.name: _as_written(it, measured.get(it.name), ids) for it in report.goals}
    await pool.each(len(runs), lambda supervisor, _: _try_each_alone(supervisor, runs.popleft(), main, goals))
    return main, list(goals.values())


async def _try_each_alone(
    supervisor: Supervisor, run: SetRun, main: Sequence[Alternative], by_name: Mapping[str, GoalRuns]
) -> None:
    ids, goals = [it.id for it in main], {index: by_name[run.name(index)] for index in run.chosen}
    alone: dict[_Job, int] = {}
    without: dict[_Job, int] = {}
    for index, goal in goals.items():
        run.verdicts.take_as_given(index, goal.result)
        if not goal.first_runs_once:
            without |= {_Job(index, (ids[branch],)): branch for branch in goal.final}
        for branch in set(working(main)) - goal.alone.keys():
            alone[_Job(index, tuple(other for other in ids if other != ids[branch]))] = branch
    jobs = deque({**alone, **without})
    total, done = len(jobs), count(1)

    def watching(job: _Job) -> WatchGoal:
        is_open = goals[job.index].result.status != "closed"
        settings = Settings(with_states=is_open, stages_only=True, skipped=job.skipped)
        return WatchGoal(run.statements.key, job.index, settings)

    def on_answer(job: _Job, answer: GoalWatched | Fault) -> None:
        goal = goals[job.index]
        result = run.verdicts.variant(job.index, answer if isinstance(answer, Fault) else answer.proved)
        if job in alone:
            ran = [] if isinstance(answer, Fault) else StageRuns.of(answer.recording).among(ids)
            goal.alone[alone[job]] = _try(result, next((it for it in ran[::-1] if not it.how.nested), None))
        if job in without and (result.status == "closed") != (goal.result.status == "closed"):
            goal.decisive.add(without[job])
        if run.request.on_progress:
            run.request.on_progress(Progress(next(done), total, 0, stage="Trying each branch alone"))

    await run.ask(supervisor, jobs, watching, on_answer)


def _main_first(run: SetRun, measured: Mapping[str, StageRuns], *, all_measured: bool) -> list[Alternative]:
    """Of the outermost that ran: the tactic's own, then one not under `try`, then the longest and last."""
    if isinstance(run.submission, Fault):
        raise NothingToExplainError(f"There is nothing to explain: {run.submission.reason}.")
    firsts: dict[int, list[Alternative]] = {}
    for alternative in run.submission.alternatives:
        if alternative.parent is None:
            firsts.setdefault(alternative.first, []).append(alternative)
    ran = {it.stage for runs in measured.values() for it in runs}
    reached = [first for first in firsts.values() if first[0].id in ran]
    if not reached and not all_measured:
        reached = list(firsts.values())  # A goal that crashed or was stopped has not told what it ran.
    if not reached:
        broken = (
            "does not compile"
            if run.submission.output.errors
            else "has no `first | … | …` that the goals reach"
        )
        raise NothingToExplainError(f"There is nothing to explain: `{TACTIC}` {broken}.")
    return max(reached, key=lambda it: (it[0].tactic == TACTIC, not it[0].optional, len(it), it[0].id))


def _as_written(result: GoalResult, runs: StageRuns | None, ids: list[int]) -> GoalRuns:
    goal = GoalRuns(result, runs.among(ids) if runs else [], faulted=runs is None)
    if goal.first_runs_once:
        for it in goal.written:
            goal.alone[it.stage] = _try(result if it is goal.written[-1] else None, it)
    return goal


def _try(result: GoalResult | None, run: Ran | None) -> Try:
    """`result` is the goal's verdict if this run decided it."""
    heartbeats, said = (run.heartbeats, run.how.message.strip()) if run else (0, "")
    caught = run.how.ending == "failed" if run else result is None or result.status == "open"
    if result is None:
        return Try("failed", said, heartbeats, caught)
    if result.status == "open":
        succeeded = run is not None and run.how.ending in ("closed", "unfinished")
        return Try("unfinished" if succeeded else "failed", said or result.message, heartbeats, caught)
    return Try(
        "rejected" if result.status == "altered" else result.status, result.message, heartbeats, caught
    )
