"""Prove or refute every `sorry` of some sources, and give the edits that put the proofs in."""

import asyncio
import contextlib
from collections.abc import AsyncIterator, Awaitable, Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from harness.attempts.edits import confirm, edits_for
from harness.attempts.journal import journal
from harness.attempts.rows import USUAL_KEYS, Keys
from harness.attempts.run import Attempts, Task
from harness.attempts.setups import Setups
from harness.attempts.sources import Origin, Skipped, Source, as_lean_reads, files_in, path_of, sources_in
from harness.attempts.tasks import task_for
from harness.errors import UserError
from harness.prove.findings import Finding, sorry_words
from harness.prove.plan import ProvePlan, is_named
from harness.prove.project_run import settle_all
from harness.prove.report import FileEdits, ProveReport, Sorry
from harness.prove.results_file import VERSION, KeptFindings, key_of
from harness.prove.source_run import Settled, settle
from harness.service.cluster import JobLostError, connect
from harness.service.files import require_writable
from harness.service.writing import FileChange
from harness.text.files import read_text
from harness.toolchain import LeanNotFoundError
from harness.toolchain.project import ToolchainMissingError, same_lean_here

_Settle = Callable[[Task, Mapping[int, Finding], Callable[[Finding], None]], Awaitable[Settled]]


@dataclass
class ProveProgress:
    total: int
    """Counted in the text, so it may include some that Lean never reaches."""
    sorries: dict[tuple[int, int], Sorry] = field(default_factory=dict)
    """Those that are settled so far, by their source's number and their offset."""


@dataclass(frozen=True)
class ProveRequest:
    sources: Sequence[Origin]
    plan: ProvePlan = field(default_factory=ProvePlan)
    project: Path | None = None
    out: Path | None = None
    cluster: str | None = None
    leaving_out: Sequence[Path] = ()
    for_editing: bool = False
    """Whether the modules that import a changed file are compiled too, as they must be before an edit."""
    for_writing: bool = False
    keys: Keys = USUAL_KEYS
    on_progress: Callable[[ProveProgress], None] = lambda _: None
    on_note: Callable[[str], None] = lambda _: None


async def prove(
    request: ProveRequest, attempts: Attempts | None = None
) -> tuple[ProveReport, list[FileChange]]:
    """It writes nothing but `request.out`. `attempts` keeps Leans warm from one call to the next."""
    plan = request.plan
    tasks, paths, skipped = await _tasks(request)
    saved = {
        number: read_text(path) for number, path in enumerate(paths) if path and not tasks[number].source.row
    }
    progress = ProveProgress(sum(len(sorry_words(it.source.text[it.source.row_start :])) for it in tasks))
    request.on_progress(progress)
    keys = [key_of(it, plan) for it in tasks]
    with journal(request.out, "prove", VERSION) as lines:
        kept = KeptFindings(lines)
        async with _settler(request, attempts) as (settle_one, width):

            async def run(number: int, task: Task) -> Settled:
                def on_finding(it: Finding) -> None:
                    kept.add(keys[number], it)
                    progress.sorries[number, it.offset] = it.sorry
                    request.on_progress(progress)

                return await settle_one(task, dict(kept.of(keys[number])), on_finding)

            while True:
                settled = await settle_all(tasks, run, width, builds=not request.cluster)
                in_projects = [each for it in settled if it.task.setup.file for each in it.proposals()]
                in_projects = [it for it in in_projects if request.for_editing and it.task.setup.root]
                if not (refused := (await confirm(in_projects, jointly=True)).refused):
                    break
                for key, it in zip(keys, settled, strict=True):
                    for finding in it.without(refused).values():
                        kept.add(key, finding)
    edits = {
        number: edits_for(it.proposals(), saved.get(number, ""))
        for number, it in enumerate(settled)
        if it.proposals() and not it.task.source.row
    }
    sorries = [each.sorry for it in settled for each in it.findings]
    for name in plan.theorems:
        if not any(is_named(it.id, name) for it in sorries):
            request.on_note(f"No declaration named {name} has a `sorry`.")
    report = ProveReport.of(
        sorries,
        [FileEdits(tasks[number].source.file, it) for number, it in edits.items()],
        skipped + [each for it in settled for each in it.skipped],
        "plain" if any(it.driver == "plain" for it in settled) else "worker",
        next((it.missing for it in settled if it.missing), ()),
    )
    unchanged = (it for it in edits if it in saved and as_lean_reads(saved[it]) == tasks[it].source.text)
    return report, [FileChange(tasks[it].source.file, paths[it], saved[it], edits[it]) for it in unchanged]


async def _tasks(request: ProveRequest) -> tuple[list[Task], list[Path | None], list[Skipped]]:
    """In the order of the sources. A text without the word has nothing that could be replaced."""
    setups, plan = Setups(request.project), request.plan
    found: list[tuple[tuple[int, int], Task, Path | None]] = []
    skipped: list[Skipped] = []
    for number, origin in enumerate(files_in(request.sources, request.leaving_out)):
        path = origin if isinstance(origin, Path) else None
        for batch in sources_in(origin, request.keys):
            if isinstance(batch, Skipped):
                skipped.append(batch)
            for source in [] if isinstance(batch, Skipped) else filter(_has_sorry, batch):
                line = source.row.line if source.row else None
                if request.for_writing and path and not source.row:
                    require_writable(path)
                try:
                    task = await task_for(source, path_of(origin), plan.additions, plan.budget, setups)
                    found.append(((number, line or 0), task, path))
                except (ToolchainMissingError, LeanNotFoundError):
                    raise
                except UserError as error:
                    skipped.append(
                        Skipped((source.row and source.row.id) or source.file, str(error), source.file, line)
                    )
    found.sort(key=lambda it: it[0])
    return [it for _, it, _ in found], [it for *_, it in found], skipped


def _has_sorry(source: Source) -> bool:
    return not (source.row and source.row.proof) and bool(sorry_words(source.text[source.row_start :]))


@contextlib.asynccontextmanager
async def _settler(request: ProveRequest, attempts: Attempts | None) -> AsyncIterator[tuple[_Settle, int]]:
    """Also gives the number of sources to keep under way."""
    if not request.cluster:
        async with contextlib.nullcontext(attempts) if attempts else Attempts() as local:
            yield (lambda task, *rest: settle(task, request.plan, local, *rest)), local.cores.count
        return
    async with connect(request.cluster, request.on_note) as cluster:

        async def remotely(
            task: Task, known: Mapping[int, Finding], on_finding: Callable[[Finding], None]
        ) -> Settled:
            try:
                settled = await cluster.run(_ClusterJob(task, request.plan, known))
            except JobLostError as loss:
                return Settled(task, [], [task.skipped(str(loss))])
            for it in settled.findings:
                on_finding(it)
            return settled

        yield remotely, cluster.width


@dataclass(frozen=True)
class _ClusterJob:
    task: Task
    plan: ProvePlan
    known: Mapping[int, Finding]

    async def __call__(self, cores: int) -> Settled:
        lean = await asyncio.to_thread(same_lean_here, self.task.setup.lean)
        task = replace(self.task, setup=replace(self.task.setup, lean=lean))
        async with Attempts(cores) as attempts:
            return await settle(task, self.plan, attempts, self.known, lambda _: None)
