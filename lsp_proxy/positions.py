"""From the harness's spans, in code points from 1, to LSP ranges, in UTF-16 units from 0."""

from lsprotocol import types

from harness.rules.findings import Span


class Lines:
    def __init__(self, text: str, *, hidden: int = 0) -> None:
        """`hidden` counts characters that the spans see before the text and the editor does not."""
        self._lines = text.split("\n")
        self._hidden = hidden

    def range(self, span: Span) -> types.Range:
        return types.Range(
            self._position(span.line, span.column), self._position(span.end_line, span.end_column)
        )

    def past_closers(self, position: types.Position) -> types.Position:
        """The end of the line if only closing brackets follow, or else the same position."""
        code = self._lines[position.line].rstrip()
        if _units(code.rstrip(") ")) <= position.character:
            return types.Position(position.line, max(position.character, _units(code)))
        return position

    def _position(self, line: int, column: int) -> types.Position:
        if line > len(self._lines):
            return self._position(len(self._lines), len(self._lines[-1]) + 1 + self._hidden)
        index = max(line - 1, 0)
        skipped = self._hidden if index == 0 else 0
        before = self._lines[index].removesuffix("\r")[: max(column - 1 - skipped, 0)]
        return types.Position(index, _units(before))


def _units(text: str) -> int:
    return len(text.encode("utf-16-le")) // 2


def touches(first: types.Range, second: types.Range) -> bool:
    return first.start <= second.end and second.start <= first.end
