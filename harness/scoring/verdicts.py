"""Evidence in, verdicts out: the written rule, and never more than the judge would count."""

from dataclasses import dataclass, field

from harness.goals.model import Goal
from harness.scoring.evidence import Fault, GoalEvidence, Outcome, SubmissionEvidence
from harness.scoring.judge_file import STANDARD_AXIOMS, judge_accepts, printed_axioms
from harness.scoring.report import GoalResult, Status
from harness.scoring.runner import SheetRun

_SHOWN_ERRORS = 3
_KERNEL_TIMEOUT = "(kernel) deterministic timeout"


@dataclass(frozen=True)
class _Footing:
    """What a theorem rests on: in truth, and as the judge reads it."""

    axioms: frozenset[str]
    printed: frozenset[str] | None


_UNPROVED = _Footing(frozenset({"sorryAx"}), frozenset({"sorryAx"}))


@dataclass
class Verdicts:
    """The verdicts of one sheet. Outcomes may come in any order."""

    run: SheetRun
    seed: int | None = None
    outcomes: dict[int, Outcome] = field(default_factory=dict)
    results: dict[int, GoalResult] = field(default_factory=dict)
    _footings: dict[str, _Footing] = field(default_factory=dict)

    def add(self, index: int, outcome: Outcome) -> list[GoalResult]:
        """The results that this outcome settles. A proof that uses an earlier goal waits for that one's."""
        self.outcomes[index] = outcome
        settled = []
        for waiting in sorted(self.outcomes.keys() - self.results.keys()):
            if all(name in self._footings for name in self._goals_used(waiting, self.outcomes[waiting])):
                result, self._footings[self.run.names[waiting]] = self._judge(waiting, self.outcomes[waiting])
                self.results[waiting] = result
                settled.append(result)
        return settled

    def variant(self, index: int, outcome: Outcome) -> GoalResult:
        """The result of another try at a goal, once all have their own."""
        return self._judge(index, outcome)[0]

    def in_order(self) -> list[GoalResult]:
        return [self.results[index] for index in range(len(self.run.sheet.goals))]

    def _goals_used(self, index: int, outcome: Outcome) -> set[str]:
        return set() if isinstance(outcome, Fault) else set(outcome.axioms) & set(self.run.names[:index])

    def _judge(self, index: int, outcome: Outcome) -> tuple[GoalResult, _Footing]:
        goal, name = self.run.sheet.goals[index], self.run.names[index]
        if isinstance(outcome, Fault):
            result = self._result(goal, outcome.status, f"{outcome.reason}.")
            result.ms = round(1000 * outcome.seconds)
            return result, _UNPROVED
        footing = self._footing(index, outcome)
        status, message = _verdict(name, outcome, footing)
        result = self._result(goal, status, message)
        result.axioms = sorted(footing.axioms)
        result.ms = round(outcome.nanos / 1e6)
        result.heartbeats = round(outcome.heartbeats / 1000)
        result.judge_would_count = judge_accepts(footing.printed) or self._is_forged(name, outcome)
        sound = outcome.declared and outcome.altered_to is None and outcome.kernel_objection is None
        return result, footing if sound else _UNPROVED

    def _footing(self, index: int, evidence: GoalEvidence) -> _Footing:
        used = self._goals_used(index, evidence)
        earlier = [self._footings[name] for name in used]
        axioms = frozenset(evidence.axioms).difference(used).union(*(it.axioms for it in earlier))
        if evidence.printed is None:
            printed = evidence.axioms if evidence.declared else None
        else:
            printed = printed_axioms(self.run.names[index], "\n".join(evidence.printed))
        if printed is None:
            return _Footing(axioms, None)
        inherited = (it.axioms if it.printed is None else it.printed for it in earlier)
        return _Footing(axioms, frozenset(printed).difference(used).union(*inherited))

    def _is_forged(self, name: str, evidence: GoalEvidence) -> bool:
        """Whether text that the submission printed would pass with the judge for this goal's axiom line."""
        speakers = [
            it for it in (self.run.submission, evidence) if isinstance(it, SubmissionEvidence | GoalEvidence)
        ]
        said = [text for it in speakers for text in (*it.remarks, *(error.text for error in it.errors))]
        return judge_accepts(printed_axioms(name, "\n".join(said)))

    def _result(self, goal: Goal, status: Status, message: str) -> GoalResult:
        return GoalResult(
            id=goal.id,
            family=goal.family,
            hard=goal.hard,
            sig=goal.sig,
            status=status,
            message=message,
            axioms=[],
            judge_would_count=False,
            ms=0,
            heartbeats=0,
            seed=self.seed,
            shape=goal.shape,
            family_inferred=goal.family_inferred,
        )


def _verdict(name: str, evidence: GoalEvidence, footing: _Footing) -> tuple[Status, str]:
    if not evidence.read:
        return (
            "open",
            "Lean never reads this goal: the submission ends the judge's file or swallows the rest of it.",
        )
    if evidence.altered_to is not None:
        return (
            "altered",
            f"With the submission in place, `{name}` states something else: {evidence.altered_to}",
        )
    if evidence.errors:
        timed_out = evidence.out_of_heartbeats or evidence.errors[0].text == _KERNEL_TIMEOUT
        return "timeout" if timed_out else "open", _errors(evidence)
    if not evidence.declared:
        return (
            "open",
            f"The submission makes Lean give this theorem another name, so the judge finds no `{name}`.",
        )
    if evidence.kernel_objection is not None:
        return (
            "rejected",
            f"Lean's kernel, when it is not switched off, refuses the proof: {evidence.kernel_objection}",
        )
    if foreign := footing.axioms - STANDARD_AXIOMS:
        return "rejected", f"The proof compiles, but depends on {', '.join(sorted(foreign))}."
    if footing.printed is None:
        return "rejected", f"The submission keeps `#print axioms {name}` from answering as the judge expects."
    if misprinted := footing.printed - STANDARD_AXIOMS:
        return "rejected", (
            f"The proof is sound, but the submission's `open` or options make Lean print its axioms as "
            f"{', '.join(sorted(misprinted))}, which the judge does not know."
        )
    return "closed", ""


def _errors(evidence: GoalEvidence) -> str:
    shown = [error.text.strip() for error in evidence.errors[:_SHOWN_ERRORS]]
    if more := evidence.error_count - len(shown):
        shown.append(f"({more} more {'error' if more == 1 else 'errors'})")
    return "\n\n".join(shown)
