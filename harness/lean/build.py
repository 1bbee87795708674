"""Compile modules of our Lean package once for each Lean, into the user's cache."""

import asyncio
import functools
import hashlib
import re
import shutil
from dataclasses import dataclass
from pathlib import Path

from harness.errors import UserError
from harness.lean.one_shot import run_once
from harness.processes.scratch import scratch_folder
from harness.toolchain import Lean, cache_folder

SOURCES = Path(__file__).with_name("source")
MAIN = "Main.lean"
"""The file in a worker's library that `lean --run` starts."""

_OUR_IMPORT = re.compile(r"^(?:public )?(?:meta )?import (?:all )?(Dmi\.[\w.]+)$", re.M)
_ENTRY = "Dmi.Entry"
# A private import passes on a worker's code but none of `Init`'s declarations. Were those mapped already,
# Lean would have to copy them, 70 MB, when the worker imports `Init` for the text that it reads.
_ENTRY_TEXT = "module\nprelude\nimport Dmi.{}.Serve\n"
# With no prelude and a meta import, Lean loads compiled code alone, which halves a worker's start.
_MAIN_TEXT = f"module\nprelude\nmeta import {_ENTRY}\n"
_COMPILERS_AT_ONCE = 4


class DoesNotCompileError(UserError):
    """This Lean refuses one of our modules."""


@dataclass(frozen=True, eq=False)
class _Module:
    name: str
    text: str
    imports: tuple["_Module", ...]
    """Those of ours that it leads to, each after its own."""
    folder: Path
    """Named by a digest of all that goes into the module, so a changed one never meets an old build."""

    @property
    def is_built(self) -> bool:
        return self.folder.is_dir()


def is_built(lean: Lean, program: str = "Challenge") -> bool:
    return build_folder(lean, program).is_dir()


def build_folder(lean: Lean, program: str) -> Path:
    """Where a worker is or would be. Its name changes with the Lean, and with any of the worker's source."""
    return _entry(lean, _ENTRY_TEXT.format(program)).folder


async def worker_library(lean: Lean, program: str = "Challenge") -> Path:
    """The folder for LEAN_PATH that holds `Dmi.PROGRAM.Serve`, which is compiled first if need be."""
    return await _built(lean, _ENTRY_TEXT.format(program))


async def library_of(lean: Lean, *modules: str) -> Path:
    """A folder for LEAN_PATH from which these modules of ours can be imported."""
    return await _built(lean, "module\n" + "".join(f"import {it}\n" for it in modules))


async def _built(lean: Lean, entry_text: str) -> Path:
    try:
        entry = _entry(lean, entry_text)
        builds: dict[_Module, asyncio.Task[None]] = {}
        compilers = asyncio.Semaphore(_COMPILERS_AT_ONCE)

        async def build(module: _Module) -> None:
            await asyncio.gather(*(builds[it] for it in module.imports if it in builds))
            async with compilers:
                if not module.is_built:
                    await _compile(lean, module)

        if not entry.is_built:
            async with asyncio.TaskGroup() as group:
                builds |= {it: group.create_task(build(it)) for it in (*entry.imports, entry)}
    except* UserError as errors:
        raise errors.exceptions[0] from None
    except* OSError as errors:
        raise UserError(
            f"Cannot prepare Lean: {errors.exceptions[0]}. If the cache folder is the cause, "
            "set DMI_LEAN_CACHE to a folder that you can write to."
        ) from errors
    return entry.folder


def _entry(lean: Lean, text: str) -> _Module:
    # Two builds of one version can differ in ways that make their .olean files unusable to each other.
    build = f"{lean.executable.resolve()}\n{lean.version}\n{lean.executable.stat().st_mtime_ns}\n"
    return _module(cache_folder().absolute() / "compiled", build, _ENTRY, text)


@functools.cache
def _module(cache: Path, build: str, name: str, text: str | None = None) -> _Module:
    text = text or (SOURCES / _file_of(name)).read_text("utf-8")
    direct = [_module(cache, build, it) for it in _OUR_IMPORT.findall(text)]
    inputs = "".join([build, text, *(it.folder.name for it in direct)])
    digest = hashlib.sha256(inputs.encode(errors="replace")).hexdigest()[:12]
    imports = dict.fromkeys(each for it in direct for each in (*it.imports, it))
    return _Module(name, text, tuple(imports), cache / f"{name}-{digest}")


def _file_of(module: str) -> Path:
    return Path(*module.split(".")).with_suffix(".lean")


async def _compile(lean: Lean, module: _Module) -> None:
    module.folder.parent.mkdir(parents=True, exist_ok=True)
    with scratch_folder(module.folder.parent) as scratch:
        # Lean looks for all of a package's modules in one folder.
        imported, file = scratch / "imported", _file_of(module.name)
        result = imported if module.name == _ENTRY else scratch / "result"
        for folder in (scratch, result):
            (folder / file).parent.mkdir(parents=True)
        for each in module.imports:
            shutil.copytree(each.folder, imported, dirs_exist_ok=True)
        (scratch / file).write_text(module.text, "utf-8")
        olean = (result / file).with_suffix(".olean")
        command = [str(lean.executable), "-Dlinter.unusedVariables=false", "-o", str(olean), str(file)]
        finished = await run_once(command, scratch, environment={"LEAN_PATH": str(imported)})
        if finished.status != 0:
            said = finished.output[:6000]
            raise DoesNotCompileError(f"{lean.executable} cannot compile our {module.name}:\n{said}")
        if module.name == _ENTRY:
            (result / MAIN).write_text(_MAIN_TEXT, "utf-8")
        try:
            result.rename(module.folder)
        except OSError:
            # Another process may have finished the same module meanwhile.
            if not module.is_built:
                raise
