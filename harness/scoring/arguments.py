"""What a script may pass to `Scorer`. Anything else raises a `UserError`."""

import os
import reprlib
from collections.abc import Iterable
from pathlib import Path
from typing import Any, NamedTuple, TypedDict

from harness.errors import UserError
from harness.goals.selection import Selection
from harness.profiles.challenge import PUBLIC_PROBLEMS
from harness.rules import read_submission
from harness.scoring.limits import Limits

AnyPath = str | os.PathLike[str]
Text = str | os.PathLike[str]
"""A submission's text, or the `Path` of its file."""


class Options(TypedDict, total=False):
    """The options of the command line, for a caller that gives no `Selection` or no `Limits`."""

    seed: int
    seeds: Iterable[int] | str
    count: int
    tier: str
    problems: AnyPath
    goal_timeout: float
    memory_limit: int


class Arguments(NamedTuple):
    text: str
    selection: Selection
    limits: Limits
    submission: Path | None


def arguments(
    text: Text, selection: Selection | None, limits: Limits, submission: AnyPath | None, options: Options
) -> Arguments:
    """A submission that is given as a file has its history kept, as on the command line."""
    if unknown := sorted(options.keys() - Options.__annotations__.keys()):
        raise UserError(f"There is no option `{unknown[0]}`. There are {', '.join(Options.__annotations__)}.")
    if not isinstance(limits, Limits):
        raise UserError("`limits` takes a `Limits`. Give `goal_timeout` or `memory_limit` instead.")
    goals: dict[str, Any] = dict(options)
    limits = Limits(
        goals.pop("goal_timeout", limits.goal_seconds), goals.pop("memory_limit", limits.memory_mb)
    )
    if isinstance(text, os.PathLike):
        submission, text = submission or text, read_submission(Path(text))
    elif not isinstance(text, str):
        raise UserError(f"A submission is its text or its `Path`, not {reprlib.repr(text)}.")
    elif text.endswith(".lean") and "\n" not in text and os.path.isfile(text):  # noqa: PTH113
        raise UserError(f"A `str` is a submission's text. To score the file, give Path({text!r}).")
    return Arguments(text, _selection(selection, goals), limits, path_of("submission", submission))


def path_of(name: str, given: AnyPath | None) -> Path | None:
    if not isinstance(given, str | os.PathLike | None):
        raise UserError(f"`{name}` is the path of a file, not {reprlib.repr(given)}.")
    return None if given is None else Path(given)


def _selection(selection: Selection | None, goals: dict[str, Any]) -> Selection:
    if selection is None:
        if (problems := path_of("problems", goals.get("problems"))) and os.path.isdir(problems):  # noqa: PTH112
            goals["problems"] = problems / PUBLIC_PROBLEMS
        return Selection(**goals)
    if not isinstance(selection, Selection):
        raise UserError(f"Give goals as seeds=… or problems=…, not as {reprlib.repr(selection)}.")
    if goals:
        raise UserError(f"Give either a `Selection` or {' and '.join(goals)}, not both.")
    return selection
