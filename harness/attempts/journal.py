"""A file of JSON lines to which a long run adds its results as they come, and from which it resumes."""

import contextlib
import hashlib
import os
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import IO

import filelock
import msgspec

from harness.errors import UserError
from harness.toolchain import cache_folder


class Journal:
    def __init__(self, file: IO[bytes], name: str, command: str, version: int) -> None:
        """A file of an earlier version keeps its lines, and gets the new number."""
        self._file, self._name = file, name
        opening = f'{{"format":"dmi-lean {command}","version":'.encode()
        *earlier, self._first = (opening + b"%d}\n" % it for it in range(1, version + 1))
        first = file.readline(len(self._first))
        if first not in earlier and not self._first.startswith(first):
            what = "was written by another version" if first.startswith(opening) else "is not a results file"
            raise UserError(f"{name} {what} of `{command}`, and was left as it is. Choose another name.")
        self._end = 0
        self._write(self._first)
        # An interrupted run can leave half a line.
        line = b"\n"
        for line in file:
            self._end += len(line) if line.endswith(b"\n") or _is_json(line) else 0
        file.truncate(self._end)
        if not line.endswith(b"\n") and _is_json(line):
            self._write(b"\n")

    def lines(self) -> Iterator[tuple[int, bytes]]:
        """Each with its offset."""
        offset = len(self._first)
        while offset < self._end:
            yield offset, (line := self.line_at(offset))
            offset += len(line)

    def line_at(self, offset: int) -> bytes:
        self._file.seek(offset)
        return self._file.readline()

    def append(self, record: object) -> int:
        """Gives its offset."""
        offset = self._end
        self._write(msgspec.json.encode(record) + b"\n")
        return offset

    def _write(self, line: bytes) -> None:
        try:
            self._file.seek(self._end)
            self._file.write(line)
            self._file.flush()
        except OSError as error:
            raise UserError(f"Cannot write {self._name}: {error.strerror}.") from error
        self._end += len(line)


def _is_json(line: bytes) -> bool:
    with contextlib.suppress(msgspec.DecodeError, UnicodeDecodeError):
        return msgspec.json.decode(line) is not None
    return False


@contextlib.contextmanager
def journal(path: Path | None, command: str, version: int) -> Iterator[Journal]:
    """Without a path, it is a temporary file."""
    name = str(path or "a temporary file")
    with contextlib.ExitStack() as cleanup:
        try:
            if path is None:
                file: IO[bytes] = cleanup.enter_context(tempfile.TemporaryFile())
            else:
                if path.exists() and not path.is_file():
                    raise UserError(f"{path} is not a plain file, so it cannot hold results.")
                lock = hashlib.sha256(os.fsencode(path.resolve())).hexdigest()[:24]
                cleanup.enter_context(filelock.FileLock(cache_folder() / "locks" / lock, blocking=False))
                path.open("ab").close()
                file = cleanup.enter_context(path.open("r+b"))
            opened = Journal(file, name, command, version)
        except filelock.Timeout:
            raise UserError(f"Another run is writing {path}. Wait for it, or choose another name.") from None
        except OSError as error:
            raise UserError(f"Cannot write {name}: {error.strerror}.") from error
        yield opened
