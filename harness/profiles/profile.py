"""When a judge counts a theorem as proved."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import Literal, NamedTuple

from harness.lean.protocol import ProofChecked
from harness.lean.supervisor import Fault
from harness.text.phrases import one_line, plural

Status = Literal["closed", "open", "timeout", "rejected", "altered", "crashed"]
_SHOWN_ERRORS = 3
_KERNEL_TIMEOUT = "(kernel) deterministic timeout"
_BARE_FAIL = "Failed: `fail` tactic was invoked"


class Verdict(NamedTuple):
    status: Status
    message: str = ""


@dataclass(frozen=True)
class Profile:
    heartbeats: int
    """For each goal, in the unit of `maxHeartbeats`."""
    axioms: frozenset[str]
    """Those that a proof may depend on."""

    def verdict(
        self, name: str, proof: ProofChecked | Fault, axioms: Collection[str] | None = None
    ) -> Verdict:
        """`axioms` takes the place of the proof's own, where some of those stand for theorems."""
        if isinstance(proof, Fault):
            return Verdict(proof.status, f"{proof.reason}.")
        if proof.altered_to is not None:
            return Verdict("altered", f"With the submission in place, {_altered(name, proof.altered_to)}")
        if errors := proof.output.errors:
            timed_out = proof.out_of_heartbeats or errors[0].text == _KERNEL_TIMEOUT
            return Verdict("timeout" if timed_out else "open", _errors(proof))
        if not proof.declared:
            return Verdict("open", f"Lean gives this theorem another name, so the judge finds no `{name}`.")
        if proof.kernel_objection is not None:
            refusal = "Lean's kernel, when it is not switched off, refuses the proof"
            return Verdict("rejected", f"{refusal}: {proof.kernel_objection}")
        if foreign := sorted(set(proof.axioms if axioms is None else axioms) - self.axioms):
            return Verdict("rejected", f"The proof compiles, but depends on {', '.join(foreign)}.")
        return Verdict("closed")


def _altered(name: str, statement: str) -> str:
    return f"`{name}` states something else, or uses a definition that has changed: {statement}"


def _errors(proof: ProofChecked) -> str:
    shown = [error.text.strip() for error in proof.output.errors[:_SHOWN_ERRORS]]
    if any(text.startswith(_BARE_FAIL) for text in shown):
        opening = "No alternative closes this:" if proof.failures else "The tactic gives up on this:"
        shown = [text.replace(_BARE_FAIL, opening, 1) for text in shown]
        shown += ["\n".join(_failure(*it) for it in proof.failures)] if proof.failures else []
    if more := proof.output.error_count - len(proof.output.errors[:_SHOWN_ERRORS]):
        shown.append(f"({plural(more, 'more error')})")
    return "\n\n".join(shown)


def _failure(alternative: str, message: str) -> str:
    """One line: Lean's first words, and the goal that they are about."""
    opening, *rest = message.replace(_BARE_FAIL, "gives up on").strip().split("\n")
    goal = next((line for line in rest if line.startswith("⊢")), "")
    return f"{one_line(alternative.replace('✝', ''), 40)}: {one_line(f'{opening} {goal}', 120)}"
