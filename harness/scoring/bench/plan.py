"""What a run of `bench` tries, and within which budgets."""

import textwrap
from collections.abc import Iterable
from dataclasses import dataclass

from harness.errors import UserError
from harness.goals.sources import Source
from harness.lean.lake import Setup
from harness.scoring.limits import DEFAULT_LIMITS, Limits

MAX_TACTICS = 64
_MAX_TACTIC_LENGTH = 100_000
_MAX_HEARTBEATS = 10**12


@dataclass(frozen=True)
class Plan:
    tactics: tuple[str, ...]
    helpers: str | None = None
    """The text of the user's macros and lemmas."""
    helpers_name: str = "The helpers' file"
    imports: tuple[str, ...] = ()
    heartbeats: int | None = None
    """In the unit of `maxHeartbeats`. None leaves each theorem the limit that it has in its file."""
    limits: Limits = DEFAULT_LIMITS

    def __post_init__(self) -> None:
        if not 0 < len(self.tactics) <= MAX_TACTICS:
            raise UserError(f"Name at least one tactic and at most {MAX_TACTICS}, as in `--tactic simp_all`.")
        if not all(it.strip() and len(it) <= _MAX_TACTIC_LENGTH for it in self.tactics):
            raise UserError(f"A tactic cannot be empty, or longer than {_MAX_TACTIC_LENGTH} characters.")
        if not _is_unicode([*self.tactics, *self.imports, self.helpers or ""]):
            raise UserError("A tactic or a module's name is not UTF-8 text.")
        for module in self.imports:
            if not all(part.replace("'", "").isidentifier() for part in module.split(".")):
                raise UserError(f"`{module}` is not the name of a module, such as `Std.Tactic.BVDecide`.")
        if self.heartbeats is not None and not 0 <= self.heartbeats <= _MAX_HEARTBEATS:
            raise UserError(f"The heartbeats must be from 0, which is no limit, to {_MAX_HEARTBEATS}.")

    @property
    def unindented(self) -> tuple[str, ...]:
        return tuple(textwrap.dedent(it.replace("\r\n", "\n")).strip() for it in self.tactics)


@dataclass(frozen=True)
class Job:
    """All that decides the results on one source."""

    source: Source
    setup: Setup
    plan: Plan


def _is_unicode(texts: Iterable[str]) -> bool:
    return all(it.encode(errors="replace").decode() == it for it in texts)
