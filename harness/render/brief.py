"""Short answers, for `--brief` and for agents: the count, what changed, and what to look at next."""

from collections.abc import Iterable, Iterator
from typing import get_args

import msgspec
from msgspec.structs import replace

from harness.profiles.profile import Status
from harness.render import wording
from harness.render.escaping import word
from harness.render.grouping import open_groups
from harness.render.lines import Line, line, plain_text, quoted
from harness.render.tactic_profile import gave_up, reason
from harness.render.terminal import finding_lines, score_lines
from harness.render.wording import name_of
from harness.rules import Finding, Severity
from harness.scoring.report import Change, Estimate, JudgeRun, Report, judge_errors_in
from harness.scoring.tactic_profile.model import Stuck, StuckGoal, TacticProfile
from harness.text.phrases import one_line, some_of

MAX_BYTES = 2000
LISTED_GOALS = 40
DETAILED_GOALS = 8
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
    """The first ones have their statement and message, and a few their states."""
    change: Change | None = None
    estimate: Estimate | None = None
    as_judge: JudgeRun | None = None
    notes: list[str] = msgspec.field(default_factory=list)


def brief_report(report: Report, profile: TacticProfile | None = None) -> BriefReport:
    """`profile` is of those open goals whose stuck states are wanted."""
    brief = _with_fewer_goals(_whole_report(report, profile), DETAILED_GOALS)
    for goal in brief.open_goals:
        goal.sig, goal.message = (shortened(text, report.unsolved) for text in (goal.sig, goal.message))
        goal.stuck = [replace(it, state=shortened(it.state, report.unsolved)) for it in goal.stuck]
    return brief


def report_views(report: Report, profile: TacticProfile | None) -> Iterator[BriefReport]:
    """The whole, and then with the details of ever fewer goals."""
    yield (whole := _whole_report(report, profile))
    yield _with_fewer_goals(whole, DETAILED_GOALS)
    # A goal's message mostly repeats its first stuck state.
    goals = [replace(it, message="", stuck=it.stuck[:1]) if it.stuck else it for it in whole.open_goals]
    leaner = replace(whole, open_goals=sorted(goals, key=lambda it: not it.stuck))
    yield from (_with_fewer_goals(leaner, count) for count in (DETAILED_GOALS, 3))


def _whole_report(report: Report, profile: TacticProfile | None) -> BriefReport:
    stuck, goals = _stuck_goals(profile), []
    for it in (goal for goal in report.goals if goal.status != "closed"):
        goals.append(
            brief := BriefGoal(id=it.id, seed=it.seed, status=it.status, sig=it.sig, message=it.message)
        )
        if profile and it.name in stuck:
            brief.definitions = stuck[it.name].definitions
            brief.stuck = [BriefState(each.state, _why(each, profile)) for each in stuck[it.name].stuck[:2]]
    same = {name: getattr(report, name) for name in BriefReport.__struct_fields__ if name != "open_goals"}
    return replace(BriefReport(open_goals=goals, **same), findings=gravest_first(report.findings))


def _with_fewer_goals(whole: BriefReport, detailed: int) -> BriefReport:
    goals = [
        it if place < detailed or it.stuck else replace(it, sig="", message="")
        for place, it in enumerate(whole.open_goals[:LISTED_GOALS])
    ]
    return replace(whole, open_goals=goals)


def gravest_first(findings: Iterable[Finding]) -> list[Finding]:
    return sorted(findings, key=lambda it: (not judge_errors_in([it]), get_args(Severity).index(it.severity)))


def shortened(text: str, open_goals: int) -> str:
    """A proof state ends with the goal itself, so the middle is what can go."""
    half = 2000 if open_goals <= FEW_GOALS else 200
    return text if len(text) <= 2 * half else f"{text[:half]} … {text[-half:]}"


def brief_lines(
    file: str, report: Report, profile: TacticProfile | None = None, max_bytes: int = MAX_BYTES
) -> Iterator[Line]:
    """Most important first, since the end is cut at `max_bytes`."""
    state_lines = max_bytes // 80
    yield from score_lines(report)
    yield from finding_lines(file, gravest_first(report.findings))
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
            yield from quoted(each.state, most=state_lines if few else 8)
        if few and goal.definitions:
            yield line("  Its definitions:")
            yield from quoted("\n".join(goal.definitions), most=state_lines)
    for (first, *others), blames_submission in groups:
        alike = f" (and alike: {some_of([name_of(it) for it in others])})" if others else ""
        statement = "" if blames_submission else f": {one_line(first.sig, 160)}"
        yield line(f"{name_of(first)} {first.status}{alike}{statement}")
        yield from quoted(first.message, most=state_lines if few else 5)


def _stuck_goals(profile: TacticProfile | None) -> dict[str, StuckGoal]:
    return {it.name: it for it in profile.open_goals if it.stuck} if profile else {}


def _why(stuck: Stuck, profile: TacticProfile) -> str:
    return f"{gave_up(stuck, profile)}: {one_line(reason(stuck), 100)}"


def within_limit(lines: Iterable[Line], more: str) -> str:
    """At most `MAX_BYTES` of plain text. It ends with `more`, which says how to see the rest."""
    ending = plain_text([line(more)]) if more else ""
    return cut_text(lines, MAX_BYTES - len(ending.encode()))[0] + ending


def cut_text(lines: Iterable[Line], max_bytes: int) -> tuple[str, bool]:
    """Plain text of at most that size, and whether it is whole. No line takes more than a fifth of it."""
    cut, is_whole = "…\n".encode(), True
    pieces: list[bytes] = []
    room, line_bytes = max_bytes - len(cut), max_bytes // 5
    for it in lines:
        encoded = plain_text([it]).encode(errors="replace")
        if len(encoded) > line_bytes:
            encoded, is_whole = encoded[:line_bytes] + cut, False
        if (room := room - len(encoded)) < 0:
            return b"".join([*pieces, cut]).decode(errors="ignore"), False
        pieces.append(encoded)
    return b"".join(pieces).decode(errors="ignore"), is_whole
