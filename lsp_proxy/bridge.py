"""Chooses what the features see, and hands it over from the relay's threads to the event loop."""

import asyncio
import threading
from collections import deque
from typing import Any, Protocol

from lsp_proxy.capabilities import COMMAND_PREFIX, initialize_result
from lsp_proxy.editor import Editor
from lsp_proxy.relay import wire
from lsp_proxy.relay.merging import WAIT_FOR_DIAGNOSTICS
from lsp_proxy.relay.outbox import Outbox
from lsp_proxy.relay.router import Relay
from lsp_proxy.relay.sidecar import Launcher, LeanState, Route
from lsp_proxy.relay.wire import Json

_ACTIONS = "textDocument/codeAction"
_MERGED = {"textDocument/hover", "textDocument/inlayHint", _ACTIONS}
_COPIED = {
    "textDocument/didSave",
    "workspace/didChangeConfiguration",
    "workspace/didChangeWatchedFiles",
    "window/workDoneProgress/cancel",
}


class Features(Protocol):
    def may_concern(self, uri: str, text: str) -> bool:
        """Quick, never wrongly false, and safe on the relay's threads."""

    def receive(self, item: Json | LeanState) -> None: ...

    async def stop_work(self) -> None: ...


class Bridge:
    """What arrives before the features are attached waits in the inbox."""

    features: Features | None = None

    def __init__(self, to_editor: Outbox, launcher: Launcher | None) -> None:
        self.editor = Editor()
        self.relay = Relay(to_editor, launcher, self)
        self._loop = asyncio.get_running_loop()
        self._inbox: deque[Json | LeanState] = deque()
        self._inbox_lock = threading.Lock()

    def attach(self, features: Features) -> None:
        with self._inbox_lock:
            self.features = features
            if self._inbox:
                self._loop.call_soon(self._take_one)

    def initialize(self, params: Any) -> Json:
        self.editor.read(params)
        self.deliver({"method": "initialize"})
        return initialize_result(self.editor)

    def route(self, method: str, params: Any) -> Route:
        without_lean = self.relay.lean.process is None
        if method in _MERGED:
            uri = wire.field(params, "textDocument", "uri")
            if without_lean or self._may_concern(uri):
                return Route.BOTH
            return Route.AFTER_LEAN if method == _ACTIONS and self._may_have_sorry(uri) else Route.LEAN
        if method == WAIT_FOR_DIAGNOSTICS:
            return Route.BOTH if self._may_concern(wire.field(params, "uri")) else Route.LEAN
        if method == "workspace/executeCommand":
            ours = str(wire.field(params, "command")).startswith(COMMAND_PREFIX)
            return Route.OURS if ours or without_lean else Route.LEAN
        if method == "codeAction/resolve":
            # Lean finds its actions again by their `data`. Ours are complete and have none.
            return Route.OURS if wire.field(params, "data") is None else Route.LEAN
        if method == "textDocument/codeLens":
            return Route.OURS
        return Route.BOTH if method in _COPIED else Route.LEAN

    def deliver(self, item: Json | LeanState) -> None:
        with self._inbox_lock:
            if self._inbox and (uri := _changed_uri(item)) and uri == _changed_uri(self._inbox[-1]):
                # Each change holds the whole text, so the rules need only see the last.
                self._inbox[-1] = item
                return
            self._inbox.append(item)
            if len(self._inbox) == 1 and self.features:
                self._loop.call_soon_threadsafe(self._take_one)

    async def close(self) -> None:
        while self._inbox:
            await asyncio.sleep(0)
        assert self.features
        await self.features.stop_work()

    def _may_concern(self, uri: Any) -> bool:
        document = self.relay.documents.get(uri) if isinstance(uri, str) else None
        if document is None:
            return False
        return self.features is None or self.features.may_concern(document.uri, document.text)

    def _may_have_sorry(self, uri: Any) -> bool:
        document = self.relay.documents.get(uri) if isinstance(uri, str) else None
        return document is not None and ("sorry" in document.text or "admit" in document.text)

    def _take_one(self) -> None:
        """One in each turn of the loop, so that a command's task sees the buffer before any later edit."""
        with self._inbox_lock:
            item = self._inbox[0]
            # An empty message keeps the place, so that `deliver` neither replaces nor reschedules this one.
            self._inbox[0] = {}
        try:
            assert self.features
            self.features.receive(item)
        finally:
            with self._inbox_lock:
                self._inbox.popleft()
                if self._inbox:
                    self._loop.call_soon(self._take_one)


def _changed_uri(item: Json | LeanState) -> Any:
    is_change = wire.field(item, "method") == "textDocument/didChange"
    return wire.field(item, "params", "textDocument", "uri") if is_change else None
