"""Goal sets from a seed."""

from collections import Counter
from collections.abc import Iterator, Sequence
from importlib import import_module
from itertools import accumulate, islice, pairwise
from itertools import count as count_from
from typing import NamedTuple

from harness.errors import UserError
from harness.goals.dice import Dice
from harness.goals.model import Goal, GoalSet
from harness.goals.preamble import NAME_ENDINGS, Preamble
from harness.goals.shape import Deck, Shape, Theory
from harness.goals.statement import Statement, draw_statement
from harness.profiles.challenge import SET_SIZE

GENERATOR_VERSION = 1
"""Stored with each generated set. A released seed keeps its goals, so new shapes go in a new tier."""
TIERS = ("challenge", "hard")
MAX_COUNT = 4000
MAX_SEED = 2**53 - 1
"""The largest whole number that every JSON reader keeps exactly."""

_RARITY = 4
_PREAMBLES_PER_THEORY = 2
_DRAWS_PER_SHAPE = 4


class DrawnGoal(NamedTuple):
    goal: Goal
    statement: Statement


def generate(seed: int, count: int = SET_SIZE, tier: str = "challenge") -> GoalSet:
    return GoalSet(goals=tuple(goal for goal, _ in draw_goals(seed, count, tier)), seed=seed, tier=tier)


def draw_goals(seed: int, count: int, tier: str) -> Iterator[DrawnGoal]:
    check_arguments(seed, count, tier)
    decks = decks_of(tier)
    drawing = _Drawing(Dice(seed << 8 | TIERS.index(tier)))
    for deck, places in zip(decks, _apportion(decks, count), strict=True):
        yield from islice(drawing.goals(deck), places)


def check_arguments(seed: int, count: int, tier: str) -> None:
    if type(seed) is not int or not 0 <= seed <= MAX_SEED:
        raise UserError(f"The seed must be a whole number from 0 to {MAX_SEED}, not {seed!r}.")
    if type(count) is not int or not 1 <= count <= MAX_COUNT:
        raise UserError(f"The count must be a whole number from 1 to {MAX_COUNT}, not {count!r}.")
    if tier not in TIERS:
        raise UserError(f"There is no tier {tier!r}. Choose {' or '.join(TIERS)}.")


def decks_of(tier: str) -> Sequence[Deck]:
    decks: Sequence[Deck] = import_module(f"harness.goals.{tier}").DECKS
    return decks


def _apportion(decks: Sequence[Deck], count: int) -> list[int]:
    """Rounding the running total keeps each deck, and each family, within one goal of its share."""
    totals = accumulate((deck.per_set for deck in decks), initial=0)
    return [end - start for start, end in pairwise(round(total * count / SET_SIZE) for total in totals)]


class _Drawing:
    """What the goals of one set share: the dice, the preambles and the statements already made."""

    def __init__(self, dice: Dice) -> None:
        self._dice = dice
        self._numbers: Counter[str] = Counter()
        self._endings: dict[Theory | None, list[str]] = {}
        self._preambles: dict[tuple[Theory | None, str], Preamble] = {}
        self._seen: set[tuple[str, ...]] = set()

    def goals(self, deck: Deck) -> Iterator[DrawnGoal]:
        """Deal the shapes like cards, so that none comes twice before the deck is used up."""
        for deal in count_from():
            dealt = [shape for shape in deck.shapes if not shape.rare or self._dice.one_in(_RARITY)]
            for shape in self._dice.shuffled(dealt):
                preamble = self._preamble(shape.theory, deal % _PREAMBLES_PER_THEORY)
                if statement := self._new_statement(shape, preamble):
                    self._numbers[deck.family] += 1
                    goal = Goal(
                        id=f"{deck.family}_{self._numbers[deck.family]}",
                        sig=statement.sig,
                        family=deck.family,
                        hard=deck.hard,
                        preamble=preamble.text,
                        shape=shape.name,
                        reference_proof=statement.proof,
                    )
                    yield DrawnGoal(goal, statement)

    def _preamble(self, theory: Theory | None, edition: int) -> Preamble:
        if theory not in self._endings:
            self._endings[theory] = self._dice.shuffled(NAME_ENDINGS)
        ending = self._endings[theory][edition]
        if (theory, ending) not in self._preambles:
            self._preambles[theory, ending] = Preamble(theory, ending, self._dice)
        return self._preambles[theory, ending]

    def _new_statement(self, shape: Shape, preamble: Preamble) -> Statement | None:
        """None when a large set has nearly used the shape up. Other binders do not make a statement new."""
        for _ in range(_DRAWS_PER_SHAPE):
            statement = draw_statement(shape, preamble, self._dice)
            content = (statement.conclusion, *sorted(type_ for _, type_ in statement.hypotheses))
            if content not in self._seen:
                self._seen.add(content)
                return statement
        return None
