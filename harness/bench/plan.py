"""What a run of `bench` tries, and within which budgets."""

from dataclasses import dataclass, field
from functools import cached_property

from harness.attempts.additions import Additions
from harness.attempts.model import Budget
from harness.attempts.proofs import require_tactics, unindented
from harness.errors import UserError
from harness.scoring.limits import DEFAULT_LIMITS, Limits

_MAX_HEARTBEATS = 10**12


@dataclass(frozen=True)
class Plan:
    tactics: tuple[str, ...]
    additions: Additions = field(default_factory=Additions)
    heartbeats: int | None = None
    """In the unit of `maxHeartbeats`. None leaves each theorem the limit that it has in its file."""
    limits: Limits = DEFAULT_LIMITS

    def __post_init__(self) -> None:
        require_tactics(self.tactics)
        if self.heartbeats is not None and not 0 <= self.heartbeats <= _MAX_HEARTBEATS:
            raise UserError(f"The heartbeats must be from 0, which is no limit, to {_MAX_HEARTBEATS}.")

    @cached_property
    def unindented(self) -> tuple[str, ...]:
        return tuple(map(unindented, self.tactics))

    @property
    def budget(self) -> Budget:
        return Budget(self.limits.goal_seconds, self.limits.memory_mb, self.heartbeats)
