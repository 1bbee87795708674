"""What is kept between runs: each whole run of a submission, its text, and the last report."""

from pathlib import Path
from typing import NamedTuple

from harness.goals.selection import Selection
from harness.scoring.history.history import History, LastScore
from harness.scoring.history.run import Run

__all__ = ["History", "LastScore", "Run"]


class Best(NamedTuple):
    text: str
    solved: int
    total: int


def best_text(submission: Path, selection: Selection) -> Best | None:
    history = History(submission)
    run, _ = history.bests(selection.key())
    return Best(history.text(run), run.solved, run.total) if run else None


def last_score(submission: Path) -> LastScore | None:
    return History(submission).last_score()
