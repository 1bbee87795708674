"""The sources that a module needs, read once, so that a save during a check cannot mix texts."""

import hashlib
import re
from dataclasses import dataclass
from graphlib import CycleError, TopologicalSorter
from pathlib import Path

from harness.errors import UserError
from harness.leaneval.holes.lakefile import Lakefile, Settings
from harness.leaneval.holes.layout import SUBMISSION, Workspace, is_solvers, read_data, read_within, stem_of
from harness.leaneval.holes.libraries import Libraries
from harness.leaneval.names import canonical
from harness.text.header import header_of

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
    settings: Settings
    imports: list[str]

    def line_of(self, imported: str) -> int:
        named = re.search(rf"(?<!\S){re.escape(imported)}(?!\S)", self.text)
        return self.text.count("\n", 0, named.start() if named else 0) + 1


class Sources:
    def __init__(self, workspace: Workspace, libraries: Libraries) -> None:
        self._workspace = workspace
        self._libraries = libraries
        self.read: dict[str, Source] = {}
        self._packages: dict[str, Path] = {}
        self._digests: dict[str, str] = {}

    def sides(self) -> tuple[list[Source], list[Source]]:
        """Those of the challenge and of the solution. Each comes after its imports, so these two are last."""
        config = self._workspace.config
        asking = self._needed_by(config.challenge_module)
        if any(is_solvers(it.module) for it in asking):
            raise UserError(
                f"In {self._workspace.root}, the challenge imports the solver's files. Undo that."
            )
        solving = self._needed_by(config.solution_module)
        handed_out = {it for source in asking for it in source.imports}
        for source in solving:
            for module in source.imports:
                if module == asking[-1].module:
                    fault = "whose holes the solution must declare"
                elif module in handed_out or not self._is_left_behind(module, handed_out):
                    continue
                else:
                    fault = f"but the benchmark takes only {SUBMISSION}.lean and the files of {SUBMISSION}/"
                raise BuildError(source.file, f"It imports {module}, {fault}.", source.line_of(module))
        return asking, solving

    def libraries_of(self, side: list[Source]) -> list[str]:
        """The compiled modules that these sources import."""
        imported = (it for source in side for it in source.imports if it not in self.read)
        return list(dict.fromkeys(imported))

    def digest(self, source: Source) -> str:
        """Of all that goes into its build."""
        return self._digests[source.module]

    def _is_left_behind(self, module: str, handed_out: set[str]) -> bool:
        """Whether the benchmark, which copies no link and fetches its own packages, would lack it."""
        workspace = self._workspace
        if not workspace.has_submission:
            return False
        if file := workspace.file_of(module):
            is_linked = (workspace.root / file).resolve() != workspace.root.resolve() / file
            return is_linked or not is_solvers(module)
        local = [workspace.packages[it.name.strip("«»")] for it in workspace.lakefile.require if it.path]
        holding = (it for it in local if (it / f"{stem_of(module)}.lean").is_file())
        return any(not any((it / f"{stem_of(each)}.lean").is_file() for each in handed_out) for it in holding)

    def _needed_by(self, top: str) -> list[Source]:
        if self._workspace.file_of(top) is None:
            raise UserError(f"{self._workspace.root} has no module {top}, which its config.json names.")
        graph: dict[str, list[str]] = {}
        pending = [canonical(top)]
        while pending:
            if (module := pending.pop()) not in graph:
                source = self.read.get(module) or self._read(module)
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
            inputs = repr((source.text, below, source.settings))
            self._digests[source.module] = hashlib.sha256(inputs.encode()).hexdigest()
        return ordered

    def _read(self, module: str) -> Source:
        if len(self.read) >= _MOST_MODULES:
            raise UserError(
                f"{self._workspace.root} has more than the {_MOST_MODULES} modules that can be checked."
            )
        if file := self._workspace.file_of(module):
            text, lakefile = self._workspace.text_of(file), self._workspace.lakefile
        else:
            path, toml = (self._packages[module] / it for it in (f"{stem_of(module)}.lean", "lakefile.toml"))
            file, text = path.as_posix(), read_within(path)
            lakefile = read_data(toml, Lakefile) if toml.is_file() else Lakefile()
        if text.startswith("\ufeff"):
            raise BuildError(
                file, "It begins with a byte order mark, which Lean refuses. Save it without one."
            )
        header = header_of(text)
        imports = [*([] if header.is_prelude else ["Init"]), *map(canonical, header.modules)]
        self.read[module] = Source(module, file, text, lakefile.settings(module), imports)
        return self.read[module]

    def _must_build(self, module: str, importer: Source) -> bool:
        if self._workspace.file_of(module):
            return True
        if not self._workspace.lakefile.holds(module):
            if self._libraries.stamp(module):
                return False
            if package := self._libraries.package_to_build(module):
                self._packages[module] = package
                return True
        is_elsewhere = (self._workspace.root / f"{stem_of(module)}.lean").is_file()
        fault = f"which is not under {SUBMISSION}/" if is_elsewhere else "and there is no such module"
        raise BuildError(importer.file, f"It imports {module}, {fault}.", importer.line_of(module))
