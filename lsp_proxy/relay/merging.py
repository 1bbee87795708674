"""Requests that Lean and the features both answer."""

import logging
import operator
import threading
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from lsp_proxy.relay import wire
from lsp_proxy.relay.wire import Json, RequestId

PATIENCE_SECONDS = 2.0
"""How long one half of an answer waits for the other, which may be held up for good."""
SLOW_MACHINE_SECONDS = 30.0
"""The same when Lean has finished with the document, so that only a slow machine can be the cause."""
WAIT_FOR_DIAGNOSTICS = "textDocument/waitForDiagnostics"

_HINTS = "textDocument/inlayHint"
_log = logging.getLogger(__name__)


@dataclass
class _Halves:
    id: RequestId
    method: str
    request: Json
    is_urgent: bool
    """Whether our half may go alone when Lean is slow."""
    leans: bytes | None = None
    """Empty when Lean is not there to answer."""
    ours: Json | None = None
    answered: bool = False
    timer: threading.Timer | None = None


class Merger:
    """Sends exactly one answer to each. Where we have nothing to add, it is Lean's own bytes."""

    def __init__(
        self,
        send: Callable[[bytes], None],
        ask_features: Callable[[Json], None],
        is_elaborated: Callable[[Any], bool],
        is_lean_up: Callable[[], bool],
        lock: threading.RLock,
    ) -> None:
        self.may_refresh_hints = False
        self._is_lean_up = is_lean_up
        self._send = send
        self._ask_features = ask_features
        self._is_elaborated = is_elaborated
        self._lock = lock
        self._waiting: dict[RequestId, _Halves] = {}

    def __contains__(self, request_id: RequestId) -> bool:
        return request_id in self._waiting

    def expect(self, request_id: RequestId, message: Json, *, is_urgent: bool = True) -> None:
        self._waiting[request_id] = _Halves(request_id, message["method"], message, is_urgent)

    def from_lean(self, request_id: RequestId, body: bytes) -> None:
        halves = self._waiting[request_id]
        halves.leans = body
        if halves.method == _HINTS and halves.answered and self.may_refresh_hints and _result(body):
            # Hints stay on the screen, so have the editor fetch the ones that came too late.
            self._send(wire.request(f"hints:{request_id}", "workspace/inlayHint/refresh"))
        elif halves.method == _HINTS and not halves.answered and halves.ours and body:
            # Lean holds this request for seconds, and VS Code misses a refresh of ours meanwhile.
            halves.ours = None
            self._ask_features(halves.request)
        self._advance(halves)

    def without_lean(self, request_id: RequestId, error: bytes = b"") -> None:
        """Our half is then the whole answer, unless the question was whether Lean has finished."""
        self.from_lean(request_id, error if self._waiting[request_id].method == WAIT_FOR_DIAGNOSTICS else b"")

    def from_features(self, request_id: RequestId, response: Json) -> None:
        halves = self._waiting[request_id]
        halves.ours = response
        self._advance(halves)

    def _advance(self, halves: _Halves) -> None:
        if halves.leans is not None and halves.ours is not None:
            del self._waiting[halves.id]
            self._answer(halves)
        elif halves.leans or (halves.is_urgent and self._may_go_alone(halves)):
            _after(PATIENCE_SECONDS, self._lose_patience, halves)

    def _may_go_alone(self, halves: _Halves) -> bool:
        if wire.field(halves.ours, "result"):
            return True
        # A server that is still starting may not answer for minutes.
        return halves.ours is not None and halves.method != WAIT_FOR_DIAGNOSTICS and not self._is_lean_up()

    def _lose_patience(self, halves: _Halves) -> None:
        uri = wire.field(halves.request, "params", "textDocument", "uri")
        with self._lock:
            if not halves.answered and halves.leans is None and self._is_elaborated(uri):
                _after(SLOW_MACHINE_SECONDS - PATIENCE_SECONDS, self._answer, halves)
            else:
                self._answer(halves)

    def _answer(self, halves: _Halves) -> None:
        with self._lock:
            if halves.timer:
                halves.timer.cancel()
            if not halves.answered:
                halves.answered = True
                self._send(_merged(halves))


def _after(seconds: float, work: Callable[[_Halves], None], halves: _Halves) -> None:
    if halves.timer:
        halves.timer.cancel()
    halves.timer = threading.Timer(seconds, work, [halves])
    halves.timer.daemon = True
    halves.timer.start()


def _result(body: bytes) -> Any:
    return wire.field(wire.decode(body), "result") if body else None


def _merged(halves: _Halves) -> bytes:
    ours = wire.field(halves.ours, "result")
    if not halves.leans:
        return wire.result(halves.id, ours)
    if not ours:
        return halves.leans
    try:
        reply = wire.decode(halves.leans)
        if wire.field(reply, "error", "code") == wire.CANCELLED:
            return halves.leans
        leans = reply.get("result")
        combine: Callable[[Any, Any], Any] = _hover if halves.method == "textDocument/hover" else operator.add
        return wire.result(halves.id, combine(leans, ours) if leans else ours)
    except (LookupError, TypeError, ValueError, AttributeError, RecursionError):
        _log.exception("Lean's answer to %s has an unknown shape", halves.method)
        return halves.leans


def _hover(leans: Json, ours: Json) -> Json:
    above, below = leans["contents"]["value"], ours["contents"]["value"]
    # Lean's text on a tactic runs to pages, under which nobody would find a single line of ours.
    text = "\n\n---\n\n".join([above, below] if "\n" in below else [below, above])
    return {**leans, "contents": {"kind": ours["contents"]["kind"], "value": text}}
