"""Which server to start, and where: Lean takes its project from its working folder alone."""

import os
from pathlib import Path
from typing import Any

from harness.errors import UserError
from harness.toolchain.elan import elan_home
from harness.toolchain.programs import find_program, program_at
from harness.toolchain.project import server_command
from lsp_proxy.relay.process import Launch
from lsp_proxy.uris import path_of, workspace_root

_PROJECT_FILES = ("lean-toolchain", "lakefile.toml", "lakefile.lean")


class ProjectLauncher:
    def __init__(self, command: list[str]) -> None:
        self._command = command
        self._folder = Path()
        self._project: Path | None = None
        self._follows_files = False

    def begin(self, initialize_params: Any) -> None:
        named = workspace_root(initialize_params)
        root = named if named and os.path.isdir(named) else Path()  # noqa: PTH112
        self._project = project_of(root)
        # A command that the user gave may hold paths relative to where the editor started us.
        self._folder = self._project or (Path() if self._command else root)
        self._follows_files = not self._command and (self._project is None or root is not named)

    def follow(self, uri: str) -> bool:
        """Editors often name a repository's top as the root, or no root at all for a lone file."""
        if not self._follows_files or (path := path_of(uri)) is None or not os.path.isdir(path.parent):  # noqa: PTH112
            return False
        if (project := project_of(path.parent)) == self._project:
            return False
        self._project, self._folder = project, project or path.parent
        return True

    def launch(self) -> Launch:
        folder = self._folder
        if not self._command:
            return Launch(server_command(folder), folder)
        name, *arguments = self._command
        if (program := _program(name)) is None:
            raise UserError(
                f"The server command `{name}` was not found. Mend what follows `--`, or leave it out."
            )
        return Launch([str(program), *arguments], folder)


def _program(name: str) -> Path | None:
    """An editor that was started from the desktop may not have elan's folder on its PATH."""
    if Path(name).name != name:
        return program_at(Path(name).absolute())
    return find_program(name) or find_program(name, elan_home() / "bin")


def project_of(folder: Path) -> Path | None:
    """The nearest Lean project at or above `folder`. A dependency belongs to the project that fetched it."""
    parts = Path(os.path.abspath(folder)).parts  # noqa: PTH100
    start = Path(*parts[: parts.index(".lake")] if ".lake" in parts else parts)
    for candidate in (start, *start.parents):
        # Unlike `Path.is_file`, this does not raise on a folder that may not be read.
        if any(os.path.isfile(candidate / name) for name in _PROJECT_FILES):  # noqa: PTH113
            return candidate
    return None
