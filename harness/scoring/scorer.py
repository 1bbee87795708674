"""The released path of `harness.service.scorer`."""

from harness.profiles.challenge import PUBLIC_PROBLEMS
from harness.service.scorer import InvalidSubmissionError, Scorer

__all__ = ["PUBLIC_PROBLEMS", "InvalidSubmissionError", "Scorer"]
