"""Version 2 of the history: an SQLite file, whose transactions let an editor and a command write at once."""

import hashlib
import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path

import msgspec

from harness.errors import UserError
from harness.scoring.history.run import Run, StoredRun, best_runs

VERSION = 2
MAX_RUNS = 1000
"""Older runs are dropped, except the best and the last two texts of each goal set, and each file's last."""
_WAIT_SECONDS = 30
_SCHEMA = (
    "CREATE TABLE runs (id INTEGER PRIMARY KEY, goals_key, sha256, run, closed, is_best)",
    "CREATE TABLE texts (sha256 PRIMARY KEY, text)",
    "CREATE TABLE last_scores (file PRIMARY KEY, run_id, score)",
    f"PRAGMA user_version = {VERSION}",
)


class Database:
    """The file, for the length of one transaction. SQLite lets a cell hold any type, hence the casts."""

    def __init__(self, connection: sqlite3.Connection) -> None:
        self._sql = connection.execute

    def runs(self, goals_key: str | None) -> list[StoredRun]:
        """On one goal set or on all, newest first, without their texts."""
        return list(self._rows(goals_key).values())

    def text(self, sha256: str) -> str | None:
        """None unless what is stored is the very text that has this digest."""
        row = self._sql("SELECT CAST(text AS BLOB) FROM texts WHERE sha256 = ?", [sha256]).fetchone()
        content: bytes = (row and row[0]) or b""
        return content.decode() if hashlib.sha256(content).hexdigest() == sha256 else None

    def last_score(self, file: str) -> bytes | None:
        row = self._sql("SELECT CAST(score AS BLOB) FROM last_scores WHERE file = ?", [file]).fetchone()
        return row[0] if row else None

    def files_last_scored_as(self, sha256: str) -> list[str]:
        query = "SELECT file FROM last_scores JOIN runs ON id = run_id WHERE sha256 = ?"
        return [str(file) for (file,) in self._sql(query, [sha256])]

    def add(self, stored: StoredRun, score: bytes | None) -> None:
        """The newest run, and the report of its file."""
        run = stored.run
        # Gained and lost need the closed goals of this run and of the last one of another text.
        self._sql(
            "UPDATE runs SET closed = NULL WHERE goals_key = :key AND closed IS NOT NULL AND id IS NOT "
            "(SELECT max(id) FROM runs WHERE goals_key = :key AND sha256 != :sha256)",
            {"key": run.goals_key, "sha256": run.source_sha256},
        )
        run_id = self._insert(None, stored)
        self._sql("REPLACE INTO last_scores VALUES (?, ?, ?)", [run.file, run_id, score])
        self._mark_best(run.goals_key)
        self._drop_up_to(run_id - MAX_RUNS)

    def add_from_elsewhere(self, newest_first: Sequence[StoredRun], *, are_older: bool) -> None:
        """Put these runs before or after all that are here."""
        first, last = self._sql("SELECT coalesce(min(id), 1), coalesce(max(id), 0) FROM runs").fetchone()
        newest = first - 1 if are_older else last + len(newest_first)
        for age, stored in enumerate(newest_first):
            self._insert(newest - age, stored)
        for goals_key in {it.run.goals_key for it in newest_first}:
            self._mark_best(goals_key)

    def set_last_score(self, file: str, score: bytes | None) -> None:
        if ids := [run_id for run_id, it in self._rows(None).items() if it.run.file == file]:
            self._sql("REPLACE INTO last_scores VALUES (?, ?, ?)", [file, ids[0], score])

    def migrated(self) -> set[str]:
        """The files of version 1 whose runs are here. The first of them makes the table."""
        if not self._sql("SELECT 1 FROM sqlite_master WHERE name = 'migrated'").fetchone():
            return set()
        return {name for (name,) in self._sql("SELECT name FROM migrated")}

    def mark_migrated(self, name: str) -> None:
        self._sql("CREATE TABLE IF NOT EXISTS migrated (name PRIMARY KEY)")
        self._sql("INSERT OR IGNORE INTO migrated VALUES (?)", [name])

    def _rows(self, goals_key: str | None) -> dict[int, StoredRun]:
        query = (
            "SELECT id, CAST(run AS BLOB), CAST(closed AS BLOB) FROM runs "
            "WHERE goals_key = coalesce(?, goals_key) ORDER BY id DESC"
        )
        return {
            run_id: StoredRun(
                msgspec.json.decode(run or b"", type=Run),
                msgspec.json.decode(closed, type=list[str]) if closed else None,
            )
            for run_id, run, closed in self._sql(query, [goals_key])
        }

    def _insert(self, run_id: int | None, stored: StoredRun) -> int:
        run, closed = stored.run, None if stored.closed is None else msgspec.json.encode(stored.closed)
        if stored.text is not None:
            # Scoring a text again mends a damaged copy of it.
            self._sql("REPLACE INTO texts VALUES (?, ?)", [run.source_sha256, stored.text.encode()])
        row = [run_id, run.goals_key, run.source_sha256, msgspec.json.encode(run), closed]
        return self._sql("INSERT INTO runs VALUES (?, ?, ?, ?, ?, 0)", row).lastrowid or 0

    def _mark_best(self, goals_key: str) -> None:
        rows = self._rows(goals_key)
        for best in best_runs(it.run for it in rows.values()):
            best_id = next(run_id for run_id, it in rows.items() if it.run is best)
            query = "UPDATE runs SET is_best = (id = :id) WHERE goals_key = :key AND (is_best OR id = :id)"
            self._sql(query, {"id": best_id, "key": goals_key})

    def _drop_up_to(self, run_id: int) -> None:
        needed = "is_best OR closed IS NOT NULL OR id IN (SELECT run_id FROM last_scores)"
        if self._sql(f"DELETE FROM runs WHERE id <= ? AND NOT ({needed})", [run_id]).rowcount:
            self._sql("DELETE FROM texts WHERE sha256 NOT IN (SELECT sha256 FROM runs)")


@contextmanager
def opened(path: Path, *, to_write: bool = False) -> Iterator[Database]:
    """Reading creates nothing: a missing file reads as an empty history."""
    try:
        if to_write:
            path.parent.mkdir(parents=True, exist_ok=True)
        on_disk = to_write or (path.exists() and path.stat().st_size)
        connection = sqlite3.connect(path if on_disk else ":memory:", _WAIT_SECONDS, isolation_level=None)
        with closing(connection), connection:
            connection.execute("BEGIN IMMEDIATE" if to_write else "BEGIN")
            version = connection.execute("PRAGMA user_version").fetchone()[0]
            if version > VERSION:
                raise UserError(f"{path} was written by a newer dmi-lean. Upgrade to use its history.")
            for statement in () if version else _SCHEMA:
                connection.execute(statement)
            yield Database(connection)
    except (OSError, sqlite3.OperationalError) as error:
        raise UserError(f"Cannot use the history in {path}: {getattr(error, 'strerror', error)}.") from error
    except (sqlite3.Error, msgspec.DecodeError, UnicodeDecodeError) as error:
        raise UserError(
            f"Cannot read the history in {path} ({error}). Move it away to start anew."
        ) from error
