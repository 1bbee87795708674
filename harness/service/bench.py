"""Try tactics on many sources, with the results on disk, and act on what was found."""

import contextlib
from collections.abc import AsyncIterator, Callable, Iterator
from dataclasses import dataclass
from itertools import groupby

import msgspec

from harness.attempts.run import Attempts
from harness.attempts.sources import Origin, Skipped
from harness.bench.baseline import Baseline
from harness.bench.batch import Batch, OnBenched
from harness.bench.improvements import best_of
from harness.bench.report import BenchGoal, BenchReport, BenchSummary, FileEdits, FileFinding
from harness.bench.results_file import ResultsFile, results_file
from harness.bench.selection import is_called
from harness.bench.summary import summarise, syntax_errors
from harness.bench.sweep import BenchProgress as BenchProgress
from harness.bench.sweep import BenchRequest as BenchRequest
from harness.bench.sweep import Runner, Sweep
from harness.bench.taking import Choice, Choices, take_together
from harness.errors import UserError
from harness.service.cluster import JobLostError, connect
from harness.service.writing import FileChange, write_all
from harness.text.phrases import one_line


@dataclass(frozen=True)
class BenchResults:
    summary: BenchSummary
    goals: Callable[[], Iterator[BenchGoal]]
    """Reads them from disk, in the order of the sources."""
    unreadable: list[str]
    """A sentence for each tactic that parses at none of the theorems. They are among the errors too."""


async def bench(request: BenchRequest, attempts: Attempts | None = None) -> BenchReport:
    """With every theorem in memory. For a whole library, use `benched`."""
    async with benched(request, attempts) as results:
        if results.unreadable and len(results.unreadable) == len(request.plan.tactics):
            raise UserError(results.unreadable[0])
        return BenchReport(**msgspec.structs.asdict(results.summary), goals=list(results.goals()))


@contextlib.asynccontextmanager
async def benched(request: BenchRequest, attempts: Attempts | None = None) -> AsyncIterator[BenchResults]:
    """`attempts` keeps Leans warm from one call to the next."""
    with bench_run(request) as run:
        await run.finish(attempts)
        yield run.results()


@contextlib.contextmanager
def bench_run(request: BenchRequest) -> Iterator["BenchRun"]:
    """For a caller that wants what was finished even if the run fails or is interrupted."""
    sweep = Sweep(request)
    baseline = Baseline(request.baseline, request.plan.tactics) if request.baseline else None
    with results_file(request.out) as results:
        if results.has_only_earlier_results:
            request.on_note(
                f"{request.out} is from an earlier dmi-lean, whose verdicts could differ from the build's. "
                "Its results stay in it, but each theorem is tried again."
            )
        yield BenchRun(request, sweep, baseline, results)


class BenchRun:
    def __init__(
        self, request: BenchRequest, sweep: Sweep, baseline: Baseline | None, results: ResultsFile
    ) -> None:
        self._request, self._sweep, self._baseline, self._results = request, sweep, baseline, results
        self._is_swept = self._is_written = False
        self._findings: list[FileFinding] = []
        self._changes: list[FileChange] | None = None
        self._refusals: dict[tuple[str, int, str], str] = {}
        self._errors: list[str] = []

    async def finish(
        self, attempts: Attempts | None = None, on_progress: Callable[[BenchProgress], None] | None = None
    ) -> None:
        request, on_progress = self._request, on_progress or self._request.on_progress
        async with contextlib.nullcontext(attempts) if attempts else Attempts() as local:
            async with _runner(request, local) as (runner, width):
                await self._sweep.run(self._results, runner, width, on_progress)
            self._is_swept = True
            self._findings = await self._sweep.helper_names.findings(local)
            try:
                if request.diff or request.write:
                    on_progress(BenchProgress(1, 1, is_confirming=True))
                    self._changes = await self._confirmed_changes(local)
                if request.write and self._changes:
                    write_all(self._changes)
                    self._is_written = any(it.path for it in self._changes)
            except UserError as error:
                self._errors.append(str(error))

    def results(self) -> BenchResults:
        tactics, finished = self._request.plan.tactics, self._sweep.finished
        drivers = (it for _, kept, _ in finished(self._results) for it in kept.drivers)
        summary = summarise(tactics, self._goals(), self._sweep.skipped(), drivers)
        unreadable = syntax_errors(tactics, self._goals())
        summary.findings, summary.written = self._findings, self._is_written
        summary.errors = [*unreadable, *self._errors, *self._unknown_theorems(summary)]
        if self._changes is not None:
            summary.edits = [FileEdits(it.name, it.edits, it.diff) for it in self._changes]
            for it in summary.improvements:
                it.refusal = self._refusals.get((it.file, it.line, it.id), "A row is never edited.")
        if self._baseline:
            try:
                summary.gained, summary.lost = self._baseline.compare(self._goals(), summary.skipped)
            except UserError as error:
                summary.errors += [str(error)] * self._is_swept
        return BenchResults(summary, self._goals, unreadable)

    def _goals(self) -> Iterator[BenchGoal]:
        return (goal for _, _, goal in self._sweep.finished(self._results))

    def _unknown_theorems(self, summary: BenchSummary) -> list[str]:
        is_certain = self._is_swept and not (self._request.sample and summary.total)
        names = self._request.theorems if is_certain else ()
        ids = [*(it.id for it in self._goals()), *(it.id for it in summary.skipped)] if names else []
        unknown = [name for name in names if not any(is_called(it, name) for it in ids)]
        return [f"No theorem called `{one_line(it, 100)}` was found in these sources." for it in unknown]

    async def _confirmed_changes(self, attempts: Attempts) -> list[FileChange]:
        files: list[tuple[Origin, Choices]] = []
        places: dict[Choice, tuple[str, int, str]] = {}
        for visit, found in groupby(self._sweep.finished(self._results), key=lambda it: it[0]):
            choices = {
                Choice(kept.theorem, best.proof): (goal.file, goal.line, goal.id)
                for _, kept, goal in found
                if kept.theorem and (best := best_of(goal, self._request.plan.tactics))
            }
            if choices and visit.origin:
                files.append((visit.origin, Choices(*await self._sweep.tasks_of(visit), list(choices))))
                places |= choices
        await take_together([it for _, it in files], attempts)
        self._refusals = {place: it.refusal for it, place in places.items()}
        taken = ((origin, [it.taken for it in file.choices if it.taken]) for origin, file in files)
        return [FileChange.of(origin, proposals) for origin, proposals in taken if proposals]


@contextlib.asynccontextmanager
async def _runner(request: BenchRequest, local: Attempts) -> AsyncIterator[tuple[Runner, int]]:
    """Also gives the number of batches to keep under way."""
    if not request.cluster:
        # Each file is read with one core, and tried with all that are free.
        yield (lambda batch, on_benched: batch.run(local, on_benched)), local.cores.count // 2 + 1
        return
    async with connect(request.cluster, request.on_note) as cluster:

        async def run(batch: Batch, on_benched: OnBenched) -> list[list[Skipped]]:
            try:
                benched, skipped = await cluster.run(batch)
            except JobLostError as loss:
                return [[it.task.skipped(str(loss))] for it in batch.works]
            for each in benched:
                on_benched(*each)
            return skipped

        yield run, cluster.width
