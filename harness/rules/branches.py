"""The alternatives of the main `first` in `dmi_auto`, and variants of the submission built from them."""

from collections.abc import Callable, Iterator, Sequence

import msgspec

from harness.profiles.challenge import TACTIC
from harness.rules.alternatives import Arm, arms_of
from harness.rules.findings import Edit, Span
from harness.rules.layout import Writer, rearranged
from harness.rules.source import Source, source_of
from harness.rules.tactics import TacticDeclaration

_OPTIONAL = frozenset(["try", "repeat", "repeat'"])


class Alternative(msgspec.Struct, frozen=True):
    span: Span
    text: str


class Branches:
    def __init__(self, source: Source, arms: list[Arm]) -> None:
        self._source = source
        self._arms = arms
        ranges = [(source.starts[arm.bar + 1], source.end(arm.last)) for arm in arms]
        self.alternatives = [
            Alternative(source.span(start, end), source.text[start:end]) for start, end in ranges
        ]

    def instrumented(self, prefix: Callable[[int], str], suffix: Callable[[int], str]) -> str:
        """The whole submission with alternative `i` as `prefix(i)(alternative)suffix(i)`."""
        source = self._source
        out = Writer(source, 0)
        copied = 0
        for index, arm in enumerate(self._arms):
            out.write(source.text[copied : source.starts[arm.bar + 1]] + prefix(index))
            out.enclose(arm)
            out.write(suffix(index))
            copied = source.end(arm.last)
        out.rejoin(self._arms[-1])
        return f"{out}{source.text[copied:]}"

    def keeping(self, indices: Sequence[int], *, then: str | None = None) -> str:
        """The whole submission with only these alternatives, in this order, and then the tactic `then`."""
        source, arms = self._source, self._arms
        out = Writer(source, 0)
        out.write(source.text[: source.starts[arms[0].bar]])
        column = out.column
        for index in indices:
            out.write("| ")
            out.enclose(arms[index])
            out.new_line(column)
        if then is not None or not indices:
            out.write("| (" + (then or "fail").replace("\n", "\n" + " " * (column + len("| ("))) + ")")
        out.rejoin(arms[-1])
        return f"{out}{source.text[source.end(arms[-1].last) :]}"

    def reordered(self, order: Sequence[int]) -> Edit:
        """The edit that puts alternative `order[i]` in place `i`, with its comments."""
        if sorted(order) != list(range(len(self._arms))):
            raise ValueError(f"{list(order)} is not an order of {len(self._arms)} alternatives")
        return rearranged(self._source, self._arms, order)


def find_branches(text: str) -> Branches | None:
    """The main `first` of `dmi_auto`, or of the macro that it hands over to."""
    if TACTIC not in text:
        return None
    source = source_of(text)
    unvisited: dict[str, list[TacticDeclaration]] = {}
    for meaning in source.tactics.meanings():
        unvisited.setdefault(meaning.name, []).append(meaning)
    names = [TACTIC]
    while names:
        # Lean tries the latest rule first, and a `do` block returns its last quotation.
        meanings = unvisited.pop(names.pop(), [])
        quotations = [each for meaning in meanings for each in _quotations(source, meaning.body)]
        for quotation in reversed(quotations):
            if arms := _main_first(source, quotation):
                return Branches(source, arms)
        names += [
            source.tokens[index] for each in quotations for index in each if source.tokens[index] in unvisited
        ]
    return None


def _quotations(source: Source, body: range) -> Iterator[range]:
    """The insides of the outermost ones."""
    index = body.start
    while index < body.stop:
        if source.tokens[index] == "`(" and (closer := source.closer(index)):
            yield range(index + 1, closer)
            index = closer
        index += 1


def _main_first(source: Source, quotation: range) -> list[Arm]:
    """Of the outermost ones, the longest, and the later of equals; one under `try` or `repeat` comes last."""
    candidates = []
    index = quotation.start
    while index < quotation.stop:
        if source.tokens[index] == "first" and (arms := arms_of(source, index)):
            candidates.append((not _is_optional(source, index), len(arms), index, arms))
            index = arms[-1].last
        index += 1
    return max(candidates)[-1] if candidates else []


def _is_optional(source: Source, first: int) -> bool:
    index = first - 1
    while source.token(index) == "(":
        index -= 1
    return source.token(index) in _OPTIONAL
