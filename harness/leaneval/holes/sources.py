"""The sources that a module needs, read once, so that a save during a check cannot mix texts."""

import hashlib
import re
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from graphlib import CycleError, TopologicalSorter
from pathlib import Path

from harness.errors import UserError
from harness.leaneval.holes.layout import Options, Workspace, options_of, read_text, stem_of
from harness.leaneval.holes.libraries import Libraries

_MOST_MODULES = 2000


class BuildError(Exception):
    """A fault in `file` that leaves nothing to compare."""

    def __init__(self, file: str, message: str, line: int = 1) -> None:
        super().__init__(message)
        self.file = file
        self.line = line


@dataclass(frozen=True)
class Source:
    module: str
    file: str
    """Within the workspace, or else a whole path."""
    text: str
    options: Options
    imports: list[str]

    def line_of(self, imported: str) -> int:
        named = re.search(rf"(?<!\S){re.escape(imported)}(?!\S)", self.text)
        return self.text.count("\n", 0, named.start() if named else 0) + 1


class Sources:
    def __init__(
        self, workspace: Workspace, libraries: Libraries, imports_in: Callable[[str], Awaitable[list[str]]]
    ) -> None:
        self._imports_in = imports_in
        self._workspace = workspace
        self._libraries = libraries
        self.read: dict[str, Source] = {}
        self._packages: dict[str, Path] = {}
        self._digests: dict[str, str] = {}

    async def needed_by(self, top: str) -> list[Source]:
        """Each after those that it imports, so `top` is the last."""
        if self._workspace.source_of(top) is None:
            raise UserError(f"{self._workspace.root} has no module {top}, which its config.json names.")
        graph: dict[str, list[str]] = {}
        pending = [top]
        while pending:
            if (module := pending.pop()) not in graph:
                source = self.read.get(module) or await self._read(module)
                graph[module] = [it for it in source.imports if self._must_build(it, source)]
                pending += graph[module]
        try:
            ordered = [self.read[module] for module in TopologicalSorter(graph).static_order()]
        except CycleError as cycle:
            circle = cycle.args[1]
            raise BuildError(
                self.read[circle[0]].file, f"These import each other: {', '.join(circle[1:])}."
            ) from None
        for source in ordered:
            below = [self._digests.get(it) or self._libraries.stamp(it) for it in source.imports]
            inputs = repr((source.text, below, source.options))
            self._digests[source.module] = hashlib.sha256(inputs.encode()).hexdigest()
        return ordered

    def digest(self, source: Source) -> str:
        """Of all that goes into its build."""
        return self._digests[source.module]

    async def _read(self, module: str) -> Source:
        if len(self.read) >= _MOST_MODULES:
            raise UserError(
                f"{self._workspace.root} has more than the {_MOST_MODULES} modules that can be checked."
            )
        root, package = self._workspace.root, self._packages.get(module)
        path = (package or root) / f"{stem_of(module)}.lean"
        file, text = (path if package else path.relative_to(root)).as_posix(), read_text(path)
        options = options_of(package) if package else self._workspace.options
        if text.startswith("\ufeff"):
            raise BuildError(
                file, "It begins with a byte order mark, which Lean refuses. Save it without one."
            )
        self.read[module] = Source(module, file, text, options, await self._imports_in(text))
        return self.read[module]

    def _must_build(self, module: str, importer: Source) -> bool:
        if self._workspace.source_of(module):
            return True
        if module.partition(".")[0] not in self._workspace.libraries:
            if self._libraries.stamp(module):
                return False
            if package := self._libraries.package_to_build(module):
                self._packages[module] = package
                return True
        line = importer.line_of(module)
        raise BuildError(importer.file, f"It imports {module}, and there is no such module.", line)
