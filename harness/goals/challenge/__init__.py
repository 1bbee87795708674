"""The default tier, in the style and the proportions of the challenge's public set."""

from harness.goals.challenge import arith, bounds, length, lists, modular, recursive
from harness.goals.shape import Family

FAMILIES = (
    Family("arith", 6, hard=False, shapes=arith.SHAPES),
    Family("list", 5, hard=False, shapes=lists.SHAPES),
    Family("length", 6, hard=True, shapes=length.SHAPES),
    Family("modular", 7, hard=True, shapes=modular.SHAPES),
    Family("bounds", 7, hard=True, shapes=bounds.SHAPES),
    Family("recursive", 9, hard=True, shapes=recursive.SHAPES),
)
