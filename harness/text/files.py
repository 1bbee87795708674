"""Reading a user's file: never more than a stated limit, and with an error that names the cause."""

from pathlib import Path
from typing import BinaryIO

from harness.errors import UserError

MAX_BYTES = 16 * 2**20


def stamp_of(path: Path) -> tuple[int, ...] | None:
    """It changes with each write, even one that puts the old text back. None if there is no file."""
    try:
        status = path.stat()
    except (OSError, ValueError):
        return None
    return status.st_ino, status.st_size, status.st_mtime_ns, status.st_ctime_ns


def read_bytes(source: Path | BinaryIO, *, limit: int = MAX_BYTES, name: str | None = None) -> bytes:
    """All of a file, or of an open stream. `name` is what messages call it, if not its path."""
    name = name or str(source)
    try:
        if not isinstance(source, Path):
            content = source.read(limit + 1)
        elif source.is_dir():
            raise UserError(f"{name} is a folder, not a file.")
        else:
            with source.open("rb") as file:
                content = file.read(limit + 1)
    except FileNotFoundError:
        raise UserError(f"{name} does not exist.") from None
    except (OSError, ValueError) as error:
        raise UserError(f"{name} cannot be read: {getattr(error, 'strerror', error)}.") from None
    if len(content) > limit:
        raise UserError(f"{name} is over {limit / 2**20:g} MB, which is the most that is read.")
    return content


def read_text(source: Path | BinaryIO, *, limit: int = MAX_BYTES, name: str | None = None) -> str:
    """The UTF-8 text exactly as it was saved: its line ends and any byte order mark are kept."""
    content = read_bytes(source, limit=limit, name=name)
    name = name or str(source)
    try:
        text = content.decode()
    except UnicodeDecodeError as error:
        line = content.count(b"\n", 0, error.start) + 1
        raise UserError(
            f"{name} is not UTF-8 (byte 0x{content[error.start]:02X} on line {line}); it may be UTF-16 or "
            "Latin-1. Save it as UTF-8 without a BOM."
        ) from None
    if "\0" in text[:2]:
        raise UserError(f"{name} starts with a NUL byte, as UTF-16 does. Save it as UTF-8 without a BOM.")
    return text
