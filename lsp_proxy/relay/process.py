"""One run of a language server: its pipes, its end, and whatever it leaves behind."""

import os
import signal
import subprocess
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import psutil

from lsp_proxy.relay import wire
from lsp_proxy.relay.outbox import Outbox

_GRACE_SECONDS = 2.0
_LAST_WORDS_BYTES = 600


@dataclass(frozen=True)
class Launch:
    command: list[str]
    folder: Path


class ServerProcess:
    def __init__(
        self,
        launch: Launch,
        on_message: Callable[["ServerProcess", bytes], None],
        on_exit: Callable[["ServerProcess", str], None],
    ) -> None:
        """`on_exit` gets the cause in words, once the output is read and no descendant is left."""
        self._on_message = on_message
        self._on_exit = on_exit
        reading, writing = os.pipe()
        try:
            # In a session of its own, a signal to our group cannot cut short Lean's own clean-up.
            self._child = subprocess.Popen(
                launch.command,
                cwd=launch.folder,
                stdin=reading,
                stdout=subprocess.PIPE,
                stderr=subprocess.PIPE,
                start_new_session=True,
            )
        except OSError:
            os.close(writing)
            raise
        finally:
            os.close(reading)
        self._family = [psutil.Process(self._child.pid)]
        self._spoke = False
        self._dismissed = False
        self._last_words = b""
        self._gone = threading.Event()
        self.input = Outbox(writing, exclusive=True, on_broken=self.stop_in_background)
        self._readers = [_started(self._read_messages), _started(self._pass_on_errors)]
        _started(self._await_exit)

    def note_descendants(self) -> None:
        """Once the server is dead nothing leads to its workers, so they are noted while it lives."""
        if self._spoke:
            self._spoke = False
            with suppress(psutil.Error):
                self._family[1:] = self._family[0].children(recursive=True) or self._living()[1:]

    def stop(self) -> None:
        """Closing its input is the one way that makes Lean end its workers' children too."""
        self._spoke = True
        self.note_descendants()
        self.input.close()
        if not self._gone.wait(_GRACE_SECONDS):
            self._child.kill()
            self._gone.wait(2 * _GRACE_SECONDS)

    def stop_in_background(self) -> None:
        _started(self.stop)

    def dismiss(self) -> None:
        """It is about to be stopped on purpose, so its complaint about that is not passed on."""
        self._dismissed = True

    def _living(self) -> list[psutil.Process]:
        return [self._family[0], *(member for member in self._family[1:] if member.is_running())]

    def _read_messages(self) -> None:
        assert self._child.stdout
        with self._child.stdout as output:
            for body in wire.read_frames(output):
                self._spoke = True
                self._on_message(self, body)
        self.stop_in_background()

    def _pass_on_errors(self) -> None:
        assert self._child.stderr
        with self._child.stderr as errors:
            while chunk := os.read(errors.fileno(), 1 << 16):
                self._last_words = (self._last_words + chunk)[-_LAST_WORDS_BYTES:]
                if not self._dismissed:
                    with suppress(OSError):
                        os.write(2, chunk)

    def _await_exit(self) -> None:
        status = self._child.wait()
        # Under `lake serve`, Lean outlives Lake until its input closes.
        self.input.close()
        self._readers[0].join(_GRACE_SECONDS)
        self._kill_family()
        self._readers[1].join(_GRACE_SECONDS)
        self._on_exit(self, _cause(status, self._last_words))
        self._gone.set()

    def _kill_family(self) -> None:
        for member in self._family:
            with suppress(psutil.Error):
                member.kill()
            # Each worker leads a group, which holds the children that were never noted.
            if sys.platform != "win32" and (member.is_running() or not psutil.pid_exists(member.pid)):
                with suppress(OSError):
                    os.killpg(member.pid, signal.SIGKILL)


def _started(work: Callable[[], None]) -> threading.Thread:
    thread = threading.Thread(target=work, daemon=True)
    thread.start()
    return thread


def _cause(status: int, last_words: bytes) -> str:
    how = f"signal {-status}, {signal.strsignal(-status)}" if status < 0 else f"exit status {status}"
    said = " ".join(last_words.decode("utf-8", "replace").split())
    return f"{how}: {said}" if said else how
