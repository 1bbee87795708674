"""One run of a language server: its start, its pipes and its end."""

import os
import re
import signal
import subprocess
import sys
import threading
import uuid
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import IO, Any, Protocol

from lsp_proxy.relay import sweeper, wire
from lsp_proxy.relay.outbox import Outbox

_GRACE_SECONDS = 2.0
_KEPT_STDERR_BYTES = 600
# A signal to our process group must not reach these children, and Windows must open no console for them.
_DETACHED: dict[str, Any] = {
    "start_new_session": True,
    "creationflags": getattr(subprocess, "CREATE_NO_WINDOW", 0),
}


@dataclass(frozen=True)
class Launch:
    command: list[str]
    folder: Path


class Owner(Protocol):
    def on_message(self, process: "ServerProcess", body: bytes) -> None: ...

    def on_exit(self, process: "ServerProcess", cause: str) -> None:
        """Called once the output is read and no descendant is left."""

    def on_failure_to_start(self, process: "ServerProcess", error: Exception) -> None: ...


class ServerProcess:
    """Takes input at once, although finding and starting the server may take long."""

    def __init__(self, find_launch: Callable[[], Launch], owner: Owner) -> None:
        self.has_answered = False
        self._owner = owner
        self._child: subprocess.Popen[bytes] | None = None
        self._stopping = False
        self._starting = threading.Lock()
        self._muted = False
        self._stderr_tail = b""
        self._gone = threading.Event()
        reading, writing = os.pipe()
        self.input = Outbox(writing, exclusive=True, on_broken=lambda: _in_thread(self._stop))
        _in_thread(self._run, find_launch, reading)

    @property
    def last_stderr_line(self) -> str:
        lines = re.split(r"[\r\n]", self._stderr_tail.decode("utf-8", "replace").strip())
        return lines[-1]

    def dismiss(self) -> None:
        """Stop it on purpose. Lean complains when its input closes, and that is not passed on."""
        self._muted = True
        self._stop(_GRACE_SECONDS if self.has_answered else 0)

    def dismiss_in_background(self) -> None:
        _in_thread(self.dismiss)

    def _stop(self, grace_seconds: float = _GRACE_SECONDS) -> None:
        """Lean ends by itself when its input closes, so it gets some time before it is killed."""
        with self._starting:
            self._stopping = True
        self.input.close()
        if self._child and not self._gone.wait(grace_seconds):
            self._child.kill()
            self._gone.wait(2 * _GRACE_SECONDS)

    def _run(self, find_launch: Callable[[], Launch], reading: int) -> None:
        try:
            sweeping = self._start(find_launch(), reading)
        except Exception as error:
            self.input.close()
            self._owner.on_failure_to_start(self, error)
            return
        finally:
            os.close(reading)
        self._owner.on_exit(self, self._wait(sweeping) if sweeping else "it was still starting")
        self._gone.set()

    def _start(self, launch: Launch, reading: int) -> "subprocess.Popen[bytes] | None":
        """Gives the server's sweeper, or None if the server is no longer wanted."""
        server_id, pipe = uuid.uuid4().hex, subprocess.PIPE
        with self._starting:
            if self._stopping:
                return None
            command = [sys.executable, "-P", sweeper.__file__, server_id]
            sweeping = subprocess.Popen(command, stdin=pipe, stderr=subprocess.DEVNULL, **_DETACHED)
            try:
                self._child = subprocess.Popen(
                    launch.command,
                    cwd=launch.folder,
                    env={**os.environ, sweeper.MARK: server_id},
                    stdin=reading,
                    stdout=pipe,
                    stderr=pipe,
                    **_DETACHED,
                )
            except OSError:
                sweeping.kill()
                sweeping.wait()
                raise
        return sweeping

    def _wait(self, sweeping: "subprocess.Popen[bytes]") -> str:
        """Gives the cause of the server's end, in words."""
        assert self._child
        readers = [
            _in_thread(self._read_messages, self._child.stdout),
            _in_thread(self._pass_on_stderr, self._child.stderr),
        ]
        status = self._child.wait()
        self.input.close()
        sweeping.communicate()
        for reader in readers:
            reader.join(_GRACE_SECONDS)
        how = f"signal {-status}, {signal.strsignal(-status)}" if status < 0 else f"exit status {status}"
        said = " ".join(self._stderr_tail.decode("utf-8", "replace").split())
        return f"{how}: {said}" if said else how

    def _read_messages(self, output: IO[bytes]) -> None:
        with output:
            for body in wire.read_frames(output):
                self._owner.on_message(self, body)
        _in_thread(self._stop)

    def _pass_on_stderr(self, errors: IO[bytes]) -> None:
        with errors:
            while chunk := os.read(errors.fileno(), 1 << 16):
                self._stderr_tail = (self._stderr_tail + chunk)[-_KEPT_STDERR_BYTES:]
                if not self._muted:
                    with suppress(OSError):
                        os.write(2, chunk)


def _in_thread(work: Callable[..., None], *arguments: object) -> threading.Thread:
    thread = threading.Thread(target=work, args=arguments, daemon=True)
    thread.start()
    return thread
