"""Compile our Lean code once for each Lean, into the user's cache, so that it starts quickly."""

import hashlib
import re
from collections.abc import Mapping
from pathlib import Path

from harness.errors import UserError
from harness.lean.toolchain import Lean, cache_folder

_SOURCES = Path(__file__).with_name("source")
_WORKER = "DmiWorker"
_ENTRY = "DmiEntry"
_MODULES_IN_IMPORT_ORDER = (
    "Commands",
    "Statements",
    "Submission",
    "Goals",
    "Probes",
    "Kernel",
    "Runs",
    "Proofs",
    "Serve",
)
_IMPORT = re.compile(r"^import (\S+)\n", re.M)
_HEADER = "module\nprelude\npublic import Init.System.IO\nimport Init\n"
MAIN = _SOURCES / "Main.lean"


def _source() -> str:
    """The modules as one, because starting Lean for each would double the wait. See `Main.lean` too."""
    joined = "".join(
        (_SOURCES / _WORKER / f"{name}.lean").read_text("utf-8") for name in _MODULES_IN_IMPORT_ORDER
    )
    imports = [f"import {name}\n" for name in _IMPORT.findall(joined) if not name.startswith(_WORKER)]
    return _HEADER + "".join(imports) + _IMPORT.sub("", joined)


def _worker_modules() -> dict[str, str]:
    return {_WORKER: _source(), _ENTRY: (_SOURCES / f"{_ENTRY}.lean").read_text("utf-8")}


def _library(lean: Lean, modules: Mapping[str, str]) -> Path:
    # Two builds of one version can differ in ways that make their .olean files unusable to each other.
    build = f"{lean.executable.resolve()}\n{lean.version}\n{lean.executable.stat().st_mtime_ns}\n"
    digest = hashlib.sha256("".join([build, *modules.values()]).encode(errors="replace")).hexdigest()[:16]
    return cache_folder() / "compiled" / digest


def is_built(lean: Lean) -> bool:
    return (_library(lean, _worker_modules()) / f"{_ENTRY}.olean").is_file()


async def worker_library(lean: Lean) -> Path:
    return await compiled_library(lean, _worker_modules())


async def compiled_library(lean: Lean, modules: Mapping[str, str]) -> Path:
    """A folder for LEAN_PATH that holds `modules`, which are sources by name, in import order."""
    try:
        library = _library(lean, modules)
        for module, source in modules.items():
            if not (library / f"{module}.olean").is_file():
                await _compile(lean, module, source, library)
    except OSError as error:
        raise UserError(
            f"Cannot prepare Lean: {error}. If the cache folder is the cause, "
            "set DMI_LEAN_CACHE to a folder that you can write to."
        ) from error
    return library


async def _compile(lean: Lean, module: str, source: str, library: Path) -> None:
    import tempfile

    from harness.lean.one_shot import run_once

    compiled = f"{module}.olean"
    library.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=library) as scratch:
        Path(scratch, f"{module}.lean").write_text(source, "utf-8")
        finished = await run_once(
            [str(lean.executable), "-o", compiled, f"{module}.lean"],
            Path(scratch),
            environment={"LEAN_PATH": str(library.absolute())},
        )
        if finished.status != 0:
            raise UserError(f"{lean.executable} cannot compile our {module}:\n{finished.output[:2000]}")
        # The .olean goes last, because it is the sign that all parts are there.
        for part in sorted(Path(scratch).glob(f"{module}.*"), key=lambda part: part.name == compiled):
            part.replace(library / part.name)
