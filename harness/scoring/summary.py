"""Verdicts in, report out."""

import hashlib
from collections.abc import Iterator, Sequence

from harness.goals.model import FAMILIES
from harness.profiles.challenge import AXIOMS
from harness.profiles.challenge_judge import fingerprint
from harness.rules.findings import Finding
from harness.scoring.report import ForeignAxioms, GoalResult, Report, Tally
from harness.toolchain import LEAN_SERIES


def summarise(
    text: str, goal_set: str, results: list[GoalResult], findings: list[Finding], seconds: float
) -> Report:
    closed = [result for result in results if result.status == "closed"]
    return Report(
        valid=True,
        findings=findings,
        unsolved=len(results) - len(closed),
        solved=len(closed),
        total=len(results),
        solved_ratio=round(len(closed) / len(results), 4),
        rejected_for_axioms=list(_foreign_axioms(results)),
        hard_solved=sum(result.hard for result in closed),
        hard_total=sum(result.hard for result in results),
        wall_ms=round(1000 * seconds),
        fingerprint=fingerprint(result.id for result in closed),
        source_sha256=hashlib.sha256(text.encode()).hexdigest(),
        lean=LEAN_SERIES,
        goal_set=goal_set,
        families=_families(results),
        goals=results,
    )


def _foreign_axioms(results: Sequence[GoalResult]) -> Iterator[ForeignAxioms]:
    for result in results:
        if foreign := [axiom for axiom in result.axioms if axiom not in AXIOMS]:
            yield ForeignAxioms(result.id, foreign)


def _families(results: Sequence[GoalResult]) -> dict[str, Tally]:
    """The six in their usual order, then any others as they come."""
    tallies = {family: Tally(0, 0) for family in FAMILIES}
    for result in results:
        tally = tallies.setdefault(result.family, Tally(0, 0))
        tally.total += 1
        tally.closed += result.status == "closed"
    return {family: tally for family, tally in tallies.items() if tally.total}
