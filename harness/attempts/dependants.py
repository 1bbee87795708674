"""Which of a project's own modules import which."""

import os
from collections.abc import Collection, Mapping
from contextlib import suppress
from functools import lru_cache
from graphlib import CycleError, TopologicalSorter
from pathlib import Path

from harness.attempts.setup import Setup
from harness.attempts.sources import lean_files, read_lean
from harness.errors import UserError
from harness.text.files import stamp_of
from harness.text.header import header_of

MOST_DEPENDANTS = 40
"""A change that needs more of them compiled is refused."""
_MOST_FILES_KEPT = 50_000


class ImportGraph:
    def __init__(self, setup: Setup) -> None:
        """`setup` is that of any file of the project."""
        assert setup.root
        self.files: dict[str, Path] = {}
        self._importers: dict[str, list[str]] = {}
        self._imports: dict[str, list[str]] = {}
        self._printing: set[str] = set()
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
                    self._imports[module], prints = _imports_and_prints(file, stamp_of(file))
                    self.files[module] = file
                    self._printing |= {module} if prints else set()
                    for imported in self._imports[module]:
                        self._importers.setdefault(imported, []).append(module)

    def dependants(self, modules: Collection[str]) -> set[str]:
        return _reached(modules, self._importers)

    def has_too_many_dependants(self, module: str) -> bool:
        return len(self.dependants([module])) > MOST_DEPENDANTS

    def met_by(self, module: str) -> set[str]:
        """The modules whose names must not clash with this one's, since some module has both."""
        dependants = self.dependants([module])
        return (dependants | _reached(dependants, self._imports)) & self.files.keys() - {_plain(module)}

    def to_compile(self, proving: Collection[str], reaching: Collection[str], *, thorough: bool) -> set[str]:
        """The dependants of changed modules. Those of `proving` get other proofs of the same statements.

        No importer can tell those apart, unless it prints them. `thorough` takes all, if they are few.
        """
        dependants = self.dependants([*proving, *reaching])
        if thorough and len(dependants) <= MOST_DEPENDANTS:
            return dependants
        printing = dependants & self._printing
        between = dependants & _reached(printing, self._imports)
        between = between if len(between) <= MOST_DEPENDANTS else set()
        return printing | between | (dependants & self.dependants(reaching))

    def in_order(self, modules: Collection[str]) -> list[str]:
        """Each after those that it imports."""
        with suppress(CycleError):
            ranks = {it: rank for rank, it in enumerate(TopologicalSorter(self._imports).static_order())}
            return sorted(modules, key=lambda it: ranks.get(_plain(it), len(ranks)))
        return list(modules)


def last_guarded_print(text: str) -> int:
    """The offset of the last test that may print a proof or its axioms, or -1."""
    return text.rfind("#print") if "#guard_msgs" in text else -1


@lru_cache(_MOST_FILES_KEPT)
def _imports_and_prints(file: Path, _stamp: object) -> tuple[list[str], bool]:
    """Each source of a run asks about the whole project, so a file is read again only once it has changed."""
    text = read_lean(file)
    return list(map(_plain, header_of(text).modules)), last_guarded_print(text) >= 0


def _reached(modules: Collection[str], edges: Mapping[str, list[str]]) -> set[str]:
    found, waiting = set[str](), list(map(_plain, modules))
    while waiting:
        waiting += (new := [it for it in edges.get(waiting.pop(), []) if it not in found])
        found.update(new)
    return found - set(map(_plain, modules))


def _plain(module: str) -> str:
    return module.replace("«", "").replace("»", "")
