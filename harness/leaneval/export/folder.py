"""Fill a folder completely or not at all."""

import shutil
from collections.abc import Iterable, Mapping
from contextlib import ExitStack
from pathlib import Path

from harness.errors import UserError
from harness.processes.scratch import remove_abandoned_folders, scratch_folder


def require_empty(folder: Path) -> None:
    try:
        if folder.is_dir():
            remove_abandoned_folders(folder)
            if any(folder.iterdir()):
                raise UserError(
                    f"{folder} is not empty, and nothing was written. Name a new or empty folder."
                )
        elif folder.is_symlink() or folder.exists():
            raise UserError(f"{folder} is not a folder. Name a new or empty folder.")
    except OSError as error:
        raise UserError(f"Cannot read {folder}: {error.strerror}.") from None


def write_workspaces(folder: Path, workspaces: Iterable[tuple[str, Mapping[str, str]]]) -> None:
    """They are gathered in a temporary folder on the same disk, and moved once all are written."""
    require_empty(folder)
    try:
        target = folder.resolve()
        anchor = next(path for path in [target, *target.parents] if path.exists())
        with scratch_folder(anchor) as scratch:
            staged = scratch / target.relative_to(anchor)
            staged.mkdir(parents=True, exist_ok=True)
            for name, files in workspaces:
                for path, content in files.items():
                    (staged / name / path).parent.mkdir(parents=True, exist_ok=True)
                    (staged / name / path).write_bytes(content.encode())
            _move_children(scratch, anchor)
    except OSError as error:
        raise UserError(f"Cannot write to {folder}: {error.strerror}.") from None


def _move_children(source: Path, destination: Path) -> None:
    with ExitStack() as undo:
        for child in list(source.iterdir()):
            # Renaming a folder never replaces one that has content.
            undo.callback(shutil.rmtree, child.rename(destination / child.name))
        undo.pop_all()
