"""Run sources on a Dask cluster, one task each. Dask runs a task again when its worker is lost."""

import asyncio
import contextlib
import uuid
from collections.abc import AsyncIterator, Awaitable, Callable, Collection
from dataclasses import replace

from harness.errors import UserError
from harness.goals.sources import Skipped
from harness.lean.pool import core_count
from harness.lean.supervisor import Cores
from harness.scoring.bench.plan import Job
from harness.scoring.bench.source_run import Position, Tried, run_source
from harness.toolchain import find_lean
from harness.toolchain.programs import lean_version

Runner = Callable[[Job, Callable[[Tried], None], Collection[Position]], Awaitable[list[Skipped]]]
_CONNECT_SECONDS = 10
_LEAST_TASKS_AT_ONCE = 16


@contextlib.asynccontextmanager
async def cluster_runner(address: str, on_note: Callable[[str], None]) -> AsyncIterator[tuple[Runner, int]]:
    """Also gives the number of sources to keep under way."""
    try:
        import distributed
    except ImportError:
        raise UserError("--cluster needs Dask. Install dmi-lean with its extra, `[cluster]`.") from None

    async def run(job: Job, on_tried: Callable[[Tried], None], known: Collection[Position]) -> list[Skipped]:
        file = job.source.file
        try:
            tried, skipped = await client.submit(_Task(job, known), key=f"bench-{uuid.uuid4()}")
        except distributed.KilledWorker:
            return [Skipped(file, "Each of the cluster's workers that took it was lost.", file)]
        except UserError:
            raise
        except Exception as error:
            raise UserError(f"The cluster at {address} failed on {file}: {error!r}") from error
        for each in tried:
            on_tried(each)
        return list(skipped)

    try:
        client = await distributed.Client(  # type: ignore[no-untyped-call]
            address, asynchronous=True, timeout=_CONNECT_SECONDS, set_as_default=False
        )
    except (OSError, ValueError, TypeError) as error:
        raise UserError(f"Cannot reach a Dask scheduler at {address}: {error}") from None
    try:
        threads = sum((await client.nthreads()).values())
        if not threads:
            on_note(f"The scheduler at {address} has no workers. Waiting for one.")
        yield run, max(2 * threads, _LEAST_TASKS_AT_ONCE)
    finally:
        await client.close()


class _Task:
    """Dask would search a function's arguments for tasks of its own, but leaves an object whole."""

    def __init__(self, job: Job, known: Collection[Position]) -> None:
        self._job, self._known = job, set(known)

    def __call__(self) -> tuple[list[Tried], list[Skipped]]:
        import distributed

        job, wanted = self._job, self._job.setup.lean
        if lean_version(wanted.executable) != wanted.version:
            if (lean := find_lean()).version != wanted.version:
                raise UserError(f"A worker of the cluster has Lean {lean.version}, not {wanted.version}.")
            job = replace(job, setup=replace(job.setup, lean=lean))
        cores = max(1, core_count() // distributed.get_worker().state.nthreads)
        tried: list[Tried] = []
        return tried, asyncio.run(run_source(job, Cores(cores), tried.append, self._known))
