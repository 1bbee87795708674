"""Each goal's newest verdict, with the text and the goals that gave it. Every view is drawn from here."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from harness.goals.selection import Selection
from harness.scoring.report import GoalResult, Report
from lsp_proxy.server.results import RunInput, RunResult, goals_key


def set_name(selection: Selection) -> str:
    """The same for a problems file before and after a change to it."""
    return selection.problems or selection.label


@dataclass(frozen=True)
class Insight:
    """Why a goal is open. None means that nobody has looked."""

    stuck: str | None = None
    reasons: str | None = None
    """What each branch left or said."""


@dataclass(frozen=True)
class Verdict:
    goal: GoalResult
    stale: bool
    insight: Insight

    @property
    def why(self) -> str:
        if self.goal.status == "closed":
            return ""
        return "\n\n".join(filter(None, [self.insight.stuck, self.insight.reasons or self.goal.message]))


class Record:
    """It is of one set of goals: that of the score or, before the first, that of the part run."""

    def __init__(self) -> None:
        self.score: RunResult[Report] | None = None
        self.part: RunResult[Report] | None = None
        """The last run of some of the goals, if it was made since the score."""
        self.revision = 0
        self._since_score: dict[str, RunResult[GoalResult]] = {}
        self._insights: dict[RunInput, dict[str, Insight]] = {}

    @property
    def selection(self) -> Selection | None:
        last = self.score or self.part
        return last.selection if last else None

    def is_of(self, selection: Selection) -> bool:
        return self.selection is not None and set_name(self.selection) == set_name(selection)

    def add_score(self, score: RunResult[Report]) -> None:
        self.score, self.part, self._since_score = score, None, {}
        self.revision += 1

    def add_part(self, part: RunResult[Report]) -> None:
        if not self.is_of(part.selection):
            if self.score:
                return
            self._since_score = {}
        self.part = part
        for goal in part.value.goals:
            self.add_verdict(part.giving(goal))

    def add_verdict(self, verdict: RunResult[GoalResult]) -> None:
        """It stays if its run is cancelled. Only a whole score brings in another set."""
        if self.is_of(verdict.selection):
            self._since_score[verdict.value.name] = verdict
            self.revision += 1

    def add_insights(self, run: RunInput, insights: Mapping[str, Insight]) -> None:
        in_use = {run, *(it.input for it in (self.score, *self._since_score.values()) if it)}
        self._insights = {key: known for key, known in self._insights.items() if key in in_use}
        known = self._insights.setdefault(run, {})
        for name, new in insights.items():
            old = known.get(name, Insight())
            known[name] = replace(
                new,
                stuck=old.stuck if new.stuck is None else new.stuck,
                reasons=old.reasons if new.reasons is None else new.reasons,
            )
        self.revision += 1

    def insight(self, run: RunInput, name: str) -> Insight:
        return self._insights.get(run, {}).get(name, Insight())

    def verdicts(self, text: str) -> list[Verdict]:
        """In the set's order. A verdict on this very text is preferred to a newer one on another."""
        if self.selection is None:
            return []
        present, score = (text, goals_key(self.selection)), self.score
        newest = {goal.name: (goal, score.input) for goal in score.value.goals} if score else {}
        score_is_current = score is not None and score.input == present
        for name, later in self._since_score.items():
            if later.input == present or not score_is_current:
                newest[name] = later.value, later.input
        return [
            Verdict(goal, run != present, self.insight(run, name)) for name, (goal, run) in newest.items()
        ]
