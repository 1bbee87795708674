"""Keep Lean's server running: start it, and start it again as the editor left it."""

import threading
import time
from collections import deque
from collections.abc import Callable
from typing import Protocol

from lsp_proxy.relay import wire
from lsp_proxy.relay.documents import Documents
from lsp_proxy.relay.process import Launch, ServerProcess

MAX_RESTARTS = 3
RESTART_WINDOW_SECONDS = 300


class Listener(Protocol):
    """All but `wait_for_room` are called with the relay's lock held."""

    def lean_said(self, body: bytes) -> None: ...
    def lean_stopped(self, cause: str, *, restarting: bool) -> None: ...
    def lean_failed_to_start(self, error: Exception) -> None: ...
    def wait_for_room(self) -> None: ...


class Supervisor:
    def __init__(
        self,
        launch: Callable[[], Launch | None],
        documents: Documents,
        listener: Listener,
        lock: threading.RLock,
    ) -> None:
        self.handshake: list[bytes] = []
        """The editor's `initialize` and `initialized`, as far as it has come."""
        self.may_restart = True
        self.process: ServerProcess | None = None
        self._launch = launch
        self._documents = documents
        self._listener = listener
        self._lock = lock
        self._restarts: deque[float] = deque(maxlen=MAX_RESTARTS)

    def send(self, body: bytes) -> None:
        if self.process:
            self.process.input.send(body)

    def start(self) -> None:
        """Replaces the server if one is running."""
        if retired := self.process:
            self.process = None
            retired.dismiss()
            retired.stop_in_background()
        try:
            if (launch := self._launch()) is None:
                return
            self.process = ServerProcess(launch, self._on_message, self._on_exit)
        except Exception as error:
            self._listener.lean_failed_to_start(error)
            return
        # Lean reads in order, so nothing has to wait for its answer to `initialize`.
        for body in self.handshake:
            self.send(body)
        for document in self._documents.values():
            self.send(wire.notification("textDocument/didOpen", document.open_params()))

    def stop(self) -> None:
        """Blocks until it is gone; call it without the lock."""
        with self._lock:
            self.may_restart = False
            process = self.process
        if process:
            process.dismiss()
            process.stop()

    def _on_message(self, process: ServerProcess, body: bytes) -> None:
        with self._lock:
            if process is self.process:
                self._listener.lean_said(body)
        self._listener.wait_for_room()

    def _on_exit(self, process: ServerProcess, cause: str) -> None:
        with self._lock:
            if process is not self.process:
                return
            self.process = None
            now = time.monotonic()
            recent = sum(now - then < RESTART_WINDOW_SECONDS for then in self._restarts)
            restarting = self.may_restart and recent < MAX_RESTARTS
            self._listener.lean_stopped(cause, restarting=restarting)
            if restarting:
                self._restarts.append(now)
                self.start()
