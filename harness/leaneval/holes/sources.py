"""The workspace's modules that a module needs, read once, so that a save during a check cannot mix texts."""

import hashlib
from dataclasses import dataclass
from graphlib import CycleError, TopologicalSorter

from harness.errors import UserError
from harness.lean.protocol import ListImports
from harness.lean.worker import Worker
from harness.leaneval.holes.layout import Workspace, read_text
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
    """Within the workspace."""
    text: str
    imports: list[str]


class Sources:
    def __init__(self, workspace: Workspace, libraries: Libraries) -> None:
        self._workspace = workspace
        self._libraries = libraries
        self.read: dict[str, Source] = {}
        self._digests: dict[str, str] = {}

    async def needed_by(self, top: str, parser: Worker) -> list[Source]:
        """Each after those that it imports, so `top` is the last."""
        if self._workspace.source_of(top) is None:
            raise UserError(f"{self._workspace.root} has no module {top}, which its config.json names.")
        graph: dict[str, list[str]] = {}
        pending = [top]
        while pending:
            if (module := pending.pop()) not in graph:
                source = self.read.get(module) or await self._read(module, parser)
                graph[module] = [it for it in source.imports if self._is_own(it, source)]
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
            inputs = repr((source.text, below, self._workspace.options))
            self._digests[source.module] = hashlib.sha256(inputs.encode()).hexdigest()
        return ordered

    def digest(self, source: Source) -> str:
        """Of all that goes into its build."""
        return self._digests[source.module]

    async def _read(self, module: str, parser: Worker) -> Source:
        if len(self.read) >= _MOST_MODULES:
            raise UserError(
                f"{self._workspace.root} has more than the {_MOST_MODULES} modules that can be checked."
            )
        path = self._workspace.source_of(module)
        assert path
        file, text = path.relative_to(self._workspace.root).as_posix(), read_text(path)
        if text.startswith("\ufeff"):
            raise BuildError(
                file, "It begins with a byte order mark, which Lean refuses. Save it without one."
            )
        self.read[module] = Source(module, file, text, await parser.ask(ListImports(text)))
        return self.read[module]

    def _is_own(self, module: str, importer: Source) -> bool:
        if self._workspace.source_of(module):
            return True
        if self._libraries.stamp(module):
            return False
        if module.partition(".")[0] not in self._workspace.libraries:
            self._libraries.refuse_if_unbuilt(module)
        line = importer.text.count("\n", 0, max(importer.text.find(module), 0)) + 1
        raise BuildError(importer.file, f"It imports {module}, and there is no such module.", line)
