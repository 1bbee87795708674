"""Try tactics on many sources, a few at a time, with the results on disk."""

import asyncio
import contextlib
from collections.abc import AsyncIterator, Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import msgspec

from harness.errors import UserError
from harness.goals.sources import Skipped, Source, files_in, sources_in
from harness.lean.build import worker_library
from harness.lean.pool import core_count
from harness.lean.supervisor import Cores
from harness.processes.tasks import gather_or_cancel
from harness.scoring.bench.plan import Job, Plan
from harness.scoring.bench.report import BenchGoal, BenchReport, BenchSummary, summarise
from harness.scoring.bench.source_run import Tried, run_source
from harness.service.bench.cluster import Runner, cluster_runner
from harness.service.bench.results_file import ResultsFile, key_of, results_file
from harness.service.bench.setups import Setups
from harness.text.phrases import one_line
from harness.toolchain import Lean, find_lean


@dataclass
class BenchProgress:
    files: int
    files_begun: int = 0
    tried: int = 0
    closed: int = 0


@dataclass(frozen=True)
class BenchRequest:
    sources: Sequence[Path]
    plan: Plan
    project: Path | None = None
    """By default, each file is read in the Lake project that holds it, if any."""
    out: Path | None = None
    cluster: str | None = None
    helpers_file: Path | None = None
    """Where the plan's helpers come from. It is left out of folders."""
    find_lean: Callable[[], Lean] = find_lean
    on_progress: Callable[[BenchProgress], None] = lambda _: None
    on_note: Callable[[str], None] = lambda _: None


@dataclass(frozen=True)
class BenchResults:
    summary: BenchSummary
    goals: Callable[[], Iterator[BenchGoal]]
    """Reads them from disk, in the order of the sources."""


async def bench(request: BenchRequest) -> BenchReport:
    """With every theorem in memory. For a whole library, use `benched`."""
    async with benched(request) as results:
        return BenchReport(**msgspec.structs.asdict(results.summary), goals=list(results.goals()))


@contextlib.asynccontextmanager
async def benched(request: BenchRequest) -> AsyncIterator[BenchResults]:
    files = files_in(request.sources, request.helpers_file)
    setups = Setups(request.plan, request.project, request.find_lean)
    with results_file(request.out) as results:
        run = _Run(request, files, setups, results)
        running = cluster_runner(request.cluster, request.on_note) if request.cluster else _local_runner()
        async with running as (runner, width):
            await gather_or_cancel(run.take_sources(runner) for _ in range(width))
        if errors := syntax_errors(request.plan, run.goals()):
            raise UserError(next(iter(errors.values())))
        yield BenchResults(summarise(request.plan.tactics, run.goals(), run.skipped()), run.goals)


async def bench_text(
    text: str, path: Path, plan: Plan, on_tried: Callable[[Tried], None] = lambda _: None
) -> tuple[list[Tried], list[Skipped]]:
    """For an editor's buffer, which is read as if it were the file `path`."""
    source, setups = Source(path.name, text), Setups(plan, None, find_lean)
    root = setups.project_for(source, path)
    setup = await setups.in_project(root, source, path) if root else setups.lone(path)
    tried: list[Tried] = []

    def record(it: Tried) -> None:
        tried.append(it)
        on_tried(it)

    skipped = await run_source(Job(source, setup, plan), Cores(core_count()), record)
    if errors := syntax_errors(plan, (it.goal for it in tried), "import its module in this file"):
        raise UserError(next(iter(errors.values())))
    return sorted(tried, key=lambda it: it.position), skipped


def syntax_errors(
    plan: Plan,
    goals: Iterable[BenchGoal],
    remedy: str = "add its module with --import or its file with --with",
) -> dict[int, str]:
    """For each tactic that parses at none of the theorems. Another file could still define or import it."""
    errors: dict[int, str] | None = None
    for goal in (it for it in goals if it.results[0].status != "altered"):
        failing = {at: it.message for at, it in enumerate(goal.results) if it.syntax_error}
        errors = failing if errors is None else {at: errors[at] for at in errors if at in failing}
        if not errors:
            break
    return {
        at: f"Lean cannot read the tactic `{one_line(plan.tactics[at])}`: {message.partition(': ')[2]}. "
        f"If it is defined elsewhere, {remedy}."
        for at, message in (errors or {}).items()
    }


@contextlib.asynccontextmanager
async def _local_runner() -> AsyncIterator[tuple[Runner, int]]:
    cores = Cores(core_count())
    # Each source reads with one core, and tries with all that are free.
    yield (lambda job, on_tried, known: run_source(job, cores, on_tried, known)), cores.count // 2 + 1


class _Run:
    def __init__(
        self, request: BenchRequest, files: list[Path], setups: Setups, results: ResultsFile
    ) -> None:
        self._request, self._setups, self._results = request, setups, results
        self._progress = BenchProgress(len(files))
        self._sources = enumerate(self._sources_of(files))
        self._keys: dict[int, str] = {}
        self._skipped: dict[int, list[Skipped]] = {}
        self._warned = len(files) == 1
        self._building = asyncio.Lock()

    def goals(self) -> Iterator[BenchGoal]:
        for _, key in sorted(self._keys.items()):
            yield from self._results.goals(key).values()

    def skipped(self) -> list[Skipped]:
        return [it for _, each in sorted(self._skipped.items()) for it in each]

    async def take_sources(self, runner: Runner) -> None:
        for number, (path, source) in self._sources:
            skipped = (
                [source] if isinstance(source, Skipped) else await self._run(runner, number, path, source)
            )
            if skipped:
                self._skipped[number] = skipped

    def _sources_of(self, files: list[Path]) -> Iterator[tuple[Path, Source | Skipped]]:
        for path in files:
            self._progress.files_begun += 1
            self._request.on_progress(self._progress)
            yield from ((path, it) for it in sources_in(path))

    async def _run(self, runner: Runner, number: int, path: Path, source: Source) -> list[Skipped]:
        plan = self._request.plan
        if root := self._setups.project_for(source, path):
            try:
                setup = await self._setups.in_project(root, source, path)
            except UserError as error:
                rows = [Skipped(it.id or source.file, str(error), source.file, it.line) for it in source.rows]
                return rows or [Skipped(source.file, str(error), source.file)]
        else:
            setup = self._setups.lone(path)
        job = Job(source, setup, plan)
        key = self._keys[number] = key_of(job)
        if self._results.is_done(key):
            return []

        def record(tried: Tried) -> None:
            self._results.add(key, tried.position, plan.tactics, tried.goal)
            self._progress.tried += 1
            self._progress.closed += any(it.status == "closed" for it in tried.goal.results)
            self._request.on_progress(self._progress)

        if not self._request.cluster:
            async with self._building:
                await worker_library(setup.lean, "InPlace")
        skipped = await runner(job, record, set(self._results.goals(key)))
        if not skipped:
            self._results.mark_done(key)
        if not self._warned and (errors := syntax_errors(plan, self._results.goals(key).values())):
            self._warned = True
            self._request.on_note(f"In {source.file}, {next(iter(errors.values()))} The run goes on.")
        return skipped
