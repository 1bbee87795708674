"""Text in which LeanEval sees no code: comments, literals, quoted names and syntax quotations.

It departs from the lexer in two ways. A quotation is opaque, and a string is interpolated after any
token that ends in `!`, and after `throwError`, provided that it closes when read so.
"""

import re
from collections.abc import Iterator

from harness.leaneval.text import WHITESPACE, WORD_START
from harness.text.brackets import group_end, outside_brackets
from harness.text.lexer import Region, blank, interpolated_string_end, regions, string_end
from harness.text.lines import Replacement, replaced

_THROW_ERROR = re.compile(rf"{WORD_START}throwError\Z")
_SQUARE_BRACKET = re.compile(r"[][]")


class Protected:
    def __init__(self, text: str) -> None:
        self.text = text
        self._regions = list(_regions(text))
        code = blank(text, self._regions)
        self.mask = replaced(code, _quotations(code))
        """The text with spaces for comments, `"` for literals and «names», and backticks for quotations."""

    def doubtful_strings(self) -> Iterator[tuple[int, int]]:
        """Each string whose plain and interpolated readings end apart, with the later end."""
        text, reached = self.text, 0
        for _, start, end, _ in self._regions:
            if start >= reached and text[start] == self.mask[start] == '"' and "{" in text[start:end]:
                ends = {
                    reading(text, start) or len(text) for reading in (string_end, interpolated_string_end)
                }
                if len(ends) > 1:
                    yield start, (reached := max(ends))

    def attribute_blocks(self) -> list[tuple[int, int]]:
        """Each `@[…]` that closes, in order of start."""
        blocks = []
        opened = []
        for bracket in _SQUARE_BRACKET.finditer(self.mask):
            if bracket[0] == "[":
                opened.append(bracket.start())
            elif opened and (start := opened.pop()) and self.mask[start - 1] == "@":
                blocks.append((start - 1, bracket.end()))
        return sorted(blocks)

    def items(self, block: tuple[int, int]) -> list[tuple[int, int]]:
        """The stretches of an attribute block between its brackets and its own commas."""
        start, end = block[0] + 2, block[1] - 1
        commas = [start + comma.start() for comma in re.finditer(",", outside_brackets(self.mask[start:end]))]
        return list(zip([start, *(comma + 1 for comma in commas)], [*commas, end], strict=True))


def _regions(text: str) -> Iterator[Region]:
    position, code_before = 0, ""
    # After an interpolated reading has run to the end of the text, none is tried again: that would be slow.
    may_interpolate = True
    while region := next(regions(text, position), None):
        kind, start, end, _ = region
        code_before = text[position:start].rstrip(WHITESPACE) or code_before
        if text[start] == '"':
            interpolated = None
            if may_interpolate and (code_before.endswith("!") or _THROW_ERROR.search(code_before[-11:])):
                may_interpolate = bool(interpolated := interpolated_string_end(text, start))
            end = interpolated or string_end(text, start) or len(text)
        if kind not in ("comment", "doc"):
            kind, code_before = "string", ""
        yield Region(kind, start, end)
        position = end


def _quotations(code: str) -> Iterator[Replacement]:
    end = 0
    while (start := code.find("`(", end)) >= 0:
        end = group_end(code, start + 1) or len(code)
        yield Replacement(start, end, re.sub(".", "`", code[start:end]))
