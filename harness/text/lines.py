"""Places in a text, in each unit that is used for them, and edits to it.

An offset is an index into the `str`. Lean counts UTF-8 bytes, and LSP counts UTF-16 units in each line.
As in Lean, only a line feed ends a line.
"""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterable
from functools import cached_property
from itertools import accumulate
from typing import NamedTuple

import msgspec


class Span(msgspec.Struct, frozen=True, rename="camel"):
    """Lines and columns count from 1, columns in code points, and the end is exclusive."""

    line: int
    column: int
    end_line: int
    end_column: int


class Edit(msgspec.Struct, frozen=True, rename="camel"):
    span: Span
    new_text: str


class Replacement(NamedTuple):
    """An edit that is placed by offsets."""

    start: int
    end: int
    new_text: str = ""


class Lines:
    """Converts between offsets and the other units. A place outside the text moves to the nearest inside."""

    def __init__(self, text: str, *, hidden: int = 0) -> None:
        """`hidden` is how many characters the spans count before `text`: editors hide a byte order mark."""
        self.text = text
        self._hidden = hidden

    @cached_property
    def lines(self) -> list[str]:
        return self.text.split("\n")

    @cached_property
    def line_starts(self) -> list[int]:
        return [0, *accumulate([len(line) + 1 for line in self.lines[:-1]])]

    @cached_property
    def newline(self) -> str:
        return "\r\n" if "\r\n" in self.text else "\n"

    def line_index(self, offset: int) -> int:
        """The line of this offset, counted from 0."""
        return bisect_right(self.line_starts, offset) - 1

    def line_start(self, offset: int) -> int:
        return self.line_starts[self.line_index(offset)]

    def line_end(self, offset: int) -> int:
        """Where the text of this line ends, before its line break."""
        index = self.line_index(offset)
        end = self.line_starts[index] + len(self.lines[index])
        return end - 1 if end > offset and self.text[end - 1] == "\r" else end

    def past_closers(self, offset: int) -> int:
        """The end of the line's code if only closing brackets follow the offset, or else the offset."""
        rest = self.text[offset : self.line_end(offset)].rstrip()
        return offset if rest.strip(") ") else offset + len(rest)

    def position(self, offset: int) -> tuple[int, int]:
        """The line and column, as in a `Span`."""
        index = self.line_index(offset)
        return index + 1, offset - self.line_starts[index] + 1 + (0 if index else self._hidden)

    def span(self, start: int, end: int) -> Span:
        return Span(*self.position(start), *self.position(end))

    def offset(self, line: int, column: int) -> int:
        if line > len(self.lines):
            return len(self.text)
        index = max(line - 1, 0)
        before = column - 1 - (0 if index else self._hidden)
        return self.line_starts[index] + min(max(before, 0), len(self.lines[index]))

    def offsets(self, span: Span) -> tuple[int, int]:
        return self.offset(span.line, span.column), self.offset(span.end_line, span.end_column)

    def text_at(self, span: Span) -> str:
        return self.text[slice(*self.offsets(span))]

    def to_utf16(self, offset: int) -> tuple[int, int]:
        """LSP's line and character, both counted from 0."""
        start = self.line_start(offset)
        offset = min(offset, self.line_end(start))
        pairs = bisect_left(self._astral, offset) - bisect_left(self._astral, start)
        return self.line_index(start), offset - start + pairs

    def from_utf16(self, line: int, character: int) -> int:
        """The offset of LSP's line and character."""
        if line >= len(self.lines):
            return len(self.text)
        start = self.line_starts[line]
        if not self._astral:
            return min(start + character, self.line_end(start))
        return start + bisect_left(range(start, self.line_end(start)), (line, character), key=self.to_utf16)

    @cached_property
    def _astral(self) -> list[int]:
        """The offsets of the characters that take two UTF-16 units."""
        return [found.start() for found in re.finditer("[\U00010000-\U0010ffff]", self.text)]

    def to_utf8(self, offset: int) -> int:
        """How many bytes come before this offset."""
        return self._byte_offsets[min(offset, len(self.text))]

    def from_utf8(self, byte_offset: int) -> int:
        """The offset of the character that holds this byte."""
        return max(bisect_right(self._byte_offsets, byte_offset) - 1, 0)

    def span_of_utf8(self, start: int, end: int) -> Span:
        return self.span(self.from_utf8(start), self.from_utf8(end))

    @cached_property
    def _byte_offsets(self) -> list[int]:
        return [0, *accumulate([len(each.encode(errors="surrogatepass")) for each in self.text])]

    def edited(self, edits: Iterable[Edit]) -> str:
        """The text after the edits. As in LSP, each span refers to the text before any of them."""
        return replaced(self.text, [Replacement(*self.offsets(edit.span), edit.new_text) for edit in edits])


def replaced(text: str, replacements: Iterable[Replacement], position: int = 0) -> str:
    """`text` from `position` on, with the replacements made. One that starts inside another is left out."""
    pieces = []
    for start, end, new_text in sorted(replacements):
        if start >= position:
            pieces += [text[position:start], new_text]
            position = max(start, end)
    return "".join([*pieces, text[position:]])
