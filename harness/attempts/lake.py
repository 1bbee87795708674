"""Ask Lake how it would have Lean read a file. Lake runs the project's code, so it is confined too."""

import asyncio
import hashlib
import os
import re
from dataclasses import replace
from pathlib import Path
from typing import Any

import msgspec

from harness.attempts.setup import LONE_MODULE, Setup, texts_in
from harness.errors import UserError
from harness.lean.one_shot import run_once
from harness.lean.project_access import project_access
from harness.processes.scratch import scratch_folder
from harness.text.header import header_of
from harness.toolchain.project import has_lakefile, project_tools

_LAKE_SECONDS = 300
_LIBRARY_PATHS = ("PATH", "LD_LIBRARY_PATH", "DYLD_LIBRARY_PATH", "LEAN_SRC_PATH", "LEAN_SYSROOT")
_SETUP_LINE = re.compile(r"^trace: module setup: (\{.*)$", re.M)
_COMMAND_LINE = re.compile(r"^(?:trace: )?\.> .* --version$", re.M)


def project_of(file: Path) -> Path | None:
    """A dependency under `.lake` belongs to the project that fetched it."""
    folders = file.resolve().parents
    return next((it for it in folders if ".lake" not in it.parts and has_lakefile(it)), None)


class Project:
    def __init__(self, root: Path) -> None:
        if not has_lakefile(root):
            raise UserError(f"{root} is not a Lake project: it has no lakefile.toml or lakefile.lean.")
        self.root = root.resolve()
        self._tools = project_tools(root)
        self._access = project_access(self.root, self._tools.lean)
        self._base: Setup | None = None
        self._asking = asyncio.Lock()

    async def setup(self, file: Path) -> Setup:
        """For the file as it is on disk. What it imports must be built."""
        file = file.resolve()
        said = await self._lake(
            "-v", "--no-build", "--no-cache", "lean", str(file), "--", "--version", of=file
        )
        setup = replace(await self.base(), file=file, arguments=self._arguments_in(said, file))
        if found := _SETUP_LINE.search(said):
            from_lake = _decoded(found[1], file)
            from_lake.pop("imports", None)
            setup = replace(setup, module=from_lake.get("name", LONE_MODULE), from_lake=from_lake)
            built = [it for files in setup.artifacts.values() for it in files]
        else:
            setup = await self._with_older_lake(setup, file)
            built = [
                it
                for folder in setup.search_path
                for it in folder.rglob("*.olean")
                if self.root in it.parents
            ]
        try:
            stamps = [(str(it), it.stat().st_mtime_ns) for it in built]
        except OSError as error:
            raise UserError(f"Lake's answer about {file} cannot be used: {error}") from None
        return replace(setup, builds=hashlib.sha256(msgspec.json.encode(stamps)).hexdigest())

    async def setup_of_header(self, header: str) -> Setup:
        """For a text that is no file of the project."""
        with scratch_folder() as folder:
            (file := folder / "Header.lean").write_text(header, "utf-8")
            setup = await self.setup(file)
        return replace(setup, file=None, module=setup.module if setup.from_lake else LONE_MODULE)

    async def base(self) -> Setup:
        """What all the project's files share."""
        async with self._asking:
            if self._base is None:
                said = await self._lake("env")
                variables = dict(it.partition("=")[::2] for it in said.splitlines())
                paths = variables.get("LEAN_PATH", "").split(os.pathsep)
                passed_on = [(it, variables[it]) for it in _LIBRARY_PATHS if it in variables]
                self._base = Setup(
                    self._tools.lean,
                    root=self.root,
                    search_path=tuple(self.root / it for it in paths if it),
                    access=replace(self._access, variables=(*self._access.variables, *passed_on)),
                )
        return self._base

    def _arguments_in(self, said: str, file: Path) -> tuple[str, ...]:
        """Lake prints its command with spaces between the words and no quotes, but each option has a dash."""
        commands = _COMMAND_LINE.findall(said)
        found = commands and re.search(
            r"[/\\]lean(?:\.exe)? (?=-|" + re.escape(str(file)) + ")", commands[-1]
        )
        if not found:
            raise UserError(f"Lake did not say how it would run Lean on {file}:\n{said[-1500:].strip()}")
        words = commands[-1][found.end() :].removesuffix(" --version").replace(str(file), "", 1)
        options = re.split(r"(?:^| +)(?=-)", re.sub(" --setup .*", "", words).strip())
        return tuple(
            word
            for option in filter(None, options)
            for word in (option.split(" ", 1) if re.match(r"[^= ]+ ", option) else [option])
        )

    async def _with_older_lake(self, setup: Setup, file: Path) -> Setup:
        """It passes a library's own options only to the editor, through `setup-file`."""
        imports = header_of(file.read_text("utf-8", "replace")).modules
        said = await self._lake("setup-file", str(file), *imports, "--no-build", of=file)
        answer = _decoded(next((it for it in reversed(said.splitlines()) if it.startswith("{")), ""), file)
        options = answer.get("setupOptions", answer.get("options", {}))
        given = [
            f"-D{name}={str(it).lower() if isinstance(it, bool) else it}" for name, it in options.items()
        ]
        if not file.is_relative_to(self.root):
            return replace(setup, file=None, arguments=(*setup.arguments, *given))
        module = ".".join(file.relative_to(self.root).with_suffix("").parts)
        return replace(setup, module=module, arguments=(*setup.arguments, *given))

    async def _lake(self, *arguments: str, of: Path | None = None) -> str:
        with scratch_folder() as folder:
            finished = await run_once(
                [str(self._tools.lake), *arguments],
                folder,
                access=self._access,
                readable=[of] if of else [],
                seconds=_LAKE_SECONDS,
            )
        if finished.status is None:
            raise UserError(f"Lake was stopped in {self.root} for {finished.stopped_for}.")
        if finished.status != 0:
            said = [it for it in finished.output.splitlines() if not it.startswith(("trace:", "✔", "ℹ"))]
            complaint = "\n".join(said)[-1500:].strip()
            raise UserError(
                f"The Lake project {self.root} is not built, or has changed since. Run `lake build` there. "
                f"Lake, which we let write nothing, says:\n{complaint}"
            )
        return finished.output


def with_imports_of(setup: Setup, other: Setup) -> Setup:
    """`setup`, for a text that also has the imports for which Lake gave `other`."""
    builds = setup.builds + other.builds
    if setup.from_lake is None or other.from_lake is None:
        loading = [it for it in other.arguments if it.startswith(("--load-dynlib", "--plugin"))]
        more = [it for it in loading if it not in setup.arguments]
        return replace(setup, arguments=(*setup.arguments, *more), builds=builds)
    merged = dict(setup.from_lake)
    for key in ("dynlibs", "plugins"):
        own = merged.get(key, [])
        merged[key] = own + [it for it in other.from_lake.get(key, []) if it not in own]
    merged["importArts"] = artifacts = dict(merged.get("importArts", {}))
    for module, files in other.from_lake.get("importArts", {}).items():
        artifacts[module] = max(artifacts.get(module, []), files, key=lambda it: len(texts_in(it)))
    return replace(setup, from_lake=merged, builds=builds)


def _decoded(answer: str, file: Path) -> dict[str, Any]:
    try:
        return msgspec.json.decode(answer, type=dict[str, Any])
    except msgspec.DecodeError as error:
        raise UserError(f"Lake's answer about {file} cannot be used: {error}") from None
