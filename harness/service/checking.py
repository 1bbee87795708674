"""The rules and the judge's traps, which need no Lean."""

from collections.abc import Iterable
from pathlib import Path

from harness.errors import UserError
from harness.goals.definitions import defined_names, generator_names
from harness.goals.model import GoalSet
from harness.goals.problems import read_problems
from harness.rules import CheckResult, check
from harness.service.inputs import Submission, problems_at


class InvalidSubmissionError(UserError):
    """The rules refuse the submission, so Lean never runs."""

    def __init__(self, result: CheckResult) -> None:
        self.result = result
        errors = [it for it in result.findings if it.severity == "error"]
        rules = " ".join(f"`{it.code}` on line {it.line}: {it.message}" for it in errors[:3])
        super().__init__(f"The submission is invalid. {rules}")


def check_submission(submission: Submission, problems: Path | None = None) -> CheckResult:
    """Also warn of uses of the definitions in `problems`, or else in the task's set or in any of ours."""
    if problems is None and submission.task and submission.task.problems.exists():
        problems = submission.task.problems
    if problems is None:
        return check(submission.text, goal_names=generator_names())
    return check_against(submission.text, [read_problems(problems_at(problems))])


def check_against(text: str, goal_sets: Iterable[GoalSet]) -> CheckResult:
    return check(text, goal_names=frozenset[str]().union(*map(defined_names, goal_sets)))


def require_valid(result: CheckResult) -> CheckResult:
    if not result.valid:
        raise InvalidSubmissionError(result)
    return result
