"""Short answers, for `--brief` and for agents: the count, what changed, and what to look at next."""

from collections.abc import Iterable, Iterator

import msgspec
from msgspec.structs import replace

from harness.render import wording
from harness.render.escaping import word
from harness.render.grouping import open_groups
from harness.render.lines import Line, line, plain_text, quoted
from harness.render.tactic_profile import gave_up, reason
from harness.render.terminal import attempt_lines, branch_lines, finding_lines, score_lines
from harness.render.wording import name_of
from harness.rules import Finding
from harness.scoring.explanation import Explanation
from harness.scoring.report import Change, Estimate, JudgeRun, Report, Status
from harness.scoring.tactic_profile.model import Stuck, StuckGoal, TacticProfile
from harness.text.phrases import one_line, some_of

MAX_BYTES = 2000
LISTED_GOALS = 40
DETAILED_GOALS = 8
_LINE_BYTES = 400
# Whoever asks about this few goals wants their whole states.
FEW_GOALS = 2


class BriefState(msgspec.Struct):
    state: str
    message: str
    """Which alternative gave up there, and why."""


class BriefGoal(msgspec.Struct, kw_only=True, omit_defaults=True):
    id: str
    seed: int | None = None
    status: Status
    sig: str = ""
    message: str = ""
    stuck: list[BriefState] = msgspec.field(default_factory=list)
    definitions: list[str] = msgspec.field(default_factory=list)


class BriefReport(msgspec.Struct, kw_only=True, rename="camel", omit_defaults=True):
    valid: bool
    solved: int
    total: int
    unsolved: int
    goal_set: str
    generated: bool = False
    part_of: int | None = None
    fingerprint: str
    findings: list[Finding]
    open_goals: list[BriefGoal]
    """The first forty, of which the first eight have their statement and message, and a few their states."""
    change: Change | None = None
    estimate: Estimate | None = None
    as_judge: JudgeRun | None = None
    notes: list[str] = msgspec.field(default_factory=list)


def brief_report(report: Report, profile: TacticProfile | None = None) -> BriefReport:
    """`profile` is of those open goals whose stuck states are wanted."""
    stuck, goals = _stuck_goals(profile), []
    for place, it in enumerate([goal for goal in report.goals if goal.status != "closed"][:LISTED_GOALS]):
        goals.append(brief := BriefGoal(id=it.id, seed=it.seed, status=it.status))
        if place < DETAILED_GOALS or it.name in stuck:
            brief.sig, brief.message = (shortened(text, report.unsolved) for text in (it.sig, it.message))
        if profile and it.name in stuck:
            brief.definitions = stuck[it.name].definitions
            brief.stuck = [
                BriefState(shortened(each.state, report.unsolved), _why(each, profile))
                for each in stuck[it.name].stuck[:2]
            ]
    same = {name: getattr(report, name) for name in BriefReport.__struct_fields__ if name != "open_goals"}
    return BriefReport(open_goals=goals, **same)


def shortened(text: str, open_goals: int) -> str:
    """A proof state ends with the goal itself, so the middle is what can go."""
    half = 2000 if open_goals <= FEW_GOALS else 200
    return text if len(text) <= 2 * half else f"{text[:half]} … {text[-half:]}"


def brief_lines(file: str, report: Report, profile: TacticProfile | None = None) -> Iterator[Line]:
    """Most important first, since `within_limit` cuts the end."""
    yield from score_lines(report)
    yield from finding_lines(file, sorted(report.findings, key=lambda it: it.severity != "error"))
    yield from map(line, wording.remarks(report, brief=True))
    stuck = _stuck_goals(profile)
    groups = open_groups(replace(report, goals=[it for it in report.goals if it.name not in stuck]))
    if len(groups) + len(stuck) > 1:
        yield line(f"Open: {some_of([name_of(it) for it in report.goals if it.status != 'closed'], 12)}.")
    few = len(groups) + len(stuck) <= FEW_GOALS
    for goal in stuck.values():
        assert profile
        yield line(f"{word(goal.id)}{goal.name.removeprefix(goal.id)} open: {one_line(goal.sig, 160)}")
        for each in goal.stuck[: 2 if few else 1]:
            yield line(f"  {_why(each, profile)}")
            yield from quoted(each.state, most=24 if few else 8)
        if few and goal.definitions:
            yield line("  Its definitions:")
            yield from quoted("\n".join(goal.definitions), most=24)
    for (first, *others), blames_submission in groups:
        alike = f" (and alike: {some_of([name_of(it) for it in others])})" if others else ""
        statement = "" if blames_submission else f": {one_line(first.sig, 160)}"
        yield line(f"{name_of(first)} {first.status}{alike}{statement}")
        yield from quoted(first.message, most=24 if few else 5)


def _stuck_goals(profile: TacticProfile | None) -> dict[str, StuckGoal]:
    return {it.name: it for it in profile.open_goals if it.stuck} if profile else {}


def _why(stuck: Stuck, profile: TacticProfile) -> str:
    return f"{gave_up(stuck, profile)}: {one_line(reason(stuck), 100)}"


def brief_explanation(explanation: Explanation) -> Explanation:
    """The first forty open goals, of which the first eight have their attempts."""
    count = len(explanation.open_goals)
    goals = [
        replace(goal, attempts=[replace(it, message=shortened(it.message, count)) for it in goal.attempts])
        for goal in explanation.open_goals[:DETAILED_GOALS]
    ]
    goals += [replace(goal, attempts=[]) for goal in explanation.open_goals[DETAILED_GOALS:LISTED_GOALS]]
    return replace(explanation, open_goals=goals)


def brief_explanation_lines(file: str, explanation: Explanation) -> list[Line]:
    table, attempts = list(branch_lines(file, explanation)), list(attempt_lines(explanation))
    return attempts + table if explanation.total <= FEW_GOALS else table + attempts


def within_limit(lines: Iterable[Line], more: str) -> str:
    """At most `MAX_BYTES` of plain text. It ends with `more`, which says how to see the rest."""
    cut, ending = "…\n", plain_text([line(more)]) if more else ""
    text, room = "", MAX_BYTES - len((cut + ending).encode())
    for it in lines:
        encoded = plain_text([it]).encode(errors="replace")
        if len(encoded) > _LINE_BYTES:
            encoded = encoded[:_LINE_BYTES] + cut.encode()
        if (room := room - len(encoded)) < 0:
            return text + cut + ending
        text += encoded.decode(errors="ignore")
    return text + ending
