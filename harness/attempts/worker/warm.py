"""Workers that keep their imports, and in which a hang or a crash costs only the request concerned."""

import asyncio
import contextlib
import math
import re
import time
from collections import Counter
from collections.abc import AsyncIterator, Awaitable, Callable, Hashable
from dataclasses import dataclass
from typing import Generic, TypeVar

from harness.attempts.setup import Setup
from harness.attempts.worker.protocol import Cancel, Configure
from harness.lean.environment import Environment
from harness.lean.protocol import Answer, Request
from harness.lean.supervisor import Cores, Fault
from harness.lean.worker import Worker, WorkerLostError

T = TypeVar("T")
_GRACE_SECONDS = 0.5
# A request that will not stop may waste a core, and a new worker must read everything again. Replacing the
# worker once such a request has lasted this many readings keeps both costs a fixed share of the run.
_READINGS_BEFORE_REPLACING = 4
_FOR_LEAN_ITSELF = re.compile(r"--(load-dynlib|plugin|tstack|threads|memory|root)=|-[sjM]\d")
_NO_SETUP = {"isModule": False, "importArts": {}, "dynlibs": [], "plugins": [], "options": {}}


def split_arguments(setup: Setup) -> tuple[list[tuple[str, str]], list[str]] | None:
    """The options, and the arguments that act on the whole process. None if there are others."""
    options, rest = [], []
    words = iter(setup.arguments)
    for word in words:
        if word in ("-D", "-s", "-j", "-M"):
            word += next(words, "")
        if word.startswith("-D"):
            options.append(word[2:].partition("=")[::2])
        elif _FOR_LEAN_ITSELF.match(word):
            rest.append(word)
        else:
            return None
    return options, rest


@dataclass(frozen=True)
class Stopped(Generic[T]):
    """A request that ran out of time."""

    fault: Fault
    answer: T | None
    """What it said once it was asked to stop."""


class WarmLean:
    """One worker at a time, for texts with one setup and one header."""

    def __init__(self, setup: Setup, program: str, cores: Cores) -> None:
        self._setup, self._program, self._cores = setup, program, cores
        self._worker: Worker | None = None
        self._starting = asyncio.Lock()
        self._turns = asyncio.Semaphore(cores.count)
        self._queue = asyncio.Lock()
        self._begun = self._under_way = 0
        self._unstoppable: dict[asyncio.Task[object], float] = {}
        self.reading_seconds = 0.0
        """What it would take to bring a new worker to where this one is."""

    async def run(self, work: Callable[[Worker], Awaitable[T]], memory_mb: int) -> T | Fault:
        """If Lean dies while other work is under way too, `work` runs again, alone."""
        async with self._turn(alone=self._is_due()):
            if self._under_way == 1 and self._is_due():
                await self.close()
            begun, was_alone = self._begun, self._under_way == 1 and not self._unstoppable
            result = await self._once(work, memory_mb)
            if not isinstance(result, Fault) or (was_alone and begun == self._begun):
                return result
        async with self._turn(alone=True):
            return await self._once(work, memory_mb)

    async def ask(
        self, worker: Worker, request: Request[Answer], key: int, seconds: float
    ) -> Answer | Stopped[Answer]:
        """`key` is the one by which the request can be cancelled."""
        asking = asyncio.create_task(worker.ask(request))
        try:
            if (await asyncio.wait([asking], timeout=seconds))[0]:
                return asking.result()
            await worker.ask(Cancel(key))
            done, _ = await asyncio.wait([asking], timeout=_GRACE_SECONDS)
            fault = Fault("timeout", f"Stopped by the clock after {seconds:g} s", seconds)
            # Work that is cancelled may end with an error of its own.
            answered = done and not isinstance(asking.exception(), RuntimeError)
            return Stopped(fault, asking.result() if answered else None)
        finally:
            if not asking.done():
                self._unstoppable[asking] = time.monotonic()
            asking.add_done_callback(self._forget)

    @property
    def is_clean(self) -> bool:
        return not self._unstoppable

    async def close(self) -> None:
        if self._worker:
            await self._worker.stop()
        self._unstoppable.clear()

    def _forget(self, asking: asyncio.Task[object]) -> None:
        self._unstoppable.pop(asking, None)
        if not asking.cancelled():
            asking.exception()

    def _is_due(self) -> bool:
        waited = time.monotonic() - min(self._unstoppable.values(), default=math.inf)
        return waited > _READINGS_BEFORE_REPLACING * self.reading_seconds

    @contextlib.asynccontextmanager
    async def _turn(self, *, alone: bool) -> AsyncIterator[None]:
        async with contextlib.AsyncExitStack() as held:
            async with self._queue:
                for _ in range(self._cores.count if alone else 1):
                    await held.enter_async_context(self._turns)
            await held.enter_async_context(self._cores)
            self._begun += 1
            self._under_way += 1
            try:
                yield
            finally:
                self._under_way -= 1

    async def _once(self, work: Callable[[Worker], Awaitable[T]], memory_mb: int) -> T | Fault:
        started = time.monotonic()
        try:
            worker = await self._started()
            with worker.memory_limit(memory_mb):
                return await work(worker)
        except WorkerLostError as loss:
            return Fault("crashed", str(loss), time.monotonic() - started)

    async def _started(self) -> Worker:
        async with self._starting:
            if self._worker is None or not self._worker.alive:
                await self.close()
                setup = self._setup
                options, arguments = split_arguments(setup) or ([], [])
                environment = Environment(
                    setup.lean, setup.search_path, None, self._program, tuple(arguments), setup.access
                )
                self._worker = await Worker.start(environment, self._cores.count + 1)
                self.reading_seconds = 1.0
                from_lake = setup.from_lake or {"name": setup.module, **_NO_SETUP}
                try:
                    await self._worker.ask(Configure(str(setup.file or "<stdin>"), from_lake, options))
                except BaseException:
                    self._worker.kill("Lean was stopped")
                    raise
            return self._worker


class WarmLeans:
    """Keeps the last few that nobody is using, since an import can take seconds and gigabytes."""

    def __init__(self, cores: Cores, most_idle: int = 4) -> None:
        self.cores, self._most_idle = cores, most_idle
        self._leans: dict[Hashable, WarmLean] = {}
        self._users: Counter[Hashable] = Counter()

    @contextlib.asynccontextmanager
    async def lean(self, setup: Setup, header: str, program: str, *, keep: bool) -> AsyncIterator[WarmLean]:
        key = (setup.lean.executable, setup.root, setup.file, setup.digest, header, program)
        lean = self._leans.pop(key) if key in self._leans else WarmLean(setup, program, self.cores)
        self._leans[key] = lean
        self._users[key] += 1
        try:
            yield lean
        except asyncio.CancelledError:
            keep = False
            raise
        finally:
            self._users -= Counter([key])
            idle = [it for it in self._leans if it not in self._users]
            unwanted = {
                *idle[: max(0, len(idle) - self._most_idle)],
                *([key] if not keep and key in idle else []),
            }
            await asyncio.shield(asyncio.gather(*(self._leans.pop(it).close() for it in unwanted)))

    async def drop_unclean(self) -> None:
        """At the end of a run, so that no request that would not stop goes on using a core."""
        unclean = [key for key, it in self._leans.items() if key not in self._users and not it.is_clean]
        await asyncio.gather(*(self._leans.pop(it).close() for it in unclean))

    async def close(self) -> None:
        leans, self._leans = self._leans, {}
        await asyncio.gather(*(it.close() for it in leans.values()))
