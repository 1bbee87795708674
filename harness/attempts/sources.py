"""The texts that attempts are made in: Lean files, folders of them, problems files and data sets."""

import os
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby, islice
from pathlib import Path

import msgspec

from harness.attempts.rows import Row, Unreadable, rows_in
from harness.errors import UserError
from harness.lean.allowed import require_allowed
from harness.text.files import read_text
from harness.text.header import header_of

_ROWS_IN_A_BATCH = 64
# Among this many, the rows with the same imports are taken together, whatever their order.
_ROWS_IN_SIGHT = 2048


class Skipped(msgspec.Struct, omit_defaults=True):
    id: str
    message: str
    file: str
    line: int | None = None


class Source(msgspec.Struct, frozen=True):
    """One text for Lean: a file, or a row."""

    file: str
    text: str
    """With Unix line ends."""
    row: Row | None = None

    @property
    def row_start(self) -> int | None:
        return self.row.header_end if self.row else None

    @classmethod
    def of_row(cls, file: str, row: Row) -> "Source":
        return cls(file, row.text, row)


def read_lean(path: Path) -> str:
    return as_lean_reads(read_text(path))


def as_lean_reads(text: str) -> str:
    return text.removeprefix("\ufeff").replace("\r\n", "\n")


def imports_of(text: str) -> str:
    """The header of a text, without its comments and layout."""
    header = header_of(text)
    lines = [it.text for it in header.words]
    for line in header.imports:
        before = [it for it in line.modifiers if it != "all"]
        lines.append(" ".join([*before, "import", *line.modifiers[len(before) :], line.module]))
    return "\n".join(lines)


def files_in(paths: Sequence[Path], leaving_out: Sequence[Path] = ()) -> list[Path]:
    """Each file once. A folder gives its Lean files, but for hidden ones, lakefiles and `leaving_out`."""
    found: dict[str, Path] = {}
    unwanted = {it.resolve() for it in leaving_out}
    for path in paths:
        if not os.path.exists(path):  # noqa: PTH110
            raise UserError(f"{path} does not exist.")
        files = [it for it in lean_files(path) if it.resolve() not in unwanted] if path.is_dir() else [path]
        if not files:
            raise UserError(f"There are no Lean files in {path}.")
        for file in files:
            found.setdefault(os.path.realpath(file), file)
    return list(found.values())


def lean_files(folder: Path) -> Iterator[Path]:
    for parent, folders, names in os.walk(folder):
        folders[:] = sorted(it for it in folders if not it.startswith("."))
        for name in sorted(names):
            if name.endswith(".lean") and not name.startswith(".") and name != "lakefile.lean":
                yield Path(parent, name)


def sources_in(path: Path) -> Iterator[list[Source] | Skipped]:
    """In batches: a Lean file alone, or some rows with the same imports."""
    name = os.fsencode(path).decode(errors="replace")
    try:
        if not path.is_file():
            raise UserError(f"{name} is not a file that can be read.")
        if path.suffix == ".lean":
            yield [Source(name, read_lean(path))]
        else:
            require_allowed(path)
            yield from batched(name, rows_in(path))
    except UserError as error:
        yield Skipped(name, str(error), name)
    except OSError as error:
        yield Skipped(name, f"It cannot be read: {error.strerror}.", name)


def batched(name: str, rows: Iterable[Row | Unreadable]) -> Iterator[list[Source] | Skipped]:
    remaining, is_empty = iter(rows), True
    while in_sight := list(islice(remaining, _ROWS_IN_SIGHT)):
        is_empty = False
        for it in in_sight:
            if isinstance(it, Unreadable):
                yield Skipped(it.id or f"{name}:{it.line}", it.message, name, it.line)
        keyed = sorted((imports_of(it.text), it.line, it) for it in in_sight if isinstance(it, Row))
        for _, alike in groupby(keyed, key=lambda it: it[0]):
            while batch := [Source.of_row(name, row) for *_, row in islice(alike, _ROWS_IN_A_BATCH)]:
                yield batch
    if is_empty:
        yield Skipped(name, "This file has no rows.", name)
