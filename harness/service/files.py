"""Write the user's files without losing what they hold."""

import errno
import itertools
import os
import shutil
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from harness.errors import UserError


def require_writable(path: Path) -> None:
    """Refuse before a long run what `write_whole` would refuse after it."""
    with _naming(path):
        if not _is_stream(path):
            with _draft_of(_target(path)):
                pass


def write_whole(path: Path, content: bytes | Iterable[bytes], expected: bytes | None = None) -> None:
    """The file gets all of `content`, or stays as it was. It keeps its mode, and links to it stay links.

    With `expected`, a file that holds anything else by now is left alone.
    """
    pieces = [content] if isinstance(content, bytes) else content
    with _naming(path):
        if _is_stream(path):
            with path.open("wb") as stream:
                stream.writelines(pieces)
            return
        with _draft_of(target := _target(path)) as draft:
            draft.writelines(pieces)
            draft.flush()
            os.fsync(draft.fileno())
            draft.close()
            if expected is not None and target.read_bytes() != expected:
                raise UserError(f"{path} has changed since it was read, and was left as it is.")
            Path(draft.name).replace(target)


def write_new(path: Path, content: bytes) -> None:
    """Write a file, unless it holds something else."""
    with _naming(path):
        size = path.stat().st_size if path.is_file() else 0
        if size and (size != len(content) or path.read_bytes() != content):
            raise UserError(
                f"{path} exists already, and was left as it is. Remove it or choose another name."
            )
    if not size:
        write_whole(path, content)


def require_replaceable(path: Path, start: str) -> None:
    """Refuse before a long run what `write_replacing` would refuse after it."""
    require_writable(path)
    with _naming(path):
        if path.is_file():
            with path.open("rb") as present:
                if present.read(len(start.encode())) not in (start.encode(), b""):
                    raise UserError(
                        f"{path} holds something else, and was left as it is. Choose another name."
                    )


def write_replacing(path: Path, pieces: Iterable[str], start: str) -> None:
    """Write a file that may replace only an earlier one of its kind, which is known by its `start`."""
    require_replaceable(path, start)
    write_whole(path, (it.encode() for it in pieces))


def restore(file: Path, text: str) -> Path | None:
    """Put `text` into `file`. If that replaces another text, return the copy in which it is kept."""
    require_writable(file)
    with _naming(file):
        present = file.read_bytes() if file.is_file() else None
        if present == text.encode():
            return None
        backup = None
        if present is not None:
            copies = (file.with_name(f"{file.name}.~{number}~") for number in itertools.count(1))
            backup = next(copy for copy in copies if not os.path.lexists(copy))
            write_whole(backup, present)
            with suppress(OSError):
                shutil.copymode(file, backup)
    write_whole(file, text.encode(), present)
    return backup


@contextmanager
def _naming(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise UserError(f"Cannot write {path}: {error.strerror}.") from error


def _is_stream(path: Path) -> bool:
    return path.is_char_device() or path.is_fifo()


def _target(path: Path) -> Path:
    """The file behind any links."""
    target = Path(os.path.realpath(path))
    if target.is_dir():
        raise OSError(errno.EISDIR, "it is a folder")
    if not target.parent.is_dir():
        raise OSError(errno.ENOENT, f"there is no folder {(target if path.is_symlink() else path).parent}")
    # Renaming over a file asks nothing of the file itself.
    with suppress(FileNotFoundError):
        target.open("r+b").close()
    return target


@contextmanager
def _draft_of(target: Path) -> Iterator[BinaryIO]:
    """A new file beside `target`, with its mode and owner. It is removed unless it has been renamed."""
    path = target.with_name(f".dmi-lean-{os.urandom(6).hex()}.tmp")
    draft = path.open("xb")
    try:
        with draft:
            # Some file systems have neither modes nor owners, and only root can give a file away.
            with suppress(OSError):
                shutil.copymode(target, path)
                if sys.platform != "win32":
                    os.chown(path, -1, (status := target.stat()).st_gid)
                    os.chown(path, status.st_uid, -1)
            yield draft
    finally:
        path.unlink(missing_ok=True)
