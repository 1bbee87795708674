"""Install programs from conda-forge into a prefix that is either whole or unused."""

import os
import shutil
import subprocess
import sys
from collections.abc import Callable, Sequence
from pathlib import Path

from harness.errors import UserError
from harness.processes.tether import tethered

# Conda packages hold their absolute prefix, so a finished install cannot be renamed into place.
_FINISHED_MARKER = ".install-finished"
NO_BUILD_STATUS = 4


class InstallError(UserError):
    """The download or the unpacking failed."""


class NoBuildError(InstallError):
    """conda-forge has no such package for this platform."""


def is_installed(prefix: Path) -> bool:
    return (prefix / _FINISHED_MARKER).is_file()


def install(
    specs: Sequence[str],
    prefix: Path,
    *,
    show_progress: bool = False,
    on_wait: Callable[[], None] = lambda: None,
) -> None:
    """Install `specs` unless that is done already. `on_wait` is called if another process is at it."""
    # It is slow to load, and every command asks this module whether Lean is installed.
    from filelock import FileLock, Timeout

    lock = FileLock(prefix.with_name(f"{prefix.name}.lock"))
    try:
        prefix.parent.mkdir(parents=True, exist_ok=True)
        try:
            lock.acquire(blocking=False)
        except Timeout:
            on_wait()
            lock.acquire()
        if not is_installed(prefix):
            shutil.rmtree(prefix, ignore_errors=True)
            _fetch(specs, prefix, show_progress)
            (prefix / _FINISHED_MARKER).touch()
    except OSError as error:
        raise InstallError(str(error)) from error
    finally:
        lock.release()


def _fetch(specs: Sequence[str], prefix: Path, show_progress: bool) -> None:
    command = [sys.executable, "-P", "-m", "harness.toolchain.conda_fetch", str(prefix.absolute()), *specs]
    command += ["--progress"] if show_progress else []
    with subprocess.Popen(tethered(command), stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        assert process.stdout
        cause = os.fsdecode(process.stdout.read())
    if process.returncode == NO_BUILD_STATUS:
        raise NoBuildError(f"conda-forge has no build of {' '.join(specs)} for this platform")
    if process.returncode != 0:
        raise InstallError(cause or f"the installer ended with status {process.returncode}")
