"""Find named declarations by their text, for when Lean's metadata does not say."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from harness.leaneval.markers import MODIFIER
from harness.leaneval.names import canonical
from harness.leaneval.protected import COMMENT, LITERAL, TRIVIA, Protected
from harness.leaneval.spans import Span
from harness.leaneval.text import WHITESPACE, WORD_START, comments, keyword, skip_back
from harness.text.lexer import NAME

TYPE_KEYWORDS = ("structure", "class", "inductive", "class inductive", "class abbrev")

_DECLARATION = keyword(
    "theorem lemma def abbrev instance axiom opaque structure class inductive irreducible_def"
)
_KEYWORD = f"{_DECLARATION}|{keyword('namespace section mutual end')}"
_ATTRIBUTES = r"@\[(?:[^][]++|\[[^][]*+\])*+\]"
_HEAD = re.compile(
    rf"(?:^|(?<={WORD_START}in ))[ \t{COMMENT}]*+"
    rf"(?P<modifiers>(?:(?:{_ATTRIBUTES}|{MODIFIER}){TRIVIA}*+){{0,12}}+)"
    rf"(?P<keyword>class inductive|class abbrev|{_KEYWORD})",
    re.MULTILINE,
)
_NAME = re.compile(rf"\s++(?:\(priority[^)\n]*+\)\s*+)?({NAME})")
_SCOPE_NAME = re.compile(rf"[ \t]++({NAME})")
_LATER_LINE = re.compile(
    rf"\n([ \t]*+)[ \t\r{COMMENT}]*+"
    rf"(?![\n|{LITERAL}]|deriving(?! instance)|{keyword('where with termination_by decreasing_by')})"
)


class Declaration(NamedTuple):
    keyword: str
    span: Span
    """From the doc comment to the last token; for a `namespace`, its line."""
    keyword_start: int
    modifiers: str
    """Attributes included."""


def mentions_declaration(text: str) -> bool:
    """A quick test: if it fails, the text has none."""
    return re.search(_DECLARATION, text) is not None


def declarations(text: str) -> Iterator[Declaration]:
    """Named declarations and `namespace` commands, with their full names."""
    mask = Protected(text).mask
    heads = list(_HEAD.finditer(mask))
    scopes = [""]
    for head, limit in zip(heads, [*(h.start() for h in heads[1:]), len(text)], strict=False):
        kind = head["keyword"]
        named = (_SCOPE_NAME if kind == "namespace" else _NAME).match(text, head.end())
        name = _full_name(scopes[-1], named[1]) if named else ""
        if kind == "end":
            if len(scopes) > 1:
                scopes.pop()
        elif kind in ("section", "mutual"):
            scopes.append(scopes[-1])
        elif named:
            if kind == "namespace":
                scopes.append(name)
            span = Span(_start(text, mask, head), _end(mask, head, limit), name)
            yield Declaration(kind, span, head.start("keyword"), text[slice(*head.span("modifiers"))])


def _start(text: str, mask: str, head: re.Match[str]) -> int:
    start = head.start("modifiers")
    gap = skip_back(mask, start, WHITESPACE + COMMENT)
    openers = (gap + opener for opener, _ in comments(text[gap:start]))
    return next((opener for opener in openers if text.startswith("/--", opener)), start)


def _full_name(namespace: str, name: str) -> str:
    if name.startswith("_root_.") or not namespace:
        return canonical(name.removeprefix("_root_."))
    return f"{namespace}.{canonical(name)}"


def _end(mask: str, head: re.Match[str], limit: int) -> int:
    """A declaration runs until a line that is indented no further and cannot be a part of it."""
    indent = len(head[0]) - len(head[0].lstrip(" \t"))
    lines = _LATER_LINE.finditer(mask, head.end(), limit)
    stop = next((line.start() for line in lines if len(line[1]) <= indent), limit)
    return skip_back(mask, stop, WHITESPACE + COMMENT)
