"""What is kept between runs: each whole run of a submission, its text, and the last report."""

from harness.scoring.history.history import History, LastScore, best_text, last_score
from harness.scoring.history.run import Run, best_runs

__all__ = ["History", "LastScore", "Run", "best_runs", "best_text", "last_score"]
