"""The judge's limits, and ours."""

from dataclasses import dataclass

from harness.errors import UserError

DEFAULT_GOAL_SECONDS = 30.0
DEFAULT_MEMORY_MB = 4096
_MAX_GOAL_SECONDS = 86_400
# Lean needs a good part of this before it has seen a goal.
_MIN_MEMORY_MB = 512


@dataclass(frozen=True)
class Limits:
    """What one goal may use before it is stopped."""

    goal_seconds: float = DEFAULT_GOAL_SECONDS
    memory_mb: int = DEFAULT_MEMORY_MB

    def __post_init__(self) -> None:
        if not all(isinstance(it, int | float) for it in (self.goal_seconds, self.memory_mb)):
            raise UserError("The goal timeout and the memory limit must be numbers.")
        if not 0 < self.goal_seconds <= _MAX_GOAL_SECONDS:
            raise UserError(
                f"The goal timeout must be above 0 and at most {_MAX_GOAL_SECONDS} seconds, "
                f"not {self.goal_seconds:g}."
            )
        if self.memory_mb < _MIN_MEMORY_MB:
            raise UserError(f"The memory limit must be at least {_MIN_MEMORY_MB} MB, not {self.memory_mb}.")


DEFAULT_LIMITS = Limits()
