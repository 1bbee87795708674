"""Say each message once."""

from collections.abc import Callable, Hashable, Iterable
from typing import NamedTuple, TypeVar

from harness.rules import Finding
from harness.scoring.explanation import OpenGoal
from harness.scoring.report import GoalResult, Report

T = TypeVar("T")
# A few statements fit on the screen beside the cause of their failure.
_FEW = 3


class OpenGroup(NamedTuple):
    """Open goals that fail alike."""

    goals: list[GoalResult]
    blames_submission: bool
    """The cause is in the submission's text, so the statements would only bury it."""


def open_groups(report: Report) -> list[OpenGroup]:
    broken = report.does_not_compile
    left = (goal for goal in report.goals if goal.status != "closed")
    # When Lean refuses the tactic, its message for a goal may go on to print that goal.
    groups = _grouped(left, lambda it: (it.status, it.message.partition("\n")[0] if broken else it.message))
    return [
        OpenGroup(goals, len(goals) > _FEW and (broken or len(goals) == report.total)) for goals in groups
    ]


def attempt_groups(goals: Iterable[OpenGoal]) -> list[list[OpenGoal]]:
    """Open goals on which every branch says the same."""
    return _grouped(goals, lambda goal: tuple((it.branch, it.outcome, it.message) for it in goal.attempts))


def finding_groups(findings: Iterable[Finding]) -> list[list[Finding]]:
    """Findings that differ only in their place."""
    return _grouped(findings, lambda it: (it.code, it.severity, it.message))


def _grouped(items: Iterable[T], key: Callable[[T], Hashable]) -> list[list[T]]:
    groups: dict[Hashable, list[T]] = {}
    for item in items:
        groups.setdefault(key(item), []).append(item)
    return list(groups.values())
