"""The default tier, in the style and the proportions of the challenge's public set."""

from harness.goals.challenge import arith, bounds, length, lists, modular, recursive
from harness.goals.shape import Deck

DECKS = (
    Deck("arith", 6, hard=False, shapes=arith.SHAPES),
    Deck("list", 5, hard=False, shapes=lists.SHAPES),
    Deck("length", 6, hard=True, shapes=length.SHAPES),
    Deck("modular", 7, hard=True, shapes=modular.SHAPES),
    Deck("bounds", 7, hard=True, shapes=bounds.SHAPES),
    Deck("recursive", 9, hard=True, shapes=recursive.SHAPES),
)
