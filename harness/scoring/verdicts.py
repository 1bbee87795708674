"""From the worker's answers to verdicts: the written rule, and never more than the judge would count."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from harness.goals.model import Goal
from harness.lean.protocol import GoalProved, ProofChecked, SubmissionRead
from harness.lean.supervisor import Fault
from harness.profiles.challenge import AXIOMS, TACTIC
from harness.profiles.challenge_judge import CHALLENGE, judge_accepts, printed_axioms
from harness.profiles.profile import Verdict
from harness.scoring.report import GoalResult

_NEVER_READ = "Lean never reads this goal: the submission ends the judge's file or swallows the rest of it."
# What Lean says at each use of a macro whose definition failed.
_UNDEFINED_TACTIC = ("has not been implemented", "unknown tactic", "cannot evaluate code because")


@dataclass(frozen=True)
class _Axioms:
    """What a theorem rests on."""

    true: frozenset[str]
    printed: frozenset[str] | None
    """As the judge reads them, or None if it finds no answer."""


_UNPROVED = _Axioms(frozenset({"sorryAx"}), frozenset({"sorryAx"}))


class Verdicts:
    """The verdicts of one goal set, by each goal's place in it. Answers may come in any order."""

    def __init__(self, goals: Sequence[Goal], seed: int | None) -> None:
        self._goals, self._seed = goals, seed
        self.answers: dict[int, GoalProved | Fault] = {}
        self.results: dict[int, GoalResult] = {}
        self._axioms: dict[int, _Axioms] = {}
        self._waiting_for: dict[int, list[int]] = defaultdict(list)

    def start(self, names: Sequence[str], submission: SubmissionRead | Fault) -> None:
        self._names = names
        self._places = {name: index for index, name in enumerate(names)}
        self._submission = None if isinstance(submission, Fault) else submission.output

    def add(self, index: int, answer: GoalProved | Fault) -> list[int]:
        """The goals that this answer settles. A proof that uses an earlier goal waits for that one's."""
        self.answers[index] = answer
        if unsettled := self.goals_used(index, answer) - self.results.keys():
            self._waiting_for[min(unsettled)].append(index)
            return []
        self.results[index], self._axioms[index] = self._judge(index, answer)
        waiting = self._waiting_for.pop(index, [])
        return [index, *(settled for later in waiting for settled in self.add(later, self.answers[later]))]

    def take_as_given(self, index: int, result: GoalResult) -> None:
        """A verdict from another run, on which a `variant` of a later goal may rest."""
        if result.status == "closed":
            self._axioms[index] = _Axioms(frozenset(result.axioms), frozenset(result.axioms))

    def variant(self, index: int, answer: GoalProved | Fault) -> GoalResult:
        """The result of another try at a goal, once the goals have their own."""
        return self._judge(index, answer)[0]

    def goals_used(self, index: int, answer: GoalProved | Fault) -> set[int]:
        """Earlier goals stand as axioms while a goal is proved."""
        axioms = answer.proof.axioms if isinstance(answer, GoalProved) and answer.proof else []
        return {place for name in axioms if (place := self._places.get(name, index)) < index}

    def _judge(self, index: int, answer: GoalProved | Fault) -> tuple[GoalResult, _Axioms]:
        name = self._names[index]
        if isinstance(answer, Fault):
            result = self._result(index, CHALLENGE.verdict(name, answer))
            result.ms = round(1000 * answer.seconds)
            return result, _UNPROVED
        if (proof := answer.proof) is None:
            result = self._result(index, Verdict("open", _NEVER_READ))
            result.judge_would_count = self._is_forged(name, [])
            return result, _UNPROVED
        axioms = self._axioms_of(index, answer, proof)
        result = self._result(index, self._verdict(name, proof, axioms))
        result.axioms = sorted(axioms.true)
        result.ms = round(proof.nanos / 1e6)
        result.heartbeats = round(proof.heartbeats / 1000)
        result.judge_would_count = judge_accepts(axioms.printed) or self._is_forged(
            name, proof.output.axiom_lines
        )
        sound = proof.declared and proof.altered_to is None and proof.kernel_objection is None
        return result, axioms if sound else _UNPROVED

    def _verdict(self, name: str, proof: ProofChecked, axioms: _Axioms) -> Verdict:
        verdict = CHALLENGE.verdict(name, proof, axioms.true)
        own_errors = self._submission.errors if self._submission else []
        if own_errors and verdict.status == "open" and any(it in verdict.message for it in _UNDEFINED_TACTIC):
            return Verdict("open", f"`{TACTIC}` does not compile; see the findings.")
        if verdict.status != "closed":
            return verdict
        if axioms.printed is None:
            return Verdict(
                "rejected",
                f"The submission keeps `#print axioms {name}` from answering as the judge expects.",
            )
        if misprinted := axioms.printed - AXIOMS:
            return Verdict(
                "rejected",
                "The proof is sound, but the submission's `open` or options make Lean print its axioms as "
                f"{', '.join(sorted(misprinted))}, which the judge does not know.",
            )
        return verdict

    def _axioms_of(self, index: int, answer: GoalProved, proof: ProofChecked) -> _Axioms:
        used = self.goals_used(index, answer)
        stand_ins = {self._names[place] for place in used}
        earlier = [self._axioms.get(place, _UNPROVED) for place in used]
        true = (frozenset(proof.axioms) - stand_ins).union(*(it.true for it in earlier))
        printed = printed_axioms(self._names[index], "\n".join(answer.printed.axiom_lines))
        if printed is None:
            return _Axioms(true, None)
        inherited = (it.true if it.printed is None else it.printed for it in earlier)
        return _Axioms(true, (frozenset(printed) - stand_ins).union(*inherited))

    def _is_forged(self, name: str, own_lines: list[str]) -> bool:
        """Whether text that the submission printed would pass with the judge for this goal's axiom line."""
        lines = [*(self._submission.axiom_lines if self._submission else []), *own_lines]
        return bool(lines) and judge_accepts(printed_axioms(name, "\n".join(lines)))

    def _result(self, index: int, verdict: Verdict) -> GoalResult:
        goal = self._goals[index]
        return GoalResult(
            id=goal.id,
            family=goal.family,
            hard=goal.hard,
            sig=goal.sig,
            status=verdict.status,
            message=verdict.message,
            axioms=[],
            judge_would_count=False,
            ms=0,
            heartbeats=0,
            seed=self._seed,
            shape=goal.shape,
            family_inferred=goal.family_inferred,
        )
