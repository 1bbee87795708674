"""One running Lean worker: requests go in, replies come out, and a loss is told to all who wait."""

import asyncio
import contextlib
import itertools
import os
from collections.abc import Callable, Coroutine, Hashable, Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any, TypeVar

import msgspec

from harness.errors import UserError
from harness.lean.build import MAIN, worker_library
from harness.lean.environment import Environment
from harness.lean.process import ConfinedProcess
from harness.lean.protocol import Answer, Drop, ImportHeader, Request
from harness.processes.scratch import scratch_folder
from harness.toolchain.allocator import allocator_variables

T = TypeVar("T")
OnProgress = Callable[[int], None]
_KEPT_ERROR_BYTES = 600
_KEPT_RESULTS = 5


class WorkerLostError(Exception):
    """The process ended. The message is a clause that says how."""


class _Reply(msgspec.Struct):
    id: int
    result: msgspec.Raw = msgspec.Raw()
    progress: int | None = None
    error: str | None = None


class Worker:
    def __init__(
        self,
        process: ConfinedProcess,
        header: str | None,
        folder: Path,
        cleanup: contextlib.ExitStack,
    ) -> None:
        self.folder = folder
        """The one place where it can write. It is removed when the worker ends."""
        self._process = process
        self._password = os.urandom(8).hex().encode()
        self._numbers = itertools.count()
        self._waiting: dict[int, tuple[asyncio.Future[_Reply], OnProgress | None]] = {}
        self._kept: dict[Hashable, tuple[int, asyncio.Task[Any]]] = {}
        self._loss: str | None = None
        self.printed_axioms = False
        """Whether scored text has written of axioms to the process's own output, past Lean's messages."""
        self._reader = asyncio.create_task(self._read(cleanup))
        self._send(self._password)
        self._imports = None if header is None else _in_background(self._import(header))

    @classmethod
    async def start(cls, environment: Environment, threads: int) -> "Worker":
        lean = environment.lean
        library = await worker_library(lean, environment.program)
        search_path = os.pathsep.join(map(str, [library, *environment.search_path]))
        variables = {
            **allocator_variables(lean),
            **dict(environment.access.variables),
            "LEAN_PATH": search_path,
        }
        access = replace(environment.access, variables=tuple(variables.items()))
        options = [f"--threads={threads}", *environment.arguments]
        with contextlib.ExitStack() as cleanup:
            folder = cleanup.enter_context(scratch_folder())
            command = [str(lean.executable), *options, "--run", str(library / MAIN)]
            process = await ConfinedProcess.start(command, folder, access)
            return cls(process, environment.header, folder, cleanup.pop_all())

    @property
    def alive(self) -> bool:
        return self._loss is None

    def new_key(self) -> int:
        return next(self._numbers)

    async def imports(self) -> int:
        """The key of the environment's header, once it is imported."""
        assert self._imports
        return await asyncio.shield(self._imports)

    async def ask(self, request: Request[Answer], on_progress: OnProgress | None = None) -> Answer:
        """A request that is cancelled still runs in Lean; see `settle`."""
        if self._loss is not None:
            raise WorkerLostError(self._loss)
        number = next(self._numbers)
        reply: asyncio.Future[_Reply] = asyncio.get_running_loop().create_future()
        self._waiting[number] = reply, on_progress
        self._send(msgspec.json.encode({"id": number, "request": request}))
        replied = await reply
        if replied.error is not None:
            raise RuntimeError(f"The worker refused a request: {replied.error}")
        answer: Answer = msgspec.json.decode(replied.result, type=request.answer)
        return answer

    async def keep(self, identity: Hashable, load: Callable[[int], Coroutine[Any, Any, T]]) -> T:
        """The result of `load(key)`, which runs again only if the last few calls were for other things.

        Loading goes on when its caller is cancelled, or a typist would never get a warm worker.
        """
        if identity not in self._kept:
            key = self.new_key()
            self._kept[identity] = key, _in_background(load(key))
        self._kept[identity] = _, loading = self._kept.pop(identity)
        if len(self._kept) > _KEPT_RESULTS:
            oldest, its_loading = self._kept.pop(next(iter(self._kept)))
            its_loading.add_done_callback(lambda _: self.drop(oldest))
        result: T = await asyncio.shield(loading)
        return result

    def drop(self, key: int) -> None:
        if self.alive:
            self._send(msgspec.json.encode({"id": -1, "request": Drop(key)}))

    @contextlib.contextmanager
    def memory_limit(self, megabytes: int) -> Iterator[None]:
        async def watch() -> None:
            await self._process.until_over(megabytes)
            self.kill(f"Lean was stopped for using more than {megabytes} MB of memory")

        watching = asyncio.create_task(watch())
        try:
            yield
        finally:
            watching.cancel()

    async def settle(self, seconds: float) -> None:
        """Give abandoned requests this long to end, which is cheaper than a new worker; then stop it."""
        abandoned = [number for number, (reply, _) in self._waiting.items() if reply.cancelled()]
        loop = asyncio.get_running_loop()
        deadline = loop.time() + seconds
        while any(number in self._waiting for number in abandoned):
            if loop.time() > deadline:
                await self.stop()
            await asyncio.sleep(0.005)

    def kill(self, why: str) -> None:
        self._loss = self._loss or why
        if not self._reader.done():
            self._process.kill()

    async def stop(self) -> None:
        self.kill("Lean was stopped")
        await asyncio.shield(self._reader)

    async def _import(self, header: str) -> int:
        key = self.new_key()
        if errors := (await self.ask(ImportHeader(key, header))).errors:
            raise UserError(f"Lean cannot load the imports: {errors[0].text}")
        return key

    def _send(self, line: bytes) -> None:
        self._process.stdin.write(line + b"\n")

    async def _read(self, cleanup: contextlib.ExitStack) -> None:
        last_words = b""
        with cleanup:
            try:
                while line := await self._process.stdout.readline():
                    if line.startswith(self._password):
                        self._deliver(msgspec.json.decode(line[len(self._password) :], type=_Reply))
                        last_words = b""
                    else:
                        last_words = (last_words + line)[-_KEPT_ERROR_BYTES:]
                        self.printed_axioms |= b" axioms" in line
            except (ValueError, msgspec.DecodeError):
                self.kill("Lean flooded its output")
                while await self._process.stdout.read(1 << 20):
                    pass
            finally:
                self._process.stdin.close()
            status = await self._process.wait()
        self._loss = self._loss or _cause_of_death(status, last_words)
        for reply, _ in self._waiting.values():
            if not reply.done():
                reply.set_exception(WorkerLostError(self._loss))
        self._waiting.clear()

    def _deliver(self, replied: _Reply) -> None:
        if replied.id not in self._waiting:
            return
        reply, on_progress = self._waiting[replied.id]
        if replied.progress is None:
            del self._waiting[replied.id]
            if not reply.done():
                reply.set_result(replied)
        elif on_progress and not reply.done():
            on_progress(replied.progress)


def _in_background(work: Coroutine[Any, Any, T]) -> "asyncio.Task[T]":
    """Nobody may be left to hear of its failure, and asyncio would print that."""
    task = asyncio.create_task(work)
    task.add_done_callback(lambda done: done.cancelled() or done.exception())
    return task


def _cause_of_death(status: int, last_words: bytes) -> str:
    said = " ".join(last_words.decode(errors="replace").split())
    how = f"was ended by signal {-status}" if status < 0 else f"exited with status {status}"
    return f"Lean {how} ({said})" if said else f"Lean {how}"
