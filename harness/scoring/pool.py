"""Share the machine's cores between the sheets of a run."""

import asyncio
import contextlib
import os
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence

from harness.lean.tasks import gather_or_cancel
from harness.lean.toolchain import Lean
from harness.scoring.judge_file import Sheet
from harness.scoring.runner import Cores, Runner

_MOST_GOALS_AT_ONCE = 16
_MOST_WORKERS = 4
# Below this, starting another Lean takes longer than it saves.
_SHEETS_PER_WORKER = 2


def _core_count() -> int:
    usable = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return min(usable or 1, _MOST_GOALS_AT_ONCE)


class Pool:
    """One worker stays warm between runs, until it has been idle for `idle_seconds`."""

    def __init__(self, lean: Lean, idle_seconds: float) -> None:
        self.lean = lean
        self._cores = Cores(_core_count())
        self.runner = Runner(lean, self._cores)
        self._idle_seconds = idle_seconds
        self._turn = asyncio.Lock()
        self._retirement: asyncio.Task[None] | None = None

    @contextlib.asynccontextmanager
    async def turn(self) -> AsyncIterator[None]:
        async with self._turn:
            if self._retirement:
                self._retirement.cancel()
            try:
                yield
            finally:
                self._retirement = asyncio.create_task(self._retire_when_idle())

    async def each(self, sheets: Sequence[Sheet], work: Callable[[Runner, int], Awaitable[None]]) -> None:
        """Preambles and submissions are read in one thread, so many sheets go to several workers."""
        workers = min(self._cores.count, _MOST_WORKERS, len(sheets) // _SHEETS_PER_WORKER)
        extras = [Runner(self.lean, self._cores) for _ in range(workers - 1)]
        remaining = iter(range(len(sheets)))

        async def take_sheets(runner: Runner) -> None:
            for index in remaining:
                await work(runner, index)

        try:
            await gather_or_cancel(map(take_sheets, [self.runner, *extras]))
        finally:
            await asyncio.shield(asyncio.gather(*(extra.close() for extra in extras)))

    async def close(self) -> None:
        if self._retirement:
            self._retirement.cancel()
        await self.runner.close()

    async def _retire_when_idle(self) -> None:
        await asyncio.sleep(self._idle_seconds)
        await self.runner.close()
