"""A submission's runs: which store has them, and what can be asked of it."""

import hashlib
import os
from contextlib import AbstractContextManager, suppress
from datetime import UTC, datetime
from pathlib import Path

import msgspec
from msgspec.structs import replace

from harness.errors import UserError
from harness.goals.selection import Selection
from harness.scoring.history import database, version1
from harness.scoring.history.database import Database
from harness.scoring.history.run import Run, StoredRun, best_runs, storable
from harness.scoring.report import Change, Report
from harness.scoring.task import TASK_FILE, task_of
from harness.tactics import SHIPPED, shipped_tactic
from harness.text.files import read_text
from harness.toolchain import data_folder

MAX_REPORT_BYTES = 16 * 2**20
_STORES_SEARCHED = 100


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
        self._home = data_folder()
        self._path = self._home / "history-2" / f"{version1.path_digest(self._file)}.sqlite"
        task = task_of(self._file)
        # A folder becomes a task's when the public set is saved there, and that must not hide its history.
        self._is_shared = task is not None and (task.id is not None or not os.path.lexists(self._path))
        if self._is_shared:
            name = hashlib.sha256(os.fsencode(self._file.name)).hexdigest()[:16]
            self._path = self._path.with_stem(f"tasks-{name}")

    def runs(self, goals_key: str | None = None) -> list[Run]:
        """On one goal set or on all, newest first."""
        with self._opened(goals_key) as stored:
            return [it.run for it in stored.runs(goals_key)]

    def bests(self, goals_key: str) -> tuple[Run | None, list[Run]]:
        """The best run on these goals, and the best of each other goal set."""
        with self._opened(goals_key) as stored:
            bests = {run.goals_key: run for run in best_runs(it.run for it in stored.runs(None))}
        return bests.pop(goals_key, None), list(bests.values())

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
        if text is not None:
            return text
        if not run.restorable:
            raise UserError("That run's text was not kept: version 1 of the history had only the best text.")
        raise UserError(
            f"The text {run.short_digest} is damaged in {self._path}: it no longer matches its digest, so it "
            "is not given back. `dmi-lean history` lists the other texts."
        )

    def closed_last_time(self, goals_key: str) -> frozenset[str] | None:
        """The names of the goals that the last run on these goals closed, or None before the first."""
        with self._opened(goals_key) as stored:
            return next(
                (frozenset(it.closed) for it in stored.runs(goals_key) if it.closed is not None), None
            )

    def last_score(self) -> LastScore | None:
        self._look_for_renamed()
        with database.opened(self._path) as stored:
            score = stored.last_score(self.file)
        # The next run replaces a damaged one, and nothing but time is lost.
        with suppress(msgspec.DecodeError, UnicodeDecodeError):
            last = msgspec.json.decode(score or b"", type=LastScore)
            if _digest(last.text) == last.report.source_sha256:
                return last
        return None

    def record(self, text: str, selection: Selection, goals_key: str, report: Report) -> None:
        """Keep a whole run, and set `report.change` against the last run of another text."""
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
        with self._opened(goals_key, to_write=True) as stored:
            others = (it for it in stored.runs(goals_key) if it.run.source_sha256 != run.source_sha256)
            if (before := next((it.closed for it in others), None)) is not None:
                report.change = Change.between(before, report.closed)
            score = msgspec.json.encode(LastScore(text, selection, goals_key, report))
            stored.add(StoredRun(run, report.closed, text), score if len(score) <= MAX_REPORT_BYTES else None)

    def take_over(self, renamed: "History") -> None:
        """Follow a rename. The runs are copied, so the old name keeps them too."""
        renamed._migrate()
        self._copy_from(renamed._path, renamed.file)

    def _opened(self, goals_key: str | None, *, to_write: bool = False) -> AbstractContextManager[Database]:
        self._look_for_renamed()
        # Version 1 has a file for each goal set, so a damaged one concerns only questions about that set.
        for key, error in self._migrate().items():
            if goals_key in (None, key):
                raise error
        return database.opened(self._path, to_write=to_write)

    def _migrate(self) -> dict[str, UserError]:
        files = {self._file}
        if self._is_shared and (self._home / "history").is_dir():
            # Version 1 knew nothing of tasks, and kept a history for each folder.
            tasks = self._file.parent.parent.glob(f"*/{TASK_FILE}")
            files.update(task.with_name(self._file.name) for task in tasks)
        return version1.migrate(self._home, files, self._path)

    def _look_for_renamed(self) -> None:
        """A file with no history takes that of a file which is gone, and last had the same text."""
        if os.path.lexists(self._path) or not os.path.isfile(self._file):  # noqa: PTH113
            return
        with suppress(UserError, OSError):
            text = read_text(self._file)
            # Everyone starts from these, so they say nothing of where a file came from.
            if text in map(shipped_tactic, SHIPPED):
                return
            stores = sorted(self._path.parent.glob("*.sqlite"), key=lambda it: -it.stat().st_mtime)
            for store in stores[:_STORES_SEARCHED]:
                with suppress(UserError):
                    with database.opened(store) as stored:
                        files = stored.files_last_scored_as(_digest(text))
                    if gone := [file for file in files if not os.path.lexists(file)]:
                        self._copy_from(store, gone[0])
                        return

    def _copy_from(self, store: Path, old_file: str) -> None:
        with database.opened(store) as old:
            runs, score, migrated = old.runs(None), old.last_score(old_file), old.migrated()
            texts = {digest: old.text(digest) for digest in {it.run.source_sha256 for it in runs}}
        if not runs:
            return
        with database.opened(self._path, to_write=True) as stored:
            present = {replace(it.run, file="") for it in stored.runs(None)}
            new = [
                StoredRun(
                    replace(it.run, file=self.file) if it.run.file == old_file else it.run,
                    it.closed,
                    texts[it.run.source_sha256],
                )
                for it in runs
                if replace(it.run, file="") not in present
            ]
            stored.add_from_elsewhere(new, are_older=False)
            for name in migrated:
                stored.mark_migrated(name)
            if score:
                stored.set_last_score(self.file, score)


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()
