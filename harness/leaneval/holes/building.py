"""Compile a workspace's modules into a folder of ours, each in a confined Lean that ends with it."""

import asyncio
import shutil
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from pathlib import Path

import msgspec

from harness.lean.environment import Environment
from harness.lean.holes_protocol import CompileModule, ModuleCompiled
from harness.lean.worker import Worker, WorkerLostError
from harness.leaneval.holes.layout import Workspace, stem_of
from harness.leaneval.holes.sources import BuildError, Source
from harness.profiles.leaneval import Allowance
from harness.text.lexer import split_name

# The last four exist only for a file that begins with `module`.
_PARTS = (".olean", ".olean.server", ".olean.private", ".ir", ".ir.sig")


@dataclass(frozen=True)
class Built:
    source: Source
    compiled: ModuleCompiled


@dataclass(frozen=True)
class Wanted:
    """The declarations to bring back: those of `roots`, and all they use beyond the modules `trusted`."""

    roots: Sequence[str] = ()
    trusted: Sequence[str] = ()


class BuildFolder:
    """One workspace's modules, which are compiled again only when something that goes into them changes."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._built: dict[str, tuple[object, Built]] = {}

    def make_room_for(self, modules: Collection[str]) -> None:
        """A library that Lake has built since must not stay hidden behind our copy."""
        if {it.name.partition(".")[0] for it in self.folder.iterdir()} - {
            split_name(it)[0] for it in modules
        }:
            self._built.clear()
            shutil.rmtree(self.folder)
            self.folder.mkdir()

    async def build(
        self,
        workspace: Workspace,
        source: Source,
        digest: str,
        environment: Environment,
        wanted: Wanted,
        allowance: Allowance,
    ) -> Built:
        identity = digest, environment, wanted
        if (earlier := self._built.get(source.module)) and earlier[0] == identity:
            return earlier[1]
        self._built.pop(source.module, None)
        worker = await Worker.start(environment, allowance.threads)
        request = CompileModule(
            name=source.module,
            path=str(workspace.root.absolute() / source.file),
            text=source.text,
            options=source.options,
            # The challenge and the solution are wanted as text, and no module imports them.
            olean=None if wanted.roots else str(worker.folder / "module.olean"),
            roots=list(wanted.roots),
            trusted=list(wanted.trusted),
        )
        try:
            with worker.memory_limit(allowance.memory_mb):
                async with asyncio.timeout(allowance.seconds):
                    compiled = await worker.ask(request)
            if compiled.declarations is None:
                reason = compiled.errors[0].text if compiled.errors else ""
                raise BuildError(source.file, f"Lean cannot load its imports: {reason}")
            self._take(source.module, worker.folder)
        except TimeoutError:
            raise BuildError(
                source.file, f"Lean was still compiling it after {allowance.seconds:g} s."
            ) from None
        except (WorkerLostError, RuntimeError, OSError, msgspec.DecodeError) as fault:
            raise BuildError(source.file, f"Compiling it failed: {fault}.") from None
        finally:
            await worker.stop()
        self._built[source.module] = identity, (built := Built(source, compiled))
        return built

    def _take(self, module: str, written: Path) -> None:
        """Only this module's own files are taken, whatever else its code has left there."""
        for suffix in _PARTS:
            part, kept = written / f"module{suffix}", self.folder / f"{stem_of(module)}{suffix}"
            kept.parent.mkdir(parents=True, exist_ok=True)
            kept.unlink(missing_ok=True)
            if part.is_file() and not part.is_symlink():
                shutil.move(part, kept)
