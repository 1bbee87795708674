"""What an editor shows on each alternative: a profile's counts, and what an explanation adds to them."""

from collections.abc import Iterator
from typing import NamedTuple

from harness.render.tactic_profile import counts_of
from harness.rules import Finding
from harness.scoring.explanation import Branch, Explanation
from harness.scoring.tactic_profile.model import Node, TacticProfile
from harness.text.lines import Span
from harness.text.phrases import plural


class Hint(NamedTuple):
    span: Span
    label: str
    """Empty for an alternative that never ran."""
    detail: str
    """For a tooltip or a hover. It reads the same as Markdown."""


def hints(profile: TacticProfile, explanation: Explanation | None = None) -> Iterator[Hint]:
    """One for each alternative, in the order of the source."""
    branches = _by_span(explanation)
    for node in profile.nodes:
        branch = branches.get(node.span)
        detail = f"This alternative, on {plural(profile.total, 'goal')}. {counts_of(node)}"
        if branch:
            detail += f" It closes {branch.can_close} when run alone, and {branch.only_it_closes} need it."
        yield Hint(node.span, _label(node, branch), detail)


def advice(profile: TacticProfile, explanation: Explanation | None = None) -> list[Finding]:
    """`branch-hides`, and `branch-unused`, which is to be shown faded."""
    branches = _by_span(explanation)
    found = [it for it in explanation.findings if it.code.startswith("branch-")] if explanation else []
    # A tactic that never ran says nothing of any alternative, and one inside a dead one is faded already.
    dead = {node.id for node in profile.nodes if node.dead and profile.calls}
    for node in profile.nodes:
        if node.id in dead and node.parent not in dead and node.span not in branches:
            message = f"No closed goal of {profile.goal_set} uses this alternative. {counts_of(node)}"
            found.append(Finding.at(node.span, "branch-unused", "information", message))
    return found


def _by_span(explanation: Explanation | None) -> dict[Span, Branch]:
    return {it.span: it for it in explanation.branches} if explanation else {}


def _label(node: Node, branch: Branch | None) -> str:
    if not (node.tried or branch):
        return ""
    middle = f"only it {branch.only_it_closes}" if branch else f"tried {node.tried}"
    return f"▸ closes {node.wins}, {middle}, {plural(node.heartbeats, 'heartbeat')}"
