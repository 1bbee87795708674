"""The goals of a selection, to read."""

from collections.abc import Iterator

import msgspec
from msgspec.structs import replace

from harness.goals.selection import Selection
from harness.scoring.choice import goals_by_name
from harness.service.part import WHOLE, Part

_FEW_GOALS = 2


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
        for name, it in goals.items()
        if name in chosen
    ]
    return GoalListing(
        goal_set=selection.label, generated=selection.problems is None, total=len(chosen), goals=listed
    )


def listing_views(listing: GoalListing) -> Iterator[GoalListing]:
    """The whole and then, for more than a few goals, the statements alone."""
    yield listing
    if listing.total > _FEW_GOALS:
        yield replace(listing, goals=[replace(it, preamble="") for it in listing.goals])
