"""Run jobs on a Dask cluster, one task each. Dask runs a task again when its worker is lost."""

import asyncio
import contextlib
import ipaddress
import uuid
from collections.abc import AsyncIterator, Awaitable, Callable
from typing import Any, Generic, TypeVar
from urllib.parse import urlsplit

from harness.errors import UserError
from harness.lean.pool import core_count

T = TypeVar("T")
Job = Callable[[int], Awaitable[T]]
"""It is pickled, and called on a worker with the number of cores that it may use."""

_CONNECT_SECONDS = 10
_LEAST_JOBS_AT_ONCE = 16
_POLL_SECONDS = 0.2


class JobLostError(UserError):
    """Several workers in turn died while they had the job."""


class Cluster:
    def __init__(self, address: str, client: Any, width: int) -> None:
        self._address, self._client = address, client
        self.width = width
        """How many jobs to keep under way."""

    async def run(self, job: Job[T]) -> T:
        """If this is cancelled, or our process ends, the job is cancelled on its worker."""
        import distributed

        future = self._client.submit(_Task(job), key=f"dmi-lean-{uuid.uuid4()}")
        try:
            result: T = await future
        except distributed.KilledWorker:
            raise JobLostError("Each of the cluster's workers that took it was lost.") from None
        except UserError:
            raise
        except Exception as error:
            raise UserError(f"The cluster at {self._address} failed: {error!r}") from error
        finally:
            future.release()
        return result


@contextlib.asynccontextmanager
async def connect(address: str, on_note: Callable[[str], None]) -> AsyncIterator[Cluster]:
    """A `tls://` address takes its certificates from Dask's own configuration."""
    try:
        import distributed
    except ImportError:
        raise UserError("--cluster needs Dask. Install dmi-lean with its extra, `[cluster]`.") from None
    try:
        security: Any = distributed.Security()  # type: ignore[no-untyped-call]
        if address.startswith("tls://") and not (security.tls_ca_file and security.tls_client_cert):
            raise UserError(
                f"{address} needs certificates. Set DASK_DISTRIBUTED__COMM__TLS__CA_FILE and "
                "DASK_DISTRIBUTED__COMM__TLS__CLIENT__CERT, as docs/cluster.md shows."
            )
        client = await distributed.Client(  # type: ignore[no-untyped-call]
            address, asynchronous=True, timeout=_CONNECT_SECONDS, set_as_default=False, security=security
        )
    except (OSError, ValueError, TypeError, RuntimeError) as error:
        raise UserError(f"Cannot reach a Dask scheduler at {address}: {error}") from None
    try:
        if not _is_private(client.scheduler.address):
            on_note(f"Anyone who can reach {address} can run programs on its workers. See docs/cluster.md.")
        threads = sum((await client.nthreads()).values())
        if not threads:
            on_note(f"The scheduler at {address} has no workers. Waiting for one.")
        yield Cluster(address, client, max(2 * threads, _LEAST_JOBS_AT_ONCE))
    finally:
        await client.close()


def _is_private(address: str) -> bool:
    parts = urlsplit(address)
    with contextlib.suppress(ValueError):
        if ipaddress.ip_address(parts.hostname or "").is_loopback:
            return True
    return parts.scheme in ("tls", "wss") or parts.hostname == "localhost"


class _Task(Generic[T]):
    """Dask would search a function's arguments for tasks of its own, but leaves an object whole."""

    def __init__(self, job: Job[T]) -> None:
        self._job = job

    def __call__(self) -> T:
        return asyncio.run(self._while_wanted())

    async def _while_wanted(self) -> T:
        """Dask cannot stop a task that has started. It only marks it."""
        import distributed

        worker = distributed.get_worker()
        task = worker.state.tasks[worker.get_current_task()]
        running = asyncio.ensure_future(self._job(max(1, core_count() // worker.state.nthreads)))
        while not running.done():
            if task.state == "cancelled" or worker.status.name in ("closing", "closed"):
                running.cancel()
                await asyncio.wait([running])
                raise UserError("The job was cancelled.")
            await asyncio.wait([running], timeout=_POLL_SECONDS)
        return running.result()
