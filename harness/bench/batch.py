"""One file, or some rows with the same imports. It is a cluster's unit of work too."""

import asyncio
import functools
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from harness.attempts.run import Attempts
from harness.attempts.sources import Skipped
from harness.bench.plan import Plan
from harness.bench.source_run import Benched, SourceRun, Work
from harness.processes.tasks import gather_or_cancel
from harness.toolchain.project import same_lean_here

OnBenched = Callable[[int, Benched], None]
"""It gets the number of the theorem's work in the batch."""


@dataclass(frozen=True)
class Batch:
    works: Sequence[Work]
    plan: Plan

    async def run(self, attempts: Attempts, on_benched: OnBenched) -> list[list[Skipped]]:
        """Gives what each work skipped."""
        skipped: dict[int, list[Skipped]] = {}
        remaining = enumerate(self.works)

        async def take_works() -> None:
            for number, work in remaining:
                run = SourceRun(work, self.plan, functools.partial(on_benched, number))
                skipped[number] = await run.run(attempts)

        await gather_or_cancel(take_works() for _ in range(attempts.cores.count + 1))
        return [skipped[it] for it in sorted(skipped)]

    async def __call__(self, cores: int) -> tuple[list[tuple[int, Benched]], list[list[Skipped]]]:
        """On a cluster's worker."""
        lean = await asyncio.to_thread(same_lean_here, self.works[0].task.setup.lean)
        works = [
            replace(it, task=replace(it.task, setup=replace(it.task.setup, lean=lean))) for it in self.works
        ]
        benched: list[tuple[int, Benched]] = []
        async with Attempts(cores) as attempts:
            skipped = await replace(self, works=works).run(attempts, lambda *it: benched.append(it))
        return benched, skipped
