"""A tactic's profile, as every front shows it. Heartbeats are in the unit of `maxHeartbeats`."""

import msgspec

from harness.profiles.profile import Status
from harness.rules.findings import Finding
from harness.text.lines import Span


class Node(msgspec.Struct, kw_only=True, rename="camel"):
    """One alternative of a `first`, with all its runs on all the goals."""

    id: int
    parent: int | None
    """The alternative within which it is written."""
    macro: str
    text: str
    span: Span
    tried: int
    succeeded: int
    wins: int
    """Closed goals whose final proof went through it."""
    guards: int
    """Closed goals on which it succeeded under `fail_if_success`, which keeps nothing of it in the proof."""
    heartbeats: int
    """With all that it calls. A run inside another run of itself is not counted again."""
    wasted_heartbeats: int
    """Those that were backtracked, or spent on a goal that stayed open."""
    dead: bool
    """No closed goal had a use for it. A closing `fail` is not meant to have one, and is never dead."""


class Call(msgspec.Struct, kw_only=True, rename="camel"):
    """An alternative as reached through one chain of others. Recursion is folded into its outermost run."""

    node: int
    depth: int
    tried: int
    wins: int
    heartbeats: int
    wasted_heartbeats: int


class Stuck(msgspec.Struct, kw_only=True):
    node: int | None
    """The alternative that gave up, or None if that happened outside any."""
    stage: int | None
    """The outermost alternative around it."""
    state: str
    message: str


class StuckGoal(msgspec.Struct, kw_only=True, omit_defaults=True):
    id: str
    name: str
    family: str
    sig: str
    status: Status
    message: str
    stuck: list[Stuck]
    """Deepest first. Empty if the goal was not measured, or was proved in a way that does not count."""
    definitions: list[str]
    """The source of the definitions on which the statement rests."""
    file: str | None = None
    line: int | None = None
    """Both are set for a theorem of a source."""


class Untried(msgspec.Struct, omit_defaults=True):
    """A part of a source that Lean refuses."""

    id: str
    message: str
    file: str
    line: int | None = None


class TacticProfile(msgspec.Struct, kw_only=True, rename="camel", omit_defaults=True):
    valid: bool
    findings: list[Finding]
    goal_set: str
    part_of: int | None
    solved: int
    total: int
    heartbeats: int
    """Of the measured goals, inside alternatives or not."""
    nodes: list[Node]
    """In the order of the source."""
    calls: list[Call]
    """A tree, in which each call is followed by those inside it, hottest first."""
    open_goals: list[StuckGoal]
    unmeasured: list[str]
    """The goals that the counts leave out: Lean gave no answer, or the measured run ended otherwise."""
    skipped: list[Untried] = msgspec.field(default_factory=list)

    def node(self, node_id: int | None) -> Node | None:
        return next((it for it in self.nodes if it.id == node_id), None)
