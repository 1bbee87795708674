"""What a run of `bench` tries, and within which budgets."""

from dataclasses import dataclass, field
from functools import cached_property

from harness.attempts.additions import Additions
from harness.attempts.model import STANDARD_AXIOMS, Budget, axiom_family
from harness.attempts.proofs import require_tactics, unindented
from harness.errors import UserError
from harness.scoring.limits import DEFAULT_LIMITS, Limits
from harness.text.phrases import one_line

_MAX_HEARTBEATS = 10**12
# Older Leans have these two axioms where newer ones add an axiom for each use of these tactics.
_TRUSTING_THE_COMPILER = {"Lean.ofReduceBool", "Lean.trustCompiler"}
_NATIVE_TACTICS = {"native_decide", "bv_decide"}


@dataclass(frozen=True)
class Plan:
    tactics: tuple[str, ...]
    """With none, only the proofs as they are written are checked."""
    additions: Additions = field(default_factory=Additions)
    heartbeats: int | None = None
    """In the unit of `maxHeartbeats`. None leaves each theorem the limit that it has in its file."""
    limits: Limits = DEFAULT_LIMITS
    allowed_axioms: tuple[str, ...] = ()
    """Beyond Lean's three. `native_decide` and `bv_decide` stand for all that those tactics add."""

    def __post_init__(self) -> None:
        require_tactics(self.tactics)
        if self.heartbeats is not None and not 0 <= self.heartbeats <= _MAX_HEARTBEATS:
            raise UserError(f"The heartbeats must be from 0, which is no limit, to {_MAX_HEARTBEATS}.")
        for axiom in self.allowed_axioms:
            if axiom in ("sorryAx", "sorry"):
                raise UserError(f"`{axiom}` cannot be allowed: with it, every theorem would count as closed.")
            if axiom.split() != [axiom] or "," in axiom or not axiom.isprintable():
                raise UserError(f"`{one_line(axiom)}` is not the name of one axiom.")

    @cached_property
    def unindented(self) -> tuple[str, ...]:
        return tuple(map(unindented, self.tactics))

    @cached_property
    def budget(self) -> Budget:
        axioms = set(map(axiom_family, self.allowed_axioms))
        if "Lean.ofReduceBool" in axioms:
            axioms |= _NATIVE_TACTICS
        if axioms & _NATIVE_TACTICS:
            axioms |= _TRUSTING_THE_COMPILER
        limits = self.limits
        return Budget(limits.goal_seconds, limits.memory_mb, self.heartbeats, STANDARD_AXIOMS | axioms)
