"""The results of `prove`, for an agent."""

from collections.abc import Iterator

from msgspec.structs import replace

from harness.prove.report import ProveReport, Sorry
from harness.render.lines import Line
from harness.render.prove import prove_lines

_URGENCY = ("false", "open", "blocked", "proved")


def prove_views(report: ProveReport, *, with_edits: bool) -> Iterator[ProveReport]:
    """The whole, and then what is left to do first."""
    yield report
    yield replace(report, sorries=_beyond_edits(report, with_edits), edits=report.edits if with_edits else [])


def brief_prove_lines(report: ProveReport, *, with_edits: bool) -> list[Line]:
    *details, headline = prove_lines(replace(report, sorries=_beyond_edits(report, with_edits)))
    return [headline, *details]


def _beyond_edits(report: ProveReport, with_edits: bool) -> list[Sorry]:
    edited = {it.file for it in report.edits if with_edits}
    left = (it for it in report.sorries if it.status != "proved" or it.file not in edited)
    return sorted(left, key=lambda it: _URGENCY.index(it.status))
