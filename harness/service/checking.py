"""The rules and the judge's traps, which need no Lean."""

from pathlib import Path

from harness.goals.definitions import generator_names
from harness.goals.problems import read_problems
from harness.rules import CheckResult, check
from harness.scoring.validity import check_against
from harness.service.inputs import Submission, problems_at


def check_submission(submission: Submission, problems: Path | None = None) -> CheckResult:
    """Also warn of uses of the definitions in `problems`, or else in the task's set or in any of ours."""
    if problems is None and submission.task and submission.task.problems.exists():
        problems = submission.task.problems
    if problems is None:
        return check(submission.text, goal_names=generator_names())
    return check_against(submission.text, [read_problems(problems_at(problems))])
