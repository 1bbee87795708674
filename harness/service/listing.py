"""The goals of a selection, to read."""

import msgspec

from harness.goals.selection import Selection
from harness.scoring.choice import goals_by_name
from harness.service.part import WHOLE, Part

MAX_LISTED = 100


class ListedGoal(msgspec.Struct, kw_only=True, omit_defaults=True):
    id: str
    name: str = ""
    """With its seed, when there are several."""
    family: str
    hard: bool
    sig: str
    preamble: str = ""


class GoalListing(msgspec.Struct, kw_only=True, rename="camel"):
    goal_set: str
    generated: bool
    total: int
    goals: list[ListedGoal]
    """The first hundred."""


def list_goals(selection: Selection, part: Part = WHOLE) -> GoalListing:
    goals = goals_by_name(list(selection.goal_sets()), name_seeds=bool(selection.seeds))
    chosen = part.names(goals, selection.label, None)
    listed = [
        ListedGoal(
            id=it.id,
            name=name if selection.seeds else "",
            family=it.family,
            hard=it.hard,
            sig=it.sig,
            preamble=it.preamble,
        )
        for name, it in [item for item in goals.items() if item[0] in chosen][:MAX_LISTED]
    ]
    return GoalListing(
        goal_set=selection.label, generated=selection.problems is None, total=len(chosen), goals=listed
    )
