"""Which files a confined process may read.

A project's links and manifest can point anywhere, and may be a stranger's. So what they lead to is readable
only if it looks like Lean's.
"""

import functools
import itertools
import os
import re
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

from harness.toolchain import elan
from harness.toolchain.programs import find_program

_PARTS_OF_A_PREFIX = ("bin", "sbin", "lib", "lib32", "lib64", "libexec", "include")
_SYSTEM = [
    *(f"{top}/{part}" for top in ("", "/usr", "/usr/local") for part in _PARTS_OF_A_PREFIX),
    "/usr/share /nix/store /gnu/store /etc/localtime /dev/null /dev/zero /dev/random /dev/urandom",
    # Homebrew's programs, but not its `etc` and `var`.
    "/opt/homebrew/Cellar /usr/local/Cellar /home/linuxbrew/.linuxbrew/Cellar",
    (
        "/System/Library /System/Cryptexes /System/Volumes/Preboot /Library/Apple /var/db/dyld "
        "/var/db/timezone /Library/Developer/CommandLineTools /Applications/Xcode.app /dev/dtracehelper"
        if sys.platform == "darwin"
        else "/etc/ld.so.cache /etc/ld.so.preload /etc/nsswitch.conf /proc/cpuinfo /proc/meminfo /proc/stat "
        "/proc/sys/vm /sys/devices/system/cpu /sys/devices/system/node /sys/kernel/mm/transparent_hugepage"
    ),
]
SYSTEM_FILES = tuple(map(Path, " ".join(_SYSTEM).split()))
"""Programs, libraries and facts about the machine. None of its settings, which can hold keys."""

_LEAN_SUFFIXES = (".lean", ".olean", ".ilean", ".trace")
_LAKE_NAMES = ("lakefile.toml", "lake-manifest.json", "lean-toolchain")
_GIT_PASSWORD = re.compile(rb"extraheader|https?://[^/\s]*@", re.IGNORECASE)
_MOST_EMPTY_FOLDERS = 200
_PROBE_SECONDS = 60


def program_files(program: Path) -> tuple[Path, ...]:
    """What it takes to run a program: for one of Lean's, its toolchain."""
    found = program if program.is_absolute() or len(program.parts) > 1 else find_program(str(program))
    with suppress(OSError):
        if found:
            return _program_files(found.absolute(), found.stat().st_mtime_ns)
    return ()


def is_leans(path: Path) -> bool:
    """Whether this is a file of Lean's or Lake's, or a folder in which the first files include one."""
    if not path.is_dir():
        return _has_leans_name(Path(os.path.realpath(path)).name)
    for _, _, names in itertools.islice(os.walk(path), _MOST_EMPTY_FOLDERS):
        if visible := [it for it in names if not it.startswith(".")]:
            return any(map(_has_leans_name, visible))
    return False


def is_empty(folder: Path) -> bool:
    with suppress(OSError):
        return not any(folder.iterdir())
    return False


def without_secrets(path: Path) -> list[Path]:
    """The path or, for a folder that holds keys, its other parts. Of the home folder, only what is Lean's."""
    if not os.path.isdir(path):  # noqa: PTH112
        return [path]
    home = Path(os.path.realpath(os.path.expanduser("~")))  # noqa: PTH111
    with suppress(OSError):
        if home.is_relative_to(os.path.realpath(path)):
            parts = (it for it in path.iterdir() if not home.is_relative_to(os.path.realpath(it)))
            return [
                it
                for it in parts
                if (not it.is_symlink() if it.name == ".lake" else it.name[0] != "." and is_leans(it))
            ]
        if closed := {*path.glob(".env*"), *filter(_has_password, [path / ".git"])}:
            # A right that is given to a link would go to its target.
            return [it for it in path.iterdir() if it not in closed and not it.is_symlink()]
        return [path]
    return []


def _has_password(repository: Path) -> bool:
    with suppress(OSError):
        if (settings := repository / "config").is_file():
            with settings.open("rb") as file:
                return bool(_GIT_PASSWORD.search(file.read(1 << 20)))
    return False


def _has_leans_name(name: str) -> bool:
    return name.endswith(_LEAN_SUFFIXES) or name in _LAKE_NAMES


@functools.cache
def _program_files(program: Path, modified_ns: int) -> tuple[Path, ...]:
    real = program.resolve()
    files, prefixes = [real], [real.parent.parent] if real.parent.name == "bin" else []
    if program.stem in ("lean", "lake"):
        files += [real.with_name(it) for it in ("lean", "lake")]
        if _is_script(real):
            files.append(elan.elan_home())
            prefixes += _reported_prefix(program.with_stem("lean"))
    for prefix in prefixes:
        files += [prefix / it for it in (*_PARTS_OF_A_PREFIX, "src/lean", "share/lean", "pyvenv.cfg")]
        files += prefix.glob("*-conda-*")
        # A toolchain can be made of links into another.
        if (prefix / "lib/lean").is_dir() and prefix != Path("/usr"):
            parts = (it for folder in ("bin", "lib", "lib/lean") for it in (prefix / folder).glob("*"))
            targets = (Path(os.path.realpath(it)) for it in parts if it.is_symlink())
            files += [it for it in targets if not it.is_relative_to(prefix)]
    return tuple(dict.fromkeys(filter(os.path.exists, files)))


def _is_script(program: Path) -> bool:
    with program.open("rb") as file:
        return file.read(2) == b"#!"


def _reported_prefix(lean: Path) -> list[Path]:
    """Where the Lean behind a wrapping script is."""
    with suppress(OSError, subprocess.SubprocessError):
        said = subprocess.check_output(
            [lean, "--print-prefix"],
            cwd=lean.anchor,
            stdin=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            timeout=_PROBE_SECONDS,
        )
        return [it for it in [Path(os.fsdecode(said.strip()))] if it.is_absolute()]
    return []
