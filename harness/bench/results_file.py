"""The file that `bench --out` writes, one JSON object a line. docs/bench.md describes the format."""

import contextlib
import hashlib
import os
import tempfile
from array import array
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import IO

import filelock
import msgspec

from harness.attempts.run import Task
from harness.bench.report import Attempt, BenchGoal
from harness.errors import UserError
from harness.toolchain import cache_folder

Position = tuple[int, int]
"""Of a theorem: 0, and then where it starts in its source. In version 1 these were other numbers."""

_OPENING = b'{"format":"dmi-lean bench","version":'
_FIRST_LINE = _OPENING + b"2}\n"
_FIRST_LINE_OF_VERSION_1 = _OPENING + b"1}\n"


class _Theorem(msgspec.Struct, tag="theorem"):
    key: str
    position: Position
    tactics: tuple[str, ...]
    goal: BenchGoal


class _Done(msgspec.Struct, tag="done"):
    key: str
    theorems: int


_RECORD: msgspec.json.Decoder[_Theorem | _Done] = msgspec.json.Decoder(_Theorem | _Done)


@dataclass
class Kept:
    """What earlier runs found out about a theorem."""

    goal: BenchGoal
    results: dict[str, Attempt]

    def for_tactics(self, tactics: Sequence[str]) -> BenchGoal | None:
        if not all(it in self.results for it in tactics):
            return None
        return msgspec.structs.replace(self.goal, results=[self.results[it] for it in tactics])


def key_of(task: Task) -> str:
    """A tactic's results hold for as long as this stays the same."""
    budget = task.budget
    limits = [budget.seconds, budget.memory_mb, budget.heartbeats, sorted(budget.axioms)]
    inputs = [task.source, task.extended.replacements, task.setup.digest, limits]
    return hashlib.sha256(msgspec.json.encode(inputs)).hexdigest()[:24]


class ResultsFile:
    """Results stay on disk, and memory holds only where each begins."""

    def __init__(self, file: IO[bytes], name: str) -> None:
        self._file, self._name = file, name
        self._offsets: defaultdict[str, array[int]] = defaultdict(lambda: array("q"))
        self._totals: dict[str, int] = {}
        file.seek(0)
        first = file.readline(len(_FIRST_LINE))
        if first == _FIRST_LINE_OF_VERSION_1:
            # Its records stay as they are, under keys of their own.
            file.seek(0)
            file.write(first := _FIRST_LINE)
        if not _FIRST_LINE.startswith(first):
            what = "was written by another version" if first.startswith(_OPENING) else "is not a results file"
            raise UserError(f"{name} {what} of `bench`, and was left as it is. Choose another name.")
        self._end = len(first) if first == _FIRST_LINE else 0
        for line in file:
            if line.endswith(b"\n"):
                with contextlib.suppress(msgspec.DecodeError, UnicodeDecodeError):
                    self._note(_RECORD.decode(line))
                self._end += len(line)
        # An interrupted run can leave half a line.
        file.truncate(self._end)
        if not self._end:
            self._write(_FIRST_LINE)

    def kept(self, key: str) -> dict[Position, Kept]:
        """In the order of their source."""
        found: dict[Position, Kept] = {}
        for offset in self._offsets.get(key, ()):
            self._file.seek(offset)
            record = msgspec.json.decode(self._file.readline(), type=_Theorem)
            kept = found.setdefault(record.position, Kept(record.goal, {}))
            kept.results.update(zip(record.tactics, record.goal.results, strict=False))
        return dict(sorted(found.items()))

    def theorem_count(self, key: str) -> int | None:
        """Known once a run has read all of the source, and skipped nothing."""
        return self._totals.get(key)

    def add(self, key: str, position: Position, tactics: tuple[str, ...], goal: BenchGoal) -> None:
        self._append(_Theorem(key, position, tactics, goal))

    def mark_done(self, key: str, theorems: int) -> None:
        if self._totals.get(key) != theorems:
            self._append(_Done(key, theorems))

    def _append(self, record: _Theorem | _Done) -> None:
        self._note(record)
        self._write(msgspec.json.encode(record) + b"\n")

    def _note(self, record: _Theorem | _Done) -> None:
        if isinstance(record, _Done):
            self._totals[record.key] = record.theorems
        else:
            self._offsets[record.key].append(self._end)

    def _write(self, line: bytes) -> None:
        try:
            self._file.seek(self._end)
            self._file.write(line)
            self._file.flush()
        except OSError as error:
            raise UserError(f"Cannot write {self._name}: {error.strerror}.") from error
        self._end += len(line)


@contextlib.contextmanager
def results_file(path: Path | None) -> Iterator[ResultsFile]:
    """Without a path, it is a temporary file."""
    with contextlib.ExitStack() as cleanup:
        try:
            if path is None:
                file: IO[bytes] = cleanup.enter_context(tempfile.TemporaryFile())
            else:
                if path.exists() and not path.is_file():
                    raise UserError(f"{path} is not a plain file, so it cannot hold results.")
                name = hashlib.sha256(os.fsencode(path.resolve())).hexdigest()[:24]
                cleanup.enter_context(filelock.FileLock(cache_folder() / "locks" / name, blocking=False))
                path.open("ab").close()
                file = cleanup.enter_context(path.open("r+b"))
            results = ResultsFile(file, str(path or "a temporary file"))
        except filelock.Timeout:
            raise UserError(f"Another run is writing {path}. Wait for it, or choose another name.") from None
        except OSError as error:
            raise UserError(f"Cannot write {path or 'a temporary file'}: {error.strerror}.") from error
        yield results
