"""Keep Lean's server running: start it, and start it again as the editor left it."""

import threading
import time
from collections import deque
from collections.abc import Callable
from typing import Protocol

from lsp_proxy.relay import wire
from lsp_proxy.relay.documents import Documents
from lsp_proxy.relay.process import ServerProcess
from lsp_proxy.relay.sidecar import FailedToStart, Launcher, LeanState, Starting, Stopped, Up
from lsp_proxy.relay.wire import RequestId

MAX_RESTARTS = 3
RESTART_WINDOW_SECONDS = 300

_INITIALIZED = wire.notification("initialized", {})


class Listener(Protocol):
    """All but `wait_for_room` are called with the relay's lock held."""

    def lean_initialized(self, response: bytes) -> None: ...
    def lean_said(self, body: bytes) -> None: ...
    def lean_is(self, state: LeanState) -> None: ...
    def wait_for_room(self) -> None: ...


class Supervisor:
    def __init__(
        self, launcher: Launcher | None, documents: Documents, listener: Listener, lock: threading.RLock
    ) -> None:
        """Without a launcher, no server is ever started."""
        self.may_restart = True
        self.process: ServerProcess | None = None
        self._launcher = launcher
        self._documents = documents
        self._listener = listener
        self._lock = lock
        self._initialize_id: RequestId = None
        self._handshake: list[bytes] = []
        """`initialize` and `initialized`, as far as the editor has come."""
        self._restarts: deque[float] = deque(maxlen=MAX_RESTARTS)

    @property
    def is_up(self) -> bool:
        process = self.process
        return process is not None and process.has_answered

    def begin(self, request_id: RequestId, params: object, initialize: bytes) -> None:
        self._initialize_id, self._handshake = request_id, [initialize]
        if self._launcher:
            self._launcher.begin(params)
        self.start()

    def finish_handshake(self) -> None:
        """Lean exits unless `initialized` comes directly after `initialize`."""
        if len(self._handshake) == 1:
            self._handshake.append(_INITIALIZED)
            self.send(_INITIALIZED)

    def send(self, body: bytes) -> None:
        self.finish_handshake()
        if self.process:
            self.process.input.send(body)

    def follow(self, uri: str, before_restart: Callable[[], None]) -> None:
        """Start anew if this document, about to be the only open one, belongs to another project."""
        if self._launcher and self.may_restart and not self._documents and self._launcher.follow(uri):
            before_restart()
            self.start()

    def start(self) -> None:
        """Replaces the server if one is running."""
        if self._launcher is None:
            return
        if self.process:
            self.process.dismiss_in_background()
        self.process = ServerProcess(self._launcher.launch, self)
        self._listener.lean_is(Starting())
        # Lean reads in order, so nothing has to wait for its answer to `initialize`.
        opened = (
            wire.notification("textDocument/didOpen", it.open_params()) for it in self._documents.values()
        )
        for body in (*self._handshake, *opened):
            self.process.input.send(body)

    def stop(self) -> None:
        """Blocks until it is gone; call it without the lock."""
        with self._lock:
            self.may_restart = False
            process = self.process
        if process:
            process.dismiss()
            # One that was never started, because finding it takes long, has no exit to report.
            self.on_exit(process, "it was shut down")

    def on_message(self, process: ServerProcess, body: bytes) -> None:
        with self._lock:
            if process is not self.process:
                return
            if process.has_answered or wire.peek(body) != (self._initialize_id, None):
                self._listener.lean_said(body)
            else:
                process.has_answered = True
                self._listener.lean_initialized(body)
                self._listener.lean_is(Up())
        self._listener.wait_for_room()

    def on_failure_to_start(self, process: ServerProcess, error: Exception) -> None:
        with self._lock:
            if process is self.process:
                self.process = None
                self._listener.lean_is(FailedToStart(error))

    def on_exit(self, process: ServerProcess, cause: str) -> None:
        with self._lock:
            if process is not self.process:
                return
            self.process = None
            now = time.monotonic()
            recent = sum(now - then < RESTART_WINDOW_SECONDS for then in self._restarts)
            restarting = self.may_restart and recent < MAX_RESTARTS
            self._listener.lean_is(Stopped(cause, was_up=process.has_answered, restarting=restarting))
            if restarting:
                self._restarts.append(now)
                self.start()
