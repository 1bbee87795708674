"""Apply the rules before a submission runs."""

from collections.abc import Iterable

from harness.errors import UserError
from harness.goals.definitions import defined_names
from harness.goals.model import GoalSet
from harness.rules import CheckResult, check


class InvalidSubmissionError(UserError):
    """The rules refuse the submission, so Lean never runs."""

    def __init__(self, result: CheckResult) -> None:
        self.result = result
        errors = [it for it in result.findings if it.severity == "error"]
        rules = " ".join(f"`{it.code}` on line {it.line}: {it.message}" for it in errors[:3])
        super().__init__(f"The submission is invalid. {rules}")


def check_against(text: str, goal_sets: Iterable[GoalSet]) -> CheckResult:
    return check(text, goal_names=frozenset[str]().union(*map(defined_names, goal_sets)))


def require_valid(result: CheckResult) -> CheckResult:
    if not result.valid:
        raise InvalidSubmissionError(result)
    return result
