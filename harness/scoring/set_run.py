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

Job = TypeVar("Job")
# A short goal timeout is meant for goals, not for the lemmas above them.
_LEAST_COMMAND_SECONDS = 10.0


@dataclass
class SetRun:
    request: ScoreRequest
    goal_set: GoalSet
    watched: bool = False
    """Whether the alternatives of `first` are marked, as `WatchGoal` needs."""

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
        jobs, chosen, queued = deque(order), set(order), set(order)

        def on_answer(index: int, answer: GoalProved | Fault) -> None:
            for settled in self.verdicts.add(index, answer):
                if settled in chosen:
                    on_result(self.verdicts.results[settled])
            needed = self.verdicts.goals_used(index, answer) - queued
            queued.update(needed)
            jobs.extend(sorted(needed))

        await self.ask(supervisor, jobs, self._proving, on_answer)

    async def read(self, supervisor: Supervisor) -> None:
        """Set `submission`, and prove no goal."""
        await self.ask(supervisor, deque[int](), self._proving, lambda index, answer: None)

    def _proving(self, index: int) -> ProveGoal:
        return ProveGoal(self.statements.key, index)

    async def ask(
        self,
        supervisor: Supervisor,
        jobs: deque[Job],
        request_for: Callable[[Job], Request[Answer]],
        on_answer: Callable[[Job, Answer | Fault], None],
    ) -> None:
        """Answer `jobs`, after reading the submission, which happens also if there are none."""
        workers: list[Worker] = []

        async def prepare(worker: Worker) -> Callable[[Job], Request[Answer]] | Fault:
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
        reading = ReadSubmission(self.statements.key, *body, request.short_cuts, self.watched)
        seconds = max(request.limits.goal_seconds, _LEAST_COMMAND_SECONDS)
        return await ask_line_by_line(worker, reading, seconds, "the submission")
