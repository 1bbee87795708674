"""How the file that is profiled reaches a source: it is the source, or is imported, or else is copied in."""

from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

from harness.attempts.additions import Additions, Helpers
from harness.attempts.lake import project_of
from harness.attempts.model import Budget
from harness.attempts.run import Task
from harness.attempts.setups import Setups
from harness.attempts.sources import Source, read_lean
from harness.attempts.tasks import task_for
from harness.errors import UserError
from harness.profiling.protocol import MacroFile
from harness.text.header import header_of


@dataclass(frozen=True)
class Macros:
    """The file whose macros are profiled."""

    name: str
    text: str
    """With Unix line ends."""
    path: Path | None = None


class Placing:
    """Serves one run."""

    def __init__(self, macros: Macros, additions: Additions, budget: Budget, setups: Setups) -> None:
        self._macros, self._additions, self._budget, self._setups = macros, additions, budget, setups
        self._module: str | None = None

    async def find_module(self) -> None:
        """A file that Lake cannot set up is not built, so no source that is built imports it."""
        if (path := self._macros.path) and path.is_file() and project_of(path):
            with suppress(UserError):
                self._module = (await self._setups.for_file(path, read_lean(path))).module

    async def task_for(self, source: Source, path: Path) -> tuple[Task, MacroFile]:
        macros = self._macros
        is_the_source = not source.row and macros.path is not None and macros.path.resolve() == path.resolve()
        if is_the_source or self._module:
            task = await task_for(source, path, self._additions, self._budget, self._setups)
            if is_the_source:
                end = max([header_of(source.text).end, *(it.end for it in task.extended.replacements)])
                return task, MacroFile(source.text, task.extended.text[: task.extended.moved(end)])
            if self._module in task.setup.artifacts:
                return task, self._as_imported()
        copy = Helpers(macros.name, macros.text)
        additions = replace(self._additions, helpers=(*self._additions.helpers, copy))
        task = await task_for(source, path, additions, self._budget, self._setups)
        if (start := task.extended.text.find(copy.body)) < 0:
            raise UserError(f"It imports a copy of {macros.name}. Profile the module that has the copy.")
        return task, MacroFile(macros.text, f"{task.extended.text[:start]}section\n")

    def _as_imported(self) -> MacroFile:
        name, text, path = self._macros.name, self._macros.text, self._macros.path
        if path and read_lean(path) != text:
            raise UserError(f"It imports {name}, which has changed. Save that, and run `lake build`.")
        return MacroFile(text, text[: header_of(text).end], self._module)
