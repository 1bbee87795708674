"""Which goals to run: the options that the command line and the editors share."""

import hashlib
import operator
import os
import re
import reprlib
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from pathlib import Path
from typing import SupportsIndex

import msgspec
from msgspec.structs import force_setattr

from harness.errors import UserError
from harness.goals.generator import GENERATOR_VERSION, TIERS, check_arguments, generate
from harness.goals.model import GoalSet
from harness.goals.problems import read_problems
from harness.profiles.challenge import SET_SIZE
from harness.text.phrases import some_of

DEFAULT_SEED = 1
MAX_SEEDS = 1000
MAX_TOTAL_GOALS = 100_000


def parse_seeds(text: str) -> tuple[int, int]:
    """The first and the last seed of `1-20`. A single number is a range of one."""
    found = re.fullmatch(r"([0-9]{1,30})(?:\s*(?:[-–]|\.\.)\s*([0-9]{1,30}))?", text.strip())
    if not found:
        raise UserError(f"Cannot read the seeds {text!r}. Write the first and the last, as in 1-20.")
    seeds = int(found[1]), int(found[2] or found[1])
    _check_range(*seeds)
    return seeds


def _check_range(first: int, last: int) -> None:
    for seed in (first, last):
        check_arguments(seed, SET_SIZE, TIERS[0])
    if first > last:
        raise UserError(f"The seeds {first}-{last} run backwards. Write {last}-{first}.")
    if last - first >= MAX_SEEDS:
        raise UserError(f"The range {first}-{last} is too long. One run takes at most {MAX_SEEDS} seeds.")


def _whole_number(name: str, value: object) -> int:
    if isinstance(value, bool) or not isinstance(value, SupportsIndex):
        raise UserError(f"`{name}` takes whole numbers, not {reprlib.repr(value)}.")
    return operator.index(value)


def _seeds_in(given: object) -> Sequence[int]:
    """In order. A tuple of two is the first and the last, and any other collection lists the seeds."""
    if isinstance(given, str):
        given = parse_seeds(given)
    if not isinstance(given, Iterable) or isinstance(given, bytes):
        raise UserError(f"`seeds` takes several, as in range(1, 21), not {reprlib.repr(given)}.")
    seeds = [_whole_number("seeds", it) for it in islice(given, MAX_SEEDS + 1)]
    if isinstance(given, tuple) and len(seeds) == 2:
        _check_range(*seeds)
        return range(seeds[0], seeds[1] + 1)
    if not 0 < len(seeds) <= MAX_SEEDS:
        raise UserError(f"One run takes at least one seed, and at most {MAX_SEEDS}.")
    return sorted(set(seeds))


class Selection(msgspec.Struct, frozen=True):
    """Generated sets, by default the forty goals of seed 1 in the challenge tier, or a problems file."""

    seed: int | None = None
    seeds: tuple[int, int] | None = None
    """The first and the last. It may be given as a `range`, a list of seeds, or text such as `1-20`."""
    count: int | None = None
    tier: str | None = None
    problems: str | None = None
    """It may be given as a `Path`."""
    listed_seeds: tuple[int, ...] = ()
    """Set from `seeds` when those have gaps."""

    def __post_init__(self) -> None:
        self._normalise()
        if self.problems is not None:
            given = [name for name in ("seed", "seeds", "count", "tier") if getattr(self, name) is not None]
            if given:
                raise UserError(
                    f"A problems file has its own goals. Leave out the file, or else {' and '.join(given)}."
                )
            if not self.problems:
                raise UserError("The path of the problems file is empty.")
            return
        if self.seed is not None and self.seeds is not None:
            raise UserError("Give either one seed or a range of seeds, not both.")
        for seed in (self._seeds[0], self._seeds[-1]):
            check_arguments(seed, self._count, self._tier)
        if (total := len(self._seeds) * self._count) > MAX_TOTAL_GOALS:
            raise UserError(
                f"That makes {total} goals, and one run takes at most {MAX_TOTAL_GOALS}. "
                "Use fewer seeds or a lower count."
            )

    def _normalise(self) -> None:
        for name in ("seed", "count"):
            if (number := getattr(self, name)) is not None:
                force_setattr(self, name, _whole_number(name, number))
        if self.seeds is not None:
            seeds = _seeds_in((self.listed_seeds and list(self.listed_seeds)) or self.seeds)
            force_setattr(self, "seeds", (seeds[0], seeds[-1]))
            force_setattr(self, "listed_seeds", tuple(seeds) if seeds[-1] - seeds[0] >= len(seeds) else ())
        if not isinstance(self.tier, str | None):
            raise UserError(f"`tier` is {' or '.join(TIERS)}, not {reprlib.repr(self.tier)}.")
        if not isinstance(self.problems, str | os.PathLike | None):
            raise UserError(f"`problems` is the path of a file, not {reprlib.repr(self.problems)}.")
        if self.problems is not None:
            force_setattr(self, "problems", os.fsdecode(self.problems))

    def goal_sets(self) -> Iterator[GoalSet]:
        if self.problems is not None:
            yield read_problems(Path(self.problems))
        else:
            yield from (generate(seed, self._count, self._tier) for seed in self._seeds)

    @property
    def label(self) -> str:
        if self.problems is not None:
            return Path(self.problems).name
        first, last = self._seeds[0], self._seeds[-1]
        seeds = some_of([str(it) for it in self.listed_seeds]) or f"{first}-{last}"
        parts = [f"seed {first}" if first == last else f"seeds {seeds}"]
        if self._count != SET_SIZE:
            parts.append("1 goal" if self._count == 1 else f"{self._count} goals")
        if self._tier != TIERS[0]:
            parts.append(f"{self._tier} tier")
        return ", ".join(parts)

    def key(self) -> str:
        """The same for the same goals, however they were asked for, and safe in a file name."""
        if self.problems is not None:
            goals = [(goal.id, goal.sig, goal.preamble) for goal in read_problems(Path(self.problems)).goals]
            return f"problems-{_digest(goals)}"
        seeds = _digest(self.listed_seeds) if self.listed_seeds else f"{self._seeds[0]}-{self._seeds[-1]}"
        return f"v{GENERATOR_VERSION}-{self._tier}-{seeds}-x{self._count}"

    @property
    def _seeds(self) -> Sequence[int]:
        seed = DEFAULT_SEED if self.seed is None else self.seed
        first, last = self.seeds or (seed, seed)
        return self.listed_seeds or range(first, last + 1)

    @property
    def _count(self) -> int:
        return SET_SIZE if self.count is None else self.count

    @property
    def _tier(self) -> str:
        return TIERS[0] if self.tier is None else self.tier


def _digest(value: object) -> str:
    return hashlib.sha256(msgspec.json.encode(value)).hexdigest()[:16]
