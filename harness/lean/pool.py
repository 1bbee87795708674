"""Share the machine's cores between the files of a run."""

import asyncio
import contextlib
import os
from collections.abc import AsyncIterator, Awaitable, Callable

from harness.lean.environment import Environment
from harness.lean.supervisor import Cores, Supervisor
from harness.processes.tasks import gather_or_cancel

_MOST_JOBS_AT_ONCE = 16
_MOST_WORKERS = 4
# Below this, starting another Lean takes longer than it saves.
_FILES_PER_WORKER = 2


def core_count() -> int:
    usable = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return min(usable or 1, _MOST_JOBS_AT_ONCE)


class Pool:
    """One worker stays warm between runs, until it has been idle for `idle_seconds`."""

    def __init__(self, environment: Environment, idle_seconds: float) -> None:
        self.environment = environment
        self._cores = Cores(core_count())
        self.supervisor = Supervisor(environment, self._cores)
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

    async def each(self, files: int, work: Callable[[Supervisor, int], Awaitable[None]]) -> None:
        """The top of a file is read in one thread, so many files go to several workers."""
        workers = min(self._cores.count, _MOST_WORKERS, files // _FILES_PER_WORKER)
        extras = [Supervisor(self.environment, self._cores) for _ in range(workers - 1)]
        remaining = iter(range(files))

        async def take_files(supervisor: Supervisor) -> None:
            for index in remaining:
                await work(supervisor, index)

        try:
            await gather_or_cancel(map(take_files, [self.supervisor, *extras]))
        finally:
            await asyncio.shield(asyncio.gather(*(extra.close() for extra in extras)))

    async def close(self) -> None:
        if self._retirement:
            self._retirement.cancel()
        await self.supervisor.close()

    async def _retire_when_idle(self) -> None:
        await asyncio.sleep(self._idle_seconds)
        await self.supervisor.close()
