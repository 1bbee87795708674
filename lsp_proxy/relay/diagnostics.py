"""One list of diagnostics for each document, out of Lean's and ours."""

from collections.abc import Callable
from typing import Any

import msgspec

from lsp_proxy.relay import wire
from lsp_proxy.relay.documents import Document
from lsp_proxy.relay.wire import Json

PUBLISH = "textDocument/publishDiagnostics"
INTERACTIVE = "Lean.Widget.getInteractiveDiagnostics"


class _Batch(msgspec.Struct, rename="camel"):
    uri: str
    diagnostics: list[msgspec.Raw]
    is_incremental: bool | None = None


class _Publication(msgspec.Struct):
    params: _Batch


_publications = msgspec.json.Decoder(_Publication)


class Diagnostics:
    """A publication replaces the editor's list, unless Lean marks it as one to append."""

    def __init__(self, send: Callable[[bytes], None]) -> None:
        self._send = send
        self._leans: dict[str, list[msgspec.Raw]] = {}
        self._ours: dict[str, list[Json]] = {}

    def from_lean(self, body: bytes) -> None:
        try:
            batch = _publications.decode(body).params
        except ValueError:
            self._send(body)
            return
        if batch.is_incremental:
            self._leans.setdefault(batch.uri, []).extend(batch.diagnostics)
        elif batch.diagnostics:
            self._leans[batch.uri] = batch.diagnostics
        else:
            self._leans.pop(batch.uri, None)
        if not batch.is_incremental and (ours := self._ours.get(batch.uri)):
            message = wire.decode(body)
            message["params"]["diagnostics"] += ours
            body = wire.encode(message)
        self._send(body)

    def set_ours(self, document: Document, diagnostics: list[Json]) -> None:
        if diagnostics != self._ours.get(document.uri, []):
            self._ours[document.uri] = diagnostics
            self._publish(document)

    def close(self, document: Document) -> None:
        self._leans.pop(document.uri, None)
        if self._ours.pop(document.uri, None):
            self._publish(document)

    def drop_leans(self, document: Document) -> None:
        if self._leans.pop(document.uri, None):
            self._publish(document)

    def interactive(self, call: Any) -> list[Json]:
        """Ours for an Infoview, which fetches its messages by RPC and ignores the published ones."""
        uri = wire.field(call, "textDocument", "uri")
        if wire.field(call, "method") != INTERACTIVE or not isinstance(uri, str):
            return []
        start, end = (wire.field(call, "params", "lineRange", key) for key in ("start", "end"))
        everywhere = not (isinstance(start, int) and isinstance(end, int))
        return [
            {**item, "fullRange": item["range"], "message": {"text": item["message"]}}
            for item in self._ours.get(uri, [])
            if everywhere or (item["range"]["start"]["line"] < end and start <= item["range"]["end"]["line"])
        ]

    def _publish(self, document: Document) -> None:
        both = [*self._leans.get(document.uri, []), *self._ours.get(document.uri, [])]
        params = {"uri": document.uri, "version": document.version, "diagnostics": both}
        self._send(msgspec.json.encode({"jsonrpc": "2.0", "method": PUBLISH, "params": params}))
