"""The report as Markdown that also reads well unrendered. Users' text stays text."""

import re
import textwrap
from collections.abc import Iterator, Sequence

from harness.render import wording
from harness.scoring.explanation import Explanation, OpenGoal
from harness.scoring.report import GoalResult, Report
from harness.text.phrases import one_line

_LISTED_GOALS = 200
# An underscore inside a word is no emphasis, and goal ids are full of them.
_SPECIAL = re.compile(r"[\\`*\[\]<>|&~$]|(?<![^\W_])_|_(?![^\W_])|^[#+-]|(?<=\w):(?=//)|(?<=www)\.")


def family_table(report: Report) -> str:
    """The headline and the families, for a hover."""
    return "\n\n".join([f"**{report.headline}** on {_text(report.goal_set)}", *_scores(report)])


def report_markdown(report: Report, explanation: Explanation | None = None) -> str:
    blocks = [
        f"# {report.headline} on {_text(report.goal_set)}",
        f"{wording.summary(report)}.",
        *_scores(report),
    ]
    if findings := [*report.findings, *(explanation.findings if explanation else ())]:
        items = (f"- Line {it.line}, {it.severity} `{it.code}`: {_message(it.message)}" for it in findings)
        blocks += ["## Findings", "\n".join(items)]
    if explanation:
        blocks += ["## Branches", *_branches(explanation)]
    blocks += _open_goals(report, explanation)
    if closed := [goal for goal in report.goals if goal.status == "closed"]:
        closed.sort(key=lambda goal: -goal.heartbeats)
        rows = [[_text(it.name), str(it.heartbeats), str(it.ms)] for it in closed[:_LISTED_GOALS]]
        blocks += ["## Closed goals, costliest first", _table(["Goal", "Heartbeats", "ms"], rows, "lrr")]
    return "\n\n".join(blocks) + "\n"


def explanation_markdown(explanation: Explanation) -> str:
    blocks = [f"# Branches on {_text(explanation.goal_set)}", *_branches(explanation)]
    for goal in explanation.open_goals[:_LISTED_GOALS]:
        blocks += [
            f"## {_text(goal.name)}",
            _fenced(goal.sig, "lean"),
            _fenced(goal_reasons(goal, explanation)),
        ]
    return "\n\n".join(blocks) + "\n"


def goal_reasons(goal: OpenGoal, explanation: Explanation) -> str:
    """What each branch left or said, as plain text."""
    lines = []
    for attempt in goal.attempts:
        lines.append(wording.attempt_line(attempt, explanation.branches[attempt.branch - 1]))
        if attempt.message:
            lines.append(textwrap.indent(attempt.message, "    "))
    return "\n".join(lines)


def _scores(report: Report) -> Iterator[str]:
    rows = [
        [_text(family), f"{it.closed}/{it.total}", "".join(wording.bar(it)), f"{it.closed / it.total:.0%}"]
        for family, it in report.families.items()
    ]
    yield _table(["Family", "Closed", "", "Rate"], rows, "lrlr")
    if any(it.code == "judge-aborts" and it.severity == "error" for it in report.findings):
        yield "**The judge would lose the whole set**: see `judge-aborts`."
    yield from map(_text, wording.remarks(report))


def _branches(explanation: Explanation) -> Iterator[str]:
    rows = [
        [
            str(it.index),
            _code(one_line(it.text)).replace("|", "\\|"),
            *map(str, (it.closes, it.can_close, it.only_it_closes, it.heartbeats, it.ms)),
        ]
        for it in explanation.branches
    ]
    yield _table(["#", "Branch", "Closes", "Could", "Only it", "Heartbeats", "ms"], rows, "rlrrrrr")
    if advice := wording.reordering_advice(explanation):
        yield advice


def _open_goals(report: Report, explanation: Explanation | None) -> Iterator[str]:
    left: list[GoalResult] = [goal for goal in report.goals if goal.status != "closed"]
    reasons = {it.name: goal_reasons(it, explanation) for it in explanation.open_goals} if explanation else {}
    if left:
        yield "## Open goals"
    for goal in left[:_LISTED_GOALS]:
        yield f"### {_text(goal.name)}: {goal.status} ({wording.cost(goal)})"
        yield _fenced(goal.sig, "lean")
        by_branch = reasons.get(goal.name)
        yield _fenced(
            by_branch if by_branch and goal.status == "open" else f"{goal.message}\n{by_branch or ''}"
        )
    if len(left) > _LISTED_GOALS:
        yield f"{len(left) - _LISTED_GOALS} more are in the JSON report."


def _table(header: list[str], rows: Sequence[list[str]], sides: str) -> str:
    widths = [max(3, *map(len, column)) for column in zip(header, *rows, strict=True)]
    columns = list(zip(widths, sides, strict=True))
    rule = ["-" * width if side == "l" else "-" * (width - 1) + ":" for width, side in columns]

    def line(cells: list[str]) -> str:
        padded = (
            it.ljust(w) if side == "l" else it.rjust(w) for it, (w, side) in zip(cells, columns, strict=True)
        )
        return f"| {' | '.join(padded)} |"

    return "\n".join(map(line, [header, rule, *rows]))


def _text(text: str) -> str:
    return _SPECIAL.sub(r"\\\g<0>", " ".join(text.split()))


def _message(message: str) -> str:
    """Our messages and Lean's put code in backticks; all around it is escaped."""
    parts = re.split(r"`([^`]+)`", " ".join(message.split()))
    return "".join(
        _code(part) if place % 2 else _SPECIAL.sub(r"\\\g<0>", part) for place, part in enumerate(parts)
    )


def _ticks(text: str, least: int) -> str:
    return "`" * max([least, *(len(run) + 1 for run in re.findall("`+", text))])


def _code(text: str) -> str:
    ticks = _ticks(text, 1)
    return f"{ticks} {text} {ticks}" if "`" in text else f"`{text}`"


def _fenced(text: str, language: str = "text") -> str:
    fence = _ticks(text, 3)
    return f"{fence}{language}\n{text.rstrip()}\n{fence}"
