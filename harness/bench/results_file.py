"""The file that `bench --out` writes, one JSON object a line. docs/contributing/bench.md has the format."""

import contextlib
import hashlib
from array import array
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path

import msgspec

from harness.attempts.journal import Journal, journal
from harness.attempts.model import Theorem
from harness.attempts.run import Task
from harness.bench.report import Attempt, BenchGoal
from harness.bench.selection import position_of
from harness.bench.source_run import Benched

_VERSION = 2


class _Theorem(msgspec.Struct, tag="theorem", omit_defaults=True):
    key: str
    position: int
    """In version 1 it was a pair, so those records are passed over."""
    driver: str
    tactics: tuple[str, ...]
    goal: BenchGoal
    theorem: Theorem | None = None
    """What an edit needs, if a tactic has closed it."""


class _Done(msgspec.Struct, tag="done"):
    key: str
    theorems: int


_RECORD: msgspec.json.Decoder[_Theorem | _Done] = msgspec.json.Decoder(_Theorem | _Done)


@dataclass
class Kept:
    """What runs have found out about a theorem."""

    goal: BenchGoal
    """From the first of them, which alone checks a row's own proof."""
    results: dict[str, Attempt] = field(default_factory=dict)
    drivers: set[str] = field(default_factory=set)
    theorem: Theorem | None = None

    @property
    def settled(self) -> frozenset[str]:
        """The tactics that need not be tried again."""
        return frozenset(tactic for tactic, it in self.results.items() if not it.awaits_suggestion)

    def for_tactics(self, tactics: Sequence[str]) -> BenchGoal | None:
        if not all(it in self.results for it in tactics):
            return None
        return msgspec.structs.replace(self.goal, results=[self.results[it] for it in tactics])


def key_of(task: Task) -> str:
    """A tactic's results hold for as long as this stays the same."""
    budget = task.budget
    limits = [float(budget.seconds), budget.memory_mb, budget.heartbeats, sorted(budget.axioms)]
    inputs = [_VERSION, task.source, task.extended.replacements, task.setup.digest, limits]
    return hashlib.sha256(msgspec.json.encode(inputs)).hexdigest()[:24]


class ResultsFile:
    """Results stay on disk, and memory holds only where each begins."""

    def __init__(self, lines: Journal) -> None:
        self._lines = lines
        self._offsets: defaultdict[str, array[int]] = defaultdict(lambda: array("q"))
        self._totals: dict[str, int] = {}
        passed_over = False
        for offset, line in lines.lines():
            try:
                self._note(_RECORD.decode(line), offset)
            except (msgspec.DecodeError, UnicodeDecodeError):
                passed_over = True
        self.has_only_earlier_results = passed_over and not self._offsets
        """Those of version 1 stay, but none is used: the project's own build could disagree with any."""

    def kept(self, key: str) -> dict[int, Kept]:
        """By their positions, in order."""
        found: dict[int, Kept] = {}
        for offset in self._offsets.get(key, ()):
            record = _RECORD.decode(self._lines.line_at(offset))
            assert isinstance(record, _Theorem)
            kept = found.setdefault(record.position, Kept(record.goal))
            kept.results.update(zip(record.tactics, record.goal.results, strict=False))
            kept.drivers.add(record.driver)
            kept.theorem = kept.theorem or record.theorem
        return dict(sorted(found.items()))

    def is_done(self, key: str) -> bool:
        """Whether all of the source's theorems are here."""
        return self._totals.get(key) == len(self.kept(key))

    def add(self, key: str, it: Benched) -> None:
        theorem = it.theorem if any(each.proof for each in it.goal.results) else None
        self._append(_Theorem(key, position_of(it.theorem), it.driver, it.tactics, it.goal, theorem))

    def mark_done(self, key: str) -> None:
        if not self.is_done(key):
            self._append(_Done(key, len(self.kept(key))))

    def _append(self, record: _Theorem | _Done) -> None:
        self._note(record, self._lines.append(record))

    def _note(self, record: _Theorem | _Done, offset: int) -> None:
        if isinstance(record, _Done):
            self._totals[record.key] = record.theorems
        else:
            self._offsets[record.key].append(offset)


@contextlib.contextmanager
def results_file(path: Path | None) -> Iterator[ResultsFile]:
    """Without a path, it is a temporary file."""
    with journal(path, "bench", _VERSION) as lines:
        yield ResultsFile(lines)
