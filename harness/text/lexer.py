"""Lean's lexical rules: what is a comment, a literal or a name, and what is code.

Offsets are indices into the `str`. Everything here takes any text, in linear time.
"""

import re
from collections.abc import Iterable, Iterator
from functools import cache
from typing import Literal, NamedTuple

# The insides of regex character classes, after `isIdFirst` and `isIdRest` in Lean's `Init.Meta`.
ID_FIRST = (
    "A-Za-z_\u00c0-\u00d6\u00d8-\u00f6\u00f8-\u017f\u0391-\u039f\u03a1\u03a2\u03a4-\u03a9"
    "\u03b1-\u03ba\u03bc-\u03fb\u1f00-\u1ffe\u2100-\u214f\U0001d49c-\U0001d59f"
)
ID_REST = ID_FIRST + "0-9'!?\u1d62-\u1d6a\u2080-\u2089\u2090-\u209c\u2c7c"

# Regex sources without groups, to build on.
PLAIN_NAME = f"[{ID_FIRST}][{ID_REST}]*+"
NAME = rf"(?:{PLAIN_NAME}|«[^»]*+»)(?:\.(?:{PLAIN_NAME}|«[^»]*+»))*+"
NUMBER = r"(?:0[xX][0-9a-fA-F_]++|0[bo][0-7_]++|[0-9][0-9_]*+(?:\.[0-9][0-9_]*+)?(?:[eE][-+]?[0-9]++)?)"
CHARACTER = r"'(?:[^'\\]|\\(?:x[0-9a-fA-F]{2}|u[0-9a-fA-F]{4}|.))'"

Kind = Literal["comment", "doc", "string", "character", "name"]


class Region(NamedTuple):
    """Text in which keywords mean nothing. `name` is a «quoted» part of a name.

    An interpolated string gives one region per piece of text, braces included.
    """

    kind: Kind
    start: int
    end: int
    closed: bool = True


_COMMENT_MARK = re.compile("/-|-/")
_LINE_COMMENTS = re.compile(r"(?:[ \r\n]*+--.*+)++")
_STRING = re.compile(r'"(?:[^"\\]++|\\.)*+"', re.DOTALL)
_STRING_PIECE = re.compile(r'(?:[^"\\{]++|\\.)*+["{]', re.DOTALL)
_COMPONENT = re.compile("«([^»]*+)»?|([^.«]++)")

_INTERPOLATION = r'(?:[sfm]|println)![ \r\n]*+"'
# Symbols whose last character would otherwise seem to open a comment or a character literal.
_SYMBOLS = r"<-|//|\\/|[\]×Σ⊕]'|''"


@cache
def _code_then_opener(braces: str) -> re.Pattern[str]:
    """Skip code a token at a time, since only a token's start can open a literal."""
    opener = rf"--|/-|r#*+\"|{_INTERPOLATION}|{CHARACTER}|[\"«{braces}]"
    inert = rf"[^-{ID_FIRST}0-9<\\/\]×Σ⊕'\"«{braces}]++"
    code = f"{inert}|(?!{opener})(?:{PLAIN_NAME}|{NUMBER}|{_SYMBOLS}|.)"
    return re.compile(f"(?:{code})*+({opener})?", re.DOTALL)


def block_comment_end(text: str, start: int) -> int | None:
    """The offset after the comment that opens at `start`, or None if it never closes."""
    # Lean does not look at the character after the opening `/-`, so `/--/` is still open.
    body = start + 3
    # A doc comment's opener is a token, so line comments right after it are skipped, `-/` and all.
    if text.startswith(("/--", "/-!"), start) and (skipped := _LINE_COMMENTS.match(text, body)):
        body = skipped.end()
    depth = 1
    for mark in _COMMENT_MARK.finditer(text, body):
        depth += 1 if mark[0] == "/-" else -1
        if depth == 0:
            return mark.end()
    return None


def string_end(text: str, start: int) -> int | None:
    """The offset after the string whose quote is at `start`, read without interpolation."""
    string = _STRING.match(text, start)
    return string.end() if string else None


def interpolated_string_end(text: str, start: int) -> int | None:
    """The offset after the string whose quote is at `start`, read with code between its braces."""
    piece = _STRING_PIECE.match(text, start + 1)
    if not piece or piece[0].endswith('"'):
        return piece.end() if piece else None
    depth = 1
    for kind, first, end, closed in regions(text, piece.end(), in_interpolation=True):
        if kind == "string" and closed:
            depth += (text[end - 1] == "{") - (text[first] == "}")
            if depth == 0:
                return end
    return None


def _raw_string_end(text: str, start: int) -> int | None:
    """The offset after the raw string whose `r` is at `start`."""
    quote = text.index('"', start)
    return _after(text, '"' + text[start + 1 : quote], quote + 1)


def _after(text: str, closer: str, start: int) -> int | None:
    found = text.find(closer, start)
    return None if found < 0 else found + len(closer)


def regions(text: str, position: int = 0, *, in_interpolation: bool = False) -> Iterator[Region]:
    """The comments, literals and quoted names from `position` on. An unclosed one runs to the end."""
    # The braces that are open inside interpolated strings; true if the string resumes after that one.
    braces = [True] if in_interpolation else []
    while True:
        found = _code_then_opener("{}" if braces else "").match(text, position)
        if not found or not (opener := found[1]):
            return
        start, position = found.span(1)
        kind: Kind = "string"
        end: int | None
        if opener == "--":
            line_end = text.find("\n", start)
            kind, end = "comment", len(text) if line_end < 0 else line_end
        elif opener == "/-":
            kind = "doc" if text.startswith(("-", "!"), position) else "comment"
            end = block_comment_end(text, start)
        elif opener == '"':
            end = string_end(text, start)
        elif opener == "«":
            kind, end = "name", _after(text, "»", start)
        elif opener[0] == "'":
            kind, end = "character", position
        elif opener[0] == "r":
            end = _raw_string_end(text, start)
        elif opener == "{":
            braces.append(False)
            continue
        elif opener == "}" and not braces.pop():
            continue
        else:
            start = position - 1
            piece = _STRING_PIECE.match(text, position)
            end = piece.end() if piece else None
            if end and text[end - 1] == "{":
                braces.append(True)
        if end is None:
            yield Region(kind, start, len(text), closed=False)
            return
        yield Region(kind, start, end)
        position = end


def blank(text: str, hidden: Iterable[Region]) -> str:
    """`text` with the same length and lines, in which only code can match a search.

    Comments become spaces. Literals become runs of `"`, and quoted names `«___»`.
    """
    pieces: list[str] = []
    position = 0
    for kind, start, end, closed in hidden:
        filler = " " if kind in ("comment", "doc") else "_" if kind == "name" else '"'
        if text.find("\n", start, end) < 0:
            cover = filler * (end - start)
        else:
            cover = "\n".join([filler * len(line) for line in text[start:end].split("\n")])
        if kind == "name" and closed:
            cover = f"«{cover[1:-1]}»"
        pieces += text[position:start], cover
        position = end
    pieces.append(text[position:])
    return "".join(pieces)


def code_of(text: str) -> str:
    """`text` with its comments and literals blanked, and its quoted names left as they are."""
    return blank(text, (region for region in regions(text) if region.kind != "name"))


def is_plain_name(component: str) -> bool:
    """Whether one component of a name can be written without «»."""
    return re.fullmatch(PLAIN_NAME, component) is not None


def split_name(name: str) -> list[str]:
    """The components of a dotted name, without their «»."""
    return [quoted or plain for quoted, plain in _COMPONENT.findall(name)]
