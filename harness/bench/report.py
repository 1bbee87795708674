"""The results of `bench`, and their sums."""

from collections.abc import Iterable, Sequence

import msgspec

from harness.attempts.model import Result
from harness.attempts.sources import Skipped
from harness.profiles.profile import Status


class Attempt(msgspec.Struct, rename="camel", omit_defaults=True):
    status: Status
    message: str
    ms: int
    heartbeats: int
    """In the unit of `maxHeartbeats`."""
    syntax_error: bool = False
    axioms: tuple[str, ...] = ()

    @classmethod
    def of(cls, result: Result) -> "Attempt":
        return cls(
            result.status, result.message, result.ms, result.heartbeats, result.syntax_error, result.axioms
        )


class BenchGoal(msgspec.Struct):
    id: str
    file: str
    line: int
    results: list[Attempt]
    """One for each tactic."""
    own: Attempt | None = None
    """Of its proof as it is written."""


class TacticTotal(msgspec.Struct):
    tactic: str
    solved: int = 0
    only: int = 0
    """How many theorems no other tactic closes."""
    heartbeats: int = 0
    """Over all theorems, closed or not, as `ms` is."""
    ms: int = 0


class Totals(msgspec.Struct, kw_only=True):
    total: int = 0
    union: int = 0
    tactics: list[TacticTotal]

    def count(self, goal: BenchGoal) -> None:
        closers = sum(it.status == "closed" for it in goal.results)
        self.total += 1
        self.union += closers > 0
        for tactic, attempt in zip(self.tactics, goal.results, strict=True):
            tactic.solved += attempt.status == "closed"
            tactic.only += attempt.status == "closed" and closers == 1
            tactic.heartbeats += attempt.heartbeats
            tactic.ms += attempt.ms


class FileTotals(Totals):
    file: str


class BenchSummary(Totals):
    files: list[FileTotals]
    skipped: list[Skipped]
    driver: str = "worker"
    """`plain` if any source was read by plain Lean."""
    missing: tuple[str, ...] = ()
    """What that driver lacks."""


class BenchReport(BenchSummary, kw_only=True):
    goals: list[BenchGoal]


def summarise(tactics: Sequence[str], goals: Iterable[BenchGoal], skipped: list[Skipped]) -> BenchSummary:
    summary = BenchSummary(tactics=list(map(TacticTotal, tactics)), files=[], skipped=skipped)
    for goal in goals:
        if not summary.files or summary.files[-1].file != goal.file:
            summary.files.append(FileTotals(goal.file, tactics=list(map(TacticTotal, tactics))))
        summary.count(goal)
        summary.files[-1].count(goal)
    return summary
