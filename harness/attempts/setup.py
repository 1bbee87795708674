"""All that Lean needs to read a text as the build would, beyond the text."""

import hashlib
import os
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import Any

import msgspec

from harness.lean.access import NO_ACCESS, Access
from harness.toolchain import Lean

LONE_MODULE = "_stdin"


@dataclass(frozen=True)
class Setup:
    lean: Lean
    module: str = LONE_MODULE
    file: Path | None = None
    """The name under which Lean reads the text, which need not be what the file holds."""
    root: Path | None = None
    """The Lake project."""
    arguments: tuple[str, ...] = ()
    from_lake: dict[str, Any] | None = field(default=None, hash=False)
    """What Lake passes with `--setup`. Before Lean 4.22 it passes all in `arguments`."""
    search_path: tuple[Path, ...] = ()
    access: Access = NO_ACCESS
    builds: str = ""
    """It changes when a module that the text imports is built again."""
    overlaid: tuple[str, ...] = ()
    """The project's modules that are taken from a build of ours."""

    @property
    def artifacts(self) -> dict[str, list[Path]]:
        """The compiled files of each module of the project that the text leads to."""
        listed = (self.from_lake or {}).get("importArts", {})
        return {module: list(map(Path, texts_in(files))) for module, files in listed.items()}

    @property
    def own_imports(self) -> list[str]:
        """The modules of the project itself that the text leads to, without those of its dependencies."""
        return [
            module
            for module, files in self.artifacts.items()
            if self.root
            and files[0].is_relative_to(self.root)
            and "packages" not in files[0].relative_to(self.root).parts
        ]

    @cached_property
    def digest(self) -> str:
        """Of all here that can change a verdict."""
        inputs = [self.lean.version, self.module, self.arguments, self.from_lake, self.builds]
        return hashlib.sha256(msgspec.json.encode(inputs, order="deterministic")).hexdigest()

    def with_option(self, name: str, value: str) -> "Setup":
        """A Lean that lacks the option ignores it."""
        return replace(self, arguments=(*self.arguments, f"-Dweak.{name}={value}"))

    def process_access(self) -> Access:
        variables = (*self.access.variables, ("LEAN_PATH", os.pathsep.join(map(str, self.search_path))))
        return replace(self.access, variables=variables)


def lone_setup(lean: Lean, file: Path | None = None) -> Setup:
    """For a text outside any project. A file of Lean's own source keeps its module's name."""
    own_source = lean.executable.resolve().parent.parent / "src" / "lean"
    if file and (file := file.resolve()).is_relative_to(own_source) and file.suffix == ".lean":
        module = ".".join(file.relative_to(own_source).with_suffix("").parts)
        return Setup(lean, module, file, arguments=(f"--root={own_source}",))
    return Setup(lean)


def texts_in(nested: object) -> list[str]:
    """The strings in some JSON, whose shape differs between versions of Lake."""
    if isinstance(nested, dict):
        nested = list(nested.values())
    if isinstance(nested, list):
        return [text for each in nested for text in texts_in(each)]
    return [nested] if isinstance(nested, str) else []
