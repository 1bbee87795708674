"""Sum up the results of `bench` in one pass, so that they need not all be in memory."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence

from harness.attempts.drivers import MISSING_WITH_PLAIN
from harness.attempts.sources import Skipped
from harness.bench.costs import was_stopped
from harness.bench.improvements import best_of, reason_to_leave
from harness.bench.report import (
    BenchGoal,
    BenchSummary,
    Failure,
    FileTotals,
    Note,
    Outcome,
    Place,
    TacticTotal,
    Tally,
    Totals,
)
from harness.text.phrases import one_line

_EXAMPLES = 5
_NATIVE_AXIOM = re.compile(r"\S*_native\.(\w+)\.ax_[\d_]+")


def summarise(
    tactics: Sequence[str], goals: Iterable[BenchGoal], skipped: list[Skipped], drivers: Iterable[str]
) -> BenchSummary:
    def zeros() -> list[TacticTotal]:
        return [TacticTotal(tactic=it) for it in tactics]

    whole, files = Totals(total=0, union=0, own=Tally(), tactics=zeros()), list[FileTotals]()
    failures: dict[tuple[int, str, str], Failure] = {}
    improvements, notes, unimproved = [], list[Note](), Counter[str]()
    for goal in goals:
        if not files or files[-1].file != goal.file:
            files.append(FileTotals(goal.file, total=0, union=0, own=Tally(), tactics=zeros()))
        _count(whole, goal)
        _count(files[-1], goal)
        _note_failures(failures, tactics, goal)
        notes += [Note(goal.id, goal.file, goal.line, it) for it in goal.notes]
        if best := best_of(goal, tactics):
            improvements.append(best)
        elif reason := reason_to_leave(goal):
            unimproved[reason] += 1
    improvements.sort(key=lambda it: (it.length - it.own_length, it.heartbeats - it.own_heartbeats))
    is_plain = "plain" in drivers
    return BenchSummary(
        total=whole.total,
        union=whole.union,
        own=whole.own,
        tactics=whole.tactics,
        files=files,
        skipped=skipped,
        failures=[failures[it] for it in sorted(failures, key=lambda it: (it[0], -failures[it].count))],
        improvements=improvements,
        unimproved=dict(unimproved.most_common()),
        notes=notes,
        findings=[],
        errors=[],
        driver="plain" if is_plain else "worker",
        missing=MISSING_WITH_PLAIN if is_plain else (),
    )


def cause_of(outcome: Outcome) -> str:
    """The part of its message that does not depend on the theorem."""
    if outcome.status == "timeout" and not was_stopped(outcome):
        return "out of heartbeats"
    first = re.split(r"\n|: |\. ", outcome.message.strip())[0].rstrip(".:")
    first = _NATIVE_AXIOM.sub(r"an axiom of \1", first)
    return one_line(", ".join(dict.fromkeys(re.sub(r"\?m\.\d+", "?m", first).split(", "))), 100)


def syntax_errors(
    tactics: Sequence[str],
    goals: Iterable[BenchGoal],
    remedy: str = "add its module with --import or its file with --with",
) -> list[str]:
    """For each tactic that parses at none of the theorems. Another file could still define or import it."""
    errors: dict[int, str] | None = None
    for goal in (it for it in goals if it.results and it.results[0].status != "altered"):
        failing = {at: it.message for at, it in enumerate(goal.results) if it.syntax_error}
        errors = failing if errors is None else {at: errors[at] for at in errors if at in failing}
        if not errors:
            break
    return [
        f"Lean cannot read the tactic `{one_line(tactics[at])}`: {message.partition(': ')[2]}. "
        f"If it is defined elsewhere, {remedy}."
        for at, message in (errors or {}).items()
    ]


def _count(totals: Totals, goal: BenchGoal) -> None:
    closers = sum(it.status == "closed" for it in goal.results)
    totals.total += 1
    totals.union += closers > 0
    _add(totals.own, goal.own)
    for tactic, attempt in zip(totals.tactics, goal.results, strict=True):
        _add(tactic, attempt)
        tactic.only += attempt.status == "closed" and closers == 1
        if attempt.proof and goal.own.status == "closed" and not attempt.of_proof.uncounted:
            tactic.proof_heartbeats += attempt.of_proof.heartbeats
            tactic.own_heartbeats += goal.own.heartbeats


def _add(tally: Tally, outcome: Outcome) -> None:
    tally.solved += outcome.status == "closed"
    tally.heartbeats += outcome.heartbeats
    tally.ms += outcome.ms
    tally.stopped += was_stopped(outcome)
    tally.uncounted += outcome.uncounted


def _note_failures(
    failures: dict[tuple[int, str, str], Failure], tactics: Sequence[str], goal: BenchGoal
) -> None:
    outcomes: Sequence[Outcome] = goal.results or [goal.own]
    for index, it in enumerate(outcomes):
        if it.status != "closed":
            cause, tactic = cause_of(it), tactics[index] if tactics else None
            failure = failures.setdefault((index, it.status, cause), Failure(tactic, it.status, cause, 0, []))
            failure.count += 1
            failure.examples += [Place(goal.id, goal.file, goal.line)] * (failure.count <= _EXAMPLES)
