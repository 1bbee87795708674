"""Decide which Lean reads a source, and with which search path and options."""

import functools
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from harness.goals.sources import Source
from harness.lean.lake import Project, Setup, lone_setup, project_of
from harness.scoring.bench.plan import Plan
from harness.toolchain import Lean


class Setups:
    def __init__(self, plan: Plan, project: Path | None, find_lean: Callable[[], Lean]) -> None:
        self._plan, self._chosen = plan, project
        self._project_at = functools.cache(Project)
        self._lone_lean = functools.cache(find_lean)
        self._tactics_digests: dict[Path, str] = {}
        if project:
            self._project_at(project)

    def project_for(self, source: Source, path: Path) -> Path | None:
        """Rows that import nothing need no project, even if they are kept in one."""
        needs_none = source.rows and not (source.rows[0].import_lines or self._plan.imports)
        return self._chosen or (None if needs_none else project_of(path))

    def lone(self, path: Path) -> Setup:
        return lone_setup(self._lone_lean(), path)

    async def in_project(self, root: Path, source: Source, path: Path) -> Setup:
        project = self._project_at(root)
        if source.rows:
            setup = await project.setup(None, source.rows[0].import_lines)
        else:
            setup = await project.setup(path if path.is_file() else None, source.text)
        return replace(setup, imports_digest=setup.imports_digest + await self._tactics_digest(root))

    async def _tactics_digest(self, root: Path) -> str:
        """The modules that the tactics come from must be built too, and a new build gives new results."""
        if root not in self._tactics_digests:
            headers = ["".join(f"import {it}\n" for it in self._plan.imports), self._plan.helpers]
            setups = [await self._project_at(root).setup(None, it) for it in headers if it]
            self._tactics_digests[root] = "".join(it.imports_digest for it in setups)
        return self._tactics_digests[root]
