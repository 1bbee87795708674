"""Where named declarations lie, by their text, for when Lean's metadata does not say."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from harness.leaneval.generator.spans import DeclarationRange
from harness.leaneval.names import printed
from harness.text.declarations import KEYWORDS, declarations
from harness.text.lexer import split_name
from harness.text.lines import Span
from harness.text.scopes import Scopes
from harness.text.tokens import COMMANDS, Tokens

TYPE_KEYWORDS = ("structure", "class", "inductive")

_WITH_MATHLIB = COMMANDS | KEYWORDS
_ANY_KEYWORD = re.compile(rf"(?:{'|'.join(KEYWORDS)})\b")
# A line that starts with one of these belongs to the declaration above, however it is indented.
_CONTINUATIONS = frozenset(["|", "deriving", "where", "with", "termination_by", "decreasing_by"])


class Located(NamedTuple):
    kind: str
    span: DeclarationRange
    """From the doc comment to the last token."""
    keyword_start: int
    modifiers: str
    """Attributes included."""


def mentions_declaration(text: str) -> bool:
    """A quick test: if it fails, the text has none."""
    return _ANY_KEYWORD.search(text) is not None


def locate_declarations(text: str) -> Iterator[Located]:
    tokens = Tokens(text, _WITH_MATHLIB)
    found = list(declarations(tokens, Scopes(tokens)))
    starts = [*(tokens.modifiers_start(each.keyword) for each in found), len(text)]
    for each, start, limit in zip(found, starts, starts[1:], strict=False):
        end = _end(tokens, range(each.name_token, tokens.index_at(limit)), tokens.indent(each.keyword))
        keyword_start = tokens.starts[each.keyword]
        span = DeclarationRange(start, end, printed(each.name))
        yield Located(each.kind, span, keyword_start, tokens.code[start:keyword_start])


def name_spans(text: str) -> dict[str, Span]:
    """Where each declaration's name is written, by its full name."""
    tokens = Tokens(text, _WITH_MATHLIB)
    return {
        printed(each.name): tokens.span(tokens.starts[each.name_token], tokens.end(each.name_token))
        for each in declarations(tokens, Scopes(tokens))
    }


def namespaces_in(text: str) -> set[str]:
    """The full name in each `namespace` command."""
    tokens = Tokens(text)
    around = Scopes(tokens).around
    return {
        printed([*around[keyword].namespace(), *split_name(tokens.written(keyword + 1))])
        for keyword in tokens.find_commands(["namespace"])
    }


def _end(tokens: Tokens, stretch: range, indent: int) -> int:
    """A declaration runs until a line that is indented no further and cannot be a part of it."""
    last = stretch.start
    for index in tokens.outside_brackets(stretch):
        token = tokens.tokens[index]
        continues = token[0] == '"' or (token in _CONTINUATIONS and tokens.token(index + 1) != "instance")
        if (
            index > stretch.start
            and tokens.begins_line(index)
            and tokens.column(index) <= indent
            and not continues
        ):
            break
        last = tokens.after(index) - 1
    return tokens.end(last)
