"""Find a program, and ask a `lean` for its version."""

import functools
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

_PROBE_SECONDS = 60


def find_program(name: str, folder: Path | None = None) -> Path | None:
    """The program in `folder`, or else on PATH."""
    folders = [folder] if folder else [Path(entry) for entry in os.get_exec_path() if entry]
    # Given a bare name, `which` looks in the working folder first on Windows, even when it is given a path.
    return next(filter(None, (program_at(each.absolute() / name) for each in folders)), None)


def program_at(path: Path) -> Path | None:
    """On Windows the path may leave out its `.exe` or `.cmd`."""
    endings = (".exe", ".cmd", ".bat", "") if sys.platform == "win32" else ("",)
    found = next(filter(None, (shutil.which(f"{path}{ending}") for ending in endings)), None)
    return Path(found).absolute() if found else None


def lean_version(executable: Path) -> str | None:
    """None if it is not a working Lean."""
    try:
        return _reported_version(executable, executable.stat().st_mtime_ns)
    except (OSError, ValueError, subprocess.SubprocessError):
        return None


@functools.cache
def _reported_version(executable: Path, modified_ns: int) -> str:
    """A failure raises, so that it is not remembered."""
    answer = subprocess.run(
        [executable, "--version"],
        # A script that wraps elan would answer for the project in our working folder, and there alone.
        cwd=executable.anchor,
        stdin=subprocess.DEVNULL,
        capture_output=True,
        encoding="utf-8",
        errors="replace",
        timeout=_PROBE_SECONDS,
        check=True,
    ).stdout
    if found := re.search(r"Lean \(version (\d+\.\d+\.[^,\s)]+)", answer):
        return found[1]
    raise ValueError(answer)
