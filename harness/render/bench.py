"""The results of `bench` as terminal text, and as JSON that is written a theorem at a time."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

import msgspec

from harness.attempts.sources import Skipped
from harness.bench.report import BenchGoal, BenchSummary, FileTotals
from harness.render.lines import BLANK, Line, line, quoted, table
from harness.text.phrases import one_line, plural, some_of

_SHOWN_REASONS = 10


def bench_lines(summary: BenchSummary) -> Iterator[Line]:
    names = [one_line(it.tactic, 32) for it in summary.tactics]
    yield line(f"{summary.union} of {plural(summary.total, 'theorem')} closed", "bold")
    if summary.total:
        rows = [
            (
                name,
                it.solved,
                f"{it.solved / summary.total:.0%}",
                it.only,
                f"{it.heartbeats:,}",
                f"{it.ms / 1000:.1f}",
            )
            for name, it in zip(names, summary.tactics, strict=True)
        ]
        union = [("union", summary.union, f"{summary.union / summary.total:.0%}", "", "", "")]
        yield BLANK
        header = ["tactic", "closed", "", "alone", "heartbeats", "seconds"]
        yield from table(header, rows + union if len(rows) > 1 else rows, "lrrrrr")
    if len(summary.files) > 1:
        yield BLANK
        header = ["file", "theorems", "union", *(f"{it} (alone)" for it in names), "heartbeats"]
        yield from table(header, list(map(_file_row, summary.files)), "lrrr" + "r" * len(names))
    if summary.skipped:
        yield BLANK
        yield line(f"Skipped: {len(summary.skipped)}", "yellow")
        yield from _skipped_lines(summary.skipped)


def _file_row(totals: FileTotals) -> list[object]:
    closed = (f"{it.solved} ({it.only})" for it in totals.tactics)
    return [
        totals.file,
        totals.total,
        totals.union,
        *closed,
        f"{sum(it.heartbeats for it in totals.tactics):,}",
    ]


def _skipped_lines(skipped: list[Skipped]) -> Iterator[Line]:
    by_reason = defaultdict(list)
    for it in skipped:
        place = it.file if it.line is None else f"{it.file}:{it.line}"
        by_reason[it.message].append(place if it.id == place else f"{it.id} ({place})")
    for message, names in list(by_reason.items())[:_SHOWN_REASONS]:
        yield line(f"  {some_of(names, 3)}")
        yield from quoted(message, indent=4, most=6)
    if len(by_reason) > _SHOWN_REASONS:
        yield line("  --json and --html list them all.")


def bench_json(summary: BenchSummary, goals: Iterable[BenchGoal]) -> Iterator[bytes]:
    yield msgspec.json.format(msgspec.json.encode(summary)).removesuffix(b"\n}") + b',\n  "goals": ['
    for at, goal in enumerate(goals):
        yield (b",\n    " if at else b"\n    ") + msgspec.json.encode(goal)
    yield b"\n  ]\n}\n"
