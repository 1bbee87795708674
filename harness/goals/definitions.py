"""The names that preambles declare."""

from collections.abc import Iterable
from functools import cache

from harness.goals.generator import TIERS, decks_of
from harness.goals.model import GoalSet
from harness.goals.preamble import possible_names
from harness.text.declarations import with_constructors
from harness.text.scopes import Scopes
from harness.text.tokens import Tokens


def defined_names(goal_set: GoalSet) -> frozenset[str]:
    """Full names, without «»: of definitions, theorems, types and their constructors."""
    return names_declared_in(goal_set.preambles)


def names_declared_in(preambles: Iterable[str]) -> frozenset[str]:
    texts = map(Tokens, preambles)
    return frozenset(
        ".".join(it.name) for tokens in texts for it in with_constructors(tokens, Scopes(tokens))
    )


@cache
def generator_names() -> frozenset[str]:
    """Every name that a generated preamble may declare, in any tier and for any seed."""
    theories = {shape.theory for tier in TIERS for deck in decks_of(tier) for shape in deck.shapes}
    return frozenset(name for theory in theories if theory for name in possible_names(theory))
