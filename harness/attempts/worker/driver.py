"""Read a text in a worker, and try candidates on its theorems while the reading goes on."""

import asyncio
import contextlib
from collections import Counter
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from dataclasses import dataclass, replace

from harness.attempts.model import Candidate, Job, Propose, Refusal, Report, Result, Theorem, Tried
from harness.attempts.sources import imports_of
from harness.attempts.verdicts import (
    QUIETLY,
    Observed,
    faulted,
    stated_only,
    unparsed,
    verdict,
    within_budget,
)
from harness.attempts.worker.protocol import CommandRun, DeclarationChecked, NextCommand, RunCommand
from harness.attempts.worker.reading import Reading
from harness.attempts.worker.warm import Stopped, WarmLeans
from harness.lean.supervisor import Fault
from harness.processes.tasks import gather_or_cancel
from harness.text.lines import Replacement, replaced

_TWIN = "_dmi_twin"
# The reading runs this far ahead of the tries, so that no core waits and memory stays flat.
_THEOREMS_AHEAD_PER_CORE = 8


@dataclass(frozen=True)
class Goal:
    """A theorem that has been read, and whose places are kept."""

    theorem: Theorem
    reading: Reading
    number: int
    """Of its command."""
    run: CommandRun | Fault
    checked: DeclarationChecked | None


class WorkerDriver:
    name = "worker"
    reads_the_rest = False

    def __init__(self, leans: WarmLeans, *, keep_files: bool, program: str = "InPlace") -> None:
        """Rows always leave their Lean warm, and files do with `keep_files`."""
        self._leans, self._keep_files, self._program = leans, keep_files, program

    async def run(self, job: Job, propose: Propose, report: Report) -> None:
        async def visit(goal: Goal) -> None:
            if (candidates := propose(goal.theorem)) is not None:
                report(await _tried(job, goal, candidates))

        await self.visit(job, visit, report)

    async def visit(self, job: Job, visit: Callable[[Goal], Awaitable[None]], report: Report) -> None:
        """Call `visit` on each goal, several at a time. It can send the worker requests of its own."""
        async with self.reading(job) as reading:
            await _Walk(job, reading, visit, report, self._leans.cores.count).run()

    @contextlib.asynccontextmanager
    async def reading(self, job: Job) -> AsyncIterator[Reading]:
        """For a caller that walks down the text itself."""
        keep = self._keep_files or job.row_start is not None
        async with self._leans.lean(job.setup, imports_of(job.text), self._program, keep=keep) as lean:
            reading = Reading(lean, job)
            try:
                yield reading
            finally:
                reading.forget()


class _Walk:
    def __init__(
        self, job: Job, reading: Reading, visit: Callable[[Goal], Awaitable[None]], report: Report, cores: int
    ) -> None:
        self._job, self._reading, self._visit, self._report = job, reading, visit, report
        self._cores = cores
        self._waiting: asyncio.Queue[Goal | None] = asyncio.Queue(_THEOREMS_AHEAD_PER_CORE * cores)
        self._needed: Counter[int] = Counter()

    async def run(self) -> None:
        await gather_or_cancel([self._read(), *(self._take_goals() for _ in range(self._cores))])

    async def _take_goals(self) -> None:
        while goal := await self._waiting.get():
            await self._visit(goal)
            self._release(goal)

    def _release(self, goal: Goal) -> None:
        self._needed -= Counter([goal.number, goal.number + 1])

    async def _read(self) -> None:
        opened = await self._reading.open()
        if isinstance(opened, Fault):
            self._report(Refusal("rest", 0, opened.reason))
        elif opened.header_error:
            self._report(Refusal("header", *self._reading.message(opened.header_error)))
        command = None if isinstance(opened, Fault) else opened.next
        last: Goal | Refusal | None = None
        while command:
            command, goals = await self._read_command(command)
            for goal in goals:
                if self._job.row_start is None:
                    await self._hand_over(goal)
                else:
                    if isinstance(last, Goal):
                        self._release(last)
                    last = goal
            self._reading.forget(lambda it: it in self._needed or it >= self._reading.number)
        for item in [*([last] if last else []), *[None] * self._cores]:
            await self._hand_over(item)

    async def _hand_over(self, item: Goal | Refusal | None) -> None:
        if isinstance(item, Refusal):
            self._report(item)
        else:
            await self._waiting.put(item)

    async def _read_command(self, command: NextCommand) -> tuple[NextCommand | None, list[Goal | Refusal]]:
        reading, number = self._reading, self._reading.number
        start, _ = reading.offsets(command.range)
        theorems = reading.theorems(command)
        wanted = [it for it in theorems if self._job.is_goal(it)]
        if skipped := [it for it in map(reading.message, command.errors) if it.offset < start]:
            self._report(Refusal("command", *skipped[0]))
        if command.is_last:
            return None, []
        self._needed.update([number, number + 1] * len(wanted))
        check = tuple(it.index for it in wanted)
        run = read = await reading.advance(check)
        if isinstance(run, Fault) and wanted:
            # A costly proof of the text's own costs that theorem alone.
            stubs = [Replacement(*it.proof, f" {it.opening} sorry") for it in wanted]
            read = await reading.advance(
                check, QUIETLY + " " * wanted[0].indent + replaced(wanted[0].command, stubs)
            )
        if isinstance(read, Fault) or read.next is None:
            assert isinstance(run, Fault)
            self._report(Refusal("rest", start, run.reason))
            return None, []
        errors = [it for it in map(reading.message, read.output.errors) if it.offset >= start]
        if errors and not wanted:
            self._report(Refusal("command", *errors[0]))
        goals: list[Goal | Refusal] = []
        for theorem, checked in zip(wanted, read.checked, strict=True):
            goal = Goal(theorem, reading, number, run, checked)
            if not command.declarations[theorem.index].has_statement:
                refusal: str | None = "it has no statement, only a value"
            elif theorem.proof[0] == theorem.proof[1]:
                refusal = errors[0].text if errors else "it does not parse"
            else:
                above_proof = any(it.offset < start + theorem.proof[0] for it in errors)
                refusal = await self._objection_to_statement(goal) if above_proof else None
            if refusal is None:
                goals.append(goal)
            else:
                goals.append(Refusal("statement", theorem.start, refusal, theorem))
                self._release(goal)
        return read.next, goals

    async def _objection_to_statement(self, goal: Goal) -> str | None:
        theorem = goal.theorem
        text = QUIETLY + " " * theorem.indent + stated_only(theorem).command
        run = await goal.reading.ask(
            lambda key, places: RunCommand(key, places[goal.number], text), self._job.budget.reading_seconds
        )
        if not isinstance(run, CommandRun):
            return (run.fault if isinstance(run, Stopped) else run).reason
        return run.syntax_error or next((it.text for it in run.output.errors), None)


async def _tried(job: Job, goal: Goal, candidates: Sequence[Candidate]) -> Tried:
    results: dict[int, Result] = {}

    async def attempt(index: int) -> None:
        results[index] = await attempted(job, goal, candidates[index])

    await gather_or_cancel(map(attempt, range(len(candidates))))
    checked = goal.checked
    if goal.theorem.name is None and (job.meanings or _compiles(goal.run)):
        twin = await _twin(job, goal, goal.theorem, Candidate(goal.theorem.command))
        checked = twin.checked[0] if isinstance(twin, CommandRun) and twin.checked else None
    own = faulted(goal.run) if isinstance(goal.run, Fault) else _result(job, goal.run, checked)
    return Tried(
        goal.theorem,
        own,
        candidates,
        [results[it] for it in sorted(results)],
        checked.meaning if checked else None,
    )


async def attempted(job: Job, goal: Goal, candidate: Candidate) -> Result:
    theorem, candidate = within_budget(goal.theorem, candidate, job.budget)

    def request(key: int, places: dict[int, int]) -> RunCommand:
        # The section variables of a definition depend on its value, so only its lemmas could alter one.
        is_compared = (theorem.kind == "theorem" and goal.checked) or candidate.lemmas
        like = places[goal.number + 1] if is_compared else None
        several = bool(candidate.lemmas)
        return RunCommand(
            key, places[goal.number], candidate.text, several, check=(theorem.index,), like=like
        )

    run = await goal.reading.ask(request, job.budget.seconds)
    if isinstance(run, Stopped):
        return faulted(run.fault, round(run.answer.heartbeats / 1000) if run.answer else 0)
    if isinstance(run, Fault):
        return faulted(run)
    if run.syntax_error is not None:
        return unparsed(run.syntax_error)
    checked = run.checked[0]
    if theorem.name is None and _compiles(run):
        twin = await _twin(job, goal, theorem, candidate)
        if not isinstance(twin, CommandRun):
            return faulted(twin.fault if isinstance(twin, Stopped) else twin)
        checked = twin.checked[0] if twin.checked and _compiles(twin) else None
    return replace(_result(job, run, checked), offers_less=bool(checked and checked.offers_less))


async def _twin(
    job: Job, goal: Goal, theorem: Theorem, candidate: Candidate
) -> CommandRun | Stopped[CommandRun] | Fault:
    """Lean forgets an `example` at once, so its axioms are those of the same text as a definition."""
    twin = candidate._replace(
        command=QUIETLY + " " * theorem.indent + theorem.renamed(candidate.command, _TWIN)
    )
    return await goal.reading.ask(
        lambda key, places: RunCommand(
            key,
            places[goal.number],
            twin.text,
            bool(twin.lemmas),
            check=(theorem.index,),
            meanings=job.meanings,
        ),
        job.budget.reading_seconds,
    )


def _compiles(run: CommandRun | Fault) -> bool:
    return isinstance(run, CommandRun) and run.syntax_error is None and not run.output.error_count


def _result(job: Job, run: CommandRun, checked: DeclarationChecked | None) -> Result:
    seen = Observed(
        [it.text for it in run.output.errors],
        run.output.error_count,
        declared=checked is not None,
        notes=run.notes,
        ms=round(run.nanos / 1e6),
        heartbeats=round(run.heartbeats / 1000),
    )
    if checked:
        seen = replace(
            seen,
            axioms=checked.axioms,
            kernel_objection=checked.kernel_objection,
            altered_to=checked.altered_to,
        )
    return verdict(seen, job.budget)
