"""Go through many sources, a batch at a time, and do only what the results file does not have yet."""

from collections.abc import Awaitable, Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from harness.attempts.additions import Additions
from harness.attempts.rows import USUAL_KEYS, Keys
from harness.attempts.run import Task
from harness.attempts.setups import Setups
from harness.attempts.sources import Origin, Skipped, Source, files_in, path_of, sources_in
from harness.attempts.tasks import task_for
from harness.bench.batch import Batch, OnBenched
from harness.bench.names import HelperNames
from harness.bench.plan import Plan
from harness.bench.report import BenchGoal
from harness.bench.results_file import Kept, ResultsFile, key_of
from harness.bench.selection import EVERY_THEOREM, Selection, Wanted
from harness.bench.source_run import Benched, Work
from harness.bench.summary import syntax_errors
from harness.errors import UserError
from harness.processes.tasks import gather_or_cancel
from harness.toolchain import LeanNotFoundError
from harness.toolchain.project import ToolchainMissingError

Runner = Callable[[Batch, OnBenched], Awaitable[list[list[Skipped]]]]
_THEOREMS_BEFORE_A_WARNING = 10


@dataclass
class BenchProgress:
    files: int
    files_begun: int = 0
    tried: int = 0
    closed: int = 0
    is_confirming: bool = False

    @property
    def words(self) -> str:
        if self.is_confirming:
            return "Compiling the edits"
        return f"File {self.files_begun} of {self.files}: {self.closed} of {self.tried} closed"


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
    keys: Keys = USUAL_KEYS
    theorems: Sequence[str] = ()
    sample: int | None = None
    baseline: Path | None = None
    diff: bool = False
    """Whether to confirm the improvements, and give their edits."""
    write: bool = False


@dataclass(frozen=True, slots=True)
class Visit:
    """A source that the run is about."""

    key: str
    wanted: Wanted
    origin: Origin | None
    """None for a row."""


class Sweep:
    def __init__(self, request: BenchRequest) -> None:
        """Refuses what can be known to be wrong before Lean starts."""
        self._request, self._plan = request, request.plan
        self._origins = files_in(request.sources, request.leaving_out)
        self._selection = Selection(request.theorems, request.sample)
        if (request.diff or request.write) and not request.plan.tactics:
            raise UserError("There is nothing to put in without a tactic. Name one, as in `--tactic simp`.")
        self._progress = BenchProgress(len(self._origins))
        self._on_progress = request.on_progress
        self._visits: dict[tuple[int, int], Visit] = {}
        self._skipped: list[tuple[int, Skipped]] = []
        self._first_goals: list[BenchGoal] = []
        self.helper_names = HelperNames()

    async def run(
        self, results: ResultsFile, runner: Runner, width: int, on_progress: Callable[[BenchProgress], None]
    ) -> None:
        """It can be run again, once whatever stopped it has been put right."""
        self._setups = Setups(self._request.project)
        self._skipped, self._progress = [], BenchProgress(len(self._origins))
        self._on_progress = on_progress
        self._selection.draw(self._all_sources())
        batches = self._batches()

        async def take_batches() -> None:
            for number, batch in batches:
                if isinstance(batch, Skipped):
                    self._skipped.append((number, batch))
                else:
                    await self._run(results, runner, number, batch)

        await gather_or_cancel(take_batches() for _ in range(width))

    def finished(self, results: ResultsFile) -> Iterator[tuple[Visit, Kept, BenchGoal]]:
        """The theorems that have a result for every tactic, in the order of the sources."""
        for place in sorted(self._visits):
            visit = self._visits[place]
            for position, kept in results.kept(visit.key).items():
                if visit.wanted.has(kept.goal.id, position) and (
                    goal := kept.for_tactics(self._plan.tactics)
                ):
                    yield visit, kept, goal

    def skipped(self) -> list[Skipped]:
        return [it for _, it in sorted(self._skipped, key=lambda it: (it[0], it[1].line or 0))]

    async def tasks_of(self, visit: Visit) -> tuple[Task, Task]:
        """A Lean text's task once more, and then without the additions. Keeping them all would be costly."""
        assert visit.origin
        [batch], plan, path = sources_in(visit.origin), self._plan, path_of(visit.origin)
        if isinstance(batch, Skipped):
            raise UserError(f"{batch.message} No file was written.")
        task = await task_for(batch[0], path, plan.additions, plan.budget, self._setups)
        if key_of(task) != visit.key:
            raise UserError(
                f"{batch[0].file}, or what it imports, has changed meanwhile. No file was written."
            )
        return task, await task_for(
            batch[0], path, Additions(), plan.budget, self._setups
        ) if plan.additions else task

    def _all_sources(self) -> Iterator[tuple[int, Source]]:
        for number, origin in enumerate(self._origins):
            for batch in sources_in(origin, self._request.keys):
                yield from ((number, it) for it in batch) if isinstance(batch, list) else ()

    def _batches(self) -> Iterator[tuple[int, list[Source] | Skipped]]:
        for number, origin in enumerate(self._origins):
            self._progress.files_begun += 1
            self._on_progress(self._progress)
            yield from ((number, it) for it in sources_in(origin, self._request.keys))

    async def _run(self, results: ResultsFile, runner: Runner, number: int, sources: list[Source]) -> None:
        found = [it for source in sources if (it := await self._work(results, number, source))]
        if not found:
            return

        def record(index: int, it: Benched) -> None:
            results.add(found[index][0], it)
            if it.is_final:
                self._count(it)

        skipped = await runner(Batch([work for _, work in found], self._plan), record)
        for (key, work), each in zip(found, skipped, strict=True):
            self._skipped += [(number, it) for it in each]
            if not each and not work.task.source.row and work.wanted == EVERY_THEOREM:
                results.mark_done(key)

    async def _work(self, results: ResultsFile, number: int, source: Source) -> tuple[str, Work] | None:
        """With its key. None if there is nothing to do."""
        if (wanted := self._selection.wanted_in(number, source)) is None:
            return None
        origin, plan, row = self._origins[number], self._plan, source.row
        try:
            task = await task_for(source, path_of(origin), plan.additions, plan.budget, self._setups)
        except (ToolchainMissingError, LeanNotFoundError):
            raise
        except UserError as error:
            name = (row and row.id) or source.file
            self._skipped.append((number, Skipped(name, str(error), source.file, row.line if row else None)))
            return None
        self.helper_names.note(task)
        key = key_of(task)
        self._visits[number, row.line if row else 0] = Visit(key, wanted, None if row else origin)
        kept = results.kept(key)
        known = {position: it.settled for position, it in kept.items()}
        has_all = bool(kept) if row else results.is_done(key) or (wanted.positions or {-1}) <= kept.keys()
        asked = (position for position, it in kept.items() if wanted.has(it.goal.id, position))
        if has_all and all(known[it].issuperset(plan.tactics) for it in asked):
            return None
        return key, Work(task, wanted, known)

    def _count(self, it: Benched) -> None:
        self._progress.tried += 1
        outcomes = it.goal.results if self._plan.tactics else [it.goal.own]
        self._progress.closed += any(each.status == "closed" for each in outcomes)
        self._on_progress(self._progress)
        if it.tactics == self._plan.tactics and len(self._first_goals) < _THEOREMS_BEFORE_A_WARNING:
            self._first_goals.append(it.goal)
            if len(self._first_goals) == _THEOREMS_BEFORE_A_WARNING:
                for error in syntax_errors(it.tactics, self._first_goals):
                    self._request.on_note(f"So far, {error} The run goes on.")
