"""A task folder: one with the challenge's public set, or with the `task.json` of its local server."""

import json
import os
from dataclasses import dataclass, replace
from pathlib import Path

from harness.errors import UserError
from harness.profiles.challenge import PUBLIC_PROBLEMS, SUBMISSION_FILE, TACTIC
from harness.rules import declares_tactic, read_submission
from harness.text.files import read_bytes
from harness.text.phrases import some_of

TASK_FILE = "task.json"
_BASELINE_FILE = "baseline.lean"


@dataclass(frozen=True)
class Task:
    id: str | None
    """None without a `task.json`."""
    folder: Path
    submission: Path
    """It need not exist yet."""

    @property
    def problems(self) -> Path:
        return self.folder / PUBLIC_PROBLEMS

    @property
    def harness(self) -> Path:
        """The challenge's own local scorer."""
        return self.folder / "harness.js"

    def or_baseline(self) -> "Task":
        """The task to run: with no submission yet, the handed-out baseline, which may have been edited."""
        baseline = self.folder / _BASELINE_FILE
        stands_in = not os.path.lexists(self.submission) and os.path.lexists(baseline)
        return replace(self, submission=baseline) if stands_in else self


def read_task(folder: Path) -> Task:
    """The task in `folder`, or a `UserError` that says why there is none."""
    return _described_task(folder) or Task(None, folder, _submission_in(folder))


def named_task(named: Path) -> Task:
    """The task to run, given its folder or a submission in it."""
    if not os.path.lexists(named):
        raise UserError(f"{named} does not exist. Name the folder that holds {PUBLIC_PROBLEMS}.")
    if named.is_dir():
        return read_task(named).or_baseline()
    task = _described_task(named.parent)
    return Task(task.id if task else None, named.parent, named)


def task_of(file: Path) -> Task | None:
    """The task in whose folder `file` lies, if any. Without a `task.json`, `file` is its submission."""
    try:
        return _described_task(file.parent) or Task(None, file.parent, file)
    except UserError:
        return None


def _described_task(folder: Path) -> Task | None:
    """What `task.json` says, or None for a task folder that has only the public set."""
    path = folder / TASK_FILE
    try:
        has_problems = (folder / PUBLIC_PROBLEMS).is_file()
        described = json.loads(read_bytes(path)) if path.is_file() else None
    except (OSError, ValueError, RecursionError) as error:
        raise UserError(f"Cannot read {path}: {getattr(error, 'strerror', error)}.") from None
    match described:
        case {"task_id": str() | int() as task_id, "challenge": {"artifact": {"file": str(name)}}}:
            pass
        case {"task_id": str() | int() as task_id}:
            name = SUBMISSION_FILE
        case _ if has_problems:
            return None
        case _:
            raise UserError(
                f"{folder} is not a task folder: it has no {PUBLIC_PROBLEMS}. "
                "Save the challenge's public set there under that name, or name a file."
            )
    if Path(name).name != name or not name.endswith(".lean") or not name.isprintable():
        raise UserError(f"{path} asks for {name!r}, which is not the name of a Lean file in that folder.")
    return Task(str(task_id).encode(errors="replace").decode(), folder, folder / name)


def _submission_in(folder: Path) -> Path:
    """`tactic.lean`, or else the one other file that is a submission. The baseline is none."""
    usual = folder / SUBMISSION_FILE
    if os.path.lexists(usual):
        return usual
    # Editors and archives leave hidden files beside the real ones.
    files = sorted(it for it in folder.glob("[!.]*.lean") if it.name != _BASELINE_FILE and it.is_file())
    found = [it for it in files if declares_tactic(read_submission(it))]
    if len(found) > 1:
        raise UserError(
            f"{folder} has no {SUBMISSION_FILE}, and {some_of([it.name for it in found])} each define "
            f"`{TACTIC}`. Name one of them, and give the folder as its goals."
        )
    return found[0] if found else usual
