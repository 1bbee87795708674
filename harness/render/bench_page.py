"""The results of `bench` as one page that needs nothing else: a cactus plot, and a table to filter."""

from collections.abc import Iterable, Iterator

import msgspec

from harness.bench.report import BenchGoal, BenchSummary, TacticTotal
from harness.render.page import Page, as_json, as_text
from harness.text.phrases import plural

PAGE = Page("bench")
_LONGEST_MESSAGE = 500


def bench_page(summary: BenchSummary, goals: Iterable[BenchGoal]) -> Iterator[str]:
    """In pieces, since it holds every theorem."""
    headline = f"{summary.union} of {plural(summary.total, 'theorem')} closed"
    names = [it.tactic for it in summary.tactics]
    by_tactic = [
        (it.tactic, it.solved, it.only, f"{it.heartbeats:,}", f"{it.ms / 1000:.1f}") for it in summary.tactics
    ]
    by_file = [(it.file, it.total, it.union, *map(_cell, it.tactics)) for it in summary.files]
    skipped = [(it.id, it.file, it.line or "", it.message) for it in summary.skipped]
    yield f"""{PAGE.opening(headline)}
{_table("tactics", ["Tactic", "Closed", "By it alone", "Heartbeats", "Seconds"], by_tactic)}
<h2>Theorems closed within a budget</h2>
<label>Cost in <select id="unit"><option>heartbeats<option value="ms">milliseconds</select></label>
<div id="cactus"></div>
<details><summary>By file</summary>{_table("files", ["File", "Theorems", "Union", *names], by_file)}</details>
<details><summary>Skipped: {len(skipped)}</summary>
{_table("skipped", ["Name", "File", "Line", "Why"], skipped)}</details>
<h2>Theorems</h2>
<p><input id="search" type="search" placeholder="Filter by name or file" aria-label="Filter by name or file">
<select id="which" aria-label="Filter by result"></select> <span id="count"></span></p>
{_table("goals", ["Theorem", "Place", *names], [])}
<p><button id="more">Show more</button></p>
<script type="application/json" id="results">{{"tactics": {as_json(names)}, "goals": ["""
    for at, goal in enumerate(goals):
        results = [msgspec.structs.replace(it, message=it.message[:_LONGEST_MESSAGE]) for it in goal.results]
        yield ("," if at else "") + as_json(msgspec.structs.replace(goal, results=results))
    yield f"]}}</script>\n{PAGE.closing()}"


def _cell(total: TacticTotal) -> str:
    return f"{total.solved} ({total.only} alone), {total.heartbeats:,} heartbeats"


def _table(name: str, header: Iterable[str], rows: Iterable[Iterable[object]]) -> str:
    head = "".join(f"<th>{as_text(it)}</th>" for it in header)
    body = "".join(f"<tr>{''.join(f'<td>{as_text(str(it))}</td>' for it in row)}</tr>" for row in rows)
    return f'<table id="{name}"><thead><tr>{head}</tr></thead><tbody>{body}</tbody></table>'
