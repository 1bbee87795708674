"""The file that `bench --out` writes, one JSON object a line. docs/bench.md describes the format."""

import contextlib
import hashlib
import os
import tempfile
from array import array
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import IO

import filelock
import msgspec

from harness.errors import UserError
from harness.scoring.bench.plan import Job
from harness.scoring.bench.report import BenchGoal
from harness.scoring.bench.source_run import Position
from harness.toolchain import cache_folder

_OPENING = b'{"format":"dmi-lean bench","version":'
_FIRST_LINE = _OPENING + b"1}\n"


class _Theorem(msgspec.Struct, tag="theorem"):
    key: str
    position: Position
    tactics: tuple[str, ...]
    goal: BenchGoal


class _Done(msgspec.Struct, tag="done"):
    key: str
    theorems: int


_RECORD: msgspec.json.Decoder[_Theorem | _Done] = msgspec.json.Decoder(_Theorem | _Done)


def key_of(job: Job) -> str:
    """Results hold for as long as this stays the same."""
    setup, plan = job.setup, job.plan
    inputs = [
        job.source,
        [setup.lean.version, setup.module, setup.options, setup.imports_digest],
        [plan.tactics, plan.helpers, plan.imports, plan.heartbeats, plan.limits],
    ]
    return hashlib.sha256(msgspec.json.encode(inputs)).hexdigest()[:24]


class ResultsFile:
    """Results stay on disk, and memory holds only where each begins."""

    def __init__(self, file: IO[bytes], name: str) -> None:
        self._file, self._name = file, name
        self._offsets: defaultdict[str, array[int]] = defaultdict(lambda: array("q"))
        self._totals: dict[str, int] = {}
        file.seek(0)
        first = file.readline(len(_FIRST_LINE))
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

    def goals(self, key: str) -> dict[Position, BenchGoal]:
        """In the order of their source."""
        found = {}
        for offset in self._offsets.get(key, ()):
            self._file.seek(offset)
            record = msgspec.json.decode(self._file.readline(), type=_Theorem)
            found[record.position] = record.goal
        return dict(sorted(found.items()))

    def is_done(self, key: str) -> bool:
        return self._totals.get(key) == len(self._offsets.get(key, ()))

    def add(self, key: str, position: Position, tactics: tuple[str, ...], goal: BenchGoal) -> None:
        self._append(_Theorem(key, position, tactics, goal))

    def mark_done(self, key: str) -> None:
        self._append(_Done(key, len(self._offsets.get(key, ()))))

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
                file = cleanup.enter_context(path.open("a+b"))
            results = ResultsFile(file, str(path or "a temporary file"))
        except filelock.Timeout:
            raise UserError(f"Another run is writing {path}. Wait for it, or choose another name.") from None
        except OSError as error:
            raise UserError(f"Cannot write {path or 'a temporary file'}: {error.strerror}.") from error
        yield results
