"""What a profile adds to the text: hints, faded alternatives and a hover."""

from lsprotocol import types

from harness.render.tactic_profile import counts_of
from harness.rules import Finding
from harness.scoring.tactic_profile.model import Node
from harness.text.phrases import plural
from lsp_proxy.server.positions import position_at, range_of
from lsp_proxy.server.submission import OpenSubmission


def hints(submission: OpenSubmission) -> list[types.InlayHint]:
    lines = submission.judged_lines
    return [
        types.InlayHint(
            position=position_at(lines, lines.past_closers(lines.offsets(node.span)[1])),
            label=f"▸ wins {node.wins}, tried {node.tried}, {plural(node.heartbeats, 'heartbeat')}",
            tooltip=counts_of(node),
            padding_left=True,
        )
        for node in _unexplained(submission)
        if node.tried
    ]


def dead_findings(submission: OpenSubmission) -> list[Finding]:
    """An alternative inside a dead one is faded already. A tactic that never ran says nothing of any."""
    if (profile := submission.current_profile) is None or not profile.calls:
        return []
    dead = {node.id for node in profile.nodes if node.dead}
    return [
        Finding.at(
            node.span,
            "branch-unused",
            "information",
            f"No closed goal of {profile.goal_set} uses this alternative. {counts_of(node)}",
        )
        for node in _unexplained(submission)
        if node.dead and node.parent not in dead
    ]


def hover(submission: OpenSubmission, position: types.Position, kind: types.MarkupKind) -> types.Hover | None:
    """The counts of the innermost alternative at this place. They read the same as Markdown."""
    if (profile := submission.current_profile) is None:
        return None
    lines = submission.judged_lines
    for node in reversed(profile.nodes):
        place = range_of(lines, node.span)
        if place.start <= position <= place.end:
            text = f"This alternative, on {plural(profile.total, 'goal')}. {counts_of(node)}"
            return types.Hover(types.MarkupContent(kind, text), place)
    return None


def _unexplained(submission: OpenSubmission) -> list[Node]:
    """An explanation knows more about the branches that it covers, so those are left to it."""
    profile, explanation = submission.current_profile, submission.current_explanation
    explained = {branch.span for branch in explanation.branches} if explanation else set()
    if profile is None:
        return []
    awaited = {call.node for call in profile.calls if call.depth == 0 and submission.awaits_explanation}
    return [node for node in profile.nodes if node.span not in explained and node.id not in awaited]
