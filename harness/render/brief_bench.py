"""The results of `bench`, for an agent."""

from collections.abc import Iterator

from msgspec.structs import replace

from harness.bench.report import BenchGoal, BenchReport, Outcome
from harness.render.bench import bench_lines
from harness.render.brief import FEW_GOALS
from harness.render.escaping import word
from harness.render.lines import BLANK, Line, line, quoted
from harness.text.phrases import one_line


def is_closed(goal: BenchGoal) -> bool:
    """By some tactic or, if none was tried, by its own proof."""
    return any(it.status == "closed" for it in goal.results) if goal.results else goal.own.status == "closed"


def bench_views(report: BenchReport, *, with_edits: bool) -> Iterator[BenchReport]:
    """The whole, and then with ever less about single theorems. Those that are left come first."""
    yield report
    goals = sorted(report.goals, key=is_closed)
    failures = [replace(it, examples=it.examples[:1]) for it in report.failures]
    # One file's totals are those of the whole.
    files = report.files if len(report.files) > 1 else []
    for count in (40, 12, 6, 3):
        yield replace(
            report,
            goals=goals[:count],
            files=files[:count],
            failures=failures[: 2 * count],
            improvements=report.improvements[:count],
            edits=report.edits if with_edits else [],
        )


def brief_bench_lines(report: BenchReport) -> Iterator[Line]:
    """The totals, and then each theorem. Those that are left come first."""
    yield from map(line, report.errors)
    if report.lost:
        yield line(f"{len(report.lost)} lost against the baseline.")
    yield from bench_lines(report)
    yield BLANK
    for goal in sorted(report.goals, key=is_closed):
        yield line(f"{word(goal.id)} ({goal.file}:{goal.line})")
        few = report.total <= FEW_GOALS
        if not goal.results:
            yield from _outcome_lines("its proof", goal.own, in_full=few)
        for total, result in zip(report.tactics, goal.results, strict=True):
            yield from _outcome_lines(f"`{one_line(total.tactic, 32)}`", result, in_full=few)
            if result.suggestion:
                yield from quoted(result.proof or "", 4)


def _outcome_lines(subject: str, outcome: Outcome, *, in_full: bool) -> list[Line]:
    if in_full:
        return [line(f"  {subject}: {outcome.status}"), *quoted(outcome.message, 4, most=60)]
    return [line(f"  {subject}: {outcome.status} {one_line(outcome.message, 100)}")]
