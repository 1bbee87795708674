"""Check one workspace. The solver's code runs only in the builds, and never where they are compared."""

from collections.abc import Callable
from dataclasses import dataclass

from msgspec.structs import replace

from harness.errors import UserError
from harness.leaneval.holes.building import BuildFolder
from harness.leaneval.holes.driver import Comparison, Driver, Wanted
from harness.leaneval.holes.handout import Handout
from harness.leaneval.holes.libraries import Libraries
from harness.leaneval.holes.report import FileFinding, Hole, HolesReport, WorkspaceTotal
from harness.leaneval.holes.sources import BuildError, Sources
from harness.leaneval.holes.statuses import Statuses
from harness.leaneval.names import canonical
from harness.profiles.leaneval import Allowance
from harness.text.header import header_of
from harness.text.lines import Span
from harness.text.phrases import some_of


@dataclass
class Check:
    handout: Handout
    libraries: Libraries
    driver: Driver
    """It is used unless the workspace has what only `plain` can handle."""
    plain: Driver
    builds: BuildFolder
    allowance: Allowance
    on_step: Callable[[str], None] = lambda _: None

    async def report(self) -> HolesReport:
        workspace = self.handout.workspace
        sources = Sources(workspace, self.libraries)
        name, findings = workspace.root.resolve().name, list(self.handout.findings)
        try:
            statuses, order = await self._statuses(sources)
            holes = sorted(statuses.holes(), key=lambda hole: order.get(hole.name, 0))
            findings += dict.fromkeys(statuses.findings(holes))
        except BuildError as error:
            message = f"{error.file}: {error}"
            holes = [Hole(it, "error", message, [], name) for it in workspace.config.holes]
            span = Span(error.line, 1, error.line, 1)
            findings.append(FileFinding.within(error.file, span, "cannot-build", "error", str(error)))
        if self.handout.lost:
            message = f"It does not count until {some_of(list(self.handout.lost))} is as it was handed out."
            holes = [
                replace(it, status="altered", message=message) if it.status == "proved" else it
                for it in holes
            ]
        proved = sum(hole.status == "proved" for hole in holes)
        total = WorkspaceTotal(name, proved == len(holes), proved, len(holes), self.driver.name)
        texts = {it.file: it.text for it in sources.read.values() if it.file not in workspace.trusted}
        return replace(HolesReport.of(findings, holes, [total]), texts=texts)

    async def _statuses(self, sources: Sources) -> tuple[Statuses, dict[str, int]]:
        """Also the line on which the challenge states each hole."""
        workspace, search_path = self.handout.workspace, self.libraries.search_path
        config, root = workspace.config, workspace.root
        asking, solving = sources.sides()
        # The worker takes terms from the compiling Lean, where a `module` has imported proofs as axioms.
        hides_proofs = any(header_of(side[-1].text).is_module for side in (asking, solving))
        if hides_proofs or any(it.settings.arguments for it in sources.read.values()):
            self.driver = self.plain
        trusted = sources.libraries_of(asking)
        roots = [*config.holes, *config.permitted_axioms]
        wanted = {side[-1].module: Wanted(roots, trusted) for side in (asking, solving)}
        built = await self.builds.build(
            self.driver, sources, search_path, wanted, self.allowance, self.on_step
        )
        challenge, solution = ([built[it.module] for it in side] for side in (asking, solving))
        for module in challenge:
            for error in module.compiled.errors:
                place = f"{root / module.source.file}:{error.range.line}"
                raise UserError(f"The challenge does not compile: {place}\n{error.text}")

        self.on_step("Comparing with the challenge")
        stamps = {it: self.libraries.stamp(it) for it in trusted}
        comparison = Comparison(
            config, challenge, solution, stamps, sources.libraries_of(solving), search_path
        )
        compared = await self.driver.compare(comparison, self.allowance)
        for hole in compared.holes:
            if not hole.asked:
                raise UserError(
                    f"{root / 'config.json'} names `{hole.name}`, which the challenge does not declare."
                )
        order = {canonical(it.name): it.range.line for it in challenge[-1].compiled.declared}
        return Statuses(workspace, solution, compared), order
