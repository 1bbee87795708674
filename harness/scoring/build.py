"""Compile the worker once for each Lean, into the user's cache, so that it starts as fast as Lean does."""

import hashlib
import re
from pathlib import Path

from harness.errors import UserError
from harness.toolchain import Lean, cache_folder

_SOURCES = Path(__file__).with_name("lean")
_MODULES_IN_IMPORT_ORDER = ("Commands", "Statements", "Submission", "Probes", "Proofs", "Serve")
_IMPORT = re.compile(r"^import (\S+)\n", re.M)
MAIN = _SOURCES / "Main.lean"


def _source() -> str:
    """The modules as one, because starting Lean for each would double the wait."""
    joined = "".join((_SOURCES / "DmiWorker" / f"{name}.lean").read_text("utf-8") for name in _MODULES_IN_IMPORT_ORDER)
    imports = [f"import {name}\n" for name in _IMPORT.findall(joined) if not name.startswith("DmiWorker.")]
    return "".join(imports) + _IMPORT.sub("", joined)


def _library(lean: Lean) -> Path:
    # Two builds of one version can differ in ways that make their .olean files unusable to each other.
    build = f"{lean.executable.resolve()}\n{lean.version}\n{lean.executable.stat().st_mtime_ns}\n"
    digest = hashlib.sha256((build + _source()).encode(errors="replace")).hexdigest()[:16]
    return cache_folder() / "workers" / digest


def is_built(lean: Lean) -> bool:
    return (_library(lean) / "DmiWorker.olean").is_file()


async def worker_library(lean: Lean) -> Path:
    """The folder for the worker's LEAN_PATH."""
    try:
        library = _library(lean)
        if not (library / "DmiWorker.olean").is_file():
            await _compile(lean, library)
    except OSError as error:
        raise UserError(
            f"Cannot prepare Lean for scoring: {error}. If the cache folder is the cause, "
            "set DMI_LEAN_CACHE to a folder that you can write to."
        ) from error
    return library


async def _compile(lean: Lean, library: Path) -> None:
    import tempfile

    from harness.scoring.one_shot import run_once

    library.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=library) as scratch:
        Path(scratch, "DmiWorker.lean").write_text(_source(), "utf-8")
        command = [str(lean.executable), "-o", "DmiWorker.olean", "DmiWorker.lean"]
        finished = await run_once(command, Path(scratch))
        if finished.status != 0:
            raise UserError(f"{lean.executable} cannot compile the scoring worker:\n{finished.output[:2000]}")
        Path(scratch, "DmiWorker.olean").replace(library / "DmiWorker.olean")
