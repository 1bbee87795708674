"""What a run asks of a choice among its goals."""

from collections.abc import Collection, Iterable, Mapping
from typing import Protocol, runtime_checkable

from harness.goals.model import Goal, GoalSet
from harness.scoring.report import goal_name


@runtime_checkable
class Choice(Protocol):
    """`harness.service.part.Part` is one, and says what these mean."""

    @property
    def is_whole(self) -> bool: ...

    @property
    def only_open(self) -> bool: ...

    @property
    def closed_before(self) -> frozenset[str] | None: ...

    def names(
        self, goals: Mapping[str, Goal], label: str, closed_last_time: Collection[str] | None
    ) -> frozenset[str]: ...


def goals_by_name(goal_sets: Iterable[GoalSet], *, name_seeds: bool) -> dict[str, Goal]:
    return {
        goal_name(goal.id, it.seed if name_seeds else None): goal for it in goal_sets for goal in it.goals
    }
