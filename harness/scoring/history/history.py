"""A submission's runs, from both versions of the store."""

import hashlib
import os
from datetime import UTC, datetime
from pathlib import Path

import msgspec
import platformdirs

from harness.errors import UserError
from harness.goals.selection import Selection
from harness.scoring.history import database, version1
from harness.scoring.history.run import Run, StoredRun, best_runs, storable
from harness.scoring.report import Change, Report
from harness.scoring.task import TASK_FILE, task_of

MAX_REPORT_BYTES = 16 * 2**20


class Best(msgspec.Struct, frozen=True):
    text: str
    solved: int
    total: int


class LastScore(msgspec.Struct, frozen=True):
    """A file's last whole run, on whichever goals."""

    text: str
    selection: Selection
    goals_key: str
    report: Report

    def goals_changed(self) -> bool:
        """Whether the problems file now holds other goals, or is gone. This reads the file."""
        try:
            return self.selection.key() != self.goals_key
        except UserError:
            return True


class History:
    """Files of one name in task folders share a history, so that it follows the user to the next task."""

    def __init__(self, submission: Path) -> None:
        self._file = Path(os.path.realpath(submission))
        self.file = storable(self._file)
        """As the `file` of its runs."""
        self._home = Path(os.environ.get("DMI_LEAN_DATA") or platformdirs.user_data_dir("dmi-lean"))
        self._in_task = task_of(self._file) is not None
        if self._in_task:
            name = f"tasks-{hashlib.sha256(os.fsencode(self._file.name)).hexdigest()[:16]}"
        else:
            name = version1.path_digest(self._file)
        self._path = self._home / "history-2" / f"{name}.sqlite"

    def runs(self, goals_key: str | None = None) -> list[Run]:
        """On one goal set or on all, newest first."""
        return [it.run for it in self._stored(goals_key)]

    def best(self, goals_key: str) -> tuple[Run | None, list[Run]]:
        """The best run on these goals, and the best of each other goal set."""
        found = next(iter(best_runs(self.runs(goals_key))), None)
        try:
            return found, [run for run in best_runs(self.runs()) if run.goals_key != goals_key]
        except UserError:  # Version 1 has a file for each goal set, and another set's may be damaged.
            return found, []

    def find(self, digest: str) -> Run:
        """A run of the text whose SHA-256 begins with `digest`."""
        runs = [run for run in self.runs() if digest and run.source_sha256.startswith(digest.lower())]
        if len({run.source_sha256 for run in runs}) != 1:
            count = "More than one" if runs else "No"
            raise UserError(
                f"{count} text in this history begins with {digest!r}. `dmi-lean history` lists them."
            )
        return max(runs, key=lambda run: run.restorable)

    def text(self, run: Run) -> str:
        with database.opened(self._path) as stored:
            text = stored.text(run.source_sha256)
        if text is None:
            text = next((it.text for it in self._version1(run.goals_key) if it.run == run), None)
        if text is None:
            raise UserError("That run's text was not kept: release 0.1.0 stored only the best text.")
        return text

    def closed_last_time(self, goals_key: str) -> frozenset[str] | None:
        """The names of the goals that the last run on these goals closed, or None before the first."""
        return next((frozenset(it.closed) for it in self._stored(goals_key) if it.closed is not None), None)

    def last_score(self) -> LastScore | None:
        with database.opened(self._path) as stored:
            score = stored.last_score(self.file)
        try:
            return msgspec.json.decode(score, type=LastScore) if score else None
        except msgspec.DecodeError:  # The next run replaces it, and nothing but time is lost.
            return None

    def record(self, text: str, selection: Selection, goals_key: str, report: Report) -> None:
        """Keep a whole run, and set `report.change` against the last run of another text."""
        closed = report.closed
        run = Run(
            at=datetime.now(UTC).isoformat(timespec="seconds"),
            goal_set=report.goal_set,
            goals_key=goals_key,
            solved=report.solved,
            total=report.total,
            source_sha256=report.source_sha256,
            heartbeats=report.heartbeats,
            fingerprint=report.fingerprint,
            judge_counts_fewer=bool(report.judge_errors),
            file=self.file,
        )
        if selection.problems is not None:
            selection = Selection(problems=storable(Path(selection.problems).absolute()))
        older = self._version1(goals_key)
        with database.opened(self._path, to_write=True) as stored:
            others = (
                it for it in stored.runs(goals_key) + older if it.run.source_sha256 != run.source_sha256
            )
            if (before := next((it.closed for it in others), None)) is not None:
                report.change = Change.between(before, closed)
            score = msgspec.json.encode(LastScore(text, selection, goals_key, report))
            stored.add(run, text, closed, score if len(score) <= MAX_REPORT_BYTES else None)

    def _stored(self, goals_key: str | None) -> list[StoredRun]:
        with database.opened(self._path) as stored:
            return stored.runs(goals_key) + self._version1(goals_key)

    def _version1(self, goals_key: str | None) -> list[StoredRun]:
        files = {self._file}
        if self._in_task and (self._home / "history").is_dir():
            # Version 1 knew nothing of tasks, and kept a history for each folder.
            tasks = self._file.parent.parent.glob(f"*/{TASK_FILE}")
            files.update(task.with_name(self._file.name) for task in tasks)
        runs = [it for file in files for it in version1.read_runs(self._home, file, goals_key)]
        return sorted(runs, key=lambda it: it.run.at, reverse=True)


def best_text(submission: Path, selection: Selection) -> Best | None:
    history = History(submission)
    run, _ = history.best(selection.key())
    return Best(history.text(run), run.solved, run.total) if run else None


def last_score(submission: Path) -> LastScore | None:
    return History(submission).last_score()
