"""Make attempts in one source. This is what `bench` and `prove` call, whichever driver there is."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

from harness.attempts.additions import Extended
from harness.attempts.confirming import Change, Confirmer, Module
from harness.attempts.dependants import last_guarded_print
from harness.attempts.drivers import Drivers
from harness.attempts.lake import Project
from harness.attempts.model import Budget, Candidate, Driver, Job, Propose, Refusal, Result, Theorem, Tried
from harness.attempts.setup import Setup
from harness.attempts.sifting import batches
from harness.attempts.sources import Skipped, Source
from harness.attempts.verdicts import within_budget
from harness.lean.pool import core_count
from harness.lean.supervisor import Cores
from harness.text.lines import Lines, Replacement


@dataclass(frozen=True)
class Task:
    source: Source
    extended: Extended
    """The source's text with the user's additions, which is what Lean reads."""
    setup: Setup
    budget: Budget
    all_kinds: bool = False
    """As in `Job`."""
    trusts_additions: bool = False
    """Set by a caller that knows already which statements they change."""

    @cached_property
    def lines(self) -> Lines:
        return Lines(self.source.text)

    @property
    def job(self) -> Job:
        row_start = self.extended.moved(self.source.row.header_end) if self.source.row else None
        return Job(
            self.extended.text,
            self.setup,
            self.budget,
            row_start,
            added=self.extended.added,
            all_kinds=self.all_kinds,
        )

    def in_source(self, theorem: Theorem) -> Theorem | None:
        """A theorem of `job` at its place in the source. None for one of the additions' own."""
        offset = self.extended.original_offset(theorem.offset)
        return None if offset is None else replace(theorem, offset=offset)

    def line_of(self, offset: int) -> int:
        return self.source.row.line if self.source.row else self.lines.line_index(offset) + 1

    def id_of(self, theorem: Theorem) -> str:
        row = self.source.row
        return (row and row.id) or theorem.name or f"{theorem.kind}:{self.line_of(theorem.start)}"

    def skipped(self, message: str, offset: int | None = None) -> Skipped:
        file, row = self.source.file, self.source.row
        line = row.line if row else None if offset is None else self.line_of(offset)
        return Skipped((row and row.id) or (f"{file}:{line}" if line else file), message, file, line)


class _GivenUp(Exception):
    """Nothing of the source can be tried. The message says why."""


class Attempts:
    """Keeps Leans warm until it is closed: those of rows, and with `keep_files` those of files too."""

    def __init__(self, cores: int | None = None, *, keep_files: bool = False) -> None:
        self.cores = Cores(cores or core_count())
        self.drivers = Drivers(self.cores, keep_files=keep_files)

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.close()

    async def close(self) -> None:
        await self.drivers.leans.close()

    async def run(
        self, task: Task, propose: Propose, on_tried: Callable[[Tried], None], driver: Driver | None = None
    ) -> list[Skipped]:
        """`propose` and `on_tried` get theorems with their places in the source, in any order."""
        try:
            skipped = await _Run(
                task, driver or await self.drivers.driver_for(task.setup), propose, on_tried
            ).run()
        except _GivenUp as why:
            return [task.skipped(str(why))]
        finally:
            await self.drivers.leans.drop_unclean()
        return sorted(skipped, key=lambda it: it.line or 0)


class _Run:
    def __init__(
        self, task: Task, driver: Driver, propose: Propose, on_tried: Callable[[Tried], None]
    ) -> None:
        self._task, self._driver, self._propose, self._on_tried = task, driver, propose, on_tried
        self._job = replace(task.job, meanings=bool(task.extended.replacements) and not task.trusts_additions)
        self._skipped: list[Skipped] = []
        self._asked: dict[int, Tried] = {}
        """The theorems as they are without the additions, by where they start."""
        self._waiting: list[Tried] = []
        self._stubs: list[Replacement] = []
        self._found_a_goal = False
        self._last_print = last_guarded_print(self._job.text)

    async def run(self) -> list[Skipped]:
        if self._job.meanings:
            setup = self._task.setup.with_option("debug.proofAsSorry", "true")
            job = replace(
                self._job,
                text=self._task.source.text,
                setup=setup,
                row_start=self._task.source.row_start,
                added=(),
            )
            await self._driver.run(job, lambda _: [], self._note_as_asked)
        await self._driver.run(self._job, self._candidates, self._note)
        await self._check_the_rest()
        for asked in self._asked.values():
            self._altered(asked.theorem, "Lean no longer finds it")
        if self._task.source.row and not self._found_a_goal:
            raise _GivenUp("This row states no theorem.")
        return self._skipped

    def _note_as_asked(self, it: Tried | Refusal) -> None:
        if isinstance(it, Tried):
            self._asked[it.theorem.start] = it
        elif it.what in ("header", "statement"):
            self._refused(it, it.offset)

    def _candidates(self, theorem: Theorem) -> Sequence[Candidate] | None:
        self._found_a_goal = True
        if (found := self._task.in_source(theorem)) is None:
            return None
        if self._job.meanings and found.start not in self._asked:
            return None
        if (candidates := self._propose(found)) is None:
            self._asked.pop(found.start, None)
        return candidates

    def _note(self, it: Tried | Refusal) -> None:
        if isinstance(it, Refusal):
            offset = self._task.extended.original_offset(it.offset)
            if offset is None or (it.what == "header" and self._job.meanings):
                place = self._task.extended.describe(it.offset)
                raise _GivenUp(f"Lean refuses {place} below this header: {it.message.strip()}")
            if it.what != "statement" or not self._job.meanings:
                self._refused(it, offset)
            elif asked := self._asked.pop(offset, None):
                self._altered(asked.theorem, it.message)
            return
        theorem = self._task.in_source(it.theorem)
        assert theorem
        if it.own.status in ("timeout", "crashed"):
            start, end = (it.theorem.offset + at for at in it.theorem.proof)
            self._stubs.append(Replacement(start, end, f" {it.theorem.opening} sorry"))
        if self._job.meanings and self._asked.pop(theorem.start).meaning != it.meaning:
            self._altered(theorem, "it states something else")
        elif any(self._could_break_more(it.theorem, each) for each in it.results):
            self._waiting.append(it)
        else:
            self._on_tried(replace(it, theorem=theorem))

    def _refused(self, it: Refusal, offset: int) -> None:
        task, message = self._task, it.message.strip()
        if it.what == "header":
            raise _GivenUp(f"Lean refuses the header: {message}")
        if it.theorem:
            self._found_a_goal = True
            name = task.id_of(replace(it.theorem, offset=offset - it.theorem.head[0]))
            skipped = Skipped(
                name, f"Lean refuses the statement: {message}", task.source.file, task.line_of(offset)
            )
            if task.source.row:
                raise _GivenUp(skipped.message)
            self._skipped.append(skipped)
        elif task.source.row:
            raise _GivenUp(f"Lean refuses this row: {message}")
        elif it.what == "rest":
            rest = f"{message}, at line {task.line_of(offset)}. Nothing from there on was tried."
            self._skipped.append(task.skipped(rest))
            self._asked = {start: asked for start, asked in self._asked.items() if start < offset}
        else:
            self._skipped.append(task.skipped(f"Lean refuses this command: {message}", offset))

    def _altered(self, theorem: Theorem, how: str) -> None:
        self._found_a_goal = True
        if (candidates := self._propose(theorem)) is not None:
            name = self._task.extended.additions.name
            result = Result("altered", f"With {name}, this theorem or a definition in it changes: {how}.")
            self._on_tried(Tried(theorem, result, candidates, [result] * len(candidates)))

    def _could_break_more(self, theorem: Theorem, result: Result) -> bool:
        if result.status != "closed" or self._task.source.row:
            return False
        if self._driver.reads_the_rest:
            return result.offers_less and self._task.setup.root is not None
        return result.offers_less or theorem.offset < self._last_print

    async def _check_the_rest(self) -> None:
        """A proof closes a theorem only if the rest of the file, and of the project, still compiles."""
        if not self._waiting:
            return
        task = self._task
        module = Module(task.source.file, self._job.text, task.setup)
        confirmer = Confirmer(task.budget.memory_mb, Project(task.setup.root) if task.setup.root else None)
        changes = {
            (number, index): self._change(module, it, index)
            for number, it in enumerate(self._waiting)
            for index, result in enumerate(it.results)
            if self._could_break_more(it.theorem, result)
        }
        refused: dict[Change, str] = {}
        if not self._driver.reads_the_rest or confirmer.has_dependants(task.setup):
            for batch in batches((it, it.command[0], it.offers_less) for it in changes.values()):
                refused |= await confirmer.refused(batch, jointly=False)
        for number, it in enumerate(self._waiting):
            results = list(it.results)
            for index, result in enumerate(results):
                if (change := changes.get((number, index))) in refused:
                    message = (
                        f"The proof compiles, but other code relies on the present one. {refused[change]}"
                    )
                    results[index] = replace(result, status="rejected", message=message)
            self._on_tried(replace(it, theorem=task.in_source(it.theorem) or it.theorem, results=results))

    def _change(self, module: Module, it: Tried, index: int) -> Change:
        _, candidate = within_budget(it.theorem, it.candidates[index], self._task.budget)
        command = it.theorem.offset, it.theorem.offset + len(it.theorem.command)
        replacements = (Replacement(*command, candidate.text), *self._stubs)
        return Change(module, replacements, command, it.results[index].offers_less)
