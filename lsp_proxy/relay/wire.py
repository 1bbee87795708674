"""LSP frames and JSON-RPC envelopes, read no deeper than routing needs."""

import json
import re
from collections.abc import Iterator
from typing import IO, Any

import msgspec

Json = dict[str, Any]
RequestId = int | float | str | None

PARSE_ERROR = -32700
INVALID_REQUEST = -32600
INVALID_PARAMS = -32602
INTERNAL_ERROR = -32603
NOT_INITIALIZED = -32002
CANCELLED = -32800
CONTENT_MODIFIED = -32801
WORKER_CRASHED = -32902

OWN_ID_PREFIX = "proxy:"
"""Keeps the ids of our requests to the editor apart from Lean's."""

MAX_FRAME_BYTES = 512 << 20
_MAX_HEADER_BYTES = 1 << 16
# Searched for, not matched, so that the stream recovers after stray output or a wrong length.
_LENGTH = re.compile(rb"content-length: *(\d{1,30}) *\r?\n", re.IGNORECASE)
_LEAN_REPLY = re.compile(rb'\{"id":(\d{1,30}),"jsonrpc":"2\.0","result":')


class _Envelope(msgspec.Struct):
    id: RequestId = None
    method: str | None = None


_envelopes = msgspec.json.Decoder(_Envelope)


def read_frames(stream: IO[bytes]) -> Iterator[bytes]:
    """The body of each whole frame. One that claims to be over the limit comes out empty."""
    length = None
    while line := stream.readline(_MAX_HEADER_BYTES):
        if length is not None and line in (b"\r\n", b"\n"):
            if length > MAX_FRAME_BYTES:
                yield b""
            elif len(body := stream.read(length)) == length:
                yield body
            length = None
        elif found := _LENGTH.search(line):
            length = int(found[1])


def header(body: bytes) -> bytes:
    return b"Content-Length: %d\r\n\r\n" % len(body)


def peek(body: bytes) -> tuple[RequestId, str | None]:
    """The id and method of a server's message. Lean's usual reply is known by its first bytes."""
    if reply := _LEAN_REPLY.match(body):
        return int(reply[1]), None
    try:
        envelope = _envelopes.decode(body)
    except (ValueError, RecursionError):
        return None, None
    return envelope.id, envelope.method


def decode(body: bytes) -> Any:
    # Not msgspec, which refuses the lone surrogates that an editor's buffer can hold.
    return json.loads(body.decode("utf-8", "replace"))


def encode(value: Any) -> bytes:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":")).encode("utf-8", "replace")


def field(value: Any, *path: str) -> Any:
    """What lies at `path` in nested objects, or None if they have another shape."""
    for key in path:
        value = value.get(key) if isinstance(value, dict) else None
    return value


def request(name: str, method: str, params: Json | None = None) -> bytes:
    message = {"jsonrpc": "2.0", "id": OWN_ID_PREFIX + name, "method": method}
    return encode(message if params is None else {**message, "params": params})


def notification(method: str, params: Json) -> bytes:
    return encode({"jsonrpc": "2.0", "method": method, "params": params})


def result(request_id: RequestId, value: Any) -> bytes:
    return encode({"jsonrpc": "2.0", "id": request_id, "result": value})


def error(request_id: RequestId, code: int, message: str) -> bytes:
    return encode({"jsonrpc": "2.0", "id": request_id, "error": {"code": code, "message": message}})
