"""The results of `bench` as terminal text, and as JSON that is written a theorem at a time."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

import msgspec

from harness.attempts.sources import Skipped
from harness.bench.report import BenchGoal, BenchSummary, Difference, FileTotals, Note
from harness.render import bench_wording as wording
from harness.render.lines import BLANK, Line, line, quoted, table
from harness.render.terminal import finding_lines
from harness.text.phrases import one_line, plural, some_of

_SHOWN_REASONS = 10
_SHOWN_CAUSES = 6
_SHOWN_THEOREMS = 20
_LISTS_ALL = "--json and --html list them all."


def bench_lines(summary: BenchSummary) -> Iterator[Line]:
    names = wording.short_names([it.tactic for it in summary.tactics], 32)
    yield line(wording.headline(summary), "bold")
    sections = [
        _total_lines(summary, names),
        _file_lines(summary, names),
        _failure_lines(summary, names),
        _grouped_lines("Notes", summary.notes),
        _grouped_lines("Skipped", summary.skipped),
        (it for finding in summary.findings for it in finding_lines(finding.file, [finding])),
        _improvement_lines(summary),
        _baseline_lines(summary),
    ]
    for section in map(list, sections):
        yield from [BLANK, *section] if section else ()


def _total_lines(summary: BenchSummary, names: list[str]) -> Iterator[Line]:
    if summary.total:
        header = ["tactic", "closed", "", "alone", "heartbeats", "seconds", "cost / own"]
        rows = [header, *wording.total_rows(summary, names)]
        shown = [at for at in range(len(header)) if any(row[at] != "" for row in rows[1:])]
        header, *body = ([str(row[at]) for at in shown] for row in rows)
        yield from table(header, body, "l".ljust(len(shown), "r"))
        yield from (line(it, "yellow") for it in wording.remarks(summary, names))


def _file_lines(summary: BenchSummary, names: list[str]) -> list[Line]:
    def row(totals: FileTotals) -> list[object]:
        closed = (f"{it.solved} ({it.only})" for it in totals.tactics)
        heartbeats = sum(it.heartbeats for it in totals.tactics) if names else totals.own.heartbeats
        return [
            totals.file,
            totals.total,
            totals.union if names else totals.own.solved,
            *closed,
            f"{heartbeats:,}",
        ]

    header = [
        "file",
        "theorems",
        "union" if names else "accepted",
        *(f"{it} (alone)" for it in names),
        "heartbeats",
    ]
    return (
        table(header, list(map(row, summary.files)), "lrrr" + "r" * len(names)) if summary.files[1:] else []
    )


def _failure_lines(summary: BenchSummary, names: list[str]) -> Iterator[Line]:
    titles: dict[str | None, str] = {
        it.tactic: f"Where `{name}` fails" for it, name in zip(summary.tactics, names, strict=True)
    }
    for tactic, title in (titles or {None: "Not accepted"}).items():
        failures = [it for it in summary.failures if it.tactic == tactic]
        yield from [line(title, "bold")] if failures else ()
        for it in failures[:_SHOWN_CAUSES]:
            examples = ", ".join(each.id for each in it.examples[:3]) + ", …" * (it.count > 3)
            status = f"{it.status}: " * (it.status != "open")
            yield [(f"{it.count:>5}  {status}{it.cause}", ""), (f"  ({examples})", "dim")]
        if rest := failures[_SHOWN_CAUSES:]:
            yield line(f"{sum(it.count for it in rest):>5}  with {plural(len(rest), 'other cause')}")


def _grouped_lines(title: str, items: Sequence[Skipped | Note]) -> Iterator[Line]:
    by_reason = defaultdict(list)
    for it in items:
        place = it.file if it.line is None else f"{it.file}:{it.line}"
        by_reason[it.message].append(place if it.id == place else f"{it.id} ({place})")
    yield from [line(f"{title}: {len(items)}", "yellow")] if items else ()
    for message, names in list(by_reason.items())[:_SHOWN_REASONS]:
        yield line(f"  {some_of(names, 3)}")
        yield from quoted(message, indent=4, most=6)
    if len(by_reason) > _SHOWN_REASONS:
        yield line(f"  {_LISTS_ALL}")


def _improvement_lines(summary: BenchSummary) -> Iterator[Line]:
    if not (summary.union and summary.own.solved) and not summary.improvements and summary.edits is None:
        return
    yield line(wording.worth_changing(summary), "bold")
    if taken := [it for it in summary.improvements if not it.refusal]:
        rows = [
            (
                it.id,
                wording.place(it),
                f"{it.own_length} → {it.length}",
                f"{it.own_heartbeats} → {it.heartbeats}",
                one_line(it.proof),
            )
            for it in taken[:_SHOWN_THEOREMS]
        ]
        yield from table(["theorem", "place", "length", "heartbeats", "proof"], rows, "llrrl")
        yield from [line(_LISTS_ALL)] * (len(taken) > _SHOWN_THEOREMS)
        yield from [line("--diff shows the edits, and --write makes them.", "dim")] * (summary.edits is None)
    if left := wording.left_as_they_are(summary):
        yield line(left)
    refused = [Note(it.id, it.file, it.line, it.refusal) for it in summary.improvements if it.refusal]
    yield from _grouped_lines("Better, but cannot go in", refused)


def _baseline_lines(summary: BenchSummary) -> Iterator[Line]:
    if summary.gained is None or summary.lost is None:
        return
    counts = f"Against the baseline: {len(summary.gained)} gained, {len(summary.lost)} lost"
    yield line(counts, "bold red" if summary.lost else "bold green")
    yield from (_difference_line("gained", "green", it) for it in summary.gained[:_SHOWN_THEOREMS])
    yield from [line(f"  {_LISTS_ALL}")] * (len(summary.gained) > _SHOWN_THEOREMS)
    yield from (_difference_line("lost  ", "red", it) for it in summary.lost)


def _difference_line(word: str, style: str, it: Difference) -> Line:
    tactic = "" if it.tactic is None else f" by `{one_line(it.tactic, 32)}`"
    why = "" if it.status == "closed" else f": {it.status}, {one_line(it.message, 80)}"
    return [(f"  {word} ", style), (f"{it.id} ({wording.place(it)}){tactic}", ""), (why, "dim")]


def bench_json(summary: BenchSummary, goals: Iterable[BenchGoal]) -> Iterator[bytes]:
    yield msgspec.json.format(msgspec.json.encode(summary)).removesuffix(b"\n}") + b',\n  "goals": ['
    for at, goal in enumerate(goals):
        yield (b",\n    " if at else b"\n    ") + msgspec.json.encode(goal)
    yield b"\n  ]\n}\n"
