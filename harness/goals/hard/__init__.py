"""The tier for those who have cleared the first. Every set has every kind of recursive goal."""

from harness.goals.hard import (
    accumulators,
    arith,
    bounds,
    closed_forms,
    datatypes,
    integers,
    lemmas,
    length,
    lists,
    modular,
    sorting,
    trees,
    two_step,
)
from harness.goals.shape import Deck

DECKS = (
    Deck("arith", 4, hard=True, shapes=arith.SHAPES),
    Deck("list", 4, hard=True, shapes=lists.SHAPES),
    Deck("length", 3, hard=True, shapes=length.SHAPES),
    Deck("modular", 4, hard=True, shapes=modular.SHAPES),
    Deck("bounds", 4, hard=True, shapes=bounds.SHAPES),
    Deck("recursive", 3, hard=True, shapes=accumulators.SHAPES),
    Deck("recursive", 3, hard=True, shapes=trees.SHAPES),
    Deck("recursive", 3, hard=True, shapes=datatypes.SHAPES),
    Deck("recursive", 3, hard=True, shapes=closed_forms.SHAPES),
    Deck("recursive", 2, hard=True, shapes=two_step.SHAPES),
    Deck("recursive", 2, hard=True, shapes=sorting.SHAPES),
    Deck("recursive", 2, hard=True, shapes=integers.SHAPES),
    Deck("recursive", 3, hard=True, shapes=lemmas.SHAPES),
)
