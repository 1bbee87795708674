"""The status of each hole of a LeanEval workspace, or of a folder of workspaces."""

import asyncio
import contextlib
from collections.abc import Callable
from pathlib import Path
from typing import Self

import msgspec
from msgspec.structs import replace

from harness.errors import UserError
from harness.leaneval.holes.building import BuildFolder
from harness.leaneval.holes.check import Check
from harness.leaneval.holes.choice import why_plain
from harness.leaneval.holes.confirm import comparators_objection, has_comparator
from harness.leaneval.holes.handout import Handout, handout_of
from harness.leaneval.holes.layout import is_workspace, workspace_of
from harness.leaneval.holes.libraries import Libraries
from harness.leaneval.holes.plain.driver import PlainDriver
from harness.leaneval.holes.report import FILE_START, FileFinding, HolesReport, WorkspaceTotal
from harness.leaneval.holes.worker import WorkerDriver
from harness.processes.scratch import scratch_folder
from harness.profiles.leaneval import Allowance, DriverName
from harness.toolchain import Lean
from harness.toolchain.project import ProjectTools, project_tools

OnStep = Callable[[str], None]
_KEPT_BUILDS = 8


class HoleChecker:
    """Keeps the builds of the last few workspaces and a warm Lean, to do again only what changed."""

    def __init__(self) -> None:
        self._drivers: tuple[Lean, WorkerDriver, PlainDriver] | None = None
        self._builds: dict[Path, tuple[BuildFolder, contextlib.ExitStack]] = {}
        self._turn = asyncio.Lock()

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.close()

    async def check(
        self,
        path: Path,
        allowance: Allowance | None = None,
        on_step: OnStep = lambda _: None,
        *,
        confirm: bool = False,
    ) -> HolesReport:
        """`path` is a workspace, a solver's file in one, or a folder of workspaces.

        With `confirm`, a workspace is complete only if `lake comparator` accepts it too.
        """
        allowance = allowance or Allowance()
        if root := path if is_workspace(path) else path.is_file() and workspace_of(path.absolute()):
            report = await self.check_workspace(root, allowance, on_step, confirm=confirm)
            return replace(report, texts=msgspec.UNSET)
        if not path.is_dir():
            raise UserError(f"{path} is not a folder. Name a LeanEval workspace, or a folder of them.")
        roots = sorted(filter(is_workspace, path.iterdir()))
        if not roots:
            raise UserError(
                f"{path} is no LeanEval workspace (with config.json and Challenge.lean), and holds none."
            )
        findings, holes, totals, missing = [], [], [], []
        for number, root in enumerate(roots, 1):
            on_step(f"{root.name} ({number}/{len(roots)})")
            try:
                report = await self.check_workspace(root, allowance, confirm=confirm)
            except UserError as error:
                findings.append(
                    FileFinding.within(root.name, FILE_START, "cannot-check", "error", str(error))
                )
                totals.append(WorkspaceTotal(root.name, False, 0, 0))
                continue
            findings += [replace(it, file=f"{root.name}/{it.file}") for it in report.findings]
            holes += [
                replace(it, workspace=root.name, file=it.file and f"{root.name}/{it.file}")
                for it in report.holes
            ]
            totals += [replace(it, name=root.name) for it in report.workspaces]
            missing += report.missing
        report = HolesReport.of(findings, holes, totals)
        return replace(report, missing=list(dict.fromkeys(missing)), confirmed=confirm and report.complete)

    async def check_workspace(
        self, root: Path, allowance: Allowance, on_step: OnStep = lambda _: None, *, confirm: bool = False
    ) -> HolesReport:
        """Its report has the `texts` that were checked."""
        handout = await handout_of(root)
        tools = await asyncio.to_thread(_tools_of, handout)
        if confirm and not await has_comparator(tools):
            raise UserError(f"{root} is on Lean {tools.lean.version}, which has no `lake comparator`.")
        libraries = Libraries(tools.lean, handout.workspace)
        async with self._turn:
            reason = await why_plain(tools.lean)
            worker, plain = await self._drivers_for(tools.lean)
            builds = self._build_folder(root)
            check = Check(handout, libraries, plain if reason else worker, plain, builds, allowance, on_step)
            report = await check.report()
        if report.driver == "plain":
            reason = reason or "The worker takes no arguments from a lakefile, and no `module` as a solution."
            report = replace(report, missing=[_without_worker(reason)])
        if not (confirm and report.complete):
            return report
        on_step("Running lake comparator")
        objection = await comparators_objection(tools, handout.workspace, report.texts or {}, allowance)
        return replace(report, confirmed=True) if objection is None else _refused(report, objection)

    async def close(self) -> None:
        async with self._turn:
            if self._drivers:
                await self._drivers[1].close()
            while self._builds:
                self._builds.popitem()[1][1].close()

    async def _drivers_for(self, lean: Lean) -> tuple[WorkerDriver, PlainDriver]:
        if self._drivers is None or self._drivers[0] != lean:
            if self._drivers:
                await self._drivers[1].close()
            self._drivers = lean, WorkerDriver(lean), PlainDriver(lean)
        return self._drivers[1:]

    def _build_folder(self, root: Path) -> BuildFolder:
        root = root.resolve()
        if root not in self._builds:
            cleanup = contextlib.ExitStack()
            self._builds[root] = BuildFolder(cleanup.enter_context(scratch_folder())), cleanup
        self._builds[root] = builds, _ = self._builds.pop(root)
        if len(self._builds) > _KEPT_BUILDS:
            self._builds.pop(next(iter(self._builds)))[1].close()
        return builds


async def check_holes(
    path: Path, allowance: Allowance | None = None, on_step: OnStep = lambda _: None, *, confirm: bool = False
) -> HolesReport:
    async with HoleChecker() as checker:
        return await checker.check(path, allowance, on_step, confirm=confirm)


async def holes_driver(lean: Lean) -> tuple[DriverName, list[str]]:
    """The driver that serves this Lean, and what is missing with it."""
    reason = await why_plain(lean)
    return ("plain", [_without_worker(reason)]) if reason else ("worker", [])


def _without_worker(reason: str) -> str:
    return f"{reason} Plain Lean keeps no imports warm, and compiles a file with errors more than once."


def _tools_of(handout: Handout) -> ProjectTools:
    if "lean-toolchain" not in handout.replaced:
        return project_tools(handout.workspace.root)
    with scratch_folder() as folder:
        (folder / "lean-toolchain").write_text(handout.workspace.trusted["lean-toolchain"], "utf-8")
        return project_tools(folder)


def _refused(report: HolesReport, objection: str) -> HolesReport:
    message = f"`lake comparator` does not accept the workspace.\n{objection}"
    return replace(
        report,
        complete=False,
        proved=0,
        holes=[replace(it, status="rejected", message=message) for it in report.holes],
        workspaces=[replace(it, complete=False, proved=0) for it in report.workspaces],
    )
