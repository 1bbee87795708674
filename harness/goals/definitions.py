"""The names that preambles declare."""

import re
from functools import cache

from harness.goals.generator import TIERS, decks_of
from harness.goals.model import GoalSet
from harness.goals.preamble import possible_names


def defined_names(goal_set: GoalSet) -> frozenset[str]:
    return frozenset(n for text in goal_set.preambles for n in re.findall(r"\b(?:def|inductive) (\S+)", text))


@cache
def generator_names() -> frozenset[str]:
    """Every name that a generated preamble may declare, in any tier and for any seed."""
    theories = {shape.theory for tier in TIERS for deck in decks_of(tier) for shape in deck.shapes}
    return frozenset(name for theory in theories if theory for name in possible_names(theory))
