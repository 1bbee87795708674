"""A tactic's profile, short enough for an agent."""

from collections.abc import Iterator

import msgspec
from msgspec.structs import replace

from harness.render import tactic_profile
from harness.render.brief import DETAILED_GOALS, FEW_GOALS, gravest_first
from harness.render.lines import Line, line
from harness.render.terminal import finding_lines
from harness.rules import Finding
from harness.scoring.tactic_profile.model import Node, StuckGoal, TacticProfile, Untried
from harness.text.phrases import one_line, plural

_STATES = 2


class BriefProfile(msgspec.Struct, kw_only=True, rename="camel", omit_defaults=True):
    valid: bool
    findings: list[Finding]
    goal_set: str
    solved: int
    total: int
    heartbeats: int
    nodes: list[Node]
    """The hottest alternatives, and those in which the goals below are stuck."""
    open_goals: list[StuckGoal]
    unmeasured: list[str] = []
    skipped: list[Untried] = []


def profile_views(profile: TacticProfile) -> Iterator[BriefProfile]:
    """The whole, and then with ever fewer alternatives and open goals."""
    yield (
        whole := BriefProfile(
            valid=True,
            findings=gravest_first(profile.findings),
            goal_set=profile.goal_set,
            solved=profile.solved,
            total=profile.total,
            heartbeats=profile.heartbeats,
            nodes=profile.nodes,
            open_goals=profile.open_goals,
            unmeasured=profile.unmeasured,
            skipped=profile.skipped,
        )
    )
    hottest = [it.id for it in sorted(profile.nodes, key=lambda it: -it.heartbeats)]
    for node_count, goal_count in ((40, DETAILED_GOALS), (12, 3), (8, 2), (6, 1), (3, 1)):
        goals = [_with_fewer_states(it) for it in profile.open_goals[:goal_count]]
        kept = {node for goal in goals for it in goal.stuck for node in (it.node, it.stage)}
        kept.update(hottest[:node_count])
        nodes = [replace(it, text=one_line(it.text, 80)) for it in profile.nodes if it.id in kept]
        yield replace(whole, nodes=nodes, open_goals=goals, skipped=whole.skipped[:goal_count])


def _with_fewer_states(goal: StuckGoal) -> StuckGoal:
    stuck = [replace(it, message=tactic_profile.reason(it)) for it in goal.stuck[:_STATES]]
    return replace(goal, stuck=stuck, message="" if stuck else goal.message)


def brief_profile_lines(file: str, profile: TacticProfile, max_bytes: int) -> Iterator[Line]:
    """Whoever asks about one goal wants its states first, and otherwise the costs."""
    yield line(f"{tactic_profile.score_of(profile)}, in {plural(profile.heartbeats, 'heartbeat')}", "bold")
    yield from finding_lines(file, (it for it in profile.findings if it.severity != "information"))
    yield from map(line, tactic_profile.remarks(profile))
    # A row takes about 120 bytes, and the tables may have half of the answer.
    rows = max_bytes // 240
    costs = [
        *tactic_profile.tree_lines(profile, 2 * rows // 3),
        *tactic_profile.dead_lines(profile, rows // 3),
    ]
    states = [it for goal in profile.open_goals for it in tactic_profile.stuck_lines(goal, profile, _STATES)]
    yield from states + costs if profile.total <= FEW_GOALS else costs + states
