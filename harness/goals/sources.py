"""What `bench` reads: Lean files and folders of them, problems files, and the JSON lines of data sets."""

import codecs
import itertools
import os
import re
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

import msgspec

from harness.errors import UserError
from harness.goals.problems import read_problems

MAX_TEXT_BYTES = 16 * 2**20
"""For a Lean file, and for one line of a data set."""
_ROWS_IN_A_SOURCE = 64
_IMPORT_LINE = re.compile(r"^.*\bimport\b.*$", re.M)


class Skipped(msgspec.Struct, omit_defaults=True):
    id: str
    message: str
    file: str
    line: int | None = None


class Row(msgspec.Struct, frozen=True):
    id: str | None
    """None leaves the naming to the theorem."""
    line: int
    """In a problems file, the goal's number."""
    header: str
    statement: str

    @property
    def import_lines(self) -> str:
        """A guess, which only decides which rows share a Lean, and what Lake is asked about."""
        return "\n".join(_IMPORT_LINE.findall(self.header))


class Source(msgspec.Struct, frozen=True):
    """The work of one Lean process: the text of a Lean file, or else some rows with the same imports."""

    file: str
    text: str = ""
    rows: tuple[Row, ...] = ()


class _DataRow(msgspec.Struct):
    name: str | int | None = None
    id: str | int | None = None
    header: str | None = None
    formal_statement: str | None = None
    preamble: str | None = None
    sig: str | None = None


def read_lean(path: Path) -> str:
    try:
        with path.open("rb") as file:
            content = file.read(MAX_TEXT_BYTES + 1)
        if len(content) > MAX_TEXT_BYTES:
            raise UserError(f"{path} is over {MAX_TEXT_BYTES >> 20} MB. Split it.")
        return content.decode("utf-8-sig").replace("\r\n", "\n")
    except OSError as error:
        raise UserError(f"{path} cannot be read: {error.strerror}.") from None
    except UnicodeDecodeError:
        raise UserError(f"{path} is not UTF-8 text. Save it as UTF-8.") from None


def files_in(paths: Sequence[Path], leaving_out: Path | None = None) -> list[Path]:
    """Each file once. A folder gives its Lean files, but for hidden ones, lakefiles and `leaving_out`."""
    found: dict[str, Path] = {}
    for path in paths:
        if not os.path.exists(path):  # noqa: PTH110
            raise UserError(f"{path} does not exist.")
        files = [path]
        if path.is_dir():
            files = [
                it for it in _lean_files(path) if not leaving_out or it.resolve() != leaving_out.resolve()
            ]
            if not files:
                raise UserError(f"There are no Lean files in {path}.")
        for file in files:
            found.setdefault(os.path.realpath(file), file)
    return list(found.values())


def _lean_files(folder: Path) -> Iterator[Path]:
    for parent, folders, names in os.walk(folder):
        folders[:] = sorted(it for it in folders if not it.startswith("."))
        for name in sorted(names):
            if name.endswith(".lean") and not name.startswith(".") and name != "lakefile.lean":
                yield Path(parent, name)


def sources_in(path: Path) -> Iterator[Source | Skipped]:
    name = os.fsencode(path).decode(errors="replace")
    try:
        if not path.is_file():
            raise UserError(f"{name} is not a file that can be read.")
        if path.suffix == ".lean":
            yield Source(name, text=read_lean(path))
        elif path.suffix == ".jsonl" or _begins_with_a_row(path):
            yield from _grouped(name, _data_rows(path, name))
        else:
            goals = enumerate(read_problems(path, allow_imports=True).goals, 1)
            yield from _grouped(name, (Row(it.id, at, it.preamble, _theorem(it.sig)) for at, it in goals))
    except UserError as error:
        yield Skipped(name, str(error), name)
    except OSError as error:
        yield Skipped(name, f"It cannot be read: {error.strerror}.", name)


def _grouped(name: str, items: Iterable[Row | Skipped]) -> Iterator[Source | Skipped]:
    rows: list[Row] = []
    for item in items:
        if isinstance(item, Skipped):
            yield item
            continue
        if rows and (len(rows) == _ROWS_IN_A_SOURCE or item.import_lines != rows[0].import_lines):
            yield Source(name, rows=tuple(rows))
            rows = []
        rows.append(item)
    if rows:
        yield Source(name, rows=tuple(rows))


def _theorem(sig: str) -> str:
    return f"theorem dmi_goal {sig}\n  := sorry"


def _lines(path: Path) -> Iterator[tuple[int, bytes]]:
    with path.open("rb") as file:
        for number in itertools.count(1):
            if not (line := file.readline(MAX_TEXT_BYTES + 1)):
                return
            if len(line) > MAX_TEXT_BYTES:
                raise UserError(f"Line {number} of {path} is over {MAX_TEXT_BYTES >> 20} MB.")
            if line := line.removeprefix(codecs.BOM_UTF8).strip():
                yield number, line


def _begins_with_a_row(path: Path) -> bool:
    _, line = next(_lines(path), (0, b""))
    return line.startswith(b"{") and b'"formal_statement"' in line


def _data_rows(path: Path, name: str) -> Iterator[Row | Skipped]:
    for number, line in _lines(path):
        place = f"{name}:{number}"
        try:
            row = msgspec.json.decode(line, type=_DataRow)
        except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
            yield Skipped(
                place, f"This line is not a row of a data set in UTF-8 JSON: {error}.", name, number
            )
            continue
        row_id = next((str(it) for it in (row.name, row.id) if it not in (None, "")), None)
        statement = (row.formal_statement or (_theorem(row.sig) if row.sig else "")).rstrip()
        if not statement:
            yield Skipped(row_id or place, 'This row has no "formal_statement".', name, number)
            continue
        # Lean finds a theorem only if its proof has begun.
        statement += "\n  sorry" if statement.endswith(":=") else "" if ":=" in statement else "\n  := sorry"
        yield Row(row_id, number, row.header or row.preamble or "", statement)
