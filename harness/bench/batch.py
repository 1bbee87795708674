"""Try tactics on one file, or on some rows with the same imports. It is a cluster's unit of work too."""

import asyncio
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace

from harness.attempts.model import Candidate, Theorem, Tried
from harness.attempts.proofs import with_tactic
from harness.attempts.run import Attempts, Task
from harness.attempts.sources import Skipped
from harness.bench.plan import Plan
from harness.bench.report import Attempt, BenchGoal
from harness.bench.results_file import Position
from harness.processes.tasks import gather_or_cancel
from harness.toolchain.project import same_lean_here


@dataclass(frozen=True)
class Work:
    task: Task
    known: Mapping[Position, frozenset[str]] = field(default_factory=dict)
    """The tactics that need not be tried again on each theorem."""


@dataclass(frozen=True)
class Benched:
    """A theorem, with the results of the tactics that were tried on it in this run."""

    number: int
    """Of its work in the batch."""
    position: Position
    tactics: tuple[str, ...]
    goal: BenchGoal
    tried: Tried


@dataclass(frozen=True)
class Batch:
    works: Sequence[Work]
    plan: Plan

    async def run(
        self, attempts: Attempts, on_benched: Callable[[Benched], None]
    ) -> tuple[str, list[list[Skipped]]]:
        """Gives the driver's name, and what each work skipped."""
        skipped: dict[int, list[Skipped]] = {}
        remaining = enumerate(self.works)

        async def take_works() -> None:
            for number, work in remaining:
                skipped[number] = await self._run_one(attempts, number, work, on_benched)

        await gather_or_cancel(take_works() for _ in range(attempts.cores.count + 1))
        driver = await attempts.drivers.driver_for(self.works[0].task.setup)
        return driver.name, [skipped[it] for it in sorted(skipped)]

    async def __call__(self, cores: int) -> tuple[list[Benched], str, list[list[Skipped]]]:
        """On a cluster's worker."""
        lean = await asyncio.to_thread(same_lean_here, self.works[0].task.setup.lean)
        works = [
            replace(it, task=replace(it.task, setup=replace(it.task.setup, lean=lean))) for it in self.works
        ]
        benched: list[Benched] = []
        async with Attempts(cores) as attempts:
            driver, skipped = await replace(self, works=works).run(attempts, benched.append)
        return benched, driver, skipped

    async def _run_one(
        self, attempts: Attempts, number: int, work: Work, on_benched: Callable[[Benched], None]
    ) -> list[Skipped]:
        task, texts = work.task, dict(zip(self.plan.tactics, self.plan.unindented, strict=True))

        def untried(theorem: Theorem) -> tuple[str, ...]:
            return tuple(it for it in texts if it not in work.known.get((0, theorem.start), ()))

        def propose(theorem: Theorem) -> list[Candidate] | None:
            if (0, theorem.start) in work.known and not untried(theorem):
                return None
            return [with_tactic(theorem, texts[it]) for it in untried(theorem)]

        def on_tried(it: Tried) -> None:
            results, line = list(map(Attempt.of, it.results)), task.line_of(it.theorem.start)
            goal = BenchGoal(task.id_of(it.theorem), task.source.file, line, results, Attempt.of(it.own))
            on_benched(Benched(number, (0, it.theorem.start), untried(it.theorem), goal, it))

        return await attempts.run(task, propose, on_tried)
