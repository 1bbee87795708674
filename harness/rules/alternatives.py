"""Splits a `first | a | b …` into its alternatives, as Lean's parser would."""

from typing import NamedTuple

from harness.rules.source import Source
from harness.text.tokens import CLOSERS

# The bars after one of these are its own, for as long as they stand no further left than the first.
_BARS_FOLLOW = frozenset(
    ["first", "first_par", "attempt_all", "attempt_all_par", "solve", "fun", "λ", "intro"]
)
_BARS_AFTER_WITH = frozenset(["match", "induction", "cases", "fun_induction", "fun_cases"])
# A line that ends with one of these goes on, however the next is indented.
_UNFINISHED = frozenset(["|", "=>", ":=", "by", "<;>", "<|", "$", "with", "from", "then", "else"])
_CONTINUATIONS = frozenset(["then", "else", "with", "at", "only", "using", "generalizing"])
_OPENING_SYMBOLS = frozenset("({·.$∎")
# Absolute values are not nested deeper than this, and the bound keeps the search for their ends short.
_DEEPEST_BARS = 4


class Arm(NamedTuple):
    """One alternative, in tokens."""

    bar: int
    last: int
    inner_bar: int | None
    """The leftmost bar of its own, outside brackets."""
    takes_any_bar: bool
    """It ends in a pattern, a `with` with no cases or a bare `intro`, which would take a next bar."""


def arms_of(source: Source, first: int) -> list[Arm]:
    """The alternatives of the `first` at this token; none unless they are all written out."""
    if source.token(first + 1) != "|":
        return []
    arms = []
    bar: int | None = first + 1
    while bar is not None:
        arm, bar = _read_arm(source, first, bar)
        if arm.last == arm.bar:
            return []
        arms.append(arm)
    return arms


def arm_between(source: Source, bar: int, last: int) -> Arm:
    """The alternative that Lean's parser found here. Where we read it otherwise, it gets brackets."""
    read, _ = _read_arm(source, bar - 1, bar)
    return Arm(bar, last, _leftmost_bar(source, bar, last + 1), read.takes_any_bar or read.last != last)


def _read_arm(source: Source, first: int, bar: int) -> tuple[Arm, int | None]:
    """The alternative after `bar`, and the next bar of the same `first`."""
    inner: list[int] = []
    awaits_bar = in_pattern = False
    head = ""
    stop = source.command_around(bar).stop
    index = bar + 1
    next_bar = None
    while index < stop and (token := source.tokens[index]) not in CLOSERS and token != "where":
        if after_value := _after_absolute_value(source, index):
            index = after_value
            continue
        if token == "|" and not in_pattern and not _is_turnstile(source, index):
            if awaits_bar or source.tokens[index - 1] in _BARS_FOLLOW:
                inner.append(index)
                awaits_bar = False
            while inner and source.column(index) < source.column(inner[-1]):
                inner.pop()
            if not inner:
                next_bar = index if source.column(index) >= source.column(first + 1) else None
                break
        elif token != "|" and _starts_afresh(source, index):
            while inner and source.column(index) <= source.column(inner[-1]):
                inner.pop()
            # Only a line that starts no further right than `first` can be a step after it.
            if not inner and source.column(index) < min(source.column(first) + 1, source.column(bar + 1)):
                break
            in_pattern = awaits_bar = False
        if token in _BARS_AFTER_WITH or token == "rcases":
            head = token
        elif token == "with":
            awaits_bar, in_pattern, head = head in _BARS_AFTER_WITH, head == "rcases", ""
        elif token in ("obtain", "case", "case'"):
            in_pattern = True
        elif token in (":=", "=>", ";", "<;>"):
            in_pattern = False
        index = source.after(index)
    return Arm(
        bar,
        index - 1,
        _leftmost_bar(source, bar, index),
        in_pattern or awaits_bar or source.tokens[index - 1] == "intro",
    ), next_bar


def _leftmost_bar(source: Source, bar: int, stop: int) -> int | None:
    index = bar + 1
    bars = []
    while index < stop:
        after_value = _after_absolute_value(source, index)
        if source.tokens[index] == "|" and not after_value and not _is_turnstile(source, index):
            bars.append(index)
        index = after_value or source.after(index)
    return min(bars, key=source.column, default=None)


def _starts_afresh(source: Source, index: int) -> bool:
    return (
        source.begins_line(index)
        and source.tokens[index - 1] not in _UNFINISHED
        and source.tokens[index] not in _CONTINUATIONS
        and (source.tokens[index][0].isalpha() or source.tokens[index] in _OPENING_SYMBOLS)
    )


def _after_absolute_value(source: Source, opener: int) -> int | None:
    """The token after the `|x|` that opens here. Its bars touch what is inside them, and no word outside."""
    if source.tokens[opener].strip("|") or _term_ends_at(source, opener - 1):
        return None
    depth = 0
    for index in source.outside_brackets(range(opener, len(source.tokens))):
        token = source.tokens[index]
        if token in CLOSERS or (index > opener and source.begins_line(index)):
            break
        if token.strip("|"):
            continue
        if depth and _term_ends_at(source, index - 1):
            depth -= len(token)
        elif source.touches_previous(index + 1) and depth < _DEEPEST_BARS:
            depth += len(token)
        else:
            break
        if depth <= 0:
            return None if source.is_name(index + 1) and source.touches_previous(index + 1) else index + 1
    return None


def _term_ends_at(source: Source, index: int) -> bool:
    """Whether this token could end a term, with no space after it."""
    token = source.token(index)
    ends_term = token in CLOSERS or source.is_name(index) or token[-1:].isalnum()
    return ends_term and source.touches_previous(index + 1)


def _is_turnstile(source: Source, bar: int) -> bool:
    """`|-` is how `⊢` is typed in ASCII."""
    return source.token(bar + 1) == "-" and source.touches_previous(bar + 1)
