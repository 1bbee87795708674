"""One whole run, as the history lists it."""

from collections.abc import Iterable
from datetime import datetime
from pathlib import Path

import msgspec


class Run(msgspec.Struct, kw_only=True, frozen=True, rename="camel"):
    """Version 1 kept less, so a run that it stored has `None` for what is unknown."""

    at: str
    """ISO 8601, in UTC."""
    goal_set: str
    """The goals in words."""
    goals_key: str
    """The same for the same goals: `Selection.key()`."""
    solved: int
    total: int
    source_sha256: str = msgspec.field(name="source_sha256")
    heartbeats: int | None = None
    """Spent on all the goals, open ones included."""
    fingerprint: str | None = None
    judge_counts_fewer: bool = False
    """The run raised `judge-aborts` or `judge-differs` as an error."""
    file: str
    """The submission's path. Task folders share a history, so it may lie in an earlier task's."""
    restorable: bool = True

    def __post_init__(self) -> None:
        datetime.fromisoformat(self.at)  # A damaged date is found here, as the run is read.

    @property
    def short_digest(self) -> str:
        return self.source_sha256[:8]

    @property
    def rank(self) -> tuple[bool, int, float]:
        """Higher is better."""
        cost = float("inf") if self.heartbeats is None else self.heartbeats
        return not self.judge_counts_fewer, self.solved, -cost


class StoredRun(msgspec.Struct, frozen=True):
    run: Run
    closed: list[str] | None = None
    """The names of the closed goals, kept for the last two texts on each goal set."""
    text: str | None = None


def best_runs(newest_first: Iterable[Run]) -> list[Run]:
    """The best run of each goal set: it closes most, then costs least, then is newest."""
    bests: dict[str, Run] = {}
    for run in newest_first:
        if run.restorable and run.rank > bests.setdefault(run.goals_key, run).rank:
            bests[run.goals_key] = run
    return list(bests.values())


def storable(path: Path) -> str:
    """A file's name need not be UTF-8, but JSON must be."""
    return str(path).encode(errors="backslashreplace").decode()
