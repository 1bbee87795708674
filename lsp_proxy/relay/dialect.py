"""Keep from Lean's server the messages that would end it.

It exits on a message without parameters, on an error code that it does not list, and on parameters that
it cannot read for the methods below. LSP allows several of these. A message that Lean accepts is left alone.
"""

from typing import Annotated, Any, Literal

import msgspec

from lsp_proxy.relay import wire
from lsp_proxy.relay.documents import DocumentEvent
from lsp_proxy.relay.wire import Json

_ERROR_CODES = (-32700, *range(-32603, -32599), -32002, -32001, -32801, -32800, *range(-32902, -32899))


class _OnUri(msgspec.Struct):
    uri: str


class _Item(_OnUri, rename="camel"):
    language_id: str
    version: int
    text: str


class _Opened(msgspec.Struct, rename="camel"):
    text_document: _Item
    dependency_build_mode: Literal["always", "once", "never"] | None = None


class _Changed(DocumentEvent):
    def __post_init__(self) -> None:
        if not self.content_changes:
            raise ValueError("There is no change.")


class _OnDocument(msgspec.Struct, rename="camel"):
    text_document: _OnUri
    text: str | None = None


class _FileEvent(_OnUri):
    type: Literal[1, 2, 3]


class _FilesChanged(msgspec.Struct):
    changes: list[_FileEvent]


class _Cancel(msgspec.Struct):
    id: int | float | str


class _InSession(_OnUri, rename="camel"):
    session_id: str

    def __post_init__(self) -> None:
        if not (self.session_id.isascii() and self.session_id.isdigit() and int(self.session_id) < 2**64):
            raise ValueError("`sessionId` is not a 64-bit number.")


class _Release(_InSession):
    refs: list[Any]


class _WaitForILeans(msgspec.Struct):
    uri: str | None = None
    version: Annotated[int, msgspec.Meta(ge=0)] | None = None


_PARAMETERS: dict[str, type[msgspec.Struct]] = {
    "textDocument/didOpen": _Opened,
    "textDocument/didChange": _Changed,
    "textDocument/didClose": _OnDocument,
    "textDocument/didSave": _OnDocument,
    "workspace/didChangeWatchedFiles": _FilesChanged,
    "$/cancelRequest": _Cancel,
    "$/lean/rpc/connect": _OnUri,
    "$/lean/rpc/keepAlive": _InSession,
    "$/lean/rpc/release": _Release,
    "$/lean/waitForILeans": _WaitForILeans,
}


def for_lean(message: Json) -> Json:
    """The message itself, or a mended copy. A `ValueError` says why it cannot be mended."""
    if message.get("jsonrpc") != "2.0":
        message = {**message, "jsonrpc": "2.0"}
    if (method := message.get("method")) is None:
        return _response(message)
    if method != "shutdown" and not isinstance(message.get("params"), dict | list):
        message = {**message, "params": {}}
    if shape := _PARAMETERS.get(method):
        msgspec.convert(message["params"], shape)
        version = wire.field(message, "params", "textDocument", "version")
        if isinstance(version, int) and version < 0:
            document = {**message["params"]["textDocument"], "version": 0}
            message = {**message, "params": {**message["params"], "textDocument": document}}
    return message


def _response(message: Json) -> Json:
    if message["id"] is None:
        raise ValueError("The response is to no request.")
    code, text = (wire.field(message, "error", key) for key in ("code", "message"))
    if "result" in message or (isinstance(code, int) and code in _ERROR_CODES and isinstance(text, str)):
        return message
    if message.get("error") is None:
        return {**message, "result": None}
    return {**message, "error": {"code": wire.INTERNAL_ERROR, "message": str(text)}}
