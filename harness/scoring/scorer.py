"""The released path of `harness.service.scorer`."""

from harness.profiles.challenge import PUBLIC_PROBLEMS
from harness.service.checking import InvalidSubmissionError
from harness.service.scorer import Scorer

__all__ = ["PUBLIC_PROBLEMS", "InvalidSubmissionError", "Scorer"]
