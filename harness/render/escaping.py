"""Keep users' text as text: it can neither command a terminal nor pass for a line of ours."""

import re

# Control characters, line separators, and the marks that reorder text on the screen.
_INVISIBLE = re.compile("[\x00-\x08\x0a-\x1f\x7f-\x9f\u061c\u200e\u200f\u2028-\u202e\u2066-\u2069]")
_WORD = re.compile(r"[^\s/]+")


def visible(text: str) -> str:
    """One line, with each invisible character written as its escape."""
    return _INVISIBLE.sub(lambda found: found[0].encode("unicode_escape").decode(), text)


def word(name: str) -> str:
    """An id or a family, in quotes unless it is one word, since it may stand at the start of a line."""
    return visible(name if _WORD.fullmatch(name) else f'"{name}"')
