"""Where declarations lie: hole ranges from the request, and spans from Lean's `.ilean`."""

import re
from bisect import bisect_left, bisect_right
from itertools import accumulate
from typing import Any, NamedTuple

import msgspec

from harness.leaneval.contract import ResolvedHole
from harness.leaneval.errors import GeneratorError
from harness.leaneval.root import ContextRoot

_ASTRAL = re.compile("[\U00010000-\U0010ffff]")


class Span(NamedTuple):
    start: int
    end: int
    name: str


class Lines:
    """Turns positions into offsets."""

    def __init__(self, text: str) -> None:
        self.lines = text.split("\n")
        self.starts = [0, *accumulate(len(line) + 1 for line in self.lines[:-1])]
        self._has_astral = _ASTRAL.search(text) is not None
        self._pairs: dict[int, list[int]] = {}

    def index(self, offset: int) -> int:
        return bisect_right(self.starts, offset) - 1

    def hole(self, hole: ResolvedHole) -> Span:
        if (line := max(hole.start_line, hole.end_line)) > len(self.lines):
            raise GeneratorError(f"hole `{hole.declaration_name}` reaches line {line}, beyond the file's end")
        return Span(
            self.starts[hole.start_line - 1] + hole.start_column,
            self.starts[hole.end_line - 1] + hole.end_column,
            hole.declaration_name,
        )

    def utf16_offset(self, index: int, column: int) -> int:
        if index >= len(self.lines):
            raise GeneratorError(f"line {index + 1} lies beyond the file's end")
        if not self._has_astral and column <= len(self.lines[index]):
            return self.starts[index] + column
        if index not in self._pairs:
            astral = _ASTRAL.finditer(self.lines[index])
            self._pairs[index] = [found.start() + earlier for earlier, found in enumerate(astral)]
        pairs = self._pairs[index]
        before = bisect_left(pairs, column)
        if before and pairs[before - 1] == column - 1:
            raise GeneratorError(f"column {column} of line {index + 1} lies inside a surrogate pair")
        if column - before > len(self.lines[index]):
            raise GeneratorError(f"column {column} lies past the end of line {index + 1}")
        return self.starts[index] + column - before


class Metadata:
    """A module's `.ilean`."""

    def __init__(self, root: ContextRoot, module: str) -> None:
        self._path = root.metadata_path(module)
        text = root.read(self._path)
        if text is None:
            raise GeneratorError(f"module {module} has no metadata at {self._path}; build the module first")
        try:
            document = msgspec.json.decode(text)
        except (msgspec.DecodeError, RecursionError) as error:
            raise GeneratorError(f"{self._path} is not JSON: {error}") from None
        self._document = document if isinstance(document, dict) else {}

    def spans(self, lines: Lines) -> list[Span]:
        try:
            return sorted(
                Span(lines.utf16_offset(*entry[:2]), lines.utf16_offset(*entry[2:4]), name)
                for name, entry in self._table("decls").items()
                if isinstance(entry, list) and list(map(type, entry[:4])) == [int] * 4 and min(entry[:4]) >= 0
            )
        except GeneratorError as error:
            raise GeneratorError(f"{self._path} is stale: {error}; build the module again") from None

    def references(self) -> dict[str, str]:
        """Each constant that the source mentions, with the module that declares it."""
        found = {}
        for key in self._table("references"):
            try:
                constant = msgspec.json.decode(key, type=dict[str, dict[str, str]])["c"]
                found[constant["n"]] = constant["m"]
            except (msgspec.DecodeError, KeyError):
                continue
        return found

    def _table(self, key: str) -> dict[str, Any]:
        table = self._document.get(key)
        return table if isinstance(table, dict) else {}
