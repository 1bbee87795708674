"""Temporary folders that do not pile up, even when a run is killed.

A lock file stands beside each folder, where a confined Lean cannot change it. It is locked before the folder
is made, and the system unlocks it when its process ends. So a folder whose lock is free has no owner.
"""

import os
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from filelock import FileLock

from harness.errors import UserError

_PREFIX = "dmi-lean-scratch-"


@contextmanager
def scratch_folder(parent: Path | None = None) -> Iterator[Path]:
    """A new, empty, private folder in `parent`, or else among the system's temporary files."""
    with ExitStack() as cleanup:
        try:
            parent = (parent or Path(tempfile.gettempdir())).resolve()
            remove_abandoned_folders(parent)
            folder = parent / f"{_PREFIX}{os.urandom(8).hex()}"
            cleanup.enter_context(_owning(folder))
            folder.mkdir(mode=0o700)
        except OSError as error:
            where = f" in {parent}" if parent else ""
            raise UserError(f"Cannot make a temporary folder{where}: {error.strerror}.") from error
        yield folder


def remove_abandoned_folders(parent: Path) -> None:
    for lock_file in parent.glob(f"{_PREFIX}*.lock"):
        folder = lock_file.with_suffix("")
        if folder.is_dir():
            # The error is a lock that is still held, or that belongs to another user.
            with suppress(OSError), _owning(folder):
                pass


@contextmanager
def _owning(folder: Path) -> Iterator[None]:
    """Hold the folder's lock, and remove both at the end. What cannot be removed is left for the next run."""
    lock_file = folder.with_suffix(".lock")
    lock = FileLock(lock_file, blocking=False, thread_local=False)
    lock.acquire()
    try:
        yield
    finally:
        with suppress(RecursionError):
            shutil.rmtree(folder, ignore_errors=True)
        lock.release()
        if not folder.exists():
            with suppress(OSError):
                lock_file.unlink()
