"""Compile a workspace's modules into a folder of ours, each in a confined Lean that ends with it."""

import asyncio
import shutil
from collections.abc import Callable, Collection, Mapping
from pathlib import Path

from harness.leaneval.holes.driver import OLEAN_PARTS, Built, Driver, Wanted
from harness.leaneval.holes.layout import stem_of
from harness.leaneval.holes.sources import Sources
from harness.processes.scratch import scratch_folder
from harness.processes.tasks import gather_or_cancel
from harness.profiles.leaneval import Allowance

_BUILDS_AT_ONCE = 2


class BuildFolder:
    """One workspace's modules, which are compiled again only when something that goes into them changes."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._built: dict[str, tuple[object, Built]] = {}

    async def build(
        self,
        driver: Driver,
        sources: Sources,
        libraries: tuple[Path, ...],
        wanted: Mapping[str, Wanted],
        allowance: Allowance,
        on_step: Callable[[str], None],
    ) -> dict[str, Built]:
        """All that `sources` has read. `libraries` is the search path, which begins with Lean's own."""
        self._keep_only(sources.read)
        search_path = (libraries[0], self._folder, *libraries[1:])
        ready = {module: asyncio.Event() for module in sources.read}
        turns = asyncio.Semaphore(_BUILDS_AT_ONCE)

        async def build(module: str) -> None:
            source, its_wanted = sources.read[module], wanted.get(module, Wanted())
            for imported in ready.keys() & source.imports:
                await ready[imported].wait()
            identity = sources.digest(source), driver, search_path, its_wanted
            if self._built.get(module, (None,))[0] != identity:
                self._built.pop(module, None)
                async with turns:
                    on_step(f"Compiling {source.file}")
                    with scratch_folder() as output:
                        compiled = await driver.compile(source, search_path, output, its_wanted, allowance)
                        self._built[module] = identity, Built(source, compiled, self._take(module, output))
            ready[module].set()

        await gather_or_cancel(map(build, sources.read))
        return {module: built for module, (_, built) in self._built.items()}

    def _keep_only(self, modules: Collection[str]) -> None:
        """No old module may be imported, or hide a library that Lake has built since."""
        for module in self._built.keys() - set(modules):
            self._take(module, None)
            del self._built[module]
        roots = {stem.parts[0] for stem in map(stem_of, modules) if stem}
        for entry in list(self._folder.iterdir()):
            if entry.is_dir() and entry.name not in roots:
                shutil.rmtree(entry)

    def _take(self, module: str, output: Path | None) -> Path:
        """Only this module's own files are taken, whatever else its code has left there."""
        stem = self._folder / f"{stem_of(module)}"
        stem.parent.mkdir(parents=True, exist_ok=True)
        for suffix in (*OLEAN_PARTS, ".ir", ".ir.sig"):
            (kept := Path(f"{stem}{suffix}")).unlink(missing_ok=True)
            if output and (part := output / f"module{suffix}").is_file() and not part.is_symlink():
                shutil.move(part, kept)
        return stem
