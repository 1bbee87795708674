"""Migrate version 1 of the history, a JSON file for each submission and goal set. The files stay."""

import hashlib
import os
import re
from collections.abc import Iterable
from datetime import UTC, datetime
from pathlib import Path

import msgspec

from harness.errors import UserError
from harness.goals.selection import Selection
from harness.profiles.challenge_judge import fingerprint
from harness.scoring.history import database
from harness.scoring.history.run import Run, StoredRun, storable
from harness.text.files import read_bytes


class _Best(msgspec.Struct):
    text: str
    solved: int
    total: int
    judge_aborts: bool = False


class _Closed(msgspec.Struct):
    sha256: str
    closed: list[str]


class _Header(msgspec.Struct):
    version: int


class _Record(_Header):
    best: _Best
    last: _Closed
    before: _Closed | None


def path_digest(submission: Path) -> str:
    return hashlib.sha256(os.fsencode(submission.resolve())).hexdigest()[:16]


def migrate(home: Path, submissions: Iterable[Path], store: Path) -> dict[str, UserError]:
    """Copy into `store` what it lacks of these submissions. Gives the fault of each damaged goal set."""
    files = {
        f"{path.parent.name}/{path.name}": (path, submission)
        for submission in submissions
        for path in sorted((home / "history" / path_digest(submission)).glob("*.json"))
    }
    if not files:
        return {}
    with database.opened(store) as stored:
        if files.keys() <= stored.migrated():
            return {}
    runs, damaged = [], {}
    with database.opened(store, to_write=True) as stored:
        for name in sorted(files.keys() - stored.migrated()):
            try:
                runs += _runs_in(*files[name])
                stored.mark_migrated(name)
            except UserError as error:
                damaged[Path(name).stem] = error
        stored.add_from_elsewhere(sorted(runs, key=lambda it: it.run.at, reverse=True), are_older=True)
    return damaged


def _runs_in(path: Path, submission: Path) -> list[StoredRun]:
    try:
        content = read_bytes(path)
        if msgspec.json.decode(content, type=_Header).version != 1:
            raise UserError(f"{path} was written by a newer dmi-lean. Upgrade to use its history.")
        record = msgspec.json.decode(content, type=_Record)
        written = datetime.fromtimestamp(path.stat().st_mtime, UTC)
    except (OSError, ValueError, msgspec.DecodeError) as error:
        raise UserError(f"Cannot read the history in {path} ({error}). Move it away to go on.") from error
    best = record.best
    best_sha256 = hashlib.sha256(best.text.encode()).hexdigest()

    def stored(sha256: str, solved: int, closed: list[str] | None) -> StoredRun:
        is_best = sha256 == best_sha256
        run = Run(
            at=written.isoformat(timespec="seconds"),
            goal_set=_label(path.stem),
            goals_key=path.stem,
            solved=solved,
            total=best.total,
            source_sha256=sha256,
            fingerprint=fingerprint(closed) if closed and path.stem.startswith("problems-") else None,
            judge_counts_fewer=is_best and best.judge_aborts,
            file=storable(submission),
            restorable=is_best,
        )
        return StoredRun(run, closed, best.text if is_best else None)

    runs = [stored(it.sha256, len(it.closed), it.closed) for it in (record.last, record.before) if it]
    if not any(it.run.restorable and it.run.solved == best.solved for it in runs):
        runs.append(stored(best_sha256, best.solved, None))
    return runs


def _label(goals_key: str) -> str:
    """Version 1 did not store the goals in words, but the key of generated goals spells them out."""
    if found := re.fullmatch(r"v\d+-(\w+)-(\d+)-(\d+)-x(\d+)", goals_key):
        return Selection(seeds=(int(found[2]), int(found[3])), count=int(found[4]), tier=found[1]).label
    return "a problems file"
