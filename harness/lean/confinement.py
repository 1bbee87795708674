"""Run Lean text that others wrote without letting it write files or reach the network.

docs/platforms.md says what each system's mechanism covers and what it leaves open.
"""

import functools
import os
import subprocess
import sys
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

_LINUX_LAUNCHER = Path(__file__).with_name("confine_linux.py")
_SANDBOX_EXEC = "/usr/bin/sandbox-exec"
# System services are refused because they would act for the process, as `open` asks them to.
_MACOS_PROFILE = """(version 1)
(allow default)
(deny network* file-write* signal mach-lookup appleevent-send lsopen)
(allow signal (target same-sandbox))
(allow mach-lookup (global-name "com.apple.system.opendirectoryd.libinfo"))
(allow file-write-data (literal "/dev/null"))
"""
_PROMISE = "has no network and writes only to its own temporary folder"
_ADVICE = "Score only files that you trust."


@dataclass(frozen=True)
class Confinement:
    active: bool
    """Whether both writing and the network are closed."""
    description: str


def confined(command: Sequence[str], writable: Sequence[Path]) -> list[str]:
    """The command line that runs `command` with no network, able to write only below the folders `writable`.

    The process becomes `command`, so its id is the command's own. On a system with no mechanism, which
    `confinement` tells, the command runs as it is.
    """
    folders = [str(folder.resolve()) for folder in writable]
    if sys.platform == "linux":
        return [sys.executable, "-P", str(_LINUX_LAUNCHER), *folders, "--", *command]
    if sys.platform == "darwin" and _sandbox_exec_works():
        return _in_macos_sandbox(command, folders)
    return list(command)


def confinement() -> Confinement:
    """What `confined` achieves on this machine."""
    if sys.platform == "linux":
        return _linux_confinement()
    if sys.platform == "darwin" and _sandbox_exec_works():
        return Confinement(True, f"Scored Lean {_PROMISE} (sandbox-exec).")
    why = "sandbox-exec does not work here" if sys.platform == "darwin" else "this system has no mechanism"
    return Confinement(
        False, f"Scored Lean is not confined: it can write files and reach the network ({why}). {_ADVICE}"
    )


def _linux_confinement() -> Confinement:
    # The launcher's libraries exist only on Linux, and are slow to load.
    from harness.lean.confine_linux import has_landlock, has_seccomp

    gaps = []
    if not has_landlock():
        gaps.append("it can write files, because this kernel has no Landlock")
    if not has_seccomp():
        gaps.append("it can reach the network and change file modes, because seccomp cannot be used here")
    if gaps:
        return Confinement(False, f"Scored Lean is not confined: {', and '.join(gaps)}. {_ADVICE}")
    return Confinement(True, f"Scored Lean {_PROMISE} (Landlock and seccomp).")


def _in_macos_sandbox(command: Sequence[str], folders: Sequence[str]) -> list[str]:
    # The folders are parameters, so that no character in a name can change the profile.
    rules = [f'(allow file-write* (subpath (param "FOLDER{index}")))' for index in range(len(folders))]
    parameters = [word for index, folder in enumerate(folders) for word in ("-D", f"FOLDER{index}={folder}")]
    return [_SANDBOX_EXEC, *parameters, "-p", _MACOS_PROFILE + "\n".join(rules), *command]


@functools.cache
def _sandbox_exec_works() -> bool:
    """It fails inside another sandbox, because macOS does not nest them."""
    trial = _in_macos_sandbox(["/usr/bin/true"], [])
    return os.access(_SANDBOX_EXEC, os.X_OK) and subprocess.run(trial, capture_output=True).returncode == 0
