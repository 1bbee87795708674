"""Try tactics on many sources, a few at a time, with the results on disk."""

import contextlib
from collections.abc import AsyncIterator, Awaitable, Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import msgspec

from harness.attempts.drivers import MISSING_WITH_PLAIN
from harness.attempts.run import Attempts
from harness.attempts.setups import Setups
from harness.attempts.sources import Origin, Skipped, Source, files_in, path_of, sources_in
from harness.attempts.tasks import task_for
from harness.bench.batch import Batch, Benched, Work
from harness.bench.plan import Plan
from harness.bench.report import BenchGoal, BenchReport, BenchSummary, summarise
from harness.bench.results_file import ResultsFile, key_of, results_file
from harness.errors import UserError
from harness.processes.tasks import gather_or_cancel
from harness.service.cluster import JobLostError, connect
from harness.text.phrases import one_line
from harness.toolchain import LeanNotFoundError
from harness.toolchain.project import ToolchainMissingError

_Runner = Callable[[Batch, Callable[[Benched], None]], Awaitable[tuple[str, list[list[Skipped]]]]]


@dataclass
class BenchProgress:
    files: int
    files_begun: int = 0
    tried: int = 0
    closed: int = 0


@dataclass(frozen=True)
class BenchRequest:
    sources: Sequence[Origin]
    plan: Plan
    project: Path | None = None
    """By default, each file is read in the Lake project that holds it, if any."""
    out: Path | None = None
    cluster: str | None = None
    leaving_out: Sequence[Path] = ()
    """Files that folders do not give, such as those of the plan's helpers."""
    on_progress: Callable[[BenchProgress], None] = lambda _: None
    on_note: Callable[[str], None] = lambda _: None


@dataclass(frozen=True)
class BenchResults:
    summary: BenchSummary
    goals: Callable[[], Iterator[BenchGoal]]
    """Reads them from disk, in the order of the sources."""
    unreadable: list[str]
    """A sentence for each tactic that parses at none of the theorems."""


async def bench(request: BenchRequest, attempts: Attempts | None = None) -> BenchReport:
    """With every theorem in memory. For a whole library, use `benched`."""
    async with benched(request, attempts) as results:
        if results.unreadable and len(results.unreadable) == len(request.plan.tactics):
            raise UserError(results.unreadable[0])
        return BenchReport(**msgspec.structs.asdict(results.summary), goals=list(results.goals()))


@contextlib.asynccontextmanager
async def benched(request: BenchRequest, attempts: Attempts | None = None) -> AsyncIterator[BenchResults]:
    """`attempts` keeps Leans warm from one call to the next."""
    files = files_in(request.sources, request.leaving_out)
    setups = Setups(request.project)
    with results_file(request.out) as results:
        run = _Run(request, files, setups, results)
        async with _runner(request, attempts) as (runner, width):
            await gather_or_cancel(run.take_batches(runner) for _ in range(width))
        summary = summarise(request.plan.tactics, run.goals(), run.skipped())
        if "plain" in run.drivers:
            summary.driver, summary.missing = "plain", MISSING_WITH_PLAIN
        yield BenchResults(summary, run.goals, syntax_errors(request.plan, run.goals()))


def syntax_errors(
    plan: Plan,
    goals: Iterable[BenchGoal],
    remedy: str = "add its module with --import or its file with --with",
) -> list[str]:
    """For each tactic that parses at none of the theorems. Another file could still define or import it."""
    errors: dict[int, str] | None = None
    for goal in (it for it in goals if it.results and it.results[0].status != "altered"):
        failing = {at: it.message for at, it in enumerate(goal.results) if it.syntax_error}
        errors = failing if errors is None else {at: errors[at] for at in errors if at in failing}
        if not errors:
            break
    return [
        f"Lean cannot read the tactic `{one_line(plan.tactics[at])}`: {message.partition(': ')[2]}. "
        f"If it is defined elsewhere, {remedy}."
        for at, message in (errors or {}).items()
    ]


@contextlib.asynccontextmanager
async def _runner(request: BenchRequest, attempts: Attempts | None) -> AsyncIterator[tuple[_Runner, int]]:
    """Also gives the number of batches to keep under way."""
    if request.cluster:
        async with connect(request.cluster, request.on_note) as cluster:

            async def run(
                batch: Batch, on_benched: Callable[[Benched], None]
            ) -> tuple[str, list[list[Skipped]]]:
                try:
                    benched, driver, skipped = await cluster.run(batch)
                except JobLostError as loss:
                    return "", [[it.task.skipped(str(loss))] for it in batch.works]
                for each in benched:
                    on_benched(each)
                return driver, skipped

            yield run, cluster.width
    else:
        async with contextlib.nullcontext(attempts) if attempts else Attempts() as local:
            # Each file is read with one core, and tried with all that are free.
            yield (lambda batch, on_benched: batch.run(local, on_benched)), local.cores.count // 2 + 1


class _Run:
    def __init__(
        self, request: BenchRequest, files: list[Origin], setups: Setups, results: ResultsFile
    ) -> None:
        self._request, self._setups, self._results = request, setups, results
        self._progress = BenchProgress(len(files))
        self._batches = self._batches_of(files)
        self._keys: dict[tuple[int, int], str] = {}
        self._skipped: list[tuple[int, Skipped]] = []
        self._warned = len(files) == 1
        self.drivers: set[str] = set()

    def goals(self) -> Iterator[BenchGoal]:
        for _, key in sorted(self._keys.items()):
            yield from self._goals_of(key)

    def skipped(self) -> list[Skipped]:
        return [it for _, it in sorted(self._skipped, key=lambda it: (it[0], it[1].line or 0))]

    async def take_batches(self, runner: _Runner) -> None:
        for number, path, batch in self._batches:
            if isinstance(batch, Skipped):
                self._skipped.append((number, batch))
            else:
                await self._run(runner, number, path, batch)

    def _batches_of(self, files: list[Origin]) -> Iterator[tuple[int, Path, list[Source] | Skipped]]:
        for number, path in enumerate(files):
            self._progress.files_begun += 1
            self._request.on_progress(self._progress)
            yield from ((number, path_of(path), it) for it in sources_in(path))

    def _goals_of(self, key: str) -> list[BenchGoal]:
        found = (it.for_tactics(self._request.plan.tactics) for it in self._results.kept(key).values())
        return [it for it in found if it]

    async def _run(self, runner: _Runner, number: int, path: Path, sources: list[Source]) -> None:
        plan, works, keys = self._request.plan, [], []
        for source in sources:
            line = source.row.line if source.row else None
            try:
                task = await task_for(source, path, plan.additions, plan.budget, self._setups)
            except (ToolchainMissingError, LeanNotFoundError):
                raise
            except UserError as error:
                name = (source.row and source.row.id) or source.file
                self._skipped.append((number, Skipped(name, str(error), source.file, line)))
                continue
            key = self._keys[number, line or 0] = key_of(task)
            if self._results.theorem_count(key) != len(self._goals_of(key)):
                known = {at: frozenset(it.results) for at, it in self._results.kept(key).items()}
                works.append(Work(task, known))
                keys.append(key)
        if not works:
            return

        def record(it: Benched) -> None:
            self._results.add(keys[it.number], it.position, it.tactics, it.goal)
            self._progress.tried += 1
            self._progress.closed += any(each.status == "closed" for each in it.goal.results)
            self._request.on_progress(self._progress)

        driver, skipped = await runner(Batch(works, plan), record)
        self.drivers.add(driver)
        for key, each in zip(keys, skipped, strict=True):
            self._skipped += [(number, it) for it in each]
            if not each:
                self._results.mark_done(key, len(self._goals_of(key)))
        if not self._warned and (errors := syntax_errors(plan, self._goals_of(keys[0]))):
            self._warned = True
            self._request.on_note(f"In {sources[0].file}, {errors[0]} The run goes on.")


bench_text = None
