"""Which goals to run: the options that the command line and the editors share."""

import hashlib
import re
from collections.abc import Iterator
from pathlib import Path

import msgspec

from harness.errors import UserError
from harness.goals.generator import GENERATOR_VERSION, TIERS, check_arguments, generate
from harness.goals.model import SET_SIZE, GoalSet
from harness.goals.problems import read_problems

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


class Selection(msgspec.Struct, frozen=True):
    """Generated sets, by default the forty goals of seed 1 in the challenge tier, or a problems file."""

    seed: int | None = None
    seeds: tuple[int, int] | None = None
    count: int | None = None
    tier: str | None = None
    problems: str | None = None

    def __post_init__(self) -> None:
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
        first, last = self._range
        _check_range(first, last)
        check_arguments(first, self._count, self._tier)
        if (total := (last - first + 1) * self._count) > MAX_TOTAL_GOALS:
            raise UserError(
                f"That makes {total} goals, and one run takes at most {MAX_TOTAL_GOALS}. "
                "Use fewer seeds or a lower count."
            )

    def goal_sets(self) -> Iterator[GoalSet]:
        if self.problems is not None:
            yield read_problems(Path(self.problems))
        else:
            first, last = self._range
            for seed in range(first, last + 1):
                yield generate(seed, self._count, self._tier)

    @property
    def label(self) -> str:
        if self.problems is not None:
            return Path(self.problems).name
        first, last = self._range
        parts = [f"seed {first}" if first == last else f"seeds {first}-{last}"]
        if self._count != SET_SIZE:
            parts.append("1 goal" if self._count == 1 else f"{self._count} goals")
        if self._tier != TIERS[0]:
            parts.append(f"{self._tier} tier")
        return ", ".join(parts)

    def key(self) -> str:
        """The same for the same goals, however they were asked for, and safe in a file name."""
        if self.problems is not None:
            goals = [(goal.id, goal.sig, goal.preamble) for goal in read_problems(Path(self.problems)).goals]
            return f"problems-{hashlib.sha256(msgspec.json.encode(goals)).hexdigest()[:16]}"
        first, last = self._range
        return f"v{GENERATOR_VERSION}-{self._tier}-{first}-{last}-x{self._count}"

    @property
    def _range(self) -> tuple[int, int]:
        seed = DEFAULT_SEED if self.seed is None else self.seed
        return self.seeds or (seed, seed)

    @property
    def _count(self) -> int:
        return SET_SIZE if self.count is None else self.count

    @property
    def _tier(self) -> str:
        return TIERS[0] if self.tier is None else self.tier
