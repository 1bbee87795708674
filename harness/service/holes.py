"""The status of each hole of a LeanEval workspace, or of a folder of workspaces."""

import asyncio
import contextlib
from collections.abc import Callable
from pathlib import Path
from typing import Self

import msgspec
from msgspec.structs import replace

from harness.errors import UserError
from harness.lean.environment import Environment
from harness.lean.worker import WorkerLostError
from harness.leaneval.holes.building import BuildFolder
from harness.leaneval.holes.check import Check
from harness.leaneval.holes.judge import Judge
from harness.leaneval.holes.layout import is_workspace, read_workspace, workspace_of
from harness.leaneval.holes.libraries import Libraries
from harness.leaneval.holes.report import FILE_START, FileFinding, HolesReport, WorkspaceTotal
from harness.processes.scratch import scratch_folder
from harness.profiles.leaneval import Allowance
from harness.toolchain import LEAN_SERIES, in_judge_series
from harness.toolchain.project import project_tools

OnStep = Callable[[str], None]
_KEPT_BUILDS = 8


class HoleChecker:
    """Keeps the builds of the last few workspaces and a warm Lean, to do again only what changed."""

    def __init__(self) -> None:
        self._judge: Judge | None = None
        self._builds: dict[Path, tuple[BuildFolder, contextlib.ExitStack]] = {}
        self._turn = asyncio.Lock()

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.close()

    async def check(
        self, path: Path, allowance: Allowance | None = None, on_step: OnStep = lambda _: None
    ) -> HolesReport:
        """`path` is a workspace, a solver's file in one, or a folder of workspaces."""
        allowance = allowance or Allowance()
        if root := path if is_workspace(path) else path.is_file() and workspace_of(path.absolute()):
            return replace(await self.check_workspace(root, allowance, on_step), texts=msgspec.UNSET)
        if not path.is_dir():
            raise UserError(f"{path} is not a folder. Name a LeanEval workspace, or a folder of them.")
        roots = sorted(filter(is_workspace, path.iterdir()))
        if not roots:
            raise UserError(
                f"{path} is no LeanEval workspace (with config.json and Challenge.lean), and holds none."
            )
        findings, holes, totals = [], [], []
        for number, root in enumerate(roots, 1):
            on_step(f"{root.name} ({number}/{len(roots)})")
            try:
                report = await self.check_workspace(root, allowance)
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
        return HolesReport.of(findings, holes, totals)

    async def check_workspace(
        self, root: Path, allowance: Allowance, on_step: OnStep = lambda _: None
    ) -> HolesReport:
        """Its report has the `texts` that were checked."""
        workspace = read_workspace(root)
        lean = (await asyncio.to_thread(project_tools, root)).lean
        if not in_judge_series(lean.version):
            raise UserError(
                f"{root} uses Lean {lean.version}, and its holes can be checked only on Lean {LEAN_SERIES}."
            )
        libraries = Libraries(lean, workspace)
        environment = Environment(lean, libraries.search_path, header=None, program="Holes")
        async with self._turn:
            if self._judge is None or self._judge.pool.environment != environment:
                if self._judge:
                    await self._judge.pool.close()
                self._judge = Judge(environment)
            check = Check(workspace, libraries, self._judge, self._build_folder(root), allowance, on_step)
            async with self._judge.pool.turn():
                try:
                    return await check.report()
                except WorkerLostError as loss:
                    raise UserError(f"{loss} before it had read {root}.") from loss

    async def close(self) -> None:
        async with self._turn:
            if self._judge:
                await self._judge.pool.close()
            while self._builds:
                self._builds.popitem()[1][1].close()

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
    path: Path, allowance: Allowance | None = None, on_step: OnStep = lambda _: None
) -> HolesReport:
    async with HoleChecker() as checker:
        return await checker.check(path, allowance, on_step)
