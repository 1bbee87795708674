"""What the relay needs from the program around it. No method may block."""

import enum
from typing import Any, Protocol

from lsp_proxy.relay.process import Launch
from lsp_proxy.relay.wire import Json


class Route(enum.Enum):
    LEAN = enum.auto()
    OURS = enum.auto()
    BOTH = enum.auto()
    """A notification is copied; the two answers to a request are merged."""


class Sidecar(Protocol):
    """The features that run beside Lean."""

    def route(self, method: str, params: Any) -> Route: ...

    def deliver(self, message: Json) -> None:
        """Each request must be answered, through `Relay.from_features`. A change holds the whole text."""

    def lean_stopped(self, cause: str, *, restarting: bool) -> None: ...

    def lean_failed_to_start(self, error: Exception) -> None: ...


class Launcher(Protocol):
    """Chooses the server and its folder."""

    def begin(self, initialize_params: Any) -> None: ...

    def follow(self, uri: str) -> bool:
        """Told of a document opened when no other is; true if the server should start anew for it."""

    def launch(self) -> Launch | None:
        """None if no server is wanted. What it raises goes to `Sidecar.lean_failed_to_start`."""
