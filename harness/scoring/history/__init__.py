"""What is kept between runs: each whole run of a submission, its text, and the last report."""

from harness.scoring.history.history import History, LastScore
from harness.scoring.history.run import Run

__all__ = ["History", "LastScore", "Run"]
