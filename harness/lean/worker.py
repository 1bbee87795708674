"""One running Lean worker: requests go in, replies come out, and a loss is told to all who wait."""

import asyncio
import contextlib
import itertools
import os
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

import msgspec

from harness.errors import UserError
from harness.lean.build import MAIN
from harness.lean.toolchain import Lean

T = TypeVar("T")
_LONGEST_LINE = 256 << 20
_KEPT_ERROR_BYTES = 600


class WorkerLostError(Exception):
    """The process ended. The message is a clause that says how."""


class _Reply(msgspec.Struct):
    tag: int
    result: msgspec.Raw = msgspec.Raw()
    line: int | None = None
    error: str | None = None


class Worker:
    def __init__(self, process: asyncio.subprocess.Process, password: bytes) -> None:
        self._process = process
        self._password = password
        self._tags = itertools.count()
        self._waiting: dict[int, tuple[asyncio.Future[_Reply], Callable[[int], None] | None]] = {}
        self._loss: str | None = None
        self._reader = asyncio.create_task(self._read())
        self._send(password)

    @classmethod
    async def start(cls, lean: Lean, library: Path, threads: int) -> "Worker":
        try:
            process = await asyncio.create_subprocess_exec(
                *(lean.executable, f"--threads={threads}", "--run", MAIN),
                env={**os.environ, "LEAN_PATH": str(library)},
                stdin=asyncio.subprocess.PIPE,
                stdout=asyncio.subprocess.PIPE,
                stderr=asyncio.subprocess.STDOUT,
                limit=_LONGEST_LINE,
                # Ctrl-C is for us: a worker that died of it would look like a crash.
                start_new_session=True,
            )
        except OSError as error:
            raise UserError(f"Cannot start {lean.executable}: {error.strerror}.") from error
        return cls(process, os.urandom(8).hex().encode())

    @property
    def pid(self) -> int:
        return self._process.pid

    @property
    def alive(self) -> bool:
        return self._loss is None

    async def ask(self, answer: type[T], on_line: Callable[[int], None] | None = None, **request: Any) -> T:
        """A request that is cancelled still runs in Lean; see `settle`."""
        if self._loss is not None:
            raise WorkerLostError(self._loss)
        tag = next(self._tags)
        reply: asyncio.Future[_Reply] = asyncio.get_running_loop().create_future()
        self._waiting[tag] = reply, on_line
        self._send(msgspec.json.encode({"tag": tag, **request}))
        replied = await reply
        if replied.error is not None:
            raise RuntimeError(f"The scoring worker refused a request: {replied.error}")
        return msgspec.json.decode(replied.result, type=answer)

    def drop(self, key: int) -> None:
        if self.alive:
            self._send(msgspec.json.encode({"tag": -1, "op": "drop", "key": key}))

    async def settle(self, seconds: float) -> None:
        """Give abandoned requests this long to end, which is cheaper than a new worker; then stop it."""
        abandoned = [tag for tag, (reply, _) in self._waiting.items() if reply.cancelled()]
        loop = asyncio.get_running_loop()
        deadline = loop.time() + seconds
        while any(tag in self._waiting for tag in abandoned):
            if loop.time() > deadline:
                await self.stop()
            await asyncio.sleep(0.005)

    def kill(self, why: str) -> None:
        self._loss = self._loss or why
        if self._process.returncode is None:
            with contextlib.suppress(ProcessLookupError):
                self._process.kill()

    async def stop(self) -> None:
        self.kill("Lean was stopped")
        await asyncio.shield(self._reader)

    def _send(self, line: bytes) -> None:
        assert self._process.stdin
        self._process.stdin.write(line + b"\n")

    async def _read(self) -> None:
        assert self._process.stdout
        assert self._process.stdin
        last_words = b""
        try:
            while line := await self._process.stdout.readline():
                if line.startswith(self._password):
                    self._deliver(msgspec.json.decode(line[len(self._password) :], type=_Reply))
                    last_words = b""
                else:
                    last_words = (last_words + line)[-_KEPT_ERROR_BYTES:]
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
        if replied.tag not in self._waiting:
            return
        reply, on_line = self._waiting[replied.tag]
        if replied.line is None:
            del self._waiting[replied.tag]
            if not reply.done():
                reply.set_result(replied)
        elif on_line and not reply.done():
            on_line(replied.line)


def _cause_of_death(status: int, last_words: bytes) -> str:
    said = " ".join(last_words.decode(errors="replace").split())
    how = f"was ended by signal {-status}" if status < 0 else f"exited with status {status}"
    return f"Lean {how} ({said})" if said else f"Lean {how}"
