"""Comments of other languages and Markdown's code fences, which Lean reads as code."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from harness.rules.findings import Finding
from harness.rules.source import REMEMBERED, Source
from harness.text.phrases import plural

FENCE = "```"

_OPENER = re.compile(
    r"//+|/\*|\(\*(?=[\s*])"
    # A `#` that touches its neighbours is Lean's own, as in `#check`, `#[1]` and `5#8`.
    r"|#(?<![^\s\ufeff]#)#*+(?![^\s!])"
    r"|```(?<!````)`*+(?=\w*+[ \r]*+$)",
    re.MULTILINE,
)
_CLOSERS = {"/*": "*/", "(*": "*)"}
_MARKS = ("//", "#", FENCE, *_CLOSERS)


class ForeignComment(NamedTuple):
    mark: str
    opener: range
    end: int


@lru_cache(REMEMBERED)
def foreign_comments(source: Source) -> list[ForeignComment]:
    code = source.code
    comments = []
    position = braces = 0
    while found := _OPENER.search(code, position):
        start, mark = found.start(), next(mark for mark in _MARKS if found[0].startswith(mark))
        braces += code.count("{", position, start) - code.count("}", position, start)
        position = found.end()
        # Inside braces, `//` makes a subtype.
        if (mark == "//" and braces > 0) or mark in _declared_marks(source):
            continue
        if mark not in _CLOSERS:
            position = source.line_end(start)
        else:
            closer = source.text.find(_CLOSERS[mark], position)
            position = len(code) if closer < 0 else closer + 2
        comments.append(ForeignComment(mark, range(*found.span()), position))
    return comments


@lru_cache(REMEMBERED)
def _declared_marks(source: Source) -> set[str]:
    return {mark for mark in _MARKS if any(mark in atoms for atoms in source.atoms)}


def meant_as_comment(source: Source, offset: int) -> bool:
    comments = foreign_comments(source)
    index = bisect_right(comments, offset, key=lambda comment: comment.opener.start) - 1
    return index >= 0 and offset < comments[index].end


def not_comments(source: Source) -> Iterator[Finding]:
    """One finding for each kind of mark, on its first use."""
    by_mark: dict[str, list[ForeignComment]] = {}
    for comment in foreign_comments(source):
        by_mark.setdefault(comment.mark, []).append(comment)
    for mark, (first, *others) in by_mark.items():
        if mark == FENCE:
            cause, remedy = "A Markdown code fence is not Lean", "Remove the line"
        else:
            cause = f"`{mark}` does not start a comment in Lean"
            remedy = "Write `/- … -/`" if mark in _CLOSERS else "Write `--`"
        elsewhere = f", here and in {plural(len(others), 'other place')}" if others else ""
        message = f"{cause}, so this is an error, and can spoil the code around it. {remedy}{elsewhere}."
        yield source.finding(first.opener.start, first.opener.stop, "not-a-comment", "warning", message)


def as_lean_comment(source: Source, comment: ForeignComment) -> str:
    words = source.text[comment.opener.stop : comment.end]
    if comment.mark not in _CLOSERS:
        return f"--{words}"
    # Lean's own marks would nest here, or end the comment early.
    words = words.removesuffix(_CLOSERS[comment.mark]).replace("/-", "/ -").replace("-/", "- /")
    return f"/- {words.strip(' ')} -/"
