"""Keep a worker running with the preambles and statements of recent sheets loaded."""

import asyncio
import itertools
from bisect import bisect_right
from collections import Counter
from dataclasses import dataclass

from harness.errors import UserError
from harness.goals.model import Goal
from harness.lean.build import worker_library
from harness.lean.memory import until_over
from harness.lean.toolchain import Lean
from harness.lean.worker import Worker, WorkerLostError
from harness.scoring.evidence import Note, StatementEvidence
from harness.scoring.judge_file import Sheet
from harness.scoring.limits import JUDGE_SECONDS, Limits

KEPT_SHEETS = 4
_NAMED_STATEMENTS = 5


class BrokenGoalError(UserError):
    """A preamble or a statement does not elaborate, which is not the tactic's fault."""


@dataclass(frozen=True)
class Loaded:
    worker: Worker
    base: int
    key: int
    has_statements: bool
    names: list[str]
    """The theorems' names: the ids, where Lean can use them."""


class Loader:
    def __init__(self, lean: Lean, width: int) -> None:
        self._lean = lean
        self._width = width
        self._worker: Worker | None = None
        self._sheets: dict[Sheet, Loaded] = {}
        self._above: dict[str, int] = {}
        self._keys = itertools.count()
        self._loading: asyncio.Task[Loaded] | None = None

    def new_key(self) -> int:
        return next(self._keys)

    async def load(self, sheet: Sheet, limits: Limits, statements: bool) -> Loaded:
        """Loading goes on when its caller is cancelled, or a typist would never get a warm worker."""
        while self._loading and not self._loading.done():
            await asyncio.wait([self._loading])
        self._loading = asyncio.create_task(self._load_or_retry(sheet, limits, statements))
        self._loading.add_done_callback(lambda task: task.cancelled() or task.exception())
        return await asyncio.shield(self._loading)

    async def close(self) -> None:
        if self._loading and self._loading.cancel():
            await asyncio.wait([self._loading])
        if self._worker:
            await self._worker.stop()

    async def _load_or_retry(self, sheet: Sheet, limits: Limits, statements: bool) -> Loaded:
        try:
            return await self._load_within(sheet, limits, statements)
        except WorkerLostError:
            try:
                return await self._load_within(sheet, limits, statements)
            except WorkerLostError as loss:
                goals = f"{sheet.goals[0].id} to {sheet.goals[-1].id}"
                raise BrokenGoalError(
                    f"{loss} while it read the preambles and statements of {goals}. No tactic had run."
                ) from loss

    async def _load_within(self, sheet: Sheet, limits: Limits, statements: bool) -> Loaded:
        worker = await self.running_worker()
        if loaded := self._sheets.pop(sheet, None):
            self._sheets[sheet] = loaded
            if loaded.has_statements or not statements:
                return loaded
            worker.drop(loaded.key)
        clock = asyncio.get_running_loop().call_later(
            JUDGE_SECONDS, worker.kill, f"Lean was stopped after {JUDGE_SECONDS} s"
        )
        watch = watch_memory(worker, limits)
        try:
            self._sheets[sheet] = loaded = await self._load_into(worker, sheet, statements)
        finally:
            clock.cancel()
            watch.cancel()
        self._forget_oldest(worker)
        return loaded

    async def running_worker(self) -> Worker:
        if self._worker is None or not self._worker.alive:
            self._sheets.clear()
            self._above.clear()
            library = await worker_library(self._lean)
            self._worker = await Worker.start(self._lean, library, threads=self._width + 1)
        return self._worker

    async def _load_into(self, worker: Worker, sheet: Sheet, statements: bool) -> Loaded:
        bases = {(other.above, other.head): kept.base for other, kept in self._sheets.items()}
        base = bases.get((sheet.above, sheet.head))
        if base is None:
            base = self.new_key()
            above = await self._load_above(worker, sheet.above) if sheet.above else None
            if errors := await worker.ask(list[Note], op="base", key=base, base=above, text=sheet.head):
                worker.drop(base)
                raise _broken_preamble(sheet, errors[0])
        if statements:
            return await self._load_statements(worker, sheet, base)
        return Loaded(worker, base, self.new_key(), False, [goal.id for goal in sheet.goals])

    async def _load_above(self, worker: Worker, text: str) -> int:
        if text not in self._above:
            for older in self._above.values():
                worker.drop(older)
            self._above = {text: self.new_key()}
            errors = await worker.ask(list[Note], op="base", key=self._above[text], base=None, text=text)
            assert not errors, "only a submission that has been read without errors goes above a head"
        return self._above[text]

    async def _load_statements(self, worker: Worker, sheet: Sheet, base: int) -> Loaded:
        key = self.new_key()
        slots = asyncio.Semaphore(self._width + 1)
        spare_names = _spare_names(sheet.goals)

        async def state(index: int, goal: Goal) -> StatementEvidence:
            async with slots:
                return await worker.ask(
                    StatementEvidence,
                    op="statement",
                    key=key,
                    base=base,
                    index=index,
                    id=goal.id,
                    spareName=spare_names[index],
                    sig=goal.sig,
                )

        statements = await asyncio.gather(*itertools.starmap(state, enumerate(sheet.goals)))
        if broken := [(goal, it.error) for goal, it in zip(sheet.goals, statements, strict=True) if it.error]:
            worker.drop(key)
            raise _broken_statements(broken)
        return Loaded(worker, base, key, True, [statement.name for statement in statements])

    def _forget_oldest(self, worker: Worker) -> None:
        if len(self._sheets) > KEPT_SHEETS:
            users = Counter(kept.base for kept in self._sheets.values())
            oldest = self._sheets.pop(next(iter(self._sheets)))
            worker.drop(oldest.key)
            if users[oldest.base] == 1:
                worker.drop(oldest.base)


def watch_memory(worker: Worker, limits: Limits) -> "asyncio.Task[None]":
    async def watch() -> None:
        await until_over(worker.pid, limits.memory_mb)
        worker.kill(f"Lean was stopped for using more than {limits.memory_mb} MB of memory")

    return asyncio.create_task(watch())


def _spare_names(goals: tuple[Goal, ...]) -> list[str]:
    ids = {goal.id for goal in goals}
    unused = (name for number in itertools.count(1) if (name := f"dmi_goal_{number}") not in ids)
    return list(itertools.islice(unused, len(goals)))


def _broken_preamble(sheet: Sheet, error: Note) -> BrokenGoalError:
    preambles = sheet.goal_set.preambles
    first_lines = list(itertools.accumulate((text.count("\n") + 1 for text in preambles), initial=2))
    index = min(max(bisect_right(first_lines, error.line) - 1, 0), len(preambles) - 1)
    # The parser notices an unfinished preamble only at the first word of the next.
    if index and (error.line, error.column) == (first_lines[index], 0) and "expected" in error.text:
        index -= 1
    goal = next(goal for goal in sheet.goal_set.goals if goal.preamble == preambles[index])
    return BrokenGoalError(
        f"The preamble of goal {goal.id} does not elaborate, so nothing was scored. Lean says: {error.text}"
    )


def _broken_statements(broken: list[tuple[Goal, str]]) -> BrokenGoalError:
    lines = [f"The statement of goal {goal.id} does not elaborate: {error}" for goal, error in broken]
    if more := [goal.id for goal, _ in broken[_NAMED_STATEMENTS:]]:
        lines[_NAMED_STATEMENTS:] = [f"Nor do those of {', '.join(more)}."]
    return BrokenGoalError("\n".join([*lines, "Nothing was scored: this is the problems file's fault."]))
