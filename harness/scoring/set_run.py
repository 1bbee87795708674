"""One submission on one goal set, in a worker."""

from collections import deque
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import TypeVar

from harness.goals.model import GoalSet
from harness.lean.protocol import Answer, GoalProved, ProveGoal, ReadSubmission, Request, SubmissionRead
from harness.lean.supervisor import Fault, Supervisor, ask_line_by_line
from harness.lean.worker import Worker, WorkerLostError
from harness.profiles.challenge import TACTIC
from harness.profiles.challenge_judge import body_of, theorem_text
from harness.scoring.report import GoalResult, goal_name
from harness.scoring.request import ScoreRequest
from harness.scoring.statements import BrokenGoalError, Statements, load_statements
from harness.scoring.verdicts import Verdicts

AnyJob = TypeVar("AnyJob")
# A short goal timeout is meant for goals, not for the lemmas above them.
_LEAST_COMMAND_SECONDS = 10.0


@dataclass(frozen=True)
class Job:
    index: int
    """The goal's place in its set."""
    skipped: tuple[int, ...] = ()
    """The ids of alternatives that are to fail at once."""


@dataclass
class SetRun:
    request: ScoreRequest
    goal_set: GoalSet
    instrumented: bool = False
    """Whether the answers are to tell what the alternatives of `first` did."""

    statements: Statements = field(init=False)
    submission: SubmissionRead | Fault = field(init=False)
    printed_past_lean: bool = field(default=False, init=False)

    def __post_init__(self) -> None:
        self.seed = self.goal_set.seed if self.request.name_seeds else None
        self.verdicts = Verdicts(self.goal_set.goals, self.seed)
        only = self.request.only
        self.chosen = [i for i in range(len(self.goal_set.goals)) if only is None or self.name(i) in only]

    def name(self, index: int) -> str:
        return goal_name(self.goal_set.goals[index].id, self.seed)

    @property
    def results(self) -> list[GoalResult]:
        return [self.verdicts.results[index] for index in self.chosen]

    async def score(self, supervisor: Supervisor, on_result: Callable[[GoalResult], None]) -> None:
        """Give each chosen goal its verdict. An earlier goal that a proof uses is run too, unreported."""
        later = self.request.forecast, self.request.closed_last_time
        order = sorted(self.chosen, key=lambda index: [self.name(index) in names for names in later])
        jobs, chosen, queued = deque(map(Job, order)), set(order), set(order)

        def on_answer(job: Job, answer: GoalProved | Fault) -> None:
            for index in self.verdicts.add(job.index, answer):
                if index in chosen:
                    on_result(self.verdicts.results[index])
            needed = self.verdicts.goals_used(job.index, answer) - queued
            queued.update(needed)
            jobs.extend(map(Job, sorted(needed)))

        await self.run(supervisor, jobs, on_answer)

    async def run(
        self, supervisor: Supervisor, jobs: deque[Job], on_answer: Callable[[Job, GoalProved | Fault], None]
    ) -> None:
        await self.ask(
            supervisor, jobs, lambda job: ProveGoal(self.statements.key, job.index, job.skipped), on_answer
        )

    async def ask(
        self,
        supervisor: Supervisor,
        jobs: deque[AnyJob],
        request_for: Callable[[AnyJob], Request[Answer]],
        on_answer: Callable[[AnyJob, Answer | Fault], None],
    ) -> None:
        """Answer `jobs`, after reading the submission, which happens also if there are none."""
        workers: list[Worker] = []

        async def prepare(worker: Worker) -> Callable[[AnyJob], Request[Answer]] | Fault:
            workers.append(worker)
            self.statements = await load_statements(worker, self.goal_set)
            self.submission = await self._read_submission(worker)
            self.verdicts.start(self.statements.names, self.submission)
            return self.submission if isinstance(self.submission, Fault) else request_for

        limits = self.request.limits
        try:
            await supervisor.run(
                jobs, prepare, on_answer, seconds=limits.goal_seconds, memory_mb=limits.memory_mb
            )
        except WorkerLostError as loss:
            raise BrokenGoalError(
                f"{loss} while it read the preambles and statements. No tactic had run."
            ) from loss
        self.printed_past_lean = any(worker.printed_axioms for worker in workers)

    async def _read_submission(self, worker: Worker) -> SubmissionRead | Fault:
        request, names = self.request, self.statements.names
        theorems = [
            theorem_text(name, goal.sig, (request.reference_proofs and goal.reference_proof) or TACTIC)
            for name, goal in zip(names, self.goal_set.goals, strict=True)
        ]
        body = body_of(request.text, names, theorems)
        reading = ReadSubmission(self.statements.key, *body, request.short_cuts, self.instrumented)
        seconds = max(request.limits.goal_seconds, _LEAST_COMMAND_SECONDS)
        return await ask_line_by_line(worker, reading, seconds, "the submission")
