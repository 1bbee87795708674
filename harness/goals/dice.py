"""Seeded choices that are the same on every platform and Python version."""

from collections.abc import Iterable, Sequence
from random import Random
from typing import TypeVar

T = TypeVar("T")


class Dice:
    """Built on `Random.random` alone: Python promises its sequence, but not that of `choice` or `shuffle`."""

    def __init__(self, seed: int) -> None:
        self._fraction = Random(seed).random

    def below(self, limit: int) -> int:
        return int(self._fraction() * limit)

    def one_in(self, times: int) -> bool:
        return self.below(times) == 0

    def choose(self, options: Sequence[T]) -> T:
        return options[self.below(len(options))]

    def shuffled(self, items: Iterable[T]) -> list[T]:
        remaining = list(items)
        return [remaining.pop(self.below(size)) for size in range(len(remaining), 0, -1)]
