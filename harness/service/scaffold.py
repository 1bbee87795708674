"""Start a new submission."""

from pathlib import Path

from harness.errors import UserError
from harness.profiles.challenge import SUBMISSION_FILE
from harness.scoring.task import task_of
from harness.tactics import SHIPPED, shipped_tactic
from harness.toolchain import toolchain_to_pin


def new_submission(folder: Path, tactic: str = "baseline") -> list[Path]:
    """Write `tactic.lean`, and `lean-toolchain` unless there is one. Returns what was written."""
    if tactic not in SHIPPED:
        raise UserError(f"There is no shipped tactic {tactic!r}. Choose {', '.join(SHIPPED)}.")
    submission, toolchain = folder / SUBMISSION_FILE, folder / "lean-toolchain"
    if task := task_of(submission):
        submission = task.submission
    try:
        folder.mkdir(parents=True, exist_ok=True)
        if not _create(submission, shipped_tactic(tactic)):
            raise UserError(f"{submission} exists already, so nothing was written. Choose another folder.")
        return [submission, toolchain] if _create(toolchain, f"{toolchain_to_pin()}\n") else [submission]
    except OSError as error:
        raise UserError(f"Cannot write in {folder}: {error.strerror}.") from error


def _create(path: Path, text: str) -> bool:
    try:
        with path.open("xb") as file:
            file.write(text.encode())
    except FileExistsError:
        return False
    return True
