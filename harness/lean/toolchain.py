"""Find the Lean that scores, and the Lean that serves a project."""

import os
import re
import shutil
import subprocess
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import platformdirs

from harness.errors import UserError

LEAN_SERIES = "4.33"
JUDGE_TOOLCHAIN = "leanprover/lean4:v4.33.1"
ELAN_COMMAND = f"elan toolchain install {JUDGE_TOOLCHAIN}"
INSTALL_NOTICE = f"Lean {LEAN_SERIES} comes from conda-forge: about 780 MB to fetch and 3.7 GB on disk."
_PROBE_SECONDS = 60


class LeanNotFoundError(UserError):
    """There is no Lean of the judge's series, and installing one would mend that."""


@dataclass(frozen=True)
class Lean:
    executable: Path
    version: str
    origin: str
    """Where it was found, in words for the user."""


def cache_folder() -> Path:
    return Path(os.environ.get("DMI_LEAN_CACHE") or platformdirs.user_cache_dir("dmi-lean"))


def own_prefix() -> Path:
    return cache_folder() / f"lean-{LEAN_SERIES}"


def find_lean() -> Lean:
    """The Lean to score with. It never installs, and never settles for another series."""
    if chosen := os.environ.get("DMI_LEAN_BIN"):
        return _chosen_lean(chosen)
    others = []
    for executable, origin in _candidates():
        version = _version(executable)
        if version and version.startswith(f"{LEAN_SERIES}."):
            return Lean(executable, version, origin)
        if version:
            others.append(f" ({executable} is {version}, whose simp set gives other scores)")
    raise LeanNotFoundError(
        f"Lean {LEAN_SERIES} was not found{''.join(others[:1])}. Run `dmi-lean setup` to install it, "
        f"or `{ELAN_COMMAND}`, or set DMI_LEAN_BIN to a `lean` executable."
    )


def install_lean(*, show_progress: bool = False, on_wait: Callable[[], None] = lambda: None) -> Lean:
    """Install our own copy. `on_wait` is called if another process is doing so already."""
    from harness.lean import conda

    by_elan = f"install elan, Lean's version manager, and run `{ELAN_COMMAND}`"
    try:
        conda.install([f"lean4={LEAN_SERIES}"], own_prefix(), show_progress=show_progress, on_wait=on_wait)
    except conda.NoBuildError as error:
        raise UserError(f"{error}. Instead, {by_elan}.") from error
    except conda.InstallError as error:
        raise UserError(
            f"Could not install Lean {LEAN_SERIES}: {error}\nCheck the network and the free space in "
            f"{cache_folder()}, then run `dmi-lean setup` again. Or {by_elan}, or set DMI_LEAN_BIN to a "
            f"`lean` of version {LEAN_SERIES}."
        ) from error
    return find_lean()


def server_command(root: Path) -> list[str]:
    """The command of the project's own server, whatever its version, to be run in `root`."""
    lean = _project_lean(root)
    if not any((root / name).is_file() for name in ("lakefile.lean", "lakefile.toml")):
        return [str(lean), "--server"]
    lake = _program("lake", lean.parent) or _program("lake")
    if lake is None:
        raise LeanNotFoundError(f"{root} has a lakefile, but `lake` is neither beside {lean} nor on PATH.")
    return [str(lake), "serve", "--"]


def own_lean() -> Path | None:
    """Our own copy, once its install has finished."""
    from harness.lean.conda import is_installed

    return _program("lean", own_prefix() / "bin") if is_installed(own_prefix()) else None


def _project_lean(root: Path) -> Path:
    on_path = _program("lean")
    if on_path and _elan_beside(on_path) and (root / "lean-toolchain").is_file():
        return on_path
    if chosen := os.environ.get("DMI_LEAN_BIN"):
        return _chosen_executable(chosen)
    if lean := on_path or own_lean():
        return lean
    raise LeanNotFoundError(
        "Lean was not found. Run `dmi-lean setup` to install it, or set DMI_LEAN_BIN to a `lean` executable."
    )


def _chosen_executable(chosen: str) -> Path:
    executable = _program(str(Path(chosen).expanduser()))
    if executable is None:
        raise UserError(
            f"DMI_LEAN_BIN is {chosen}, which is not an executable. Point it at a `lean` of "
            f"version {LEAN_SERIES}, or unset it and run `dmi-lean setup`."
        )
    return executable


def _chosen_lean(chosen: str) -> Lean:
    executable = _chosen_executable(chosen)
    # An elan shim picks its version by the working folder, so go to the toolchain behind it.
    if elan := _elan_beside(executable):
        executable = _elan_lean(elan) or executable
    version = _version(executable)
    if version is None or not version.startswith(f"{LEAN_SERIES}."):
        what = f"Lean {version}" if version else "not a working Lean"
        raise UserError(
            f"DMI_LEAN_BIN is {chosen}, which is {what}. The judge runs {LEAN_SERIES}, and the score depends "
            f"on its simp set. Point it at Lean {LEAN_SERIES}, or unset it and run `dmi-lean setup`."
        )
    return Lean(executable, version, "DMI_LEAN_BIN")


def _candidates() -> list[tuple[Path, str]]:
    on_path = _program("lean")
    elan = _elan_beside(on_path) if on_path else None
    first = (_elan_lean(elan), "elan") if elan else (on_path, "PATH")
    found = [first, (own_lean(), "dmi-lean's own copy")]
    return [(executable, origin) for executable, origin in found if executable]


def _elan_beside(lean: Path) -> Path | None:
    return _program("elan", lean.parent)


def _elan_lean(elan: Path) -> Path | None:
    """The executable of elan's newest installed toolchain of our series. Asking downloads nothing."""
    listed = _output([str(elan), "toolchain", "list"])
    patches = re.findall(rf"^leanprover/lean4:v{re.escape(LEAN_SERIES)}\.(\d+)(?!\S)", listed, re.M)
    if not patches:
        return None
    toolchain = f"leanprover/lean4:v{LEAN_SERIES}.{max(patches, key=int)}"
    prefix = _output([str(elan), "run", toolchain, "lean", "--print-prefix"]).strip()
    return _program("lean", Path(prefix, "bin")) if prefix else None


def _program(name: str, folder: Path | None = None) -> Path | None:
    found = shutil.which(name, path=folder)
    return Path(found).absolute() if found else None


def _version(executable: Path) -> str | None:
    found = re.search(r"Lean \(version (\d+\.\d+\.[^,\s)]+)", _output([str(executable), "--version"]))
    return found[1] if found else None


def _output(command: list[str]) -> str:
    try:
        done = subprocess.run(
            command,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            encoding="utf-8",
            errors="replace",
            timeout=_PROBE_SECONDS,
            check=False,
        )
    except (OSError, subprocess.TimeoutExpired):
        return ""
    return done.stdout if done.returncode == 0 else ""
