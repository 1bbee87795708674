"""Check one workspace. The solver's code runs only in the builds, which give the judging Lean text."""

import asyncio
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from harness.errors import UserError
from harness.lean.environment import Environment
from harness.lean.protocol import CompareHoles, HolesCompared, ImportHeader
from harness.lean.tasks import gather_or_cancel
from harness.lean.worker import Worker, WorkerLostError
from harness.leaneval.holes.building import BuildFolder, Built, Wanted
from harness.leaneval.holes.layout import Workspace, is_solvers
from harness.leaneval.holes.libraries import Libraries
from harness.leaneval.holes.report import FileFinding, Hole, HolesReport, WorkspaceTotal
from harness.leaneval.holes.sources import BuildError, Source, Sources
from harness.leaneval.holes.statuses import Statuses
from harness.leaneval.holes.trusted import changed_files
from harness.leaneval.names import canonical
from harness.profiles.leaneval import Allowance
from harness.text.lines import Span

_BUILDS_AT_ONCE = 2


@dataclass
class Check:
    workspace: Workspace
    libraries: Libraries
    environment: Environment
    judge: Worker
    """Started in `environment`, which holds nothing of the workspace's own."""
    builds: BuildFolder
    allowance: Allowance
    on_step: Callable[[str], None]

    async def report(self) -> HolesReport:
        sources = Sources(self.workspace, self.libraries)
        name, findings = self.workspace.root.resolve().name, await changed_files(self.workspace)
        try:
            statuses, order = await self._statuses(sources)
            holes = sorted(statuses.holes(), key=lambda hole: order.get(hole.name, 0))
            findings += dict.fromkeys(statuses.findings(holes))
        except BuildError as error:
            message = f"{error.file}: {error}"
            holes = [Hole(it, "error", message, [], name) for it in self.workspace.config.holes]
            span = Span(error.line, 1, error.line, 1)
            findings.append(FileFinding.within(error.file, span, "cannot-build", "error", str(error)))
        proved = sum(hole.status == "proved" for hole in holes)
        total = WorkspaceTotal(name, proved == len(holes), proved, len(holes))
        return HolesReport(
            total.complete, findings, holes, [total], {it.file: it.text for it in sources.read.values()}
        )

    async def _statuses(self, sources: Sources) -> tuple[Statuses, dict[str, int]]:
        """Also the line on which the challenge states each hole."""
        config, root = self.workspace.config, self.workspace.root
        asking = await sources.needed_by(config.challenge_module, self.judge)
        solving = await sources.needed_by(config.solution_module, self.judge)
        if any(is_solvers(it.module) for it in asking) or asking[-1] in solving:
            raise UserError(f"In {root}, the challenge and the solver's files import one another. Undo that.")
        trusted = list(dict.fromkeys(it for each in asking for it in each.imports if it not in sources.read))
        wanted = Wanted([*config.holes, *config.permitted_axioms], trusted)
        built = await self._build(sources, [asking, solving], wanted)

        for source in asking:
            for error in built[source.module].compiled.errors:
                raise UserError(
                    f"The challenge does not compile: {root / source.file}:{error.range.line}\n{error.text}"
                )
        challenge = built[config.challenge_module]
        compared = await self._compare(trusted, challenge, built[config.solution_module])
        for hole in compared.holes:
            if not hole.asked:
                raise UserError(
                    f"{root / 'config.json'} names `{hole.name}`, which the challenge does not declare."
                )
        order = {canonical(it.name): it.range.line for it in challenge.compiled.declared}
        return Statuses(self.workspace, [built[it.module] for it in solving], compared), order

    async def _build(
        self, sources: Sources, sides: Sequence[Sequence[Source]], wanted: Wanted
    ) -> dict[str, Built]:
        """The last module of each side gives its declarations."""
        own, *dependencies = self.environment.search_path
        environment = replace(self.environment, search_path=(own, self.builds.folder, *dependencies))
        modules = {it.module: it for side in sides for it in side}
        tops = [side[-1] for side in sides]
        ready = {module: asyncio.Event() for module in modules}
        turns = asyncio.Semaphore(_BUILDS_AT_ONCE)
        built: dict[str, Built] = {}

        async def build(source: Source) -> None:
            for module in ready.keys() & source.imports:
                await ready[module].wait()
            async with turns:
                self.on_step(f"Compiling {source.file}")
                built[source.module] = await self.builds.build(
                    self.workspace,
                    source,
                    sources.digest(source),
                    environment,
                    wanted if source in tops else Wanted(),
                    self.allowance,
                )
            ready[source.module].set()

        await gather_or_cancel(map(build, modules.values()))
        return built

    async def _compare(self, trusted: list[str], challenge: Built, solution: Built) -> HolesCompared:
        judge, config = self.judge, self.workspace.config
        header = "".join(f"import {module}\n" for module in trusted)

        async def load(key: int) -> int:
            if errors := (await judge.ask(ImportHeader(key, header))).errors:
                raise UserError(f"Lean cannot load the challenge's imports: {errors[0].text}")
            return key

        self.on_step("Comparing with the challenge")
        try:
            with judge.memory_limit(self.allowance.memory_mb):
                async with asyncio.timeout(self.allowance.seconds):
                    imports = await judge.keep(tuple((it, self.libraries.stamp(it)) for it in trusted), load)
                    asked, given = (it.compiled.declarations or "" for it in (challenge, solution))
                    compared = await judge.ask(
                        CompareHoles(imports, asked, given, config.holes, config.permitted_axioms)
                    )
        except (TimeoutError, asyncio.CancelledError) as stop:
            await judge.stop()
            if isinstance(stop, asyncio.CancelledError):
                raise
            raise BuildError(
                solution.source.file, f"The kernel was still checking it after {self.allowance.seconds:g} s."
            ) from None
        except WorkerLostError as loss:
            raise BuildError(solution.source.file, f"{loss} while the kernel checked it.") from None
        if compared.unreadable:
            raise BuildError(solution.source.file, f"Its declarations cannot be read: {compared.unreadable}.")
        return compared
