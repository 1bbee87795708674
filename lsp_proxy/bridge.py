"""Hands pygls the messages that it needs, from the relay's threads, in a form that it reads correctly."""

import asyncio
import logging
import threading
from collections import deque
from typing import Any

from lsprotocol import types

from lsp_proxy.features import lean_trouble, settings
from lsp_proxy.relay import wire
from lsp_proxy.relay.merging import WAIT_FOR_DIAGNOSTICS
from lsp_proxy.relay.sidecar import Route
from lsp_proxy.relay.wire import Json
from lsp_proxy.server import ACTION_MARK, COMMAND_PREFIX, DmiServer
from lsp_proxy.uris import workspace_root

_MERGED = {types.TEXT_DOCUMENT_HOVER, types.TEXT_DOCUMENT_INLAY_HINT, types.TEXT_DOCUMENT_CODE_ACTION}
_COPIED = {
    types.INITIALIZED,
    types.TEXT_DOCUMENT_DID_SAVE,
    types.WORKSPACE_DID_CHANGE_CONFIGURATION,
    types.WORKSPACE_DID_CHANGE_WATCHED_FILES,
    types.WINDOW_WORK_DONE_PROGRESS_CANCEL,
}
_LARGEST_POSITION = 2**31 - 1
_log = logging.getLogger(__name__)


class Bridge:
    def __init__(self, server: DmiServer, loop: asyncio.AbstractEventLoop) -> None:
        self.editor_pid = 0
        self._server = server
        self._loop = loop
        self._inbox: deque[Json] = deque()
        self._inbox_lock = threading.Lock()

    def route(self, method: str, params: Any) -> Route:
        if method in _MERGED:
            ours = self._may_be_submission(wire.field(params, "textDocument", "uri"))
            return Route.BOTH if ours or self._server.relay.lean.process is None else Route.LEAN
        if method == WAIT_FOR_DIAGNOSTICS:
            return Route.BOTH if self._may_be_submission(wire.field(params, "uri")) else Route.LEAN
        if method == types.WORKSPACE_EXECUTE_COMMAND:
            ours = str(wire.field(params, "command")).startswith(COMMAND_PREFIX)
            return Route.OURS if ours or self._server.relay.lean.process is None else Route.LEAN
        if method == types.CODE_ACTION_RESOLVE:
            return Route.OURS if wire.field(params, "data") == ACTION_MARK else Route.LEAN
        if method == types.TEXT_DOCUMENT_CODE_LENS:
            return Route.OURS
        return Route.BOTH if method in _COPIED else Route.LEAN

    def deliver(self, message: Json) -> None:
        with self._inbox_lock:
            if self._inbox and _supersedes(message, self._inbox[-1]):
                self._inbox[-1] = message
                return
            self._inbox.append(message)
            if len(self._inbox) == 1:
                self._loop.call_soon_threadsafe(self._take_one)

    def lean_stopped(self, cause: str, *, restarting: bool) -> None:
        self._loop.call_soon_threadsafe(lean_trouble.tell_stopped, self._server, cause, restarting)

    def lean_failed_to_start(self, error: Exception) -> None:
        self._loop.call_soon_threadsafe(lean_trouble.tell_unavailable, self._server, error)

    async def close(self) -> None:
        while self._inbox:
            await asyncio.sleep(0)
        await self._server.stop_work()

    def _may_be_submission(self, uri: Any) -> bool:
        document = self._server.relay.documents.get(uri) if isinstance(uri, str) else None
        return document is not None and self._server.may_be_submission(document.uri, document.text)

    def _take_one(self) -> None:
        """One a turn, so that a command's task sees the buffer before any later edit reaches it."""
        with self._inbox_lock:
            message = self._inbox[0]
            # Holds the place, so that `deliver` neither replaces this one nor schedules a second taker.
            self._inbox[0] = {}
        try:
            self._handle(message)
        finally:
            with self._inbox_lock:
                self._inbox.popleft()
                if self._inbox:
                    self._loop.call_soon(self._take_one)

    def _handle(self, message: Json) -> None:
        protocol = self._server.protocol
        try:
            protocol.handle_message(protocol.structure_message(self._for_pygls(message)))
        except Exception:
            _log.warning("The features cannot read a %s message", message.get("method"))
            if "id" in message and "method" in message:
                reason = f"The parameters of {message['method']} are not as the protocol describes."
                self._server.relay.from_features(
                    wire.error(message["id"], types.ErrorCodes.InvalidParams, reason)
                )

    def _for_pygls(self, message: Json) -> Json:
        method = message.get("method")
        params: Any = message.get("params")
        if method is None:
            # None of our requests needs to know why the editor refused it.
            return {"jsonrpc": "2.0", "id": message["id"], "result": message.get("result")}
        if method == types.INITIALIZE:
            params = self._initialize(params)
        elif method == types.INITIALIZED:
            params = {}
        elif method == types.SHUTDOWN:
            params = None
        elif method in _MERGED:
            params = _clamped(params)
        if method == types.TEXT_DOCUMENT_CODE_ACTION:
            context = {"diagnostics": [], "only": wire.field(params, "context", "only")}
            params = {**params, "context": context}
        identity = {"id": message["id"]} if "id" in message else {}
        return {"jsonrpc": "2.0", **identity, "method": method, "params": params}

    def _initialize(self, params: Any) -> Json:
        """pygls sees no capabilities: it would agree to UTF-8, and one odd value would fail it all."""
        if isinstance(pid := wire.field(params, "processId"), int):
            self.editor_pid = pid
        self._server.editor.capabilities = wire.field(params, "capabilities")
        self._server.editor.root = workspace_root(params)
        settings.initialize(self._server, wire.field(params, "initializationOptions"))
        return {"processId": None, "capabilities": {}}


def _supersedes(new: Json, old: Json) -> bool:
    if not new.get("method") == old.get("method") == types.TEXT_DOCUMENT_DID_CHANGE:
        return False
    return bool(new["params"]["textDocument"]["uri"] == old["params"]["textDocument"]["uri"])


def _clamped(value: Any) -> Any:
    """Editors write "the end of the line" as a number larger than pygls accepts."""
    if isinstance(value, dict):
        return {key: _clamped(item) for key, item in value.items()}
    return min(value, _LARGEST_POSITION) if isinstance(value, int) else value
