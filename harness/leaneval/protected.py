"""Text in which nothing counts as code: comments, literals, quoted names and syntax quotations.

The lexer finds the end of each literal. The scan around it is LeanEval's own, which differs from Lean's:
any token ending in `!` makes a string interpolated, a quotation is opaque, and words are ASCII.
"""

import re
from collections.abc import Iterator
from functools import cached_property

from harness.leaneval.text import WHITESPACE, WORD_START, comment_end, skip_back
from harness.text.lexer import raw_string_end, string_end

COMMENT = "\x01"
LITERAL = "\x02"
TRIVIA = rf"[ \t\r\n{COMMENT}]"
"""A pattern for one character of trivia in a mask."""

_OPENER = rf"""--|/-|"|{WORD_START}r#*+"|{WORD_START}'(?:[^\\]|\\.)'|«|`\("""
_IN_CODE = re.compile(_OPENER, re.DOTALL)
_IN_BRACES = re.compile(f"{_OPENER}|[{{}}]", re.DOTALL)
_IN_QUOTATION = re.compile(f"{_OPENER}|[()]", re.DOTALL)
_STRING_PIECE = re.compile(r'(?:[^"\\{]++|\\.)*+(["{])?', re.DOTALL)
_THROW_ERROR = re.compile(f"{WORD_START}throwError")
_BRACKET = re.compile("[][(){}⟨⟩]")
_SQUARE_BRACKET = re.compile(r"[][]")

# An interpolated reading may be tried and then abandoned. Bounds on the depth and on the text so read,
# far above what Lean code needs, keep the scan linear; past them a reading counts as never closing.
_MAX_NESTING = 40
_REREADINGS = 16


class Protected:
    def __init__(self, text: str) -> None:
        self.text = text
        self._allowance = _REREADINGS * len(text) + 10_000
        self._token_ends: dict[int, int] = {}  # From the end of a comment to that of the token before it.
        self._regions: list[tuple[int, int]] = []
        position = 0
        while found := _IN_CODE.search(text, position):
            position = self._end(found, 0)
            self._regions.append((found.start(), position))

    @cached_property
    def mask(self) -> str:
        """The text with each protected character but a newline replaced by COMMENT or LITERAL."""
        text = self.text.replace(COMMENT, LITERAL)
        pieces = []
        position = 0
        for start, end in self._regions:
            filler = COMMENT if text[start] in "-/" else LITERAL
            cover = "\n".join(filler * len(line) for line in text[start:end].split("\n"))
            pieces += [text[position:start], cover]
            position = end
        return "".join([*pieces, text[position:]])

    def doubtful_strings(self) -> Iterator[tuple[int, int]]:
        """Each string whose plain and interpolated readings end apart, with the later end."""
        size = len(self.text)
        for start, end in self._regions:
            if self.text[start] == '"' and self.text.find("{", start, end) >= 0:
                plain = string_end(self.text, start) or size
                interpolated = self._interpolated_end(start, 0) or size
                if plain != interpolated:
                    yield start, max(plain, interpolated)
                    if interpolated == size:
                        return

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
        commas = list(self.outside_brackets(",", start, end))
        return list(zip([start, *(comma + 1 for comma in commas)], [*commas, end], strict=True))

    def outside_brackets(self, symbol: str, start: int, end: int) -> Iterator[int]:
        depth = 0
        while (found := self.mask.find(symbol, start, end)) >= 0:
            for bracket in _BRACKET.findall(self.mask, start, found):
                depth = depth + 1 if bracket in "([{⟨" else max(depth - 1, 0)
            if depth == 0:
                yield found
            start = found + len(symbol)

    def _end(self, opener: re.Match[str], nesting: int) -> int:
        text, start = self.text, opener.start()
        end: int | None
        match text[start]:
            case "-" | "/":
                end = comment_end(text, start)
                self._token_ends[skip_back(text, end, WHITESPACE)] = self._token_end_before(start)
            case '"':
                end = self._interpolated_end(start, nesting) if self._interpolates(start) else None
                end = end or string_end(text, start)
            case "r":
                end = raw_string_end(text, start)
            case "«":
                end = text.find("»", start) + 1
            case "`":
                end = self._closer_end(_IN_QUOTATION, opener.end(), nesting)
            case _:
                end = opener.end()
        return end or len(text)

    def _token_end_before(self, position: int) -> int:
        position = skip_back(self.text, position, WHITESPACE)
        return self._token_ends.get(position, position)

    def _interpolates(self, quote: int) -> bool:
        end = self._token_end_before(quote)
        start = max(end - len("throwError"), 0)
        return self.text.endswith("!", 0, end) or bool(_THROW_ERROR.match(self.text, start, end))

    def _interpolated_end(self, quote: int, nesting: int) -> int | None:
        if self._allowance < 0 or nesting > _MAX_NESTING:
            return None
        position: int | None = quote + 1
        while position and (piece := _STRING_PIECE.match(self.text, position)) and piece[1]:
            if piece[1] == '"':
                self._allowance -= piece.end() - quote
                return piece.end()
            position = self._closer_end(_IN_BRACES, piece.end(), nesting + 1)
        self._allowance -= len(self.text) - quote
        return None

    def _closer_end(self, pattern: re.Pattern[str], position: int, nesting: int) -> int | None:
        """Just past the bracket that closes the one before `position`."""
        depth = 1
        while found := pattern.search(self.text, position):
            position = found.end()
            if found[0] in "({" or (found[0] == "`(" and pattern is _IN_QUOTATION):
                depth += 1
            elif found[0] not in ")}":
                position = self._end(found, nesting)
            elif not (depth := depth - 1):
                return position
        return None
