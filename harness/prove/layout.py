"""Write a tactic where a `sorry` stands, indented for that place. Lean then says which layout it reads."""

import re
import textwrap
from collections.abc import Iterator
from typing import NamedTuple

from harness.attempts.proofs import COLUMNS
from harness.text.lines import Replacement
from harness.text.tokens import CLOSERS, Tokens

_BEFORE_A_BLOCK = ("by", "=>", "decreasing_by")
_BEFORE_A_WHOLE_TERM = (":=", "=>", "↦", "(", "⟨", ",", "<|", "from")


class Layout(NamedTuple):
    replacement: Replacement
    """It may take in more than the `sorry`, such as the blank or the `exact` before it."""
    proof: str
    """The same proof, as a text to put in the place of the word alone."""


def layouts(
    command: str, indent: int, start: int, stop: int, tactic: str, *, is_tactic: bool
) -> Iterator[Layout]:
    """The best comes first, and the last have brackets that make them fit anywhere."""
    spot = _Spot(command, indent, start, stop)
    if is_tactic:
        yield from spot.for_tactic(tactic)
    else:
        terms = list(spot.for_term(tactic))
        if spot.before == "exact":
            for whole in _Spot(command, indent, spot.previous_start, stop).for_tactic(tactic):
                yield Layout(whole.replacement, terms[-1].proof)
        yield from terms
        yield spot.under_implicit_binders(tactic)


class _Spot:
    def __init__(self, command: str, indent: int, start: int, stop: int) -> None:
        self._start, self._stop = start, stop
        tokens = Tokens(command)
        index = tokens.index_at(start)
        self.before, self._after = tokens.token(index - 1), tokens.token(tokens.index_at(stop))
        self.previous_start = tokens.starts[max(index - 1, 0)]
        self._left = (" " * indent + command[:start]).rpartition("\n")[2]
        self._right = command[stop:].partition("\n")[0]
        self._ends_line = not tokens.code[stop:].partition("\n")[0].strip()
        # A statement that runs over several lines is indented more deeply than its proof.
        is_whole_proof = self.before in (":=", "by") and self._left.strip() and not self._after
        is_whole_proof = is_whole_proof and not {"by", "where"} & {*tokens.tokens[: max(index - 1, 0)]}
        self._inner = 2 + (indent if is_whole_proof else len(self._left) - len(self._left.lstrip(" ·")))

    def for_tactic(self, tactic: str) -> Iterator[Layout]:
        begins_block = self.before in (*_BEFORE_A_BLOCK, "·", "(") or not self._left.strip()
        if (
            self.before not in ("<;>", "|")
            and begins_block
            and (self._ends_line or self._after in {*CLOSERS, ","})
        ):
            if self._fits(tactic) or not self._left.strip() or self.before not in _BEFORE_A_BLOCK:
                yield self._here(_hanging(tactic, len(self._left)))
            else:
                yield self._below("", tactic)
        elif self._fits(tactic) and self._ends_line and not re.search(r";|\bfirst\b|=>", tactic):
            yield self._here(tactic)
        yield self._here(f"({_hanging(tactic, len(self._left) + 1)})")

    def for_term(self, tactic: str) -> Iterator[Layout]:
        if self.before in _BEFORE_A_WHOLE_TERM and (self._ends_line or self._after in {*CLOSERS, ","}):
            if self._fits(f"by {tactic}"):
                yield self._here(f"by {tactic}")
            else:
                yield self._below("by", tactic)
        yield self._here(f"(by {_hanging(tactic, len(self._left) + 4)})")

    def under_implicit_binders(self, tactic: str) -> Layout:
        """Lean introduces those for a term, but not for `by`."""
        return self._here(f"(id (by {_hanging(tactic, len(self._left) + 8)}))")

    def _fits(self, text: str) -> bool:
        return "\n" not in text and len(self._left + text + self._right) <= COLUMNS

    def _here(self, text: str) -> Layout:
        return Layout(Replacement(self._start, self._stop, text), text)

    def _below(self, opening: str, tactic: str) -> Layout:
        text = f"{opening}\n{textwrap.indent(tactic, ' ' * self._inner)}"
        blanks = 0 if opening else len(self._left) - len(self._left.rstrip())
        return Layout(Replacement(self._start - blanks, self._stop, text), text)


def _hanging(text: str, column: int) -> str:
    return textwrap.indent(text, " " * column).lstrip(" ")


def for_each_goal(tactics: list[str]) -> str:
    """One tactic for a `sorry` that has several goals, given one for each."""
    distinct = list(dict.fromkeys(tactics))
    if len(distinct) == 1:
        return distinct[0]
    return "solve\n" + "\n".join(f"| {_hanging(it, 2)}" for it in distinct)
