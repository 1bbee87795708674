"""Which server to start, and where: Lean takes its project from its working folder alone."""

import os
import shutil
from pathlib import Path
from typing import Any

from harness.errors import UserError
from harness.lean.project import server_command
from lsp_proxy.relay.process import Launch
from lsp_proxy.uris import path_of, workspace_root

_PROJECT_FILES = ("lean-toolchain", "lakefile.toml", "lakefile.lean")


class ProjectLauncher:
    def __init__(self, command: list[str], *, companion: bool) -> None:
        self._command = command
        self._companion = companion
        self._folder = Path()
        self._in_project = False

    def begin(self, initialize_params: Any) -> None:
        root = workspace_root(initialize_params)
        if root is None or not os.path.isdir(root):  # noqa: PTH112
            root = Path()
        project = project_of(root)
        self._in_project = project is not None
        # A command that the user gave may hold paths relative to where the editor started us.
        self._folder = project or (Path() if self._command else root)

    def follow(self, uri: str) -> bool:
        """Editors often name a repository's top as the root, or no root at all for a lone file."""
        if self._in_project or self._command or self._companion or (path := path_of(uri)) is None:
            return False
        if (project := project_of(path.parent)) is None:
            return False
        self._folder, self._in_project = project, True
        return True

    def launch(self) -> Launch | None:
        if self._companion:
            return None
        if not self._command:
            return Launch(server_command(self._folder), self._folder)
        name, *arguments = self._command
        if (program := shutil.which(name)) is None:
            raise UserError(
                f"The server command `{name}` was not found. Mend what follows `--`, or leave it out."
            )
        return Launch([str(Path(program).absolute()), *arguments], self._folder)


def project_of(folder: Path) -> Path | None:
    """The nearest Lean project at or above `folder`. A dependency belongs to the project that fetched it."""
    parts = Path(os.path.abspath(folder)).parts  # noqa: PTH100
    start = Path(*parts[: parts.index(".lake")] if ".lake" in parts else parts)
    for candidate in (start, *start.parents):
        # Unlike `Path.is_file`, this does not raise on a folder that may not be read.
        if any(os.path.isfile(candidate / name) for name in _PROJECT_FILES):  # noqa: PTH113
            return candidate
    return None
