"""Check one workspace. The solver's code runs only in the builds, which give the judging Lean text."""

import asyncio
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

import msgspec

from harness.errors import UserError
from harness.leaneval.holes.building import BuildFolder, Built, Wanted
from harness.leaneval.holes.judge import Judge
from harness.leaneval.holes.layout import Workspace, is_solvers
from harness.leaneval.holes.libraries import Libraries
from harness.leaneval.holes.report import FileFinding, Hole, HolesReport, WorkspaceTotal
from harness.leaneval.holes.sources import BuildError, Source, Sources
from harness.leaneval.holes.statuses import Statuses
from harness.leaneval.holes.trusted import changed_files, restated_holes
from harness.leaneval.names import canonical
from harness.processes.tasks import gather_or_cancel
from harness.profiles.leaneval import Allowance
from harness.text.lines import Span

_BUILDS_AT_ONCE = 2
_RESTATED = "Its statement in Challenge.lean was edited. holes.json has the one that was handed out."


@dataclass
class Check:
    workspace: Workspace
    libraries: Libraries
    judge: Judge
    builds: BuildFolder
    allowance: Allowance
    on_step: Callable[[str], None]

    async def report(self) -> HolesReport:
        sources = Sources(self.workspace, self.libraries, self.judge.imports_in)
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
        restated = restated_holes(self.workspace)
        holes = [
            msgspec.structs.replace(it, status="altered", message=_RESTATED) if it.name in restated else it
            for it in holes
        ]
        proved = sum(hole.status == "proved" for hole in holes)
        total = WorkspaceTotal(name, proved == len(holes), proved, len(holes))
        texts = {it.file: it.text for it in sources.read.values()}
        return msgspec.structs.replace(HolesReport.of(findings, holes, [total]), texts=texts)

    async def _statuses(self, sources: Sources) -> tuple[Statuses, dict[str, int]]:
        """Also the line on which the challenge states each hole."""
        config, root = self.workspace.config, self.workspace.root
        asking = await sources.needed_by(config.challenge_module)
        solving = await sources.needed_by(config.solution_module)
        if any(is_solvers(it.module) for it in asking):
            raise UserError(f"In {root}, the challenge imports the solver's files. Undo that.")
        for source in solving:
            if config.challenge_module in source.imports:
                message = f"It imports {config.challenge_module}, whose holes the solution must declare."
                raise BuildError(source.file, message, source.line_of(config.challenge_module))
        trusted = list(dict.fromkeys(it for each in asking for it in each.imports if it not in sources.read))
        wanted = Wanted([*config.holes, *config.permitted_axioms], trusted)
        built = await self._build(sources, [asking, solving], wanted)

        for source in asking:
            for error in built[source.module].compiled.errors:
                raise UserError(
                    f"The challenge does not compile: {root / source.file}:{error.range.line}\n{error.text}"
                )
        self.on_step("Comparing with the challenge")
        challenge, solution = built[config.challenge_module], built[config.solution_module]
        stamps = {it: self.libraries.stamp(it) for it in trusted}
        compared = await self.judge.compare(stamps, config, challenge, solution, self.allowance)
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
        own, *dependencies = self.libraries.search_path
        environment = replace(
            self.judge.pool.environment, search_path=(own, self.builds.folder, *dependencies)
        )
        modules = {it.module: it for side in sides for it in side}
        self.builds.make_room_for(modules)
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
