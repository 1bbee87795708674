"""The folder that the challenge writes for each task."""

import json
from dataclasses import dataclass
from pathlib import Path

from harness.errors import UserError
from harness.profiles.challenge import PUBLIC_PROBLEMS, SUBMISSION_FILE

TASK_FILE = "task.json"
_MAX_BYTES = 4 * 2**20


@dataclass(frozen=True)
class Task:
    id: str
    folder: Path
    submission: Path

    @property
    def problems(self) -> Path:
        return self.folder / PUBLIC_PROBLEMS

    @property
    def harness(self) -> Path:
        """The challenge's own local scorer."""
        return self.folder / "harness.js"


def read_task(folder: Path) -> Task:
    """The task in `folder`, or a `UserError` that says why there is none."""
    path = folder / TASK_FILE
    try:
        if not path.is_file():
            raise UserError(f"{folder} is not a task folder: it has no {TASK_FILE}.")
        if path.stat().st_size > _MAX_BYTES:
            raise UserError(f"{path} is over {_MAX_BYTES >> 20} MB, so it is not the challenge's.")
        described = json.loads(path.read_bytes())
    except (OSError, ValueError, RecursionError) as error:
        raise UserError(f"Cannot read {path}: {getattr(error, 'strerror', error)}.") from None
    match described:
        case {"task_id": str() | int() as task_id, "challenge": {"artifact": {"file": str(name)}}}:
            pass
        case {"task_id": str() | int() as task_id}:
            name = SUBMISSION_FILE
        case _:
            raise UserError(f'{path} has no "task_id", so {folder} is not a task folder.')
    if Path(name).name != name or not name.endswith(".lean") or not name.isprintable():
        raise UserError(f"{path} asks for {name!r}, which is not the name of a Lean file in that folder.")
    return Task(str(task_id).encode(errors="replace").decode(), folder, folder / name)


def named_task(named: Path) -> Task:
    """The task, given its folder or its submission."""
    if not named.exists():
        raise UserError(f"{named} does not exist. Name the folder that the challenge wrote for the task.")
    task = read_task(named if named.is_dir() else named.parent)
    if not named.is_dir() and named.name != task.submission.name:
        raise UserError(f"This task's submission is {task.submission}, not {named}.")
    return task


def task_of(file: Path) -> Task | None:
    """The task in whose folder `file` lies, if any."""
    try:
        return read_task(file.parent)
    except UserError:
        return None
