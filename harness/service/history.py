"""What a front asks of a submission's history."""

from pathlib import Path

import msgspec

from harness.goals.selection import Selection
from harness.scoring.history import History, LastScore, Run


class Kept(msgspec.Struct, frozen=True):
    """A text that matches its digest, and a run of it."""

    text: str
    run: Run


def runs_of(submission: Path) -> list[Run]:
    """Newest first."""
    return History(submission).runs()


def earlier_text(submission: Path, digest: str) -> Kept:
    """The text whose SHA-256 begins with `digest`."""
    history = History(submission)
    run = history.find(digest)
    return Kept(history.text(run), run)


def best_text(submission: Path, selection: Selection) -> Kept | None:
    history = History(submission)
    run, _ = history.bests(selection.key())
    return Kept(history.text(run), run) if run else None


def bests_elsewhere(submission: Path, selection: Selection) -> list[Run]:
    """The best run of each other goal set."""
    return History(submission).bests(selection.key())[1]


def last_score(submission: Path) -> LastScore | None:
    return History(submission).last_score()


def follow_rename(old: Path, new: Path) -> None:
    """Needed only if the file was edited since its last run. Otherwise its text leads to its history."""
    History(new).take_over(History(old))
