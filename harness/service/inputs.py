"""From what the user named to a submission and its goals."""

import os
from dataclasses import dataclass
from pathlib import Path
from typing import BinaryIO

from harness.errors import UserError
from harness.goals.selection import Selection, parse_seeds
from harness.profiles.challenge import PUBLIC_PROBLEMS
from harness.rules import read_submission
from harness.scoring.task import Task, read_task
from harness.text.files import read_text


@dataclass(frozen=True)
class Submission:
    text: str
    """Exactly as the judge would get it."""
    name: str
    """What to call it in messages."""
    path: Path | None = None
    """None for a text that is no file, and so has no history."""
    task: Task | None = None
    """Set when the user named the task's folder rather than the file."""


def locate(named: Path) -> tuple[Path, Task | None]:
    """The submission's file, which need not exist, given that file or a task folder."""
    try:
        task = read_task(named) if named.is_dir() else None
    except OSError as error:
        raise UserError(f"{named} cannot be read: {error.strerror}.") from None
    return (task.submission, task) if task else (named, None)


def submission_at(named: Path) -> Submission:
    path, task = locate(named)
    if task:
        task = task.or_baseline()
        path = task.submission
    return Submission(read_submission(path), str(path), path, task)


def submission_in(stream: BinaryIO, name: str) -> Submission:
    return Submission(read_text(stream, name=name), name)


def problems_at(named: Path) -> Path:
    """The problems file, given that file or a task folder."""
    # Unlike `Path.is_dir`, this raises for no name, so the file's reader says what is wrong.
    return named / PUBLIC_PROBLEMS if os.path.isdir(named) else named  # noqa: PTH112


def choose_goals(
    task: Task | None = None,
    problems: Path | None = None,
    seed: int | None = None,
    seeds: str | None = None,
    count: int | None = None,
    tier: str | None = None,
) -> Selection:
    """When nothing is chosen, a task's goals are its public set."""
    if task and (problems, seed, seeds, count, tier) == (None,) * 5:
        problems = task.problems
    return Selection(
        seed=seed,
        seeds=None if seeds is None else parse_seeds(seeds),
        count=count,
        tier=tier,
        problems=None if problems is None else str(problems_at(problems)),
    )
