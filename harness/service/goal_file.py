"""One goal as a Lean file of its own, to look at in the Infoview."""

import hashlib
import itertools
import re
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from harness.errors import UserError
from harness.goals.definitions import names_declared_in, only_defines
from harness.goals.model import Goal, GoalSet
from harness.goals.selection import Selection
from harness.leaneval.export.preambles import Preambles, names_in
from harness.profiles.challenge_judge import head_of, theorem_text
from harness.service.files import write_whole
from harness.service.generated import described
from harness.text.files import MAX_BYTES, read_bytes

_FOLDER = "dmi-goals"
# The digest is of the text below this line, and tells whether the user has edited it.
_MARK = "-- dmi-lean goal file v1 "


class GoalFile(NamedTuple):
    path: Path
    line: int
    column: int
    """Where the proof starts. Both count from 1, and only spaces come before it on its line."""


def is_goal_file(text: str) -> bool:
    """Such a file declares the tactic, but is not a submission."""
    return text.lstrip("\ufeff \r\n").startswith("-- dmi-lean goal file v")


def write_goal_file(
    submission: Path, text: str, selection: Selection, goal_id: str, seed: int | None = None
) -> GoalFile:
    """Write it beside the submission. A file that the user has edited is kept, and ours gets another name."""
    goal_set, goal = _find(selection, goal_id, seed)
    name = goal.id if re.fullmatch(r"[A-Za-z]\w*\d\w*", goal.id, re.ASCII) else "this_goal"
    tactic = text.removeprefix("\ufeff").replace("\r\n", "\n").rstrip()
    head = head_of(_needed_preambles(goal_set.preambles, goal, tactic))
    body = f"{head}\n{tactic}\n\n{theorem_text(name, goal.sig)}\n".encode(errors="replace")
    origin = [] if selection.problems else [goal_set.tier or "", f"seed{goal_set.seed}"]
    stem = re.sub(r"\W+", "_", "_".join([submission.stem[:40], *origin, goal.id[:60]]), flags=re.ASCII)
    folder = submission.parent / _FOLDER
    paths = (folder / (f"{stem}.lean" if copy == 1 else f"{stem}-{copy}.lean") for copy in itertools.count(1))
    try:
        folder.mkdir(exist_ok=True)
        path = next(path for path in paths if _is_free(path))
        write_whole(path, _marked(body))
    except OSError as error:
        raise UserError(f"Cannot write the goal's file in {folder}: {error.strerror}.") from error
    *above, proof = _marked(body).decode().rstrip().split("\n")
    return GoalFile(path, len(above) + 1, len(proof) - len(proof.lstrip()) + 1)


def _needed_preambles(preambles: Sequence[str], goal: Goal, tactic: str) -> list[str]:
    """In the judge's order, leaving out only plain definitions that nothing here mentions."""
    index, declared = Preambles(preambles), names_declared_in(preambles)
    kept = {n for n, it in enumerate(preambles) if it == goal.preamble or not only_defines(it)}
    while True:
        texts = [goal.sig, tactic, *(preambles[place] for place in kept)]
        # `xs.total` may mean `List.total`, so a name's last part is enough.
        words = {name.rpartition(".")[2].strip("«»") for text in texts for name in names_in(text)}
        more = index.needed(name for name in declared if name.rpartition(".")[2] in words) - kept
        if not more:
            return [preambles[place] for place in sorted(kept)]
        kept |= more


def _find(selection: Selection, goal_id: str, seed: int | None) -> tuple[GoalSet, Goal]:
    if seed is not None and selection.problems is None:
        selection = Selection(seed=seed, count=selection.count, tier=selection.tier)
    goal_set = next(selection.goal_sets())
    for goal in goal_set.goals:
        if goal.id == goal_id:
            return goal_set, goal
    label = described(selection.label)
    raise UserError(f"There is no goal {goal_id} in {label}. Its first is {goal_set.goals[0].id}.")


def _marked(body: bytes) -> bytes:
    return f"{_MARK}{hashlib.sha256(body).hexdigest()[:12]}\n".encode() + body


def _is_free(path: Path) -> bool:
    if path.is_symlink() or not path.is_file():
        return not path.is_symlink() and not path.exists()
    if path.stat().st_size > MAX_BYTES:
        return False
    stored = read_bytes(path)
    return stored == _marked(stored.partition(b"\n")[2])
