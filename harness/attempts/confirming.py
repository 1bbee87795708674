"""Have the project's own Lean compile changed files, and the modules that import them, before anyone relies
on a change. Nothing in the project is written."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

from harness.attempts.compiling import Compiled
from harness.attempts.dependants import MOST_DEPENDANTS, ImportGraph
from harness.attempts.lake import Project
from harness.attempts.model import Message, Stretch
from harness.attempts.overlay import Overlay
from harness.attempts.setup import Setup
from harness.attempts.sifting import sift
from harness.attempts.sources import read_lean
from harness.errors import UserError
from harness.processes.scratch import scratch_folder
from harness.text.lines import Replacement, replaced


@dataclass(frozen=True, eq=False)
class Module:
    name: str
    """For messages."""
    text: str
    setup: Setup


@dataclass(frozen=True, eq=False)
class Change:
    module: Module
    replacements: tuple[Replacement, ...]
    """Changes may share some, such as a new import."""
    command: Stretch
    """The one whose proof changes."""
    offers_less: bool = False
    declares: bool = False
    """Whether it brings in more than a proof, such as a lemma or an import."""

    @property
    def reaches_importers(self) -> bool:
        return self.offers_less or self.declares


class Confirmer:
    def __init__(self, memory_mb: int, project: Project | None = None, *, thorough: bool = True) -> None:
        """With `project`, the dependants are compiled too, as `ImportGraph.to_compile` chooses them."""
        self._memory_mb, self._project, self._thorough = memory_mb, project, thorough
        self._graph: ImportGraph | None = None

    def has_dependants(self, setup: Setup) -> bool:
        return bool(self._project and setup.file and self._graph_for(setup).dependants([setup.module]))

    async def refused(self, changes: Sequence[Change], *, jointly: bool) -> dict[Change, str]:
        """The changes that bring a new error, with a sentence for each. `jointly` is as for `sift`."""
        modules = list(dict.fromkeys(it.module for it in changes))
        refused: dict[Change, str] = {}
        if self._project and modules:
            graph = self._graph_for(modules[0].setup)
            files = [it for it in modules if it.setup.file]
            crowded = [it for it in files if graph.has_too_many_dependants(it.setup.module)]
            why = f"Over {MOST_DEPENDANTS} modules import this one, which is too many to check."
            refused = {it: why for it in changes if it.reaches_importers and it.module in crowded}
            reaching = {it.module for it in changes if it.reaches_importers and it not in refused}
            dependants = graph.to_compile(
                [it.setup.module for it in files if it not in reaching],
                [it.setup.module for it in files if it in reaching],
                thorough=self._thorough,
            )
            modules += [
                await module_on_disk(self._project, it, graph.files[it], modules[0].setup)
                for it in dependants
            ]
            order = {it: rank for rank, it in enumerate(graph.in_order([it.setup.module for it in modules]))}
            modules.sort(key=lambda it: order[it.setup.module])
        trial = _Trial(modules, self._memory_mb)
        left = [it for it in changes if it not in refused]
        return refused | await sift(left, trial.objections, jointly=jointly)

    def _graph_for(self, setup: Setup) -> ImportGraph:
        self._graph = self._graph or ImportGraph(setup)
        return self._graph


async def module_on_disk(project: Project, name: str, file: Path, like: Setup) -> Module:
    """`like` is the setup of another of the project's modules."""
    # Lake says nothing of a module whose imports have changed since the last build.
    setup = replace(
        like, module=name, file=file, from_lake=like.from_lake and {**like.from_lake, "name": name}
    )
    with suppress(UserError):
        setup = replace(await project.setup(file), module=name)
    return Module(str(file.relative_to(project.root)), read_lean(file), setup)


class _Trial:
    def __init__(self, modules: Sequence[Module], memory_mb: int) -> None:
        self._modules, self._memory_mb = modules, memory_mb
        self._unchanged: dict[Module, Compiled] | None = None

    async def objections(self, changes: Sequence[Change]) -> dict[Change | None, str]:
        replacements: dict[Module, set[Replacement]] = {}
        for change in changes:
            replacements.setdefault(change.module, set()).update(change.replacements)
        found: dict[Change | None, str] = {}
        for module, compiled in (await self._compile(replacements)).items():
            if compiled.fault:
                return {None: f"{module.name} could not be compiled with it: {compiled.fault.reason}."}
            edits = sorted(replacements.get(module, ()))
            for error in await self._new_errors(module, compiled, edits):
                line = module.text.count("\n", 0, error.offset) + 1
                earlier = [it for it in changes if it.module is module and it.command[0] <= error.offset]
                holder = [it for it in earlier if error.offset <= it.command[1]]
                certain = len(holder) == 1 and not any(it.offers_less for it in earlier if it not in holder)
                message = f"With it, Lean refuses line {line} of {module.name}: {error.text.strip()}"
                found.setdefault(holder[0] if certain else None, message)
            if found:
                break
            if compiled.errors and len(self._modules) > 1:
                why = f"{module.name} has an error, so the modules that import it cannot be checked."
                found |= {it: why for it in changes if it.module is module and it.offers_less}
        return found

    async def _new_errors(
        self, module: Module, compiled: Compiled, edits: list[Replacement]
    ) -> list[Message]:
        """With their places in the unchanged text."""
        if not compiled.errors:
            return []
        self._unchanged = self._unchanged or await self._compile({})
        replaced_places = [range(it.start, it.end) for it in edits]
        old = self._unchanged[module].errors
        known = Counter(_gist(it) for it in old if not any(it.offset in places for places in replaced_places))
        new = []
        for error in (Message(_unmoved(it.offset, edits), it.text) for it in compiled.errors):
            known[_gist(error)] -= 1
            new += [error] if known[_gist(error)] < 0 else []
        return new

    async def _compile(self, replacements: Mapping[Module, set[Replacement]]) -> dict[Module, Compiled]:
        with scratch_folder() as folder:
            overlay = Overlay(folder, self._memory_mb)
            return {
                it: await overlay.compile(
                    replaced(it.text, replacements.get(it, ())), it.setup, keep=it is not self._modules[-1]
                )
                for it in self._modules
            }


def _gist(error: Message) -> tuple[int, str]:
    return error.offset, re.sub(r"\d+", "", error.text.partition("\n")[0])


def _unmoved(offset: int, edits: list[Replacement]) -> int:
    for start, end, new_text in edits:
        if offset < start + len(new_text):
            return min(offset, start)
        offset -= len(new_text) - (end - start)
    return offset
