"""Version 2 of the history: an SQLite file, whose transactions let an editor and a command write at once."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

import msgspec

from harness.errors import UserError
from harness.scoring.history.run import Run, StoredRun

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
    """The file, for the length of one transaction."""

    def __init__(self, connection: sqlite3.Connection) -> None:
        self._sql = connection.execute

    def runs(self, goals_key: str | None) -> list[StoredRun]:
        """On one goal set or on all, newest first, without their texts."""
        query = "SELECT run, closed FROM runs WHERE goals_key = coalesce(?, goals_key) ORDER BY id DESC"
        return [
            StoredRun(msgspec.json.decode(run, type=Run), closed and msgspec.json.decode(closed))
            for run, closed in self._sql(query, [goals_key])
        ]

    def text(self, sha256: str) -> str | None:
        row = self._sql("SELECT text FROM texts WHERE sha256 = ?", [sha256]).fetchone()
        return row[0].decode() if row else None

    def last_score(self, file: str) -> bytes | None:
        row = self._sql("SELECT score FROM last_scores WHERE file = ?", [file]).fetchone()
        return row[0] if row else None

    def add(self, run: Run, text: str, closed: list[str], score: bytes | None) -> None:
        key, sha256 = run.goals_key, run.source_sha256
        is_best = all(run.rank >= it.run.rank for it in self.runs(key))
        if is_best:
            self._sql("UPDATE runs SET is_best = 0 WHERE goals_key = ? AND is_best", [key])
        # Gained and lost need the closed goals of this run and of the last one of another text.
        self._sql(
            "UPDATE runs SET closed = NULL WHERE goals_key = :key AND closed IS NOT NULL AND id IS NOT "
            "(SELECT max(id) FROM runs WHERE goals_key = :key AND sha256 != :sha256)",
            {"key": key, "sha256": sha256},
        )
        row = [key, sha256, msgspec.json.encode(run), msgspec.json.encode(closed), is_best]
        run_id = self._sql("INSERT INTO runs VALUES (NULL, ?, ?, ?, ?, ?)", row).lastrowid or 0
        self._sql("INSERT OR IGNORE INTO texts VALUES (?, ?)", [sha256, text.encode()])
        self._sql("REPLACE INTO last_scores VALUES (?, ?, ?)", [run.file, run_id, score])
        self._drop_up_to(run_id - MAX_RUNS)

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
    except (sqlite3.Error, msgspec.DecodeError) as error:
        raise UserError(
            f"Cannot read the history in {path} ({error}). Move it away to start anew."
        ) from error
