"""Changed modules of a project, compiled outside it, for others to import instead of the built ones."""

import shutil
from dataclasses import replace
from pathlib import Path

from harness.attempts.compiling import Compiled, compile_text, link_to
from harness.attempts.setup import Setup
from harness.processes.scratch import scratch_folder

_SECONDS_FOR_A_MODULE = 900


class Overlay:
    def __init__(self, folder: Path, memory_mb: int) -> None:
        self._folder, self._memory_mb = folder, memory_mb
        self.modules: list[str] = []

    def under(self, setup: Setup) -> Setup:
        """`setup`, with the modules that are here taken from here."""
        if not self.modules:
            return setup
        listed = (setup.from_lake or {}).get("importArts", {})
        others = {name: files for name, files in listed.items() if name not in self.modules}
        return replace(
            setup,
            from_lake=setup.from_lake and {**setup.from_lake, "importArts": others},
            search_path=(self._folder, *setup.search_path),
            access=replace(setup.access, readable=(*setup.access.readable, self._folder)),
            builds=f"{setup.builds} {self._folder}",
            overlaid=tuple(self.modules),
        )

    async def compile(self, text: str, setup: Setup, *, keep: bool = True) -> Compiled:
        with scratch_folder() as output:
            olean = output / "Module.olean"
            compiled = await compile_text(
                text, self.under(setup), _SECONDS_FOR_A_MODULE, self._memory_mb, olean
            )
            if keep and compiled.succeeded and setup.file:
                self._keep(output, setup)
        return compiled

    def _keep(self, output: Path, setup: Setup) -> None:
        library, *rest = (it.strip("«»") for it in setup.module.split("."))
        if not (self._folder / library).exists():
            self._link_to_library(library, setup)
        base = self._folder.joinpath(library, *rest)
        base.parent.mkdir(parents=True, exist_ok=True)
        for part in output.glob("Module.*"):
            target = base.with_name(base.name + part.name.removeprefix("Module"))
            target.unlink(missing_ok=True)
            shutil.move(part, target)
        self.modules.append(setup.module)

    def _link_to_library(self, library: str, setup: Setup) -> None:
        """Lean looks for all of a library's modules in the first folder that has any."""
        (self._folder / library).mkdir()
        for original in setup.search_path:
            files, below = list(original.glob(f"{library}.*")), original / library
            for file in files:
                link_to(file, self._folder / file.name)
            if below.is_dir():
                shutil.copytree(below, self._folder / library, copy_function=link_to, dirs_exist_ok=True)
            if files or below.is_dir():
                return
