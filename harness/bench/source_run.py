"""All that `bench` asks about the theorems of one source."""

import hashlib
import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace

import msgspec

from harness.attempts.model import Candidate, Result, Theorem, Tried
from harness.attempts.proofs import with_tactic
from harness.attempts.run import Attempts, Task
from harness.attempts.sources import Skipped
from harness.bench.brought import Brought, brought_by
from harness.bench.costs import outcome_of, without_comments
from harness.bench.doubts import Doubts, Question
from harness.bench.plan import Plan
from harness.bench.report import Attempt, BenchGoal, Outcome
from harness.bench.selection import EVERY_THEOREM, Wanted, position_of
from harness.bench.suggestions import searches_in, suggested_proofs
from harness.text.phrases import one_line

# The words by which a text can run code of its own in Lean's process, and so leave something there.
_RUNS_CODE = re.compile(
    r"\brun_[a-z]+\b|#eval|(?<![a-z])d?elab|unsafe|\bextern\b|implemented_by|simproc|\[[^\]]*\btactic\b|Ext\b"
)


@dataclass(frozen=True)
class Work:
    task: Task
    wanted: Wanted = EVERY_THEOREM
    known: Mapping[int, frozenset[str]] = field(default_factory=dict)
    """By each theorem's position, the tactics that need not be tried on it again."""


@dataclass(frozen=True)
class Benched:
    """A theorem, with the results of the tactics that were tried on it in this run.

    One that a search has closed comes again, once the suggestion has been checked.
    """

    theorem: Theorem
    tactics: tuple[str, ...]
    goal: BenchGoal
    driver: str

    @property
    def is_final(self) -> bool:
        return not any(it.awaits_suggestion for it in self.goal.results)


@dataclass(frozen=True)
class _Asked:
    tactics: tuple[str, ...]
    brought: Brought | None
    questions: Sequence[Question]


class SourceRun:
    def __init__(self, work: Work, plan: Plan, on_benched: Callable[[Benched], None]) -> None:
        self._work, self._on_benched = work, on_benched
        self._task = _apart_if_it_runs_code(work.task)
        self._texts = dict(zip(plan.tactics, plan.unindented, strict=True))
        self._doubts = Doubts(work.task.source)
        self._driver = ""
        self._asked: dict[int, _Asked] = {}
        self._suggested: dict[int, tuple[Benched, list[tuple[int, str]]]] = {}
        """Each suggestion has the index of its result."""

    async def run(self, attempts: Attempts) -> list[Skipped]:
        self._driver = (await attempts.drivers.driver_for(self._task.setup)).name
        skipped = await attempts.run(self._task, self._propose, self._note)
        if self._suggested:
            await attempts.run(self._task, self._propose_suggestions, self._note_suggestions)
        for benched, proofs in self._suggested.values():
            self._settle(benched, proofs, [Result("open", "Lean did not get there again.")] * len(proofs))
        return skipped

    def _propose(self, theorem: Theorem) -> list[Candidate] | None:
        position, row = position_of(theorem), self._task.source.row
        known = self._work.known.get(position)
        tactics = tuple(it for it in self._texts if it not in (known or ()))
        if not self._work.wanted.has(self._task.id_of(theorem), position) or (
            known is not None and not tactics
        ):
            return None
        brought = brought_by(row, theorem) if row and row.proof and known is None else None
        questions = self._doubts.questions(theorem) if known is None else []
        self._asked[position] = _Asked(tactics, brought, questions)
        return [
            *(with_tactic(theorem, self._texts[it]) for it in tactics),
            *(it.candidate for it in questions),
            *(brought.candidates if brought else ()),
        ]

    def _note(self, tried: Tried) -> None:
        theorem, task, results = tried.theorem, self._task, iter(tried.results)
        asked = self._asked.pop(position_of(theorem))
        attempts, proofs = [], list[tuple[int, str]]()
        for index, tactic in enumerate(self._texts[it] for it in asked.tactics):
            result = next(results)
            suggested = suggested_proofs(tactic, result.notes) if result.status == "closed" else []
            proofs += [(index, it) for it in suggested]
            attempts.append(
                Attempt(
                    **msgspec.structs.asdict(tactic_outcome(theorem, tactic, result)),
                    proof=tactic if result.status == "closed" and not suggested else None,
                    syntax_error=result.syntax_error,
                    offers_less=result.offers_less,
                )
            )
        notes = tuple(note for it in asked.questions if (note := it.note(next(results))))
        own = outcome_of(*asked.brought.chosen(list(results))) if asked.brought else own_outcome(tried)
        statement = " ".join(theorem.command[theorem.head[1] : theorem.proof[0]].split())
        digest, line = hashlib.sha256(statement.encode()).hexdigest()[:8], task.line_of(theorem.start)
        goal = BenchGoal(task.id_of(theorem), task.source.file, line, attempts, own, digest, notes)
        self._on_benched(benched := Benched(theorem, asked.tactics, goal, self._driver))
        if proofs:
            self._suggested[position_of(theorem)] = benched, proofs

    def _propose_suggestions(self, theorem: Theorem) -> list[Candidate] | None:
        found = self._suggested.get(position_of(theorem))
        return [with_tactic(theorem, proof) for _, proof in found[1]] if found else None

    def _note_suggestions(self, tried: Tried) -> None:
        self._settle(*self._suggested.pop(position_of(tried.theorem)), tried.results)

    def _settle(self, benched: Benched, proofs: list[tuple[int, str]], results: Sequence[Result]) -> None:
        attempts = list(benched.goal.results)
        for index in dict(proofs):
            tried = [(proof, it) for (at, proof), it in zip(proofs, results, strict=True) if at == index]
            proof, result = next((it for it in tried if it[1].status == "closed"), tried[0])
            tactic, attempt = self._texts[benched.tactics[index]], msgspec.structs.replace(attempts[index])
            if result.status == "closed":
                attempt.proof, attempt.offers_less = proof, result.offers_less
                attempt.suggestion = tactic_outcome(benched.theorem, proof, result)
                attempt.length = attempt.suggestion.length
            else:
                attempt.proof = None if searches_in(tactic) else tactic
                attempt.message = f"Its suggestion `{one_line(proof, 200)}` fails here: {result.message}"
            attempts[index] = attempt
        self._on_benched(replace(benched, goal=msgspec.structs.replace(benched.goal, results=attempts)))


def own_outcome(tried: Tried) -> Outcome:
    return outcome_of(tried.own, tried.theorem.command[slice(*tried.theorem.proof)])


def tactic_outcome(theorem: Theorem, tactic: str, result: Result) -> Outcome:
    outcome = outcome_of(result, f"{theorem.opening} {tactic}")
    # Plain Lean cannot measure a command whose messages are tested.
    outcome.uncounted |= not result.heartbeats and "#guard_msgs" in theorem.command
    return outcome


def _apart_if_it_runs_code(task: Task) -> Task:
    """Rows share a Lean only if they have the same options, even one that Lean ignores."""
    row = task.source.row
    if not row or not _RUNS_CODE.search(
        own := f"{without_comments(row.text[row.header_end :])}\n{row.proof}"
    ):
        return task
    digest = hashlib.sha256(f"{row.line} {own}".encode()).hexdigest()
    return replace(task, setup=task.setup.with_option("dmi.row", digest))
