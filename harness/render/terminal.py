"""Findings, reports and explanations as styled lines."""

from collections.abc import Iterable, Iterator

from harness.render import wording
from harness.render.escaping import word
from harness.render.grouping import OpenGroup, attempt_groups, finding_groups, open_groups
from harness.render.lines import BLANK, Line, aligned, line, quoted, table
from harness.render.wording import name_of
from harness.rules import CheckResult, Finding
from harness.scoring.explanation import Explanation
from harness.scoring.report import Report
from harness.service.generated import described
from harness.text.phrases import one_line, plural, some_of

_SEVERITY_STYLES = {"error": "bold red", "warning": "bold yellow", "information": "bold cyan"}
_LISTED_GOALS = 40


def finding_lines(file: str, findings: Iterable[Finding]) -> Iterator[Line]:
    for group in finding_groups(findings):
        it = group[0]
        first, _, rest = it.message.partition("\n")
        yield [
            (f"{file}:{it.line}:{it.column}: ", ""),
            (f"{it.severity} [{it.code}]", _SEVERITY_STYLES[it.severity]),
            (f" {first}", ""),
            (wording.other_places(group), "dim"),
        ]
        yield from quoted(rest)


def check_lines(file: str, result: CheckResult) -> Iterator[Line]:
    yield from finding_lines(file, result.findings)
    style = "bold red" if not result.valid else "bold yellow" if result.findings else "bold green"
    yield line(wording.conclusion(result), style)


def report_lines(file: str, report: Report, *, bars: bool) -> Iterator[Line]:
    """The score comes last, where the eye is when the run ends."""
    yield from open_goal_lines(report)
    counts = [[word(one_line(family)), f"{it.closed}/{it.total}"] for family, it in report.families.items()]
    for (family, count), tally in zip(aligned(counts, "lr"), report.families.values(), strict=True):
        filled, empty = wording.bar(tally, 20) if bars else ("", "")
        rate = f"{tally.closed / tally.total:>5.0%}"
        yield [(f"{family}  {count}  ", ""), (filled, "green"), (empty, "red"), (rate, "dim")]
    yield BLANK
    yield from score_lines(report)
    yield from map(line, wording.remarks(report))
    yield from finding_lines(file, report.findings)


def score_lines(report: Report) -> Iterator[Line]:
    yield [(report.headline, "bold"), (f" on {wording.goals_of(report)}: {wording.summary(report)}", "")]
    yield from alarm_lines(wording.judge_alarms(report))


def alarm_lines(alarms: Iterable[str]) -> list[Line]:
    return [line(alarm, "bold red") for alarm in alarms]


def verification_lines(report: Report) -> Iterator[Line]:
    yield from open_goal_lines(report)
    verdict = f"{report.solved}/{report.total} reference proofs hold"
    yield [(verdict, "bold"), (f" on {described(report.goal_set)}", "")]


def open_goal_lines(report: Report) -> Iterator[Line]:
    room, unlisted = _LISTED_GOALS, 0
    for group in open_groups(report):
        if room > 0:
            yield from _group_lines(group, room)
        if room <= 0 or not group.blames_submission:
            unlisted += max(0, len(group.goals) - max(room, 0))
        room -= 1 if group.blames_submission else len(group.goals)
    if unlisted:
        yield line(f"{plural(unlisted, 'more open goal')}; --json lists them all.", "dim")
        yield BLANK


def _group_lines(group: OpenGroup, room: int) -> Iterator[Line]:
    first, count = group.goals[0], len(group.goals)
    if group.blames_submission:
        names = some_of([name_of(goal) for goal in group.goals])
        yield [(f"{count} goals", "bold"), (f" {first.status}", "red"), (f": {names}", "")]
    else:
        for goal in group.goals[:room]:
            yield [(name_of(goal), "bold"), (f" {goal.status}", "red"), (f" ({wording.cost(goal)})", "dim")]
            yield from quoted(goal.sig, style="cyan")
        if count > 1:
            yield line(f"  The same for these {count} goals:", "dim")
    yield from quoted(first.message, 4, most=6 if group.blames_submission else 12)
    yield BLANK


def explanation_lines(file: str, explanation: Explanation) -> Iterator[Line]:
    yield from attempt_lines(explanation)
    yield from branch_lines(file, explanation)


def attempt_lines(explanation: Explanation) -> Iterator[Line]:
    for goals in attempt_groups(explanation.open_goals[:_LISTED_GOALS]):
        for goal in goals:
            yield [(name_of(goal), "bold"), (f" {goal.status}", "red")]
            yield from quoted(goal.sig, style="cyan")
        if len(goals) > 1:
            yield line(f"  The same for these {len(goals)} goals:", "dim")
        for attempt in goals[0].attempts:
            style = "green" if attempt.outcome == "closed" else "bold"
            yield line(f"  {wording.attempt_line(attempt, explanation)}", style)
            yield from quoted(attempt.message, 4)
        yield BLANK
    if (more := len(explanation.open_goals) - _LISTED_GOALS) > 0:
        yield line(f"{plural(more, 'more open goal')}; --json lists them all.", "dim")


def branch_lines(file: str, explanation: Explanation) -> Iterator[Line]:
    rows = [[it.index, one_line(it.text), *wording.branch_figures(it)] for it in explanation.branches]
    head, *body = table(wording.BRANCH_COLUMNS, rows, "rlrrrrr")
    yield head
    for [(row, _)], it in zip(body, explanation.branches, strict=True):
        yield line(row, "" if it.closes or it.hides else "dim")
    yield BLANK
    score = f"{explanation.solved}/{explanation.total} closed"
    yield [(score, "bold"), (f" on {described(explanation.goal_set)}", "")]
    yield from alarm_lines(wording.judge_alarms(explanation))
    if advice := wording.reordering_advice(explanation):
        yield line(advice)
    yield from finding_lines(file, explanation.findings)
