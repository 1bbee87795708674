"""The rows of a file: JSON lines, a JSON array, or a problems file."""

import codecs
import itertools
import json
from collections.abc import Iterator
from pathlib import Path

from harness.attempts.rows import Keys, Row, Unreadable, row_from, theorem_of, value_at
from harness.errors import UserError
from harness.goals.problems import read_problems
from harness.text.files import MAX_BYTES, read_bytes

_MAX_ARRAY_BYTES = 256 * 2**20
_NOT_UTF8 = "It is not UTF-8 text. Save it as UTF-8."
_NOT_JSON = (ValueError, RecursionError)


def rows_in(path: Path, keys: Keys) -> Iterator[Row | Unreadable]:
    if _has_a_row_a_line(path):
        return (_row_in(line, number, keys) for number, line in _lines(path))
    content = read_bytes(path, limit=_MAX_ARRAY_BYTES)
    try:
        document = json.loads(content) if content.removeprefix(codecs.BOM_UTF8).strip() else []
    except _NOT_JSON as error:
        cause = _NOT_UTF8 if b"\0" in content[:4] else _cause(error, f"line {getattr(error, 'lineno', 1)}")
        raise UserError(f"{path} is neither a .lean file nor JSON. {cause}") from None
    if isinstance(document, dict) and value_at(document, keys.statement)[0]:
        document = [document]
    if isinstance(document, list) and not any(isinstance(it, dict) and "sig" in it for it in document):
        return (row_from(it, number, keys) for number, it in enumerate(document, 1))
    goals = enumerate(read_problems(path, allow_imports=True).goals, 1)
    return (Row.of(it.id, number, it.preamble, theorem_of(it.sig)) for number, it in goals)


def _has_a_row_a_line(path: Path) -> bool:
    with path.open("rb") as file:
        start = file.read(1024).removeprefix(codecs.BOM_UTF8)
    if start.lstrip().startswith(b"[") or b"\0" in start[:4]:
        return False
    lines = [line for _, line in itertools.islice(_lines(path), 2)]
    if lines[:1] == [b"{"]:
        return False
    is_whole = len(lines) == 2 and lines[0].startswith(b"{") and lines[0].endswith(b"}")
    return is_whole or path.suffix.lower() in (".jsonl", ".ndjson")


def _row_in(line: bytes, number: int, keys: Keys) -> Row | Unreadable:
    try:
        found = json.loads(line.decode())
    except _NOT_JSON as error:
        return Unreadable(None, number, f"This line is not a row in JSON. {_cause(error, 'it')}")
    return row_from(found, number, keys)


def _cause(error: Exception, place: str) -> str:
    if not isinstance(error, json.JSONDecodeError):
        return (
            _NOT_UTF8 if isinstance(error, UnicodeError) else "It is nested too deeply, or has a huge number."
        )
    return (
        f"At column {error.colno} of {place}: {error.msg}. "
        "JSON has no comments, code fences or trailing commas, and JSON lines end in line feeds."
    )


def _lines(path: Path) -> Iterator[tuple[int, bytes]]:
    with path.open("rb") as file:
        for number in itertools.count(1):
            if not (line := file.readline(MAX_BYTES + 1)):
                return
            if len(line) > MAX_BYTES:
                raise UserError(f"Line {number} of {path} is over {MAX_BYTES >> 20} MB.")
            if line := line.removeprefix(codecs.BOM_UTF8).strip():
                yield number, line
