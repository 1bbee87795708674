"""The texts that attempts are made in: Lean files, folders of them, problems files and data sets."""

import os
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby, islice
from pathlib import Path

import msgspec

from harness.attempts.additions import Additions, Helpers
from harness.attempts.row_files import rows_in
from harness.attempts.rows import USUAL_KEYS, Keys, Row, Unreadable, row_from
from harness.errors import UserError
from harness.lean.allowed import require_allowed
from harness.lean.confinement import confinement
from harness.lean.readable import is_leans
from harness.text.files import MAX_BYTES, read_text
from harness.text.header import header_of

_ROWS_IN_A_BATCH = 64
# Among this many, the rows with the same imports are taken together, whatever their order.
_ROWS_IN_SIGHT = 2048
_UNCONFINED = (
    "Rows hold Lean text, which can run any program, and this system cannot confine Lean. "
    "If you trust them, say so: `Workbench(trusted=True)`."
)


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


@dataclass(frozen=True)
class Text:
    """Lean text from memory."""

    text: str
    name: str = "<text>"


@dataclass(frozen=True)
class Rows:
    """Rows from memory."""

    rows: Sequence[object]
    name: str = "<rows>"
    trusted: bool = False
    """Whether they may run where Lean cannot be confined."""


Origin = Path | Text | Rows | Skipped
"""Where sources come from. `Skipped` stands for a file that is not to be read."""


def path_of(origin: Origin) -> Path:
    """What is in memory is read as if it lay in the current folder, and so in any project there."""
    return origin if isinstance(origin, Path) else Path(f"dmi-lean-{os.getpid()}-unsaved.lean")


def read_lean(path: Path) -> str:
    return as_lean_reads(read_text(path))


def additions_from(helpers: Iterable[Path], imports: Iterable[str]) -> Additions:
    files = {os.path.realpath(it): it for it in helpers}.values()
    return Additions(tuple(Helpers(_name_of(it), read_lean(it)) for it in files), tuple(imports))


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


def files_in(given: Sequence[Origin], leaving_out: Sequence[Path] = ()) -> list[Origin]:
    """Each file once. A folder gives its Lean files, but for hidden ones, lakefiles and `leaving_out`."""
    found: dict[object, Origin] = {}
    unwanted = set(map(os.path.realpath, leaving_out))
    for origin in given:
        if not isinstance(origin, Path):
            found[id(origin)] = origin
        elif not os.path.exists(origin):  # noqa: PTH110
            raise UserError(f"{origin} does not exist.")
        elif not origin.is_dir():
            found.setdefault(os.path.realpath(origin), origin)
        elif files := [it for it in lean_files(origin) if os.path.realpath(it) not in unwanted]:
            for file in files:
                # Lean's errors quote a text, and a stranger's link can lead to a secret.
                link = Skipped(name := _name_of(file), "It is a link to something that is not Lean's.", name)
                key, it = (os.path.realpath(file), file) if is_leans(file) else (file, link)
                found.setdefault(key, it)
        else:
            raise UserError(f"There are no Lean files in {origin}.")
    return list(found.values())


def lean_files(folder: Path) -> Iterator[Path]:
    for parent, folders, names in os.walk(folder):
        folders[:] = sorted(it for it in folders if not it.startswith("."))
        for name in sorted(names):
            if name.endswith(".lean") and not name.startswith(".") and name != "lakefile.lean":
                yield Path(parent, name)


def sources_in(origin: Origin, keys: Keys = USUAL_KEYS) -> Iterator[list[Source] | Skipped]:
    """In batches: a Lean file alone, or some rows with the same imports."""
    if isinstance(origin, Skipped):
        yield origin
        return
    name = _name_of(origin) if isinstance(origin, Path) else origin.name
    try:
        if isinstance(origin, Text):
            yield [Source(name, as_lean_reads(_checked(origin)))]
        elif isinstance(origin, Rows):
            if not (origin.trusted or confinement().active):
                raise UserError(_UNCONFINED)
            yield from _batched(name, (row_from(it, at, keys) for at, it in enumerate(origin.rows, 1)))
        elif not origin.is_file():
            raise UserError(f"{name} is not a file that can be read.")
        elif origin.suffix == ".lean":
            yield [Source(name, read_lean(origin))]
        else:
            require_allowed(origin)
            yield from _batched(name, rows_in(origin, keys))
    except UserError as error:
        yield Skipped(name, str(error), name)
    except OSError as error:
        yield Skipped(name, f"It cannot be read: {error.strerror}.", name)


def _name_of(path: Path) -> str:
    return os.fsencode(path).decode(errors="replace")


def _checked(it: Text) -> str:
    if len(it.text) > MAX_BYTES or it.text.encode(errors="replace").decode() != it.text:
        raise UserError(f"{it.name} is not UTF-8 text of at most {MAX_BYTES >> 20} MB.")
    return it.text


def _batched(name: str, rows: Iterable[Row | Unreadable]) -> Iterator[list[Source] | Skipped]:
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
        yield Skipped(name, "It has no rows.", name)
