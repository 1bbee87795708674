"""Ask Lake how a file of a project is read. Lake runs the project's code, so it is confined too."""

import asyncio
import hashlib
import os
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import msgspec

from harness.errors import UserError
from harness.lean.one_shot import run_once
from harness.processes.scratch import scratch_folder
from harness.toolchain import LEAN_SERIES, Lean, elan, in_judge_series
from harness.toolchain.project import has_lakefile, project_tools

_LAKE_SECONDS = 300
_LONE_MODULE = "_stdin"


@dataclass(frozen=True)
class Setup:
    """All that Lean needs to read a text, beyond the text."""

    lean: Lean
    module: str = _LONE_MODULE
    search_path: tuple[Path, ...] = ()
    options: dict[str, bool | int | str] = field(default_factory=dict)
    imports_digest: str = ""
    """It changes when a module that the text imports is built again."""


class _ModuleSetup(msgspec.Struct, rename="camel"):
    name: str
    options: dict[str, bool | int | str] = {}
    import_arts: dict[str, Any] = {}


def lone_setup(lean: Lean, file: Path) -> Setup:
    """For a file outside any project. One of Lean's own source keeps its module's name."""
    own_source, file = lean.executable.resolve().parent.parent / "src" / "lean", file.resolve()
    if file.is_relative_to(own_source):
        return Setup(lean, ".".join(file.relative_to(own_source).with_suffix("").parts))
    return Setup(lean)


def project_of(file: Path) -> Path | None:
    """A dependency under `.lake` belongs to the project that fetched it."""
    folders = file.resolve().parents
    return next((it for it in folders if ".lake" not in it.parts and has_lakefile(it)), None)


class Project:
    def __init__(self, root: Path) -> None:
        self._root = root.resolve()
        if not has_lakefile(root):
            raise UserError(f"{root} is not a Lake project: it has no lakefile.toml or lakefile.lean.")
        # The pin comes first, or the user would be told to install a Lean that we then refuse.
        if release := elan.release_of(elan.pinned_toolchain(root) or ""):
            _require_drivable(root, release)
        self._tools = project_tools(root)
        _require_drivable(root, self._tools.lean.version)
        self._search_path: tuple[Path, ...] | None = None
        self._asking = asyncio.Lock()

    async def setup(self, file: Path | None, header: str = "") -> Setup:
        """For a file, or else for a text that begins with `header`."""
        with scratch_folder() as folder:
            if file is None:
                (file := folder / "Header.lean").write_text(header, "utf-8")
            said = await self._lake(folder, "setup-file", str(file.resolve()), "--no-build", "--no-cache")
            async with self._asking:
                if self._search_path is None:
                    variables = dict(it.partition("=")[::2] for it in await self._lake(folder, "env"))
                    paths = variables.get("LEAN_PATH", "").split(os.pathsep)
                    self._search_path = tuple(self._root / it for it in paths if it)
        try:
            answer = next((it for it in reversed(said) if it.startswith("{")), "")
            module = msgspec.json.decode(answer, type=_ModuleSetup)
            builds = [(it, Path(it).stat().st_mtime_ns) for it in _texts_in([*module.import_arts.values()])]
        except (msgspec.DecodeError, OSError) as error:
            raise UserError(f"Lake's answer about {file} cannot be used: {error}") from None
        digest = hashlib.sha256(msgspec.json.encode(builds)).hexdigest()
        return Setup(self._tools.lean, module.name, self._search_path, module.options, digest)

    async def _lake(self, folder: Path, *arguments: str) -> list[str]:
        command = [str(self._tools.lake), *arguments]
        finished = await run_once(command, folder, cwd=self._root, seconds=_LAKE_SECONDS)
        if finished.status is None:
            raise UserError(f"Lake was stopped in {self._root} for {finished.stopped_for}.")
        if finished.status != 0:
            raise UserError(
                f"The Lake project {self._root} is not built, or has changed since. Run `lake build` there. "
                f"Lake, which we let write nothing, says:\n{finished.output[-1500:].strip()}"
            )
        return finished.output.splitlines()


def _require_drivable(root: Path, version: str) -> None:
    if not in_judge_series(version):
        raise UserError(f"{root} is on Lean {version}, and we can drive only Lean {LEAN_SERIES}.")


def _texts_in(nested: object) -> Iterator[str]:
    if isinstance(nested, str):
        yield nested
    elif isinstance(nested, list):
        for each in nested:
            yield from _texts_in(each)
