"""Compile the worker's modules once for each Lean, into the user's cache, so that it starts quickly."""

import asyncio
import functools
import hashlib
import os
import re
import shutil
from dataclasses import dataclass
from pathlib import Path

from harness.errors import UserError
from harness.lean.one_shot import run_once
from harness.lean.scratch import scratch_folder
from harness.lean.toolchain import Lean, cache_folder

_SOURCES = Path(__file__).with_name("source")
_ENTRY = "DmiEntry"
_OUR_IMPORT = re.compile(r"^(?:public )?import (Dmi\w+)$", re.M)
MAIN = _SOURCES / "Main.lean"


@dataclass(frozen=True)
class _Module:
    name: str
    imports: tuple[str, ...]
    folder: Path
    """Named by a digest of all that goes into the module, so a changed one never meets an old build."""

    @property
    def is_built(self) -> bool:
        return (self.folder / f"{self.name}.olean").is_file()


def is_built(lean: Lean) -> bool:
    return _modules(lean)[_ENTRY].is_built


async def worker_library(lean: Lean) -> Path:
    """The folder for LEAN_PATH that holds the worker, which is compiled first if need be."""
    try:
        modules = _modules(lean)
        folders = [module.folder for module in modules.values()]
        builds: dict[str, asyncio.Task[None]] = {}

        async def build(module: _Module) -> None:
            await asyncio.gather(*(builds[name] for name in module.imports if name in builds))
            await _compile(lean, module, folders)

        async with asyncio.TaskGroup() as group:
            builds |= {it.name: group.create_task(build(it)) for it in modules.values() if not it.is_built}
    except* UserError as errors:
        raise errors.exceptions[0] from None
    except* OSError as errors:
        raise UserError(
            f"Cannot prepare Lean: {errors.exceptions[0]}. If the cache folder is the cause, "
            "set DMI_LEAN_CACHE to a folder that you can write to."
        ) from errors
    return modules[_ENTRY].folder


def _modules(lean: Lean) -> dict[str, _Module]:
    # Two builds of one version can differ in ways that make their .olean files unusable to each other.
    build = f"{lean.executable.resolve()}\n{lean.version}\n{lean.executable.stat().st_mtime_ns}\n"
    return _modules_in(cache_folder().absolute() / "compiled", build)


@functools.cache
def _modules_in(cache: Path, build: str) -> dict[str, _Module]:
    modules: dict[str, _Module] = {}

    def visit(name: str) -> _Module:
        if name not in modules:
            source = (_SOURCES / f"{name}.lean").read_text("utf-8")
            imports = tuple(_OUR_IMPORT.findall(source))
            inputs = "".join([build, source, *(visit(each).folder.name for each in imports)])
            digest = hashlib.sha256(inputs.encode(errors="replace")).hexdigest()[:12]
            modules[name] = _Module(name, imports, cache / f"{name}-{digest}")
        return modules[name]

    visit(_ENTRY)
    return modules


async def _compile(lean: Lean, module: _Module, search_path: list[Path]) -> None:
    compiled = f"{module.name}.olean"
    module.folder.mkdir(parents=True, exist_ok=True)
    with scratch_folder(module.folder) as scratch:
        source = _SOURCES / f"{module.name}.lean"
        finished = await run_once(
            [
                str(lean.executable),
                "-Dlinter.unusedVariables=false",
                "-R",
                str(_SOURCES),
                "-o",
                compiled,
                str(source),
            ],
            scratch,
            environment={"LEAN_PATH": os.pathsep.join(map(str, search_path))},
        )
        if finished.status != 0:
            raise UserError(f"{lean.executable} cannot compile our {module.name}:\n{finished.output[:6000]}")
        if module.name == _ENTRY:
            # Lean looks for each of its own modules in every folder of LEAN_PATH, so one is quicker.
            for folder in set(search_path) - {module.folder}:
                for part in folder.glob("Dmi*"):
                    shutil.copy(part, scratch)
        # The .olean goes last, because it is the sign that all parts are there.
        for part in sorted(scratch.glob("Dmi*"), key=lambda part: part.name == compiled):
            part.replace(module.folder / part.name)
