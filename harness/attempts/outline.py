"""Guess from a text's tokens where its declarations and their proofs are.

A wrong guess gives Lean a text that it refuses. It never makes a theorem count as closed.
"""

from bisect import bisect_right
from collections.abc import Iterator
from itertools import pairwise

from harness.attempts.model import Theorem
from harness.text.scopes import Scopes
from harness.text.tokens import CLOSERS, COMMANDS, MODIFIERS, Tokens

_DECLARATIONS = {"theorem", "lemma", "example", "def", "abbrev", "instance"}
_BEFORE_IN = {
    "open",
    "set_option",
    "omit",
    "include",
    "variable",
    "attribute",
    "#guard_msgs",
    "unseal",
    "seal",
}
KEYWORDS = frozenset({*COMMANDS, *_BEFORE_IN, "lemma", "alias", "irreducible_def", "initialize", "deriving"})
_GOING_ON = {"|", "where", "termination_by", "decreasing_by", "by", ":=", ":", "·", "<;>", *CLOSERS}
_WITH_A_VALUE = {"let", "have", "letI", "haveI", "let_fun"}


def outline(text: str) -> list[Theorem]:
    return _Outline(text).theorems()


def value_start(tokens: Tokens, signature: range) -> int | None:
    """The token at which a declaration's value begins, given the tokens after its name."""
    values = matches = 0
    for index in tokens.outside_brackets(signature):
        token = tokens.tokens[index]
        if token in _WITH_A_VALUE:
            values += 1
        elif token in (":=", "←") and values:
            values -= 1
        elif token == "with" or (token in ("fun", "λ") and tokens.token(index + 1) == "|"):
            matches += 1
        elif token in (":=", "where") or (
            token == "|" and not matches and _is_alternative(tokens, range(index, signature.stop))
        ):
            return index
    return None


def _is_alternative(tokens: Tokens, rest: range) -> bool:
    """Whether the bar that begins `rest` leads to an arrow. Those of an absolute value touch its text."""
    ends = {"=>", ":=", "fun", "λ", *(["|"] if tokens.touches_previous(rest.start + 1) else [])}
    ahead = (tokens.tokens[it] for it in tokens.outside_brackets(rest[1:]))
    return not tokens.touches_previous(rest.start) and next((it for it in ahead if it in ends), "") == "=>"


class _Outline:
    def __init__(self, text: str) -> None:
        self._tokens = tokens = Tokens(text, KEYWORDS)
        self._scopes = Scopes(tokens)
        self._keywords = [it for it in tokens.commands if self._begins_a_command(it)]

    def theorems(self) -> list[Theorem]:
        tokens = self._tokens
        starts = sorted({self._with_prefixes(it) for it in self._keywords} | {len(tokens.text)})
        found: list[Theorem] = []
        for keyword, command in self._declarations():
            start = tokens.modifiers_start(keyword)
            end = self._end(keyword, tokens.index_at(starts[bisect_right(starts, tokens.starts[keyword])]))
            command = command or (self._with_prefixes(keyword), tokens.end(end - 1))
            index = found[-1].index + 1 if found and found[-1].offset == command[0] else 0
            found.append(self._theorem(keyword, start, end, command, index))
        return found

    def _declarations(self) -> Iterator[tuple[int, tuple[int, int] | None]]:
        """Each keyword, with the stretch of the `mutual` block around it."""
        tokens, block = self._tokens, None
        ends = (it for it in self._keywords if tokens.tokens[it] == "end")
        for keyword in self._keywords:
            word = tokens.tokens[keyword]
            if word == "mutual":
                end = next((it for it in ends if it > keyword), len(tokens.tokens) - 1)
                block = self._with_prefixes(keyword), tokens.end(end)
            elif word == "end":
                block = None
            elif word in _DECLARATIONS:
                yield keyword, block

    def _theorem(self, keyword: int, start: int, end: int, command: tuple[int, int], index: int) -> Theorem:
        tokens, offset = self._tokens, command[0]
        kind = tokens.tokens[keyword].replace("lemma", "theorem")
        named = keyword + 1 if kind != "example" and tokens.is_name(keyword + 1) else keyword
        value = value_start(tokens, range(named + 1, end))
        proof = (tokens.end(end - 1),) * 2
        if value is not None:
            helpers = (
                it for it in tokens.outside_brackets(range(value + 1, end)) if tokens.tokens[it] == "where"
            )
            proof = tokens.starts[value], tokens.end(next(helpers, end) - 1)
        written = tokens.written(named)
        outer = [] if written.startswith("_root_.") else self._scopes.around[keyword].namespace()
        parts = [it if it.replace("'", "").isidentifier() else f"«{it}»" for it in outer]
        return Theorem(
            kind=kind,
            name=".".join([*parts, written.removeprefix("_root_.")]) if named != keyword else None,
            offset=offset,
            command=tokens.text[offset : command[1]],
            indent=offset - tokens.line_start(offset),
            index=index,
            head=(start - offset, tokens.end(named) - offset),
            name_stretch=(tokens.starts[named] - offset, tokens.end(named) - offset),
            proof=(proof[0] - offset, proof[1] - offset),
        )

    def _begins_a_command(self, keyword: int) -> bool:
        """`instance` can also name an attribute, and `deriving` end a structure."""
        tokens = self._tokens
        before = keyword - 1
        while tokens.token(before) in MODIFIERS:
            before -= 1
        return tokens.token(before) not in ("@[", "[", ",", "-", "|", "deriving", "class")

    def _with_prefixes(self, keyword: int) -> int:
        """The offset at which its command begins, with any `open … in` before it."""
        tokens = self._tokens
        start = tokens.modifiers_start(keyword)
        while tokens.token(index := tokens.index_at(start) - 1) == "in":
            earlier = range(index - 1, max(index - 200, -1), -1)
            if (prefix := next((it for it in earlier if tokens.tokens[it] in _BEFORE_IN), None)) is None:
                break
            start = tokens.modifiers_start(prefix)
        return start

    def _end(self, keyword: int, stop: int) -> int:
        """The token after a declaration. A command that we do not know begins a line, and is not indented."""
        tokens, indent = self._tokens, self._tokens.indent(keyword)
        for before, index in pairwise(tokens.outside_brackets(range(keyword, stop))):
            if not tokens.begins_line(index) or tokens.column(index) > indent:
                continue
            if tokens.tokens[before] in (":=", "by", "where"):
                break
            goes_on = tokens.tokens[index] in _GOING_ON or tokens.tokens[before] in (":", ",", "=>")
            if not goes_on and (tokens.tokens[index][0] == "#" or value_start(tokens, range(keyword, index))):
                return index
        return stop
