"""The results of `bench`, for an agent."""

from collections.abc import Iterator

from msgspec.structs import replace

from harness.bench.report import BenchGoal, BenchReport
from harness.render.bench import bench_lines
from harness.render.brief import DETAILED_GOALS, FEW_GOALS, LISTED_GOALS
from harness.render.escaping import word
from harness.render.lines import BLANK, Line, line, quoted
from harness.text.phrases import one_line


def bench_views(report: BenchReport) -> Iterator[BenchReport]:
    """The whole, and then with ever fewer theorems."""
    yield report
    for count in (LISTED_GOALS, DETAILED_GOALS):
        yield replace(report, goals=report.goals[:count], files=report.files[:count])


def brief_bench_lines(report: BenchReport) -> Iterator[Line]:
    """The totals, and then what each tactic did on each theorem."""
    yield from bench_lines(report)
    yield BLANK
    for goal in report.goals:
        yield from _theorem_lines(goal, report)


def _theorem_lines(goal: BenchGoal, report: BenchReport) -> Iterator[Line]:
    yield line(f"{word(goal.id)} ({goal.file}:{goal.line})")
    for total, result in zip(report.tactics, goal.results, strict=True):
        outcome = f"  `{one_line(total.tactic, 32)}`: {result.status}"
        if report.total <= FEW_GOALS:
            yield line(outcome)
            yield from quoted(result.message, 4, most=40)
        else:
            yield line(f"{outcome} {one_line(result.message, 100)}")
