"""Guess a cheaper order for the alternatives. Only a real re-score can confirm it."""

from collections.abc import Sequence

from harness.scoring.branch_runs import GoalRuns

_MOST_GOALS = 400


def cheaper_order(goals: Sequence[GoalRuns], movable: Sequence[int]) -> list[int]:
    """Move one alternative at a time while that loses nothing and saves work."""
    sample = goals[:_MOST_GOALS]
    order = list(movable)
    best = _forecast(sample, order)
    improved = True
    while improved:
        improved = False
        for branch in movable:
            others = [other for other in order if other != branch]
            for place in range(len(order)):
                candidate = [*others[:place], branch, *others[place:]]
                if (forecast := _forecast(sample, candidate)) < best:
                    order, best, improved = candidate, forecast, True
    return order


def _forecast(goals: Sequence[GoalRuns], order: Sequence[int]) -> tuple[int, int]:
    """Goals lost and heartbeats spent, if each alternative does what it did alone."""
    lost = heartbeats = 0
    for goal in goals:
        outcome = "failed"
        for branch in order:
            heartbeats += goal.alone[branch].heartbeats
            outcome = goal.alone[branch].outcome
            if not goal.alone[branch].caught:
                break
        lost += outcome != "closed" and goal.result.status == "closed"
    return lost, heartbeats
