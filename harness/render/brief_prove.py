"""The results of `prove`, for an agent."""

import json
from collections.abc import Iterator

from msgspec.structs import replace

from harness.prove.report import ProveReport, Sorry
from harness.render.lines import Line, line
from harness.render.prove import prove_lines

_URGENCY = ("false", "open", "blocked", "proved")


def prove_views(report: ProveReport, *, with_edits: bool) -> Iterator[ProveReport]:
    """The whole, and then what is left to do first. The edits are confirmed together, so none goes alone."""
    yield report
    yield replace(report, sorries=_beyond_edits(report, with_edits), edits=report.edits if with_edits else [])


def brief_prove_lines(report: ProveReport, *, with_edits: bool) -> list[Line]:
    *details, headline = prove_lines(replace(report, sorries=_beyond_edits(report, with_edits)))
    return [headline, *details]


def edit_lines(report: ProveReport) -> Iterator[Line]:
    """Each new text is a JSON string, so that its blanks and line breaks are exact."""
    for file in report.edits:
        yield line(f"Edits to {file.file}:")
        for it in file.edits:
            place = f"{it.span.line}:{it.span.column}-{it.span.end_line}:{it.span.end_column}"
            yield line(f"  {place} {json.dumps(it.new_text, ensure_ascii=False)}")


def _beyond_edits(report: ProveReport, with_edits: bool) -> list[Sorry]:
    edited = {it.file for it in report.edits if with_edits}
    left = (it for it in report.sorries if it.status != "proved" or it.file not in edited)
    return sorted(left, key=lambda it: _URGENCY.index(it.status))
