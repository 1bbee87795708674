"""Run Lean text that others wrote without letting it read secrets, write files or reach the network.

docs/platforms.md says what each system's mechanism covers and what it leaves open.
"""

import functools
import os
import subprocess
import sys
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

from harness.lean.readable import SYSTEM_FILES

_LINUX_LAUNCHER = Path(__file__).with_name("confine_linux.py")
_SANDBOX_EXEC = "/usr/bin/sandbox-exec"
# System services are refused because they would act for the process, as `open` asks them to.
_MACOS_PROFILE = """(version 1)
(allow default)
(deny network* file-write* file-read-data file-read-xattr signal mach-lookup appleevent-send lsopen)
(deny process-info*)
(deny sysctl-read (sysctl-name-prefix "kern.procargs"))
(allow signal process-info* (target same-sandbox))
(allow file-read-data (literal "/"))
(allow mach-lookup (global-name "com.apple.system.opendirectoryd.libinfo"))
(allow file-write-data (literal "/dev/null"))
"""
# Git, which Lake runs, and Node both stop at a file of settings that they cannot read.
_WITHOUT_SETTINGS = {
    "GIT_CONFIG_NOSYSTEM": "1",
    "GIT_CONFIG_GLOBAL": os.devnull,
    "GIT_CONFIG_PARAMETERS": "'safe.directory=*' 'core.excludesFile=' 'core.attributesFile='",
    "GIT_ATTR_NOSYSTEM": "1",
    "OPENSSL_CONF": os.devnull,
}
_PROMISE = "has no network, reads only Lean's and your project's files, and writes only to a temporary folder"
_ADVICE = "A problems file or a data set runs only after `dmi-lean setup --allow FILE`."


@dataclass(frozen=True)
class Confinement:
    active: bool
    """Whether reading, writing and the network are closed."""
    description: str


def confined(command: Sequence[str], readable: Iterable[Path], writable: Iterable[Path]) -> list[str]:
    """The command line that runs `command` with no network, and only these files beside the system's own.

    The process becomes `command`, so its id is the command's own. On a system with no mechanism, which
    `confinement` tells, the command runs as it is.
    """
    to_read, to_write = _real([*SYSTEM_FILES, *readable]), _real(writable)
    if sys.platform == "linux":
        libraries = os.pathsep.join(filter(os.path.isabs, sys.path))
        return [
            sys.executable,
            "-IS",
            str(_LINUX_LAUNCHER),
            libraries,
            *to_read,
            "--",
            *to_write,
            "--",
            *command,
        ]
    if sys.platform == "darwin" and _sandbox_exec_works():
        return _in_macos_sandbox(command, to_read, to_write)
    return list(command)


def confined_variables() -> dict[str, str]:
    """What a command line of `confined` needs in its environment."""
    has_mechanism = sys.platform == "linux" or (sys.platform == "darwin" and _sandbox_exec_works())
    return _WITHOUT_SETTINGS if has_mechanism else {}


@functools.cache
def confinement() -> Confinement:
    """What `confined` achieves on this machine."""
    if sys.platform == "linux":
        # The launcher's libraries exist only on Linux, and are slow to load.
        from harness.lean.confine_linux import has_landlock, has_seccomp

        mechanism, gaps = "Landlock and seccomp", []
        if not has_landlock():
            gaps.append("it can read and write your files, because this kernel has no Landlock")
        if not has_seccomp():
            gaps.append("it can reach the network and change file modes, because seccomp cannot be used here")
    else:
        why = (
            "sandbox-exec does not work here" if sys.platform == "darwin" else "this system has no mechanism"
        )
        gap = f"it can read and write your files and reach the network, because {why}"
        mechanism, gaps = "sandbox-exec", [] if sys.platform == "darwin" and _sandbox_exec_works() else [gap]
    if gaps:
        return Confinement(False, f"The Lean that we run is not confined: {', and '.join(gaps)}. {_ADVICE}")
    return Confinement(True, f"The Lean that we run {_PROMISE} ({mechanism}).")


def _real(paths: Iterable[Path]) -> list[str]:
    return list(dict.fromkeys(map(os.path.realpath, paths)))


def _in_macos_sandbox(command: Sequence[str], readable: Sequence[str], writable: Sequence[str]) -> list[str]:
    # The paths are parameters, so that no character in a name can change the profile.
    rules, parameters = [], []
    for index, path in enumerate([*readable, *writable]):
        writing = " file-write*" if index >= len(readable) else ""
        rules.append(f'(allow file-read-data file-read-xattr{writing} (subpath (param "PATH{index}")))')
        parameters += ["-D", f"PATH{index}={path}"]
    return [_SANDBOX_EXEC, *parameters, "-p", _MACOS_PROFILE + "\n".join(rules), *command]


@functools.cache
def _sandbox_exec_works() -> bool:
    """It fails inside another sandbox, because macOS does not nest them."""
    trial = _in_macos_sandbox(["/usr/bin/true"], _real(SYSTEM_FILES), [])
    return os.access(_SANDBOX_EXEC, os.X_OK) and subprocess.run(trial, capture_output=True).returncode == 0
