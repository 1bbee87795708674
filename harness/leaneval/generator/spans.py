"""Where declarations lie: hole ranges from the request, and spans from Lean's `.ilean`."""

from typing import Any, NamedTuple

import msgspec

from harness.leaneval.generator.contract import ResolvedHole
from harness.leaneval.generator.errors import GeneratorError
from harness.leaneval.generator.root import ContextRoot
from harness.text.lines import Lines


class DeclarationRange(NamedTuple):
    start: int
    end: int
    name: str


def hole_span(lines: Lines, hole: ResolvedHole) -> DeclarationRange:
    if (line := max(hole.start_line, hole.end_line)) > len(lines.lines):
        raise GeneratorError(f"hole `{hole.declaration_name}` reaches line {line}, beyond the file's end")
    return DeclarationRange(
        lines.line_starts[hole.start_line - 1] + hole.start_column,
        lines.line_starts[hole.end_line - 1] + hole.end_column,
        hole.declaration_name,
    )


def _offset(lines: Lines, index: int, column: int) -> int:
    """The offset of a position in an `.ilean`, which must exist in the text."""
    if index >= len(lines.lines):
        raise GeneratorError(f"line {index + 1} lies beyond the file's end")
    offset = lines.from_utf16(index, column)
    if (reached := lines.to_utf16(offset)[1]) > column:
        raise GeneratorError(f"column {column} of line {index + 1} lies inside a surrogate pair")
    if reached < column:
        raise GeneratorError(f"column {column} lies past the end of line {index + 1}")
    return offset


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

    def spans(self, lines: Lines) -> list[DeclarationRange]:
        try:
            return sorted(
                DeclarationRange(_offset(lines, *entry[:2]), _offset(lines, *entry[2:4]), name)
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
