"""The text of each open document, which a restarted server and the features both need."""

from dataclasses import dataclass, replace
from typing import Annotated, Any

import msgspec

from harness.text.lines import Lines
from lsp_proxy.relay import wire
from lsp_proxy.relay.wire import Json

_Index = Annotated[int, msgspec.Meta(ge=0)]


class _Position(msgspec.Struct):
    line: _Index
    character: _Index


class _Range(msgspec.Struct):
    start: _Position
    end: _Position


class _Change(msgspec.Struct):
    text: str
    range: _Range | None = None


class _Item(msgspec.Struct):
    uri: str
    version: int | None = None
    text: str = ""


class DocumentEvent(msgspec.Struct, rename="camel"):
    """The parameters of `didOpen`, `didChange` or `didClose`."""

    text_document: _Item
    content_changes: list[_Change] = []


@dataclass(frozen=True)
class Document:
    uri: str
    version: int
    text: str
    opened_with: Json
    """The editor's `didOpen` parameters, for the fields that Lean adds to them."""
    elaborated: bool = False
    """Lean has said that it is done with this version."""

    def open_params(self) -> Json:
        item = {**self.opened_with["textDocument"], "version": self.version, "text": self.text}
        return {**self.opened_with, "textDocument": item}


class Documents(dict[str, Document]):
    """By URI. An event gives the document concerned, or None if the message names none."""

    def open(self, params: Json) -> Document | None:
        if (event := _event(params)) is None:
            return None
        item = event.text_document
        opened_with = {**params, "textDocument": {**params["textDocument"], "text": ""}}
        self[item.uri] = Document(item.uri, item.version or 0, _well_formed(item.text), opened_with)
        return self[item.uri]

    def change(self, params: Json) -> Document | None:
        if (event := _event(params)) is None or (before := self.get(event.text_document.uri)) is None:
            return None
        text = before.text
        for change in event.content_changes:
            text = _applied(text, change)
        self[before.uri] = replace(
            before, version=event.text_document.version or 0, text=text, elaborated=False
        )
        return self[before.uri]

    def close(self, params: Json) -> Document | None:
        event = _event(params)
        return self.pop(event.text_document.uri, None) if event else None

    def note_progress(self, params: Any) -> None:
        """Takes those of `$/lean/fileProgress`."""
        if document := self._named(wire.field(params, "textDocument", "uri")):
            current = wire.field(params, "textDocument", "version") == document.version
            self[document.uri] = replace(document, elaborated=current and not params.get("processing"))

    def is_elaborated(self, uri: Any) -> bool:
        return (document := self._named(uri)) is not None and document.elaborated

    def _named(self, uri: Any) -> Document | None:
        return self.get(uri) if isinstance(uri, str) else None


def _event(params: Json) -> DocumentEvent | None:
    try:
        return msgspec.convert(params, DocumentEvent)
    except ValueError:
        return None


def _well_formed(text: str) -> str:
    """A lone surrogate becomes U+FFFD, as it does in Lean and in the saved file."""
    return text.encode("utf-16-le", "surrogatepass").decode("utf-16-le", "replace")


def _applied(text: str, change: _Change) -> str:
    if change.range is None:
        return _well_formed(change.text)
    lines = Lines(text)
    start, end = sorted(
        lines.from_utf16(it.line, it.character) for it in (change.range.start, change.range.end)
    )
    return text[:start] + _well_formed(change.text) + text[end:]
