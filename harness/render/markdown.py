"""The report as Markdown that also reads well unrendered. Users' text stays text."""

import re
import textwrap
from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from harness.render import wording
from harness.render.escaping import visible, word
from harness.render.grouping import attempt_groups, finding_groups, open_groups
from harness.render.lines import aligned
from harness.rules import Finding
from harness.scoring.explanation import Explanation, OpenGoal
from harness.scoring.report import GoalResult, Report
from harness.service.generated import described
from harness.text.phrases import one_line, some_of

_LISTED_GOALS = 200
# An underscore inside a word is no emphasis, and goal ids are full of them.
_SPECIAL = re.compile(r"[\\`*\[\]<>|&~$]|(?<![^\W_])_|_(?![^\W_])|^[#+-]|(?<=\w):(?=//)|(?<=www)\.")


def family_table(report: Report) -> str:
    """The headline and the families, for a hover."""
    return "\n\n".join([f"**{report.headline}** on {_text(wording.goals_of(report))}", *_scores(report)])


def report_markdown(report: Report, explanation: Explanation | None = None) -> str:
    blocks = [
        f"# {report.headline} on {_text(wording.goals_of(report))}",
        f"{wording.summary(report)}.",
        *_scores(report),
    ]
    if findings := dict.fromkeys([*report.findings, *(explanation.findings if explanation else ())]):
        blocks += ["## Findings", "\n".join(map(_finding, finding_groups(findings)))]
    if explanation:
        blocks += ["## Branches", *_branches(explanation)]
    blocks += _open_goals(report, explanation)
    if closed := [goal for goal in report.goals if goal.status == "closed"]:
        closed.sort(key=lambda goal: -goal.heartbeats)
        rows = [[_text(wording.name_of(it)), str(it.heartbeats), str(it.ms)] for it in closed[:_LISTED_GOALS]]
        blocks += ["## Closed goals, costliest first", _table(["Goal", "Heartbeats", "ms"], rows, "lrr")]
    return "\n\n".join(blocks) + "\n"


def explanation_markdown(explanation: Explanation) -> str:
    blocks = [f"# Branches on {_text(described(explanation.goal_set))}"]
    blocks += [f"**{alarm}**" for alarm in wording.judge_alarms(explanation)]
    blocks += _branches(explanation)
    if explanation.findings:
        blocks.append("\n".join(map(_finding, finding_groups(explanation.findings))))
    for goals in attempt_groups(explanation.open_goals[:_LISTED_GOALS]):
        for goal in goals:
            blocks += [f"## {_text(wording.name_of(goal))}", _fenced(goal.sig, "lean")]
        blocks += _shared(goal_reasons(goals[0], explanation), len(goals))
    return "\n\n".join(blocks) + "\n"


def goal_reasons(goal: OpenGoal, explanation: Explanation) -> str:
    """What each branch left or said, as plain text."""
    lines = []
    for attempt in goal.attempts:
        lines.append(wording.attempt_line(attempt, explanation))
        if attempt.message:
            lines.append(textwrap.indent(_visible_lines(attempt.message), "    "))
    return "\n".join(lines)


def _finding(group: Sequence[Finding]) -> str:
    it = group[0]
    return f"- Line {it.line}, {it.severity} `{it.code}`: {_message(it.message)}{wording.other_places(group)}"


def _scores(report: Report) -> Iterator[str]:
    rows = [
        [
            _text(word(family)),
            f"{it.closed}/{it.total}",
            "".join(wording.bar(it)),
            f"{it.closed / it.total:.0%}",
        ]
        for family, it in report.families.items()
    ]
    yield from (f"**{alarm}**" for alarm in wording.judge_alarms(report))
    yield _table(["Family", "Closed", "", "Rate"], rows, "lrlr")
    yield from map(_text, wording.remarks(report))


def _branches(explanation: Explanation) -> Iterator[str]:
    rows = [
        [it.index, _code(one_line(it.text)).replace("|", "\\|"), *wording.branch_figures(it)]
        for it in explanation.branches
    ]
    yield _table(wording.BRANCH_COLUMNS, rows, "rlrrrrr")
    if advice := wording.reordering_advice(explanation):
        yield advice


def _open_goals(report: Report, explanation: Explanation | None) -> Iterator[str]:
    reasons = {it.name: goal_reasons(it, explanation) for it in explanation.open_goals} if explanation else {}

    def reason(goal: GoalResult) -> str:
        by_branch = reasons.get(goal.name, "")
        return by_branch if by_branch and goal.status == "open" else f"{goal.message}\n{by_branch}"

    listed = [replace(it, message=reason(it)) for it in report.goals if it.status != "closed"][:_LISTED_GOALS]
    if listed:
        yield "## Open goals"
    for goals, blames_submission in open_groups(replace(report, goals=listed)):
        if blames_submission:
            yield f"### {len(goals)} goals: {goals[0].status}"
            yield _text(f"They are {some_of([goal.name for goal in goals], wording.NAMED_GOALS)}.")
        for goal in () if blames_submission else goals:
            yield f"### {_text(wording.name_of(goal))}: {goal.status} ({wording.cost(goal)})"
            yield _fenced(goal.sig, "lean")
        yield from _shared(goals[0].message, len(goals))
    if report.unsolved > _LISTED_GOALS:
        yield f"{report.unsolved - _LISTED_GOALS} more are in the JSON report."


def _shared(message: str, goals: int) -> list[str]:
    return [f"The same for these {goals} goals:", _fenced(message)] if goals > 1 else [_fenced(message)]


def _table(header: Sequence[str], rows: Sequence[Sequence[object]], sides: str) -> str:
    head, rule, *body = aligned([header, ["---"] * len(header), *rows], sides)
    rule = ["-" * (len(it) - 1) + ("-" if side == "l" else ":") for it, side in zip(rule, sides, strict=True)]
    return "\n".join(f"| {' | '.join(cells)} |" for cells in [head, rule, *body])


def _text(text: str) -> str:
    return _SPECIAL.sub(r"\\\g<0>", visible(" ".join(text.split())))


def _message(message: str) -> str:
    """Our messages and Lean's put code in backticks; all around it is escaped."""
    parts = re.split(r"`([^`]+)`", visible(" ".join(message.split())))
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
    return f"{fence}{language}\n{_visible_lines(text.rstrip())}\n{fence}"


def _visible_lines(text: str) -> str:
    return "\n".join(map(visible, text.split("\n")))
