"""When LeanEval's comparator counts a hole as filled, and what we allow a check of it."""

from dataclasses import dataclass, field
from typing import Literal

from harness.errors import UserError
from harness.lean.holes_protocol import HoleCompared
from harness.lean.pool import core_count
from harness.text.lexer import split_name

HoleStatus = Literal["proved", "unfinished", "rejected", "altered", "error"]
DriverName = Literal["worker", "plain"]
SORRY = "sorryAx"
USUAL_AXIOMS = frozenset(["propext", "Quot.sound", "Classical.choice"])
"""Those that a generated `config.json` permits."""
DEFAULT_SECONDS = 600.0
DEFAULT_MEMORY_MB = 8192
_MOST_SECONDS = 86_400


@dataclass(frozen=True)
class Allowance:
    """For compiling one module, and again for the comparison. comparator itself sets no limit."""

    seconds: float = DEFAULT_SECONDS
    memory_mb: int = DEFAULT_MEMORY_MB
    threads: int = field(default_factory=lambda: core_count() + 1)

    def __post_init__(self) -> None:
        if not 0 < self.seconds <= _MOST_SECONDS or self.memory_mb <= 0:
            raise UserError(f"The limits must be above 0, and the timeout at most {_MOST_SECONDS} seconds.")


def permitted(listed: list[str]) -> list[str]:
    """A `sorry` proves nothing, even in a workspace whose `config.json` was made to allow it."""
    return [axiom for axiom in listed if split_name(axiom) != [SORRY]]


def status_of(hole: HoleCompared) -> HoleStatus:
    if hole.accepted:
        return "proved"
    if hole.difference:
        return "altered"
    return "unfinished" if SORRY in hole.refused_axioms else "rejected"
