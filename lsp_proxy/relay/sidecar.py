"""What the relay needs from the program around it."""

import enum
from dataclasses import dataclass
from typing import Any, Protocol

from lsp_proxy.relay.process import Launch
from lsp_proxy.relay.wire import Json


class Route(enum.Enum):
    LEAN = enum.auto()
    OURS = enum.auto()
    BOTH = enum.auto()
    """A notification is copied; the two answers to a request are merged."""
    AFTER_LEAN = enum.auto()
    """The same, but ours waits for Lean's however long that takes, so that none of Lean's is lost."""


@dataclass(frozen=True)
class Starting:
    pass


@dataclass(frozen=True)
class Up:
    """It has answered `initialize`."""


@dataclass(frozen=True)
class Stopped:
    cause: str
    was_up: bool
    restarting: bool


@dataclass(frozen=True)
class FailedToStart:
    error: Exception


LeanState = Starting | Up | Stopped | FailedToStart


class Sidecar(Protocol):
    """The features that run beside Lean. No method may block."""

    def initialize(self, params: Any) -> Json:
        """The features' own result for `initialize`."""

    def route(self, method: str, params: Any) -> Route: ...

    def deliver(self, item: Json | LeanState) -> None:
        """Each request must be answered, through `Relay.from_features`. A change holds the whole text."""


class Launcher(Protocol):
    """Chooses the server and its folder."""

    def begin(self, initialize_params: Any) -> None: ...

    def follow(self, uri: str) -> bool:
        """Told of a document opened when no other is; true if the server should start anew for it."""

    def launch(self) -> Launch:
        """Runs on a thread of its own, so it may be slow. What it raises becomes `FailedToStart`."""
