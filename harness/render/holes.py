"""The answer of `holes` as styled lines."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import groupby
from pathlib import Path

from msgspec.structs import replace

from harness.leaneval.holes.report import FileFinding, HolesReport
from harness.render.brief import LISTED_GOALS, shortened
from harness.render.lines import BLANK, Line, aligned, line, quoted, table
from harness.render.terminal import finding_lines
from harness.text.phrases import plural

_STYLES = {"proved": "green", "unfinished": "yellow"}
_OF_A_WORKSPACE = ("cannot-check", "trusted-file-changed")


def holes_lines(folder: Path, report: HolesReport, *, as_table: bool) -> Iterator[Line]:
    """The total comes last, where the eye is when the run ends."""
    if findings := list(_finding_lines(folder, report, as_table=as_table)):
        yield from [*findings, BLANK]
    yield from _workspace_table(report) if as_table else _hole_lines(report)
    yield from (line(it, "dim") for it in report.missing)
    yield line(conclusion(report, as_table=as_table), "bold green" if report.complete else "bold red")


def brief_holes(report: HolesReport) -> HolesReport:
    """Forty of each list, with what is left to do first."""
    holes = sorted(report.holes, key=lambda it: it.status == "proved")[:LISTED_GOALS]
    left = len(report.holes) - report.proved
    findings = sorted(report.findings, key=lambda it: it.code not in _OF_A_WORKSPACE)[:LISTED_GOALS]
    return replace(
        report,
        holes=[replace(it, message=shortened(it.message, left)) for it in holes],
        findings=[replace(it, message=shortened(it.message, left)) for it in findings],
        workspaces=sorted(report.workspaces, key=lambda it: it.complete)[:LISTED_GOALS],
    )


def brief_holes_lines(report: HolesReport) -> Iterator[Line]:
    """Most important first, since the end may be cut."""
    as_table, brief = len(report.workspaces) > 1, brief_holes(report)
    yield line(conclusion(report, as_table=as_table))
    if as_table:
        yield from _workspace_table(replace(report, workspaces=brief.workspaces))
    else:
        yield from _hole_lines(brief)
    yield from _finding_lines(Path(), report, as_table=as_table)


def conclusion(report: HolesReport, *, as_table: bool) -> str:
    changed = sum(it.code == "trusted-file-changed" for it in report.findings)
    total = (
        f"{report.headline}, but {plural(changed, 'trusted file')} changed" if changed else report.headline
    )
    total += ", and `lake comparator` agrees" if report.confirmed else ""
    if as_table:
        complete = sum(it.complete for it in report.workspaces)
        return f"{complete} of {plural(len(report.workspaces), 'workspace')} complete; {total}."
    return f"{'Complete' if report.complete else 'Not complete'}: {total}."


def _finding_lines(folder: Path, report: HolesReport, *, as_table: bool) -> Iterator[Line]:
    # A table has no room for what belongs to one hole.
    findings = [it for it in report.findings if not as_table or it.code in _OF_A_WORKSPACE]
    findings = [it for it in findings if not _is_repeated(it, report)]
    for file, found in groupby(sorted(findings, key=lambda it: it.file), key=lambda it: it.file):
        yield from finding_lines(str(folder / file), found)


def _is_repeated(finding: FileFinding, report: HolesReport) -> bool:
    """Whether a hole's message says it already."""
    if finding.code in ("altered", "unfinished", "rejected", "cannot-build"):
        return True
    quote = f"{finding.file}:{finding.line}.\n{finding.message}"
    return finding.code == "lean-error" and any(quote in hole.message for hole in report.holes)


def _hole_lines(report: HolesReport) -> Iterator[Line]:
    rows = aligned([[hole.name, hole.status] for hole in report.holes], "ll")
    for hole, (name, status) in zip(report.holes, rows, strict=True):
        first, _, rest = hole.message.partition("\n")
        yield [(f"{name}  ", ""), (status, _STYLES.get(hole.status, "red")), (f"  {first}", "")]
        yield from quoted(rest)


def _workspace_table(report: HolesReport) -> list[Line]:
    left: defaultdict[str, Counter[str]] = defaultdict(Counter)
    for hole in report.holes:
        if hole.status != "proved":
            left[hole.workspace][hole.status] += 1
    rows = []
    for it in report.workspaces:
        statuses = ", ".join(
            f"{count} {status}" if it.total > 1 else status for status, count in left[it.name].items()
        )
        rows.append(
            [
                it.name,
                f"{it.proved}/{it.total}" if it.total else "-",
                "complete" if it.complete else statuses or "not checked",
            ]
        )
    return table(["workspace", "proved", "status"], rows, "lrl")
