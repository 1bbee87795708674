"""The rows of a data set or a problems file, each as a text that Lean can read."""

import codecs
import itertools
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import msgspec

from harness.attempts.outline import KEYWORDS, outline
from harness.errors import UserError
from harness.goals.problems import read_problems
from harness.text.files import MAX_BYTES, read_bytes
from harness.text.header import header_of
from harness.text.tokens import Tokens


class Row(msgspec.Struct, frozen=True):
    id: str | None
    """None leaves the naming to the theorem."""
    line: int
    """In a problems file or a JSON array, the row's number."""
    text: str
    header_end: int

    @classmethod
    def of(cls, row_id: str | None, line: int, header: str, statement: str) -> "Row":
        header, statement = (it.replace("\r\n", "\n").removeprefix("\ufeff") for it in (header, statement))
        if header.strip() and (inner := header_of(statement)).end:
            # Lean takes imports only at the top.
            at = header_of(header).end
            imports = "".join(f"\n{statement[it.start : it.end]}" for it in inner.imports)
            header, statement = f"{header[:at]}{imports}\n{header[at:]}", statement[inner.end :]
        header += "\n" if header else ""
        return cls(row_id, line, header + _completed(statement.rstrip()) + "\n", len(header))


class Unreadable(NamedTuple):
    id: str | None
    line: int
    message: str


class _DataRow(msgspec.Struct):
    name: str | int | None = None
    id: str | int | None = None
    header: str | None = None
    formal_statement: str | None = None
    preamble: str | None = None
    sig: str | None = None


def rows_in(path: Path) -> Iterator[Row | Unreadable]:
    _, first = next(_lines(path), (0, b""))
    if path.suffix == ".jsonl" or (first.startswith(b"{") and b'"formal_statement"' in first):
        return (row_from(line, number) for number, line in _lines(path))
    if first.startswith(b"[") and b'"formal_statement"' in (content := read_bytes(path)):
        try:
            items = msgspec.json.decode(content.removeprefix(codecs.BOM_UTF8), type=list[msgspec.Raw])
        except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
            raise UserError(f"{path} is not a list of rows in UTF-8 JSON: {error}.") from None
        return (row_from(bytes(it), number) for number, it in enumerate(items, 1))
    goals = enumerate(read_problems(path, allow_imports=True).goals, 1)
    return (Row.of(it.id, number, it.preamble, _theorem(it.sig)) for number, it in goals)


def row_from(encoded: bytes, number: int) -> Row | Unreadable:
    try:
        row = msgspec.json.decode(encoded, type=_DataRow)
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
        return Unreadable(None, number, f"This line is not a row of a data set in UTF-8 JSON: {error}.")
    row_id = next((str(it) for it in (row.name, row.id) if it not in (None, "")), None)
    statement = row.formal_statement or (_theorem(row.sig) if row.sig else "")
    if not statement.strip():
        return Unreadable(row_id, number, 'This row has no "formal_statement".')
    return Row.of(row_id, number, row.header or row.preamble or "", statement)


def _theorem(sig: str) -> str:
    return f"theorem dmi_goal {sig}\n  := sorry"


def _completed(statement: str) -> str:
    """With `sorry` for a proof that has not been written."""
    tokens = Tokens(statement, KEYWORDS)
    if tokens.tokens[-1:] in (["by"], [":="]):
        return f"{statement}\n  sorry"
    last = outline(statement)[-1:]
    return f"{statement}\n  := sorry" if last and last[0].proof[0] == last[0].proof[1] else statement


def _lines(path: Path) -> Iterator[tuple[int, bytes]]:
    with path.open("rb") as file:
        for number in itertools.count(1):
            if not (line := file.readline(MAX_BYTES + 1)):
                return
            if len(line) > MAX_BYTES:
                raise UserError(f"Line {number} of {path} is over {MAX_BYTES >> 20} MB.")
            if line := line.removeprefix(codecs.BOM_UTF8).strip():
                yield number, line
