"""What a run has gained and lost against the JSON of an earlier one."""

import codecs
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path, PurePosixPath
from typing import TypeVar

import msgspec

from harness.attempts.sources import Skipped
from harness.bench.report import BenchGoal, Difference, Outcome
from harness.errors import UserError
from harness.text.files import read_bytes
from harness.text.phrases import one_line, some_of

_MAX_BYTES = 2**30


class _Verdict(msgspec.Struct, gc=False):
    status: str


class _Goal(msgspec.Struct):
    id: str
    file: str
    line: int
    results: list[_Verdict]
    own: _Verdict | None = None
    digest: str = ""


class _Tactic(msgspec.Struct):
    tactic: str


class _Report(msgspec.Struct):
    tactics: list[_Tactic]
    goals: list[_Goal]


_Named = TypeVar("_Named", _Goal, BenchGoal)


class Baseline:
    def __init__(self, path: Path, tactics: Sequence[str]) -> None:
        """Refuses, before the run, a baseline that could show nothing."""
        content = read_bytes(path, limit=_MAX_BYTES).removeprefix(codecs.BOM_UTF8)
        try:
            report = msgspec.json.decode(content, type=_Report)
        except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
            cause = error if content.strip() else "it is empty"
            raise UserError(f"{path} is not what `bench --json` prints, in UTF-8: {cause}.") from None
        self._path, self._tactics, self._goals = path, tactics, report.goals
        earlier = [it.tactic for it in report.tactics]
        if any(len(it.results) != len(earlier) for it in report.goals):
            raise UserError(f"{path} does not have one result for each tactic and theorem.")
        if not report.goals or not (tactics or report.goals[0].own):
            raise UserError(f"{path} has no results {'' if tactics else 'of own proofs '}to compare with.")
        self._pairs = [(now, earlier.index(it)) for now, it in enumerate(tactics) if it in earlier]
        if len(tactics) == len(earlier) == 1:
            self._pairs = [(0, 0)]
        if tactics and not self._pairs:
            named = some_of([f"`{one_line(it)}`" for it in earlier]) or "none"
            raise UserError(f"{path} has none of these tactics. It has {named}.")

    def compare(
        self, goals: Iterable[BenchGoal], skipped: Sequence[Skipped]
    ) -> tuple[list[Difference], list[Difference]]:
        """The gains and the losses. A theorem that is new, deleted or not selected is neither."""
        by_name: defaultdict[tuple[str, int], list[_Goal]] = defaultdict(list)
        repeated = {name for (name, count), _ in _keyed(self._goals, None) if count > 1}
        unclear = {"example", *repeated} if self._goals[0].digest else None
        for key, old in _keyed(self._goals, unclear):
            by_name[key].append(old)
        differences, met = list[Difference](), set[int]()
        for key, goal in _keyed(goals, unclear):
            if found := _counterpart(goal, by_name.get(key, [])):
                met.add(id(found))
                differences += self._differences(found, goal)
        of_file = defaultdict(list)
        for it in skipped:
            of_file[_parts(it.file)[-1:]].append(it)
        for old in (it for it in self._goals if id(it) not in met):
            if reason := next((it for it in of_file[_parts(old.file)[-1:]] if _could_hide(it, old)), None):
                met.add(id(old))
                differences += [
                    Difference(old.id, reason.file, old.line, tactic, was, "skipped", reason.message)
                    for tactic, was, _ in self._verdicts(old)
                    if was == "closed"
                ]
        if not met:
            raise UserError(f"{self._path} has none of these theorems.")
        return [it for it in differences if it.was != "closed"], [
            it for it in differences if it.was == "closed"
        ]

    def _verdicts(self, old: _Goal) -> list[tuple[str | None, str, int]]:
        """Each with its tactic, and that tactic's index in this run."""
        if not self._tactics:
            return [(None, old.own.status, 0)] if old.own else []
        return [(self._tactics[now], old.results[then].status, now) for now, then in self._pairs]

    def _differences(self, old: _Goal, goal: BenchGoal) -> Iterator[Difference]:
        for tactic, was, index in self._verdicts(old):
            now: Outcome = goal.results[index] if self._tactics else goal.own
            if (was == "closed") != (now.status == "closed"):
                yield Difference(goal.id, goal.file, goal.line, tactic, was, now.status, now.message)


def _keyed(goals: Iterable[_Named], unclear: set[str] | None) -> Iterator[tuple[tuple[str, int], _Named]]:
    """An edit changes an example's id, so the `unclear` names go with the statement, and then by order."""
    seen, file = Counter[str](), None
    for goal in goals:
        seen, file = seen if goal.file == file else Counter(), goal.file
        name = "example" if goal.id.startswith("example:") else goal.id
        name += f" {goal.digest}" if unclear and name in unclear else ""
        seen[name] += 1
        yield (name, seen[name]), goal


def _counterpart(goal: BenchGoal, alike: Sequence[_Goal]) -> _Goal | None:
    """The two runs may name their files from different folders, and a theorem may have moved."""
    best = max(alike, key=lambda it: (it.file == goal.file, _shared_ending(it.file, goal.file)), default=None)
    if best and _shared_ending(best.file, goal.file):
        return best
    return best if len(alike) == 1 and not goal.id.startswith("example:") else None


def _could_hide(skipped: Skipped, old: _Goal) -> bool:
    is_same_file = _shared_ending(skipped.file, old.file) >= min(
        2, *map(len, map(_parts, (skipped.file, old.file)))
    )
    return is_same_file and (skipped.line is None or skipped.id == old.id or skipped.line == old.line)


def _parts(file: str) -> tuple[str, ...]:
    return PurePosixPath(file.replace("\\", "/")).parts


def _shared_ending(one: str, other: str) -> int:
    pairs = list(zip(reversed(_parts(one)), reversed(_parts(other)), strict=False))
    return next((at for at, (mine, theirs) in enumerate(pairs) if mine != theirs), len(pairs))
