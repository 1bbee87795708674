"""What is kept between runs, for each submission and goal set: the last scores and the best text."""

import hashlib
import os
from pathlib import Path

import msgspec
import platformdirs

from harness.errors import UserError
from harness.goals.selection import Selection
from harness.scoring.report import Change, Report

_VERSION = 1


class Best(msgspec.Struct):
    text: str
    solved: int
    total: int
    judge_aborts: bool = False

    @property
    def rank(self) -> tuple[bool, int]:
        return not self.judge_aborts, self.solved


class _Run(msgspec.Struct):
    sha256: str
    closed: list[str]


class _Header(msgspec.Struct):
    version: int


class _Record(_Header):
    best: Best
    last: _Run
    before: _Run | None
    """The last run of a text other than `last`'s."""


class History:
    def __init__(self, submission: Path, selection: Selection) -> None:
        home = Path(os.environ.get("DMI_LEAN_DATA") or platformdirs.user_data_dir("dmi-lean"))
        owner = hashlib.sha256(os.fsencode(submission.resolve())).hexdigest()[:16]
        self._path = home / "history" / owner / f"{selection.key()}.json"

    def best(self) -> Best | None:
        record = self._read()
        return record.best if record else None

    def closed_last_time(self) -> frozenset[str]:
        record = self._read()
        return frozenset(record.last.closed if record else ())

    def record(self, text: str, report: Report) -> Change | None:
        """Keep this run, and say how it differs from the last one of another text."""
        from filelock import FileLock

        run = _Run(report.source_sha256, [goal.name for goal in report.goals if goal.status == "closed"])
        aborts = any(it.code == "judge-aborts" and it.severity == "error" for it in report.findings)
        record = _Record(_VERSION, Best(text, report.solved, report.total, aborts), run, None)
        try:
            self._path.parent.mkdir(parents=True, exist_ok=True)
            # The editor and the command line may score at once, and neither may lose the other's best.
            with FileLock(self._path.with_suffix(".lock")):
                if old := self._read():
                    record.best = max(record.best, old.best, key=lambda best: best.rank)
                    record.before = old.before if old.last.sha256 == run.sha256 else old.last
                if record != old:
                    draft = self._path.with_suffix(".draft")
                    draft.write_bytes(msgspec.json.encode(record))
                    draft.replace(self._path)
        except OSError as error:
            raise UserError(f"Cannot keep this run in {self._path}: {error.strerror}.") from error
        if record.before is None:
            return None
        then, now = set(record.before.closed), set(run.closed)
        return Change(
            gained=[name for name in run.closed if name not in then],
            lost=[name for name in record.before.closed if name not in now],
        )

    def _read(self) -> _Record | None:
        try:
            stored = self._path.read_bytes()
            if msgspec.json.decode(stored, type=_Header).version != _VERSION:
                raise UserError(f"{self._path} was written by a newer dmi-lean. Upgrade to use its history.")
            return msgspec.json.decode(stored, type=_Record)
        except FileNotFoundError:
            return None
        except (OSError, ValueError, msgspec.DecodeError) as error:
            raise UserError(
                f"Cannot read the history in {self._path} ({error}). Move it away to start anew."
            ) from error


def best_text(submission: Path, selection: Selection) -> Best | None:
    return History(submission, selection).best()
