"""Brackets in a piece of code whose comments and literals, if it has any, are already blanked."""

import re

_OPENERS = frozenset("([{⟨⦃")
_CLOSERS = frozenset(")]}⟩⦄")
_BRACKET = re.compile(r"([][(){}⟨⟩⦃⦄])")
_SAME_KIND = {"(": re.compile("[()]"), "{": re.compile("[{}]"), "[": re.compile(r"[][]")}


def group_end(code: str, start: int) -> int | None:
    """The offset after the bracket that closes the `(`, `{` or `[` at `start`. Only that kind counts."""
    depth = 0
    for bracket in _SAME_KIND[code[start]].finditer(code, start):
        depth += 1 if bracket[0] == code[start] else -1
        if depth == 0:
            return bracket.end()
    return None


def outside_brackets(code: str) -> str:
    """The code at its own length, with all that is inside brackets blanked out."""
    depth = 0
    pieces = []
    for piece in _BRACKET.split(code):
        depth -= depth > 0 and piece in _CLOSERS
        pieces.append("_" * len(piece) if depth else piece)
        depth += piece in _OPENERS
    return "".join(pieces)


def split_outside_brackets(code: str, separator: str) -> list[str]:
    parts = []
    start = 0
    for masked in outside_brackets(code).split(separator):
        parts.append(code[start : start + len(masked)])
        start += len(masked) + len(separator)
    return parts
