"""Profile a file's macros on the theorems of any sources."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import nullcontext
from dataclasses import dataclass
from pathlib import Path

from msgspec.structs import astuple

from harness.attempts.model import Candidate, Theorem, Tried
from harness.attempts.proofs import with_tactic
from harness.attempts.rows import USUAL_KEYS, Keys
from harness.attempts.run import Attempts, Task
from harness.attempts.setups import Setups
from harness.attempts.sources import Origin, Skipped, Source, as_lean_reads, files_in, path_of, sources_in
from harness.bench.plan import Plan
from harness.bench.selection import Selection, position_of
from harness.errors import UserError
from harness.processes.tasks import gather_or_cancel
from harness.profiling.driver import PROGRAM, WatchingDriver
from harness.profiling.macros import Macros, Placing
from harness.scoring.tactic_profile.model import StuckGoal, TacticProfile, Untried
from harness.scoring.tactic_profile.profiler import Definitions, Profiler
from harness.text.phrases import one_line, some_of
from harness.toolchain import LeanNotFoundError
from harness.toolchain.project import ToolchainMissingError

_MOST_DEFINITIONS = 8
_Placed = tuple[int, Path, Source | Skipped]
"""A source, with the number and the path of its file."""


@dataclass(frozen=True)
class ProfileRequest:
    macros: Macros
    plan: Plan
    """With one tactic."""
    project: Path | None = None
    on_progress: Callable[[int, int], None] = lambda tried, closed: None
    keys: Keys = USUAL_KEYS
    theorems: Sequence[str] = ()
    sample: int | None = None


async def profile_sources(
    request: ProfileRequest, sources: Sequence[Origin], leaving_out: Sequence[Path] = ()
) -> TacticProfile:
    """A folder gives neither the macros' file nor those in `leaving_out`."""
    files = files_in(sources, [*leaving_out, *filter(None, [request.macros.path])])

    def each() -> Iterator[_Placed]:
        for number, origin in enumerate(files):
            for batch in sources_in(origin, request.keys):
                yield from (
                    (number, path_of(origin), it) for it in (batch if isinstance(batch, list) else [batch])
                )

    names = [
        str(it) if isinstance(it, Path) else it.id if isinstance(it, Skipped) else it.name for it in sources
    ]
    return await _profile(request, each, some_of(names, 3), None)


async def profile_text(
    request: ProfileRequest, text: str, path: Path, attempts: Attempts | None = None
) -> TacticProfile:
    """For an editor's buffer, which is read as if the file `path` held it."""
    source = Source(path.name, as_lean_reads(text))
    return await _profile(request, lambda: iter([(0, path, source)]), path.name, attempts)


async def _profile(
    request: ProfileRequest, each: Callable[[], Iterator[_Placed]], label: str, attempts: Attempts | None
) -> TacticProfile:
    if len(request.plan.tactics) != 1:
        raise UserError("A profile is of one tactic. To compare several, use `bench`.")
    async with nullcontext(attempts) if attempts else Attempts() as attempts:
        run = _Run(request, attempts)
        run.selection.draw((number, it) for number, _, it in each() if isinstance(it, Source))
        await run.placing.find_module()
        sources = each()
        await gather_or_cancel(run.take(sources) for _ in range(attempts.cores.count // 2 + 1))
    skipped = [it for _, it in sorted(run.skipped, key=lambda it: (it[0], it[1].line or 0))]
    if not run.goals:
        cause = (
            f"{skipped[0].id}: {skipped[0].message}" if skipped else f"There is no such theorem in {label}."
        )
        raise UserError(f"Nothing was tried. {cause}")
    if len(run.syntax_errors) == len(run.goals):
        raise UserError(
            f"Lean cannot read the tactic `{one_line(request.plan.tactics[0])}`: "
            f"{run.syntax_errors[0].partition(': ')[2]}. Is it defined in {request.macros.name}?"
        )
    goals = [run.goals[it] for it in sorted(run.goals)]
    profile = run.profiler.profile(request.macros.text, label.encode(errors="replace").decode(), goals)
    profile.skipped = [Untried(*astuple(it)) for it in skipped]
    return profile


class _Run:
    def __init__(self, request: ProfileRequest, attempts: Attempts) -> None:
        self._request, self._attempts = request, attempts
        plan = request.plan
        self.placing = Placing(request.macros, plan.additions, plan.budget, Setups(request.project))
        self.selection = Selection(request.theorems, request.sample)
        self.profiler = Profiler()
        self.goals: dict[tuple[int, int, int], StuckGoal] = {}
        """By file, line and offset."""
        self.skipped: list[tuple[int, Skipped]] = []
        self.syntax_errors: list[str] = []
        self._names: set[str] = set()
        self._tried = self._closed = 0

    async def take(self, sources: Iterator[_Placed]) -> None:
        for number, path, source in sources:
            skipped = [source] if isinstance(source, Skipped) else await self._run(number, path, source)
            self.skipped += [(number, it) for it in skipped]

    async def _run(self, number: int, path: Path, source: Source) -> list[Skipped]:
        if (wanted := self.selection.wanted_in(number, source)) is None:
            return []
        try:
            task, macros = await self.placing.task_for(source, path)
        except UserError as error:
            # The caller can install a missing Lean and begin again, unless that would lose results.
            if isinstance(error, ToolchainMissingError | LeanNotFoundError) and not self._tried:
                raise
            row = source.row
            return [
                Skipped((row and row.id) or source.file, str(error), source.file, row.line if row else None)
            ]
        drivers = self._attempts.drivers
        if await drivers.worker_for(task.setup, PROGRAM) is None:
            objection = await drivers.objection(task.setup.lean, PROGRAM)
            cause = objection or "the project gives Lean arguments that our worker does not know"
            return [task.skipped(f"It cannot be profiled: {cause}. `bench` still works.")]
        driver, tried = WatchingDriver(drivers.leans, macros), []

        def propose(theorem: Theorem) -> list[Candidate] | None:
            if not wanted.has(task.id_of(theorem), position_of(theorem)):
                return None
            return [with_tactic(theorem, self._request.plan.unindented[0])]

        def on_tried(it: Tried) -> None:
            tried.append(it)
            self._tried += 1
            self._closed += it.results[0].status == "closed"
            self._request.on_progress(self._tried, self._closed)

        skipped = await self._attempts.run(task, propose, on_tried, driver)
        self.profiler.alternatives = self.profiler.alternatives or driver.alternatives or ()
        definitions = Definitions(source.text)
        for it in sorted(tried, key=lambda it: it.theorem.start):
            [result], goal = it.results, self._goal(task, it)
            self.goals[number, goal.line or 0, it.theorem.start] = goal
            self.syntax_errors += [result.message] * result.syntax_error
            if watched := driver.watched.get(task.extended.moved(it.theorem.start)):
                if result.status != "closed":
                    goal.definitions = definitions.sources(watched.definitions)[-_MOST_DEFINITIONS:]
                self.profiler.add(goal, result.heartbeats, watched.recording, had_errors=watched.had_errors)
        return skipped

    def _goal(self, task: Task, tried: Tried) -> StuckGoal:
        theorem, [result], file = tried.theorem, tried.results, task.source.file
        goal_id, line = task.id_of(theorem), task.line_of(theorem.start)
        names = (goal_id, f"{goal_id} ({file}:{line})", f"{goal_id} ({file}:{line}, offset {theorem.start})")
        self._names.add(name := next((it for it in names if it not in self._names), names[-1]))
        return StuckGoal(
            id=goal_id,
            name=name,
            family=file,
            sig=theorem.command[theorem.head[1] : theorem.proof[0]].strip().removesuffix(":=").rstrip(),
            status=result.status,
            message=result.message,
            stuck=[],
            definitions=[],
            file=file,
            line=line,
        )
