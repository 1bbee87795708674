"""What a run of `prove` works on, and within which budgets."""

from dataclasses import dataclass, field

from harness.attempts.additions import Additions
from harness.attempts.model import Budget
from harness.attempts.proofs import require_tactics
from harness.scoring.limits import DEFAULT_MEMORY_MB, Limits

DEFAULT_SECONDS = 20.0


@dataclass(frozen=True)
class ProvePlan:
    seconds: float = DEFAULT_SECONDS
    """For one `sorry`, all stages together."""
    tactics: tuple[str, ...] = ()
    """The user's own, to try as well."""
    theorems: tuple[str, ...] = ()
    """If any are named, the other declarations are left alone."""
    additions: Additions = field(default_factory=Additions)
    memory_mb: int = DEFAULT_MEMORY_MB
    at: int | None = None
    """An offset in the source. If it is given, only the `sorry` there is worked on."""

    def __post_init__(self) -> None:
        Limits(self.seconds, self.memory_mb)
        require_tactics(self.tactics)

    @property
    def budget(self) -> Budget:
        return Budget(self.seconds, self.memory_mb)

    def wants(self, name: str) -> bool:
        return not self.theorems or any(is_named(name, it) for it in self.theorems)


def is_named(name: str, asked: str) -> bool:
    """The user may leave out the namespace."""
    return name == asked or name.endswith(f".{asked}")
