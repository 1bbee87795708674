"""Try every alternative of the tactic on every goal."""

import dataclasses
from collections.abc import Sequence
from dataclasses import dataclass, field

from harness.rules.branches import Branches
from harness.scoring import evidence
from harness.scoring.explanation import Outcome
from harness.scoring.pool import Pool
from harness.scoring.report import GoalResult, Progress
from harness.scoring.runner import Job, Runner
from harness.scoring.trial import Trial

# lean/DmiWorker/Probes.lean gives this syntax its meaning.
_MARKER = 'syntax (name := dmiBranch) "dmi_lean_branch " num tactic : tactic\n'


@dataclass(frozen=True)
class Try:
    """One alternative on one goal, with none before it."""

    outcome: Outcome
    message: str
    heartbeats: int


@dataclass
class GoalRuns:
    result: GoalResult
    written: list[evidence.BranchEvidence]
    """The alternatives that ran, in the order as written."""
    alone: dict[int, Try] = field(default_factory=dict)
    needs: set[int] = field(default_factory=set)
    """Where `first` runs several times: the alternatives without which the goal stays open."""

    @property
    def first_runs_once(self) -> bool:
        return [it.branch for it in self.written] == list(range(len(self.written))) and all(
            it.threw for it in self.written[:-1]
        )

    @property
    def winners(self) -> set[int]:
        return {it.branch for it in self.written if not it.threw} if self.result.status == "closed" else set()

    @property
    def closers(self) -> set[int]:
        return self.winners | {branch for branch, tried in self.alone.items() if tried.outcome == "closed"}


async def run_branches(pool: Pool, plain: Trial, branches: Branches, tried: Sequence[int]) -> list[GoalRuns]:
    """Only the alternatives in `tried` are run alone."""
    text = _MARKER + branches.instrumented(lambda index: f"dmi_lean_branch {index} ", lambda _: "")
    trial = dataclasses.replace(plain, text=text, stage="Timing the branches")
    every = range(len(branches.alternatives))
    by_sheet: dict[int, list[GoalRuns]] = {}

    async def work(runner: Runner, place: int) -> None:
        verdicts = await trial.run_sheet(runner, trial.sheets[place])
        by_sheet[place] = goals = [
            GoalRuns(result, _attempts(verdicts.outcomes[index]))
            for index, result in enumerate(verdicts.in_order())
        ]
        alone: dict[Job, int] = {}
        without: dict[Job, int] = {}
        for index, goal in enumerate(goals):
            if goal.first_runs_once:
                for it in goal.written:
                    is_last = it is goal.written[-1]
                    goal.alone[it.branch] = _try(goal.result if is_last else None, it)
            else:
                without |= {Job(index, (branch,)): branch for branch in goal.winners}
            for branch in set(tried) - goal.alone.keys():
                alone[Job(index, tuple(other for other in every if other != branch))] = branch
        jobs = list({**alone, **without})
        done = iter(range(1, len(jobs) + 1))

        def on_outcome(job: Job, outcome: evidence.Outcome) -> None:
            goal, result = goals[job.index], verdicts.variant(job.index, outcome)
            if job in alone:
                outermost = [it for it in _attempts(outcome) if not it.nested]
                goal.alone[alone[job]] = _try(result, outermost[-1] if outermost else None)
            if job in without and result.status != "closed":
                goal.needs.add(without[job])
            if trial.on_progress:
                trial.on_progress(Progress(next(done), len(jobs), 0, stage="Trying each branch alone"))

        await runner.run(verdicts.run, jobs, on_outcome)

    await pool.each(trial.sheets, work)
    return [goal for place in sorted(by_sheet) for goal in by_sheet[place]]


def _attempts(outcome: evidence.Outcome) -> list[evidence.BranchEvidence]:
    return outcome.attempts if isinstance(outcome, evidence.GoalEvidence) else []


def _try(result: GoalResult | None, attempt: evidence.BranchEvidence | None) -> Try:
    """`result` is the goal's verdict if this attempt decided it."""
    heartbeats, complaint = (attempt.heartbeats, attempt.complaint.strip()) if attempt else (0, "")
    if result is None:
        return Try("failed", complaint, heartbeats)
    if result.status == "open":
        outcome: Outcome = "unfinished" if attempt and not attempt.threw else "failed"
        return Try(outcome, complaint or result.message, heartbeats)
    return Try("rejected" if result.status == "altered" else result.status, result.message, heartbeats)
