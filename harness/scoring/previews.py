"""Forecasts from the last run, to show while the real one is under way. No report ever holds one."""

from dataclasses import dataclass, replace
from functools import cache

from harness.goals.model import GoalSet
from harness.lean.protocol import GoalProved
from harness.lean.supervisor import Fault
from harness.scoring.report import GoalResult
from harness.scoring.request import ScoreRequest
from harness.scoring.set_run import SetRun
from harness.scoring.stages import stages_of

_REMEMBERED_SETS = 100


@dataclass(frozen=True)
class _LastRun:
    """Of one goal."""

    text: str
    result: GoalResult
    stages_tried: list[tuple[int, int]]

    def holds_after(self, unaffected: int) -> bool:
        """A goal that was open is expected to stay so, unless the edit may have changed every stage."""
        if self.result.status != "closed":
            return unaffected > 0
        count = len(stages_of(self.text).stages)
        tried = [tried for alternatives, tried in self.stages_tried if alternatives == count]
        return bool(tried) and max(tried) <= unaffected


class Previews:
    def __init__(self) -> None:
        self._sets: dict[tuple[GoalSet, bool], dict[str, _LastRun]] = {}

    def record(self, run: SetRun) -> None:
        request = run.request
        # A half-typed text says nothing about the next one, so the run before it is kept.
        if request.reference_proofs or isinstance(run.submission, Fault) or run.submission.output.errors:
            return
        key = run.goal_set, request.name_seeds
        goals = self._sets[key] = self._sets.pop(key, {})
        for index in run.chosen:
            answer, name = run.verdicts.answers[index], run.name(index)
            tried = answer.proof.stages_tried if isinstance(answer, GoalProved) and answer.proof else []
            # A run with a stage may be of a text that the user never wrote, such as a trial of another order.
            if not request.stage or name not in goals:
                goals[name] = _LastRun(request.text, run.verdicts.results[index], tried)
        if len(self._sets) > _REMEMBERED_SETS:
            del self._sets[next(iter(self._sets))]

    def announce(self, request: ScoreRequest) -> ScoreRequest:
        """Tell `on_preview` what can be forecast, and give the request that runs the other goals first."""
        if request.on_preview is None:
            return request
        unaffected = cache(lambda text: stages_of(text).unaffected_by(stages_of(request.text)))
        forecasts = [
            last.result
            for goal_set in request.goal_sets
            for name, last in self._sets.get((goal_set, request.name_seeds), {}).items()
            if (request.only is None or name in request.only) and last.holds_after(unaffected(last.text))
        ]
        if forecasts:
            whole = sum(len(goal_set.goals) for goal_set in request.goal_sets)
            request.on_preview(forecasts, whole if request.only is None else len(request.only))
        return replace(request, forecast=frozenset(it.name for it in forecasts))
