"""Which proofs are worth putting in: the shorter ones that cost about the same or less and add no axiom."""

from collections.abc import Sequence

from harness.attempts.model import axiom_family
from harness.bench.report import Attempt, BenchGoal, Improvement, Outcome
from harness.bench.suggestions import searches_in

_SLACK, _SLACK_HEARTBEATS = 1.2, 2
# In the order of how near a tactic has come to being taken.
_REASONS = ONLY_A_SEARCH, UNFINISHED, LONGER, COSTLIER, MORE_AXIOMS, RELIED_ON = (
    "search",
    "unfinished",
    "longer",
    "costlier",
    "axioms",
    "relied-on",
)


def objection(own: Outcome, new: Outcome) -> str | None:
    """To a proof that closes the theorem."""
    if own.status not in ("closed", "rejected"):
        return UNFINISHED
    if new.length >= own.length:
        found = LONGER
    elif new.uncounted or new.heartbeats > _SLACK * own.heartbeats + _SLACK_HEARTBEATS:
        found = COSTLIER
    elif not set(map(axiom_family, new.axioms)) <= set(map(axiom_family, own.axioms)):
        found = MORE_AXIOMS
    else:
        return None
    return UNFINISHED if "sorryAx" in own.axioms else found


def best_of(goal: BenchGoal, tactics: Sequence[str]) -> Improvement | None:
    better = [
        Improvement(
            goal.id,
            goal.file,
            goal.line,
            tactic,
            it.proof,
            it.of_proof.length,
            goal.own.length,
            it.of_proof.heartbeats,
            goal.own.heartbeats,
        )
        for tactic, it in zip(tactics, goal.results, strict=True)
        if it.proof and _objection_to(goal.own, it) is None
    ]
    return min(better, key=lambda it: (it.length, it.heartbeats), default=None)


def reason_to_leave(goal: BenchGoal) -> str | None:
    """For a closed theorem: what stopped the tactic that came nearest to improving it."""
    reasons = (_objection_to(goal.own, it) for it in goal.results if it.status == "closed")
    return max(filter(None, reasons), key=_REASONS.index, default=None)


def _objection_to(own: Outcome, it: Attempt) -> str | None:
    if it.proof is None or searches_in(it.proof):
        return ONLY_A_SEARCH
    return objection(own, it.of_proof) or (RELIED_ON if it.offers_less else None)
