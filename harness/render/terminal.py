"""Findings, reports and explanations as styled lines."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from harness.render import wording
from harness.rules import Finding
from harness.scoring.explanation import Explanation
from harness.scoring.report import GoalResult, Report
from harness.text.phrases import one_line

Line = Sequence[tuple[str, str]]
"""Pieces of text, each with its Rich style."""

_SEVERITY_STYLES = {"error": "bold red", "warning": "bold yellow", "information": "bold cyan"}
_LISTED_GOALS = 40
_MESSAGE_LINES = 12
_BLANK: Line = []


def finding_lines(file: Path, findings: Sequence[Finding]) -> Iterator[Line]:
    for it in findings:
        yield [
            (f"{file}:{it.line}:{it.column}: ", ""),
            (f"{it.severity} [{it.code}]", _SEVERITY_STYLES[it.severity]),
            (f" {it.message}", ""),
        ]


def report_lines(file: Path, report: Report, *, bars: bool) -> Iterator[Line]:
    """The score comes last, where the eye is when the run ends."""
    yield from open_goal_lines(report.goals)
    width = max(len(one_line(family)) for family in report.families)
    digits = len(str(max(tally.total for tally in report.families.values())))
    for family, tally in report.families.items():
        filled, empty = wording.bar(tally, 20) if bars else ("", "")
        yield [
            (
                f"{one_line(family):<{width}}  {f'{tally.closed}/{tally.total}':>{2 * digits + 1}}  ",
                "",
            ),
            (filled, "green"),
            (empty, "red"),
            (f"{tally.closed / tally.total:>5.0%}", "dim"),
        ]
    yield _BLANK
    yield [(report.headline, "bold"), (f" on {report.goal_set}: {wording.summary(report)}", "")]
    yield from ([(remark, "")] for remark in wording.remarks(report))
    yield from finding_lines(file, report.findings)


def open_goal_lines(goals: Sequence[GoalResult]) -> Iterator[Line]:
    left = [goal for goal in goals if goal.status != "closed"]
    for goal in left[:_LISTED_GOALS]:
        yield [(goal.name, "bold"), (f" {goal.status}", "red"), (f" ({wording.cost(goal)})", "dim")]
        yield from _indented(goal.sig, "cyan", 2)
        yield from _indented(goal.message, "", 4)
        yield _BLANK
    if len(left) > _LISTED_GOALS:
        yield [(f"{len(left) - _LISTED_GOALS} more goals are open; --json lists them all.", "dim")]
        yield _BLANK


def explanation_lines(file: Path, explanation: Explanation) -> Iterator[Line]:
    for goal in explanation.open_goals[:_LISTED_GOALS]:
        yield [(goal.name, "bold"), (f" {goal.status}", "red")]
        yield from _indented(goal.sig, "cyan", 2)
        for attempt in goal.attempts:
            style = "green" if attempt.outcome == "closed" else "bold"
            yield [(f"  {wording.attempt_line(attempt, explanation.branches[attempt.branch - 1])}", style)]
            yield from _indented(attempt.message, "", 6)
        yield _BLANK
    if (more := len(explanation.open_goals) - _LISTED_GOALS) > 0:
        yield [(f"{more} more goals are open; --json lists them all.", "dim")]
    width = max(6, *(len(one_line(it.text)) for it in explanation.branches))
    row = f"{{:>2}}  {{:<{width}}}  {{:>6}}  {{:>5}}  {{:>7}}  {{:>10}}  {{:>6}}".format
    yield [(row("#", "Branch", "Closes", "Could", "Only it", "Heartbeats", "ms"), "bold")]
    for it in explanation.branches:
        figures = (it.closes, it.can_close, it.only_it_closes, it.heartbeats, it.ms)
        yield [(row(it.index, one_line(it.text), *figures), "" if it.closes or it.hides else "dim")]
    yield _BLANK
    yield [(f"{explanation.solved}/{explanation.total} closed", "bold"), (f" on {explanation.goal_set}", "")]
    if advice := wording.reordering_advice(explanation):
        yield [(advice, "")]
    yield from finding_lines(file, explanation.findings)


def _indented(text: str, style: str, spaces: int) -> Iterator[Line]:
    lines = [line.rstrip() for line in text.split("\n") if line.strip()]
    if len(lines) > _MESSAGE_LINES:
        # A goal display ends with the goal itself, so the middle is what can go.
        lines[_MESSAGE_LINES - 4 : -3] = ["…"]
    yield from ([(" " * spaces + line, style)] for line in lines)
