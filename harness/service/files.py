"""Write the user's files without losing what they hold."""

import itertools
import os
from collections.abc import Iterable
from pathlib import Path

from harness.errors import UserError


def write_new(path: Path, content: bytes) -> None:
    """Write a file, unless it holds something else."""
    try:
        size = path.stat().st_size if path.is_file() else 0
        if size and (size != len(content) or path.read_bytes() != content):
            raise UserError(
                f"{path} exists already, and was left as it is. Remove it or choose another name."
            )
        path.write_bytes(content)
    except OSError as error:
        raise UserError(f"Cannot write {path}: {error.strerror}.") from error


def require_replaceable(path: Path, start: str) -> None:
    """Refuse before a long run what `write_replacing` would refuse after it."""
    if path.is_dir() or not path.parent.is_dir():
        cause = "it is a folder" if path.is_dir() else f"there is no folder {path.parent}"
        raise UserError(f"Cannot write {path}: {cause}.")
    if path.is_file():
        with path.open("rb") as present:
            if present.read(len(start)) not in (start.encode(), b""):
                raise UserError(f"{path} holds something else, and was left as it is. Choose another name.")


def write_replacing(path: Path, pieces: Iterable[str], start: str) -> None:
    """Write a file that may replace only an earlier one of its kind, which is known by its `start`."""
    require_replaceable(path, start)
    try:
        with path.open("wb") as file:
            file.writelines(it.encode() for it in pieces)
    except OSError as error:
        raise UserError(f"Cannot write {path}: {error.strerror}.") from error


def restore(file: Path, text: str) -> Path | None:
    """Put `text` into `file`. If that replaces another text, return the copy in which it is kept."""
    backup = None
    try:
        if file.exists() and (present := file.read_bytes()) != text.encode():
            copies = (file.with_name(f"{file.name}.~{number}~") for number in itertools.count(1))
            backup = next(copy for copy in copies if not os.path.lexists(copy))
            write_new(backup, present)
        file.write_bytes(text.encode())
    except OSError as error:
        kept = f" Its text is kept in {backup}." if backup else ""
        raise UserError(f"Cannot restore {file}: {error.strerror}.{kept}") from error
    return backup
