"""Which of a project's own modules import which."""

import os
from collections.abc import Collection
from contextlib import suppress
from graphlib import CycleError, TopologicalSorter
from pathlib import Path

from harness.attempts.setup import Setup
from harness.attempts.sources import lean_files, read_lean
from harness.errors import UserError
from harness.text.header import header_of


class ImportGraph:
    def __init__(self, setup: Setup) -> None:
        """`setup` is that of any file of the project."""
        assert setup.root
        self.files: dict[str, Path] = {}
        self._importers: dict[str, list[str]] = {}
        self._imports: dict[str, list[str]] = {}
        listed = dict(setup.access.variables).get("LEAN_SRC_PATH", "").split(os.pathsep)
        folders = {(setup.root / it).resolve() for it in listed}
        own = [it for it in folders if it.is_relative_to(setup.root) and ".lake" not in it.parts]
        seen = set()
        # A library with a `srcDir` of its own lies inside the package's.
        for folder in sorted(own, key=lambda it: -len(it.parts)):
            for file in (it for it in lean_files(folder) if it not in seen):
                seen.add(file)
                module = ".".join(file.relative_to(folder).with_suffix("").parts)
                with suppress(UserError):
                    self._imports[module] = list(map(_plain, header_of(read_lean(file)).modules))
                    self.files[module] = file
                    for imported in self._imports[module]:
                        self._importers.setdefault(imported, []).append(module)

    def dependants(self, modules: Collection[str]) -> set[str]:
        found, waiting = set[str](), list(map(_plain, modules))
        while waiting:
            waiting += (new := [it for it in self._importers.get(waiting.pop(), []) if it not in found])
            found.update(new)
        return found - set(map(_plain, modules))

    def in_order(self, modules: Collection[str]) -> list[str]:
        """Each after those that it imports."""
        with suppress(CycleError):
            ranks = {it: rank for rank, it in enumerate(TopologicalSorter(self._imports).static_order())}
            return sorted(modules, key=lambda it: ranks.get(_plain(it), len(ranks)))
        return list(modules)


def _plain(module: str) -> str:
    return module.replace("«", "").replace("»", "")
