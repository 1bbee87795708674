"""What to score, and how."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from harness.goals.model import GoalSet
from harness.rules import Finding
from harness.scoring.limits import DEFAULT_LIMITS, Limits
from harness.scoring.report import GoalResult, Progress

OnProgress = Callable[[Progress], None]
OnPreview = Callable[[list[GoalResult], int], None]
"""Hears the forecasts, and the number of goals in the run, before any real verdict."""


@dataclass(frozen=True, kw_only=True)
class ScoreRequest:
    """Two requests are equal when they must give the same report."""

    text: str
    """The submission, exactly as the judge would get it."""
    goal_sets: tuple[GoalSet, ...]
    label: str
    """The goals in words, such as `seed 1`."""
    limits: Limits = DEFAULT_LIMITS
    name_seeds: bool = False
    """Whether goals carry their seed, because ids repeat between the sets."""
    only: frozenset[str] | None = None
    """The names of the goals to report. They still stand in the judge's file for their whole set."""
    reference_proofs: bool = False
    """Check each goal's own proof in place of the tactic."""
    short_cuts: bool = True
    """False makes Lean do all its work afresh. The verdicts are the same, as the differential test shows."""

    findings: Sequence[Finding] = field(default=(), compare=False)
    """What the rules found in the text."""
    closed_last_time: frozenset[str] = field(default=frozenset(), compare=False)
    """These goals run last, since an edit is most likely meant for the others."""
    forecast: frozenset[str] = field(default=frozenset(), compare=False)
    """These goals have a preview, so the others run before them."""
    on_preview: OnPreview | None = field(default=None, compare=False)
    on_progress: OnProgress | None = field(default=None, compare=False)
    stage: str = field(default="", compare=False)
    """What to call this run in progress reports, when it is not plain scoring."""
