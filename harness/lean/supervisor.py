"""Run jobs in a worker, so that a crash, a hang or runaway memory costs only the jobs concerned."""

import asyncio
import time
from collections import deque
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import Literal, TypeVar

from harness.lean.environment import Environment
from harness.lean.protocol import Answer, Request
from harness.lean.worker import Worker, WorkerLostError
from harness.processes.tasks import gather_or_cancel

Job = TypeVar("Job")
_GRACE_SECONDS = 0.5


@dataclass(frozen=True)
class Fault:
    """Lean gave no answer."""

    status: Literal["timeout", "crashed"]
    reason: str
    seconds: float = 0.0
    line: int | None = None
    """Set when it was this line, above the jobs, that Lean never got past."""


class Cores(asyncio.Semaphore):
    """A running job holds one, whichever worker it is in."""

    def __init__(self, count: int) -> None:
        super().__init__(count)
        self.count = count


class Supervisor:
    """Keeps one worker running, and takes one run at a time."""

    def __init__(self, environment: Environment, cores: Cores) -> None:
        self._environment = environment
        self._cores = cores
        self._starting: asyncio.Task[Worker] | None = None
        self._settling: asyncio.Task[None] | None = None

    async def worker(self) -> Worker:
        """Starting goes on when its caller is cancelled, since the first start compiles the worker."""
        if self._settling:
            await asyncio.shield(self._settling)
        last = self._starting
        if last is None or (
            last.done() and (last.cancelled() or last.exception() or not last.result().alive)
        ):
            last = self._starting = asyncio.create_task(
                Worker.start(self._environment, self._cores.count + 1)
            )
        return await asyncio.shield(last)

    async def run(
        self,
        jobs: deque[Job],
        prepare: Callable[[Worker], Awaitable[Callable[[Job], Request[Answer]] | Fault]],
        on_answer: Callable[[Job, Answer | Fault], None],
        *,
        seconds: float,
        memory_mb: int,
    ) -> Fault | None:
        """Give every job one answer, also those that `on_answer` adds to `jobs`.

        `prepare` makes each new worker ready, and says how to ask it for a job. If it gives a fault, that
        is the answer of all jobs left, and our result. Whatever was running when Lean died is tried again,
        alone, and that includes `prepare`.
        """
        suspects: deque[Job] = deque()
        may_prepare_again = True
        while True:
            worker = await self.worker()
            try:
                with worker.memory_limit(memory_mb):
                    request_for = await prepare(worker)
                    if not isinstance(request_for, Fault):
                        may_prepare_again = True
                        for queue, width, crashed in (
                            (suspects, 1, None),
                            (jobs, self._cores.count, suspects),
                        ):
                            await self._drain(worker, queue, width, crashed, request_for, on_answer, seconds)
                    elif request_for.status == "crashed" and may_prepare_again:
                        may_prepare_again = False
                        continue
                    else:
                        while suspects or jobs:
                            on_answer((suspects or jobs).popleft(), request_for)
                        return request_for
            except WorkerLostError:
                if not may_prepare_again:
                    raise
                may_prepare_again = False
                continue
            finally:
                self._settling = asyncio.create_task(worker.settle(_GRACE_SECONDS))
            if not jobs and not suspects:
                return None

    async def close(self) -> None:
        if self._starting:
            self._starting.cancel()
            [started] = await asyncio.gather(self._starting, return_exceptions=True)
            if isinstance(started, Worker):
                await started.stop()
        if self._settling:
            await self._settling

    async def _drain(
        self,
        worker: Worker,
        jobs: deque[Job],
        width: int,
        crashed: deque[Job] | None,
        request_for: Callable[[Job], Request[Answer]],
        on_answer: Callable[[Job, Answer | Fault], None],
        seconds: float,
    ) -> None:
        """Take jobs while the worker lasts. Without `crashed` to put a job in, its crash is final."""
        stuck = False

        async def take_jobs() -> None:
            nonlocal stuck
            while True:
                async with self._cores:
                    if not jobs or not worker.alive or stuck:
                        return
                    job = jobs.popleft()
                    answer = await _answer(worker, request_for(job), seconds)
                status = answer.status if isinstance(answer, Fault) else None
                stuck |= status == "timeout"
                if status == "crashed" and crashed is not None:
                    crashed.append(job)
                else:
                    on_answer(job, answer)

        await gather_or_cancel(take_jobs() for _ in range(width))
        if stuck:
            await worker.stop()


async def ask_line_by_line(
    worker: Worker, request: Request[Answer], seconds: float, what: str
) -> Answer | Fault:
    """For a request that reads `what` and reports each command's line. Each command gets `seconds`."""
    line = 1

    def on_line(reached: int) -> None:
        nonlocal line
        line = max(reached, 1)
        if not clock.expired():
            clock.reschedule(asyncio.get_running_loop().time() + seconds)

    try:
        async with asyncio.timeout(seconds) as clock:
            return await worker.ask(request, on_line)
    except TimeoutError:
        await worker.stop()
        return Fault("timeout", f"Lean was still at line {line} of {what} after {seconds:g} s", line=line)
    except WorkerLostError as loss:
        return Fault("crashed", f"{loss} while it read {what}", line=line)


async def _answer(worker: Worker, request: Request[Answer], seconds: float) -> Answer | Fault:
    started = time.monotonic()
    try:
        async with asyncio.timeout(seconds):
            return await worker.ask(request)
    except TimeoutError:
        return Fault("timeout", f"Stopped by the clock after {seconds:g} s", seconds)
    except WorkerLostError as loss:
        return Fault("crashed", str(loss), time.monotonic() - started)
