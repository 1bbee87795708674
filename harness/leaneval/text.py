"""Whitespace, words, comments and the header, as LeanEval reads them.

Its notions are narrower than Lean's and Python's: four whitespace characters, ASCII words, and lines
that end at a line feed only.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

from harness.text.lexer import block_comment_end
from harness.text.lines import Replacement, replaced

WHITESPACE = " \t\r\n"
SPACE = r"[ \t\r\n]"
WORD_CHARACTER = "[A-Za-z0-9_']"
WORD_START = f"(?<!{WORD_CHARACTER})"
WORD_END = f"(?!{WORD_CHARACTER})"

_SPACES = re.compile(f"{SPACE}*")
_WORDS = re.compile(r"[^ \t\r\n]+")
_COMMENT_START = re.compile("--|/-")
_IMPORT_LINE = re.compile(f"import(?={SPACE})[^\n]*\n?")


class Header(NamedTuple):
    import_end: int
    body_start: int


def keyword(choices: str) -> str:
    """A pattern, without groups, for any of the space-separated keywords."""
    return f"(?:{'|'.join(choices.split())}){WORD_END}"


def trim(text: str) -> str:
    return text.strip(WHITESPACE)


def words(text: str) -> list[str]:
    return _WORDS.findall(text)


def with_final_newline(text: str) -> str:
    return text if text.endswith("\n") else text + "\n"


def skip(pattern: re.Pattern[str], text: str, position: int) -> int:
    found = pattern.match(text, position)
    return found.end() if found else position


def skip_space(text: str, position: int) -> int:
    return skip(_SPACES, text, position)


def skip_back(text: str, position: int, characters: str) -> int:
    while position and text[position - 1] in characters:
        position -= 1
    return position


def line_end(text: str, position: int) -> int:
    found = text.find("\n", position)
    return len(text) if found < 0 else found


def comment_end(text: str, start: int) -> int:
    if text.startswith("--", start):
        return line_end(text, start)
    return block_comment_end(text, start) or len(text)


def skip_trivia(text: str, position: int) -> int:
    while text.startswith(("--", "/-"), position := skip_space(text, position)):
        position = comment_end(text, position)
    return position


def comments(text: str) -> Iterator[tuple[int, int]]:
    """Unlike the lexer this does not know strings, and the published workspaces depend on that."""
    position = 0
    while found := _COMMENT_START.search(text, position):
        position = comment_end(text, found.start())
        yield found.start(), position


def uncommented(text: str) -> str:
    """`text` without its comments, but with their newlines."""
    newlines = (Replacement(start, end, "\n" * text.count("\n", start, end)) for start, end in comments(text))
    return replaced(text, newlines)


def header(text: str) -> Header:
    import_end = 0
    while line := _IMPORT_LINE.match(text, body_start := skip_trivia(text, import_end)):
        import_end = line.end()
    return Header(import_end, body_start)
