"""The results of `bench` as one page that needs nothing else: a cactus plot, and a table to filter."""

from collections.abc import Iterable, Iterator, Sequence

from harness.bench.report import Attempt, BenchGoal, BenchSummary, Outcome, TacticTotal
from harness.render import bench_wording as wording
from harness.render.page import Page, as_json, as_text

PAGE = Page("bench")
_LONGEST_MESSAGE = 500


def bench_page(summary: BenchSummary, goals: Iterable[BenchGoal]) -> Iterator[str]:
    """In pieces, since it holds every theorem."""
    tactics = [it.tactic for it in summary.tactics]
    names = wording.short_names(tactics, 40)
    whole = [
        name if name == it else f"{at}. {it}"
        for at, (name, it) in enumerate(zip(names, tactics, strict=True), 1)
    ]
    totals = ["Tactic", "Closed", "", "By it alone", "Heartbeats", "Seconds", "Cost / own, where both close"]
    findings = (f"{it.file}:{it.line}:{it.column}: {it.message}" for it in summary.findings)
    remarks = [*summary.errors, *wording.remarks(summary, names), *findings]
    yield f"""{PAGE.opening(wording.headline(summary))}
{_table("tactics", totals, wording.total_rows(summary, whole))}
{"".join(f'<p class="remark">{as_text(it)}</p>' for it in remarks)}
{_baseline(summary)}{_improvements(summary)}
<h2>Theorems closed within a budget</h2>
<label>Cost in <select id="unit"><option>heartbeats<option value="ms">milliseconds</select></label>
<div id="cactus"></div>
{_lists(summary, names)}
<h2>Theorems</h2>
<p><input id="search" type="search" placeholder="Filter by name or file" aria-label="Filter by name or file">
<select id="which" aria-label="Filter by result"></select> <span id="count"></span></p>
{_table("goals", ["Theorem", "Place", "Own proof", *names], [])}
<p><button id="more">Show more</button></p>
<script type="application/json" id="results">{{"tactics": {as_json(names)}, "goals": ["""
    for at, goal in enumerate(goals):
        shown = {"id": goal.id, "file": goal.file, "line": goal.line, "own": _shown(goal.own)}
        yield ("," if at else "") + as_json(shown | {"results": list(map(_shown, goal.results))})
    yield f"]}}</script>\n{PAGE.closing()}"


def _shown(it: Outcome) -> dict[str, object]:
    suggestion = it.proof if isinstance(it, Attempt) and it.suggestion else None
    axioms = f"Axioms: {', '.join(it.axioms) or 'none'}" if it.status == "closed" else None
    details = "\n".join(filter(None, [it.message[:_LONGEST_MESSAGE], suggestion, axioms]))
    costs = {"heartbeats": it.heartbeats, "ms": it.ms, "uncounted": it.uncounted, "length": it.length}
    return {"status": it.status, "details": details, **costs}


def _baseline(summary: BenchSummary) -> str:
    if summary.gained is None or summary.lost is None:
        return ""
    rows = [
        (it.id, wording.place(it), it.tactic or wording.OWN, it.was, it.status, it.message[:_LONGEST_MESSAGE])
        for it in [*summary.lost, *summary.gained]
    ]
    table = _table("baseline", ["Theorem", "Place", "Tactic", "Was", "Is", "Why"], rows) if rows else ""
    return f"<h2>Against the baseline: {len(summary.gained)} gained, {len(summary.lost)} lost</h2>{table}"


def _improvements(summary: BenchSummary) -> str:
    if not (summary.improvements or (summary.union and summary.own.solved)):
        return ""
    rows = [
        (
            it.id,
            wording.place(it),
            f"{it.own_length} → {it.length}",
            f"{it.own_heartbeats} → {it.heartbeats}",
            it.proof + f"\nIt cannot go in. {it.refusal}" * bool(it.refusal),
        )
        for it in summary.improvements
    ]
    table = (
        _table("improvements", ["Theorem", "Place", "Length", "Heartbeats", "Proof"], rows) if rows else ""
    )
    return f"""<h2>{as_text(wording.worth_changing(summary))}</h2>
<div class="long">{table}</div><p>{as_text(wording.left_as_they_are(summary))}</p>"""


def _lists(summary: BenchSummary, names: Sequence[str]) -> str:
    name_of = {it.tactic: name for it, name in zip(summary.tactics, names, strict=True)}
    failures = [
        (
            name_of.get(it.tactic or "", wording.OWN),
            it.count,
            it.status,
            it.cause,
            ", ".join(e.id for e in it.examples),
        )
        for it in summary.failures
    ]
    files = [(it.file, it.total, it.own.solved, it.union, *map(_cell, it.tactics)) for it in summary.files]
    notes = [(it.id, it.file, it.line, it.message) for it in summary.notes]
    skipped = [(it.id, it.file, it.line or "", it.message) for it in summary.skipped]
    lists: list[tuple[str, str, list[str], Sequence[Sequence[object]]]] = [
        ("failures", "Failures by cause", ["Tactic", "Theorems", "Status", "Cause", "Such as"], failures),
        ("files", "By file", ["File", "Theorems", "Own proofs", "Union", *names], files),
        ("notes", f"Notes: {len(notes)}", ["Name", "File", "Line", "Note"], notes),
        ("skipped", f"Skipped: {len(skipped)}", ["Name", "File", "Line", "Why"], skipped),
    ]
    return "\n".join(
        f"<details><summary>{title}</summary>{_table(name, header, rows)}</details>"
        for name, title, header, rows in lists
        if rows
    )


def _cell(total: TacticTotal) -> str:
    return f"{total.solved} ({total.only} alone), {wording.heartbeats(total)} heartbeats"


def _table(name: str, header: Iterable[str], rows: Iterable[Iterable[object]]) -> str:
    head = "".join(f"<th>{as_text(it)}</th>" for it in header)
    body = "".join(f"<tr>{''.join(f'<td>{as_text(str(it))}</td>' for it in row)}</tr>" for row in rows)
    return f'<table id="{name}"><thead><tr>{head}</tr></thead><tbody>{body}</tbody></table>'
