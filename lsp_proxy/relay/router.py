"""Decide where each message goes.

One thread reads the editor and one reads Lean. Each routes what it read under one lock and never
waits while it holds that lock, so order is kept and a message crosses no further thread.
"""

import logging
import threading
from typing import IO, Any

from lsp_proxy.relay import dialect, wire
from lsp_proxy.relay.diagnostics import PUBLISH, Diagnostics
from lsp_proxy.relay.documents import Documents
from lsp_proxy.relay.handshake import Handshake
from lsp_proxy.relay.merging import Merger
from lsp_proxy.relay.outbox import Outbox
from lsp_proxy.relay.sidecar import FailedToStart, Launcher, LeanState, Route, Sidecar, Stopped
from lsp_proxy.relay.supervisor import Supervisor
from lsp_proxy.relay.wire import Json, RequestId

_SHUTDOWN_SECONDS = 3.0
_NOT_RUNNING = "Lean's server is not running."
_PROGRESS = "$/lean/fileProgress"
_log = logging.getLogger(__name__)


class Relay:
    def __init__(self, editor: Outbox, launcher: Launcher | None, sidecar: Sidecar) -> None:
        self.documents = Documents()
        self.was_shut_down = False
        self._editor = editor
        self._sidecar = sidecar
        self._lock = threading.RLock()
        self.lean = Supervisor(launcher, self.documents, self, self._lock)
        self._diagnostics = Diagnostics(editor.send)
        self._merger = Merger(
            editor.send, sidecar.deliver, self.documents.is_elaborated, lambda: self.lean.is_up, self._lock
        )
        self._asked_of_lean: set[RequestId] = set()
        self._asked_of_features: set[RequestId] = set()
        self._handshake: Handshake | None = None
        self._registered: set[bytes] = set()

    def serve(self, editor_output: IO[bytes]) -> None:
        """Returns when the editor says `exit` or closes the pipe."""
        for body in wire.read_frames(editor_output):
            with self._lock:
                try:
                    if self._from_editor(body) == "exit":
                        return
                except Exception:
                    _log.exception("A message from the editor could not be routed")
            # A server that is still starting reads nothing, and must not hold our features back.
            if (process := self.lean.process) and process.has_answered:
                process.input.wait_for_room()

    def from_features(self, body: bytes) -> None:
        request_id, method = wire.peek(body)
        with self._lock:
            if method is None and request_id in self._merger:
                self._merger.from_features(request_id, wire.decode(body))
                return
            if method is None:
                self._asked_of_features.discard(request_id)
            self._editor.send(body)

    def set_diagnostics(self, uri: str, diagnostics: list[Json]) -> None:
        with self._lock:
            if document := self.documents.get(uri):
                self._diagnostics.set_ours(document, diagnostics)

    def start_lean_if_down(self) -> None:
        with self._lock:
            if self.lean.process is None and self.lean.may_restart:
                self.lean.start()

    def lean_initialized(self, response: bytes) -> None:
        assert self._handshake
        self._handshake.lean_answered(response)

    def lean_said(self, body: bytes) -> None:
        request_id, method = wire.peek(body)
        if method is None:
            self._asked_of_lean.discard(request_id)
            if request_id in self._merger:
                self._merger.from_lean(request_id, body)
            else:
                self._editor.send(body)
        elif method == PUBLISH:
            self._diagnostics.from_lean(body)
        elif method == "client/registerCapability" and body in self._registered:
            # A restarted server asks for what the editor already does.
            self.lean.send(wire.result(request_id, None))
        else:
            if method == "client/registerCapability":
                self._registered.add(body)
            self._editor.send(body)
            if method == _PROGRESS:
                self.documents.note_progress(wire.field(wire.decode(body), "params"))

    def lean_is(self, state: LeanState) -> None:
        assert self._handshake
        match state:
            case Stopped(cause, _, restarting):
                if not restarting:
                    self._handshake.answer_before_lean()
                self._forget_lean(wire.WORKER_CRASHED, f"Lean's server stopped ({cause}).")
            case FailedToStart():
                self._handshake.answer_before_lean()
                self._forget_lean(wire.CONTENT_MODIFIED, _NOT_RUNNING)
        if self.lean.may_restart:
            self._sidecar.deliver(state)

    def wait_for_room(self) -> None:
        self._editor.wait_for_room()

    def _from_editor(self, body: bytes) -> str | None:
        try:
            message = wire.decode(body)
        except RecursionError:
            self.lean.send(body)
            return None
        except ValueError:
            self._editor.send(
                wire.error(None, wire.PARSE_ERROR, "The message is not JSON, or is over 512 MB.")
            )
            return None
        method, request_id = wire.field(message, "method"), wire.field(message, "id")
        if not isinstance(request_id, RequestId) or not (isinstance(method, str) or _is_response(message)):
            self._editor.send(wire.error(None, wire.INVALID_REQUEST, "The message is not JSON-RPC."))
        elif method is None and str(request_id).startswith(wire.OWN_ID_PREFIX):
            self._sidecar.deliver(message)
        elif method != "exit":
            self._on_message(message, body)
        return method if isinstance(method, str) else None

    def _on_message(self, received: Json, body: bytes) -> None:
        method, request_id = received.get("method"), received.get("id")
        is_request = method is not None and request_id is not None
        try:
            message = dialect.for_lean(received)
        except ValueError as error:
            if is_request:
                self._editor.send(wire.error(request_id, wire.INVALID_PARAMS, f"{method}: {error}"))
            return
        if message is not received:
            body = wire.encode(message)
        if self._handshake is None:
            if is_request:
                self._on_first_request(request_id, message, body)
        elif method is None:
            self.lean.send(body)
        elif is_request:
            self._on_request(request_id, method, message, body)
        else:
            self._on_notification(method, message, body)

    def _on_request(self, request_id: RequestId, method: str, message: Json, body: bytes) -> None:
        if self.was_shut_down:
            route = Route.LEAN
        elif method == "shutdown":
            route = Route.BOTH
            self._on_shutdown()
        else:
            route = self._route(method, message)
        if route is Route.OURS:
            self._asked_of_features.add(request_id)
        elif route is not Route.LEAN:
            self._merger.expect(request_id, message, is_urgent=route is Route.BOTH)
            self._ask_lean(request_id, body)
        elif method == "$/lean/rpc/call" and (ours := self._diagnostics.interactive(message.get("params"))):
            self._merger.expect(request_id, message)
            self._merger.from_features(request_id, {"result": ours})
            self._ask_lean(request_id, body)
        else:
            self._ask_lean(request_id, body)
        if route is not Route.LEAN:
            self._sidecar.deliver(message)

    def _on_first_request(self, request_id: RequestId, message: Json, body: bytes) -> None:
        if message["method"] != "initialize":
            self._editor.send(wire.error(request_id, wire.NOT_INITIALIZED, "Send `initialize` first."))
            return
        params = message.get("params")
        refresh = wire.field(params, "capabilities", "workspace", "inlayHint", "refreshSupport")
        self._merger.may_refresh_hints = refresh is True
        self._handshake = Handshake(message, self._sidecar.initialize(params), self._editor.send, self._lock)
        self.lean.begin(request_id, params, body)
        if self.lean.process is None:
            self._handshake.answer_as_companion()

    def _on_shutdown(self) -> None:
        self.was_shut_down = True
        self.lean.may_restart = False
        deadline = threading.Timer(_SHUTDOWN_SECONDS if self.lean.is_up else 0, self.lean.stop)
        deadline.daemon = True
        deadline.start()

    def _ask_lean(self, request_id: RequestId, body: bytes) -> None:
        if self.lean.process:
            self._asked_of_lean.add(request_id)
            self.lean.send(body)
        elif self.was_shut_down:
            self._fail(request_id, wire.INVALID_REQUEST, "The server was shut down.")
        else:
            # Editors raise no pop-up for this code, and the user has been told once already.
            self._fail(request_id, wire.CONTENT_MODIFIED, _NOT_RUNNING)

    def _fail(self, request_id: RequestId, code: int, reason: str) -> None:
        error = wire.error(request_id, code, reason)
        if request_id in self._merger:
            self._merger.without_lean(request_id, error)
        else:
            self._editor.send(error)

    def _on_notification(self, method: str, message: Json, body: bytes) -> None:
        params: Any = message.get("params")
        if method == "initialized":
            self.lean.finish_handshake()
            self._sidecar.deliver(message)
        elif method == "textDocument/didOpen":
            self._on_open(params, body)
        elif method == "textDocument/didChange":
            self.lean.send(body)
            if document := self.documents.change(params):
                item = {"uri": document.uri, "version": document.version}
                self._tell_features(method, textDocument=item, contentChanges=[{"text": document.text}])
        elif method == "textDocument/didClose":
            if document := self.documents.close(params):
                self._diagnostics.close(document)
                self._tell_features(method, textDocument={"uri": document.uri})
            self.lean.send(body)
        elif method == "$/cancelRequest" and params["id"] in self._asked_of_features:
            self._sidecar.deliver(message)
        else:
            route = self._route(method, message)
            if route is not Route.OURS:
                self.lean.send(body)
            if route is not Route.LEAN:
                self._sidecar.deliver(message)

    def _on_open(self, params: Any, body: bytes) -> None:
        uri = params["textDocument"]["uri"]
        moved = "Lean's server moved to the file's project."
        self.lean.follow(uri, lambda: self._forget_lean(wire.CONTENT_MODIFIED, moved))
        self.lean.send(body)
        if document := self.documents.open(params):
            item = {"uri": uri, "languageId": "lean4", "version": document.version, "text": document.text}
            self._tell_features("textDocument/didOpen", textDocument=item)

    def _route(self, method: str, message: Json) -> Route:
        try:
            return self._sidecar.route(method, message.get("params"))
        except Exception:
            _log.exception("The features could not say whether they want %s", method)
            return Route.LEAN

    def _tell_features(self, method: str, **params: Any) -> None:
        self._sidecar.deliver({"jsonrpc": "2.0", "method": method, "params": params})

    def _forget_lean(self, code: int, reason: str) -> None:
        while self._asked_of_lean:
            self._fail(self._asked_of_lean.pop(), code, reason)
        if not self.lean.may_restart:
            return
        for document in self.documents.values():
            self._diagnostics.drop_leans(document)
            idle = {"textDocument": {"uri": document.uri, "version": document.version}, "processing": []}
            self._editor.send(wire.notification(_PROGRESS, idle))


def _is_response(message: Any) -> bool:
    return isinstance(message, dict) and "id" in message and message.get("method") is None
