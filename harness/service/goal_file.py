"""One goal as a Lean file of its own, to look at in the Infoview."""

import hashlib
import itertools
import re
from pathlib import Path

from harness.errors import UserError
from harness.goals.model import Goal, GoalSet
from harness.goals.selection import Selection
from harness.scoring.judge_file import head_of, theorem_text

_FOLDER = "dmi-goals"
# The digest is of the text below this line, and tells whether the user has edited it.
_MARK = "-- dmi-lean goal file v1 "


def is_goal_file(text: str) -> bool:
    """Such a file declares `dmi_auto`, but is not a submission."""
    return text.lstrip("\ufeff \r\n").startswith("-- dmi-lean goal file v")


def write_goal_file(
    submission: Path, text: str, selection: Selection, goal_id: str, seed: int | None = None
) -> Path:
    """Write it beside the submission. A file that the user has edited is kept, and ours gets another name."""
    goal_set, goal = _find(selection, goal_id, seed)
    name = goal.id if re.fullmatch(r"[A-Za-z]\w*\d\w*", goal.id, re.ASCII) else "this_goal"
    tactic = text.removeprefix("\ufeff").replace("\r\n", "\n").rstrip()
    body = f"{head_of(goal_set.preambles)}\n{tactic}\n\n{theorem_text(name, goal.sig)}\n".encode(
        errors="replace"
    )
    origin = [] if selection.problems else [goal_set.tier or "", f"seed{goal_set.seed}"]
    stem = re.sub(r"\W+", "_", "_".join([submission.stem[:40], *origin, goal.id[:60]]), flags=re.ASCII)
    folder = submission.parent / _FOLDER
    paths = (folder / (f"{stem}.lean" if copy == 1 else f"{stem}-{copy}.lean") for copy in itertools.count(1))
    try:
        folder.mkdir(exist_ok=True)
        path = next(path for path in paths if _is_free(path))
        path.write_bytes(_marked(body))
    except OSError as error:
        raise UserError(f"Cannot write the goal's file in {folder}: {error.strerror}.") from error
    return path


def _find(selection: Selection, goal_id: str, seed: int | None) -> tuple[GoalSet, Goal]:
    if seed is not None and selection.problems is None:
        selection = Selection(seed=seed, count=selection.count, tier=selection.tier)
    goal_set = next(selection.goal_sets())
    for goal in goal_set.goals:
        if goal.id == goal_id:
            return goal_set, goal
    raise UserError(f"There is no goal {goal_id} in {selection.label}. Its first is {goal_set.goals[0].id}.")


def _marked(body: bytes) -> bytes:
    return f"{_MARK}{hashlib.sha256(body).hexdigest()[:12]}\n".encode() + body


def _is_free(path: Path) -> bool:
    if path.is_symlink() or not path.is_file():
        return not path.is_symlink() and not path.exists()
    stored = path.read_bytes()
    return stored == _marked(stored.partition(b"\n")[2])
