"""From what Lean said of a theorem to its status. Both drivers decide here."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from harness.attempts.model import Budget, Candidate, Result, Theorem, axiom_family
from harness.lean.supervisor import Fault
from harness.text.phrases import plural

_SHOWN_ERRORS = 3
_OUT_OF_HEARTBEATS = re.compile(r"\(deterministic\) timeout at|\(kernel\) deterministic timeout")


@dataclass(frozen=True)
class Observed:
    errors: Sequence[str] = ()
    error_count: int = 0
    declared: bool = True
    axioms: Sequence[str] = ()
    kernel_objection: str | None = None
    altered_to: str | None = None
    notes: Sequence[str] = ()
    ms: int = 0
    heartbeats: int = 0


def verdict(seen: Observed, budget: Budget) -> Result:
    result = Result(
        "closed", "", seen.ms, seen.heartbeats, tuple(sorted(seen.axioms)), notes=tuple(seen.notes)
    )
    if seen.errors:
        shown = [it.strip() for it in seen.errors[:_SHOWN_ERRORS]]
        more = max(seen.error_count, len(seen.errors)) - len(shown)
        message = "\n\n".join([*shown, *([f"({plural(more, 'more error')})"] if more else [])])
        timed_out = any(_OUT_OF_HEARTBEATS.search(it) for it in seen.errors)
        return replace(result, status="timeout" if timed_out else "open", message=message, axioms=())
    if not seen.declared:
        return replace(result, status="open", message="Lean declares nothing of this name.")
    if seen.altered_to is not None:
        return replace(result, status="altered", message=f"It then states something else: {seen.altered_to}")
    if seen.kernel_objection is not None:
        return refused_by_kernel(result, seen.kernel_objection)
    if foreign := sorted(it for it in seen.axioms if axiom_family(it) not in budget.axioms):
        message = f"The proof compiles, but depends on {', '.join(foreign)}."
        return replace(result, status="rejected", message=message)
    return result


def refused_by_kernel(result: Result, objection: str) -> Result:
    refusal = "Lean's kernel, when it is not switched off, refuses the proof"
    return replace(result, status="rejected", message=f"{refusal}: {objection}")


def faulted(fault: Fault, heartbeats: int = 0) -> Result:
    return Result(fault.status, f"{fault.reason}.", round(fault.seconds * 1000), heartbeats)


def unparsed(error: str) -> Result:
    return Result("open", f"The tactic does not parse here: {error}", syntax_error=True)


def within_budget(theorem: Theorem, candidate: Candidate, budget: Budget) -> tuple[Theorem, Candidate]:
    """The candidate under the budget's heartbeats, and the theorem with its places moved to match."""
    if budget.heartbeats is None:
        return theorem, candidate
    # The innermost setting wins, but `mutual` takes none inside it.
    at = 0 if re.search(r"\bmutual\b", theorem.command[: theorem.head[0]]) else theorem.head[0]
    column = (
        at - theorem.command.rfind("\n", 0, at) - 1 if "\n" in theorem.command[:at] else theorem.indent + at
    )
    setting = f"set_option maxHeartbeats {budget.heartbeats} in\n{' ' * column}"
    head = (theorem.head[0] + len(setting), theorem.head[1] + len(setting))
    command = candidate.command[:at] + setting + candidate.command[at:]
    return replace(theorem, head=head), candidate._replace(command=command)


def stated_only(theorem: Theorem) -> Candidate:
    """The theorem with no proof, which shows whether Lean accepts its statement."""
    start, end = theorem.proof
    return Candidate(f"{theorem.command[:start]} {theorem.opening} sorry{theorem.command[end:]}")


QUIETLY = "set_option warningAsError false in\n"
"""Goes before a command of our own making, whose warnings are nobody's concern."""
