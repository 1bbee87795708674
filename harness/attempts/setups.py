"""Decide which Lean reads a text, and with which setup."""

import asyncio
import functools
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from harness.attempts.lake import Project, project_of, with_imports_of
from harness.attempts.setup import Setup, lone_setup
from harness.attempts.sources import Source, imports_of, read_lean
from harness.errors import UserError
from harness.text.header import header_of
from harness.toolchain import Lean
from harness.toolchain.project import lean_for


class Setups:
    """Serves one run, since it does not notice when a project is built again."""

    def __init__(self, project: Path | None = None, find_lean: Callable[[Path], Lean] = lean_for) -> None:
        """By default, each file is read in the Lake project that holds it, if any."""
        self._chosen = project
        self.project_at = functools.cache(Project)
        self._lean_for = functools.cache(find_lean)
        self._of_header: dict[tuple[Path, str], Setup] = {}
        self._asking = asyncio.Lock()
        if project:
            self.project_at(project)

    async def for_source(self, source: Source, path: Path | None, text: str) -> Setup:
        """For `text`, which is the source's with any additions. `path` is None for rows from memory."""
        return await (self.for_file(path, text) if path and not source.row else self.for_row(path, text))

    async def for_file(self, path: Path, text: str) -> Setup:
        """For `text`, as if the file `path` held it."""
        if not (root := self._chosen or project_of(path)):
            return lone_setup(self._lean_for(path.absolute().parent), path)
        if not path.is_file():
            return await self._for_header(root, text)
        setup = await self.project_at(root).setup(path)
        with suppress(UserError):
            if imports_of(read_lean(path)) == imports_of(text):
                return setup
        return with_imports_of(setup, await self._for_header(root, text))

    async def for_row(self, path: Path | None, text: str) -> Setup:
        """A row that imports nothing needs no project, even if its file `path` is kept in one."""
        if root := self._chosen or (path and header_of(text).imports and project_of(path)):
            return await self._for_header(root, text)
        return lone_setup(self._lean_for(path.absolute().parent if path else Path.cwd()))

    async def _for_header(self, root: Path, text: str) -> Setup:
        header = imports_of(text)
        async with self._asking:
            if (root, header) not in self._of_header:
                self._of_header[root, header] = await self.project_at(root).setup_of_header(header)
        return self._of_header[root, header]
