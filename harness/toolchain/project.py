"""Find the Lean of a user's folder or Lake project, which may be of any version."""

import itertools
import platform
import re
import shlex
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from harness.errors import UserError
from harness.toolchain import (
    Lean,
    LeanNotFoundError,
    candidates,
    chosen_executable,
    elan,
    find_lean,
    in_judge_series,
    is_older,
    own_lean,
)
from harness.toolchain.programs import find_program, lean_version

OLDEST_SERIES = "4.20"


class ToolchainMissingError(UserError):
    """A folder pins a toolchain that elan could install."""

    def __init__(self, folder: Path, toolchain: str) -> None:
        super().__init__(folder, toolchain)
        self.folder, self.toolchain = folder, toolchain

    def __str__(self) -> str:
        install = "Run" if elan.find_elan() else "Install elan, Lean's version manager, and run"
        return (
            f"{self.folder} needs the toolchain {self.toolchain}, which is not installed. {install} "
            f"`elan toolchain install {shlex.quote(self.toolchain)}`, or set DMI_LEAN_BIN to its `lean`."
        )


@dataclass(frozen=True)
class ProjectTools:
    lean: Lean
    lake: Path
    """Like `lean.executable`, the real program and never elan's shim."""


def has_lakefile(root: Path) -> bool:
    return any((root / name).is_file() for name in ("lakefile.lean", "lakefile.toml"))


def lean_for(folder: Path) -> Lean:
    """The Lean that `folder` pins. With no pin, the one that scores, or else any. It never downloads."""
    if pinned := elan.pinned_toolchain(folder):
        # The pin comes first, or the user would be told to install a Lean that we then refuse.
        if named := re.search(r"(?:^|:)v?(\d+\.\d+\.\d+)", pinned):
            _require_recent(folder, named[1])
        if (lean := _installed_for(pinned, newer_patch=True)) is None:
            raise ToolchainMissingError(folder, pinned)
    else:
        lean = _unpinned_lean(folder)
    _require_recent(folder, lean.version)
    return lean


def same_lean_here(lean: Lean) -> Lean:
    """This machine's copy of a Lean that was found on another."""
    if lean_version(lean.executable) == lean.version:
        return lean
    if found := _installed_for(elan.toolchain_of(lean.version), newer_patch=False):
        return found
    raise UserError(f"The machine {platform.node()} has no Lean {lean.version}.")


def project_tools(root: Path) -> ProjectTools:
    lean = lean_for(root)
    lake = _lake_beside(lean.executable)
    if lake is None:
        raise UserError(f"There is no `lake` beside {lean.executable}. Set DMI_LEAN_BIN to a whole Lean.")
    return ProjectTools(lean, lake)


def server_command(root: Path) -> list[str]:
    """The command of the project's own server, whatever its version, to be run in `root`."""
    lean = _serving_lean(root)
    if not has_lakefile(root):
        return [str(lean), "--server"]
    lake = _lake_beside(lean) or find_program("lake")
    if lake is None:
        raise LeanNotFoundError(f"{root} has a lakefile, but `lake` is neither beside {lean} nor on PATH.")
    return [str(lake), "serve", "--"]


def _serving_lean(root: Path) -> Path:
    usual = find_program("lean") or find_program("lean", elan.elan_home() / "bin")
    shim = usual if usual and elan.is_shim(usual) else None
    pinned = elan.pinned_toolchain(root)
    if pinned is None:
        with suppress(UserError):
            return find_lean().executable
        if shim and not elan.installed_toolchains():
            usual = None
    elif shim or not usual:
        if shim and elan.installed_lean(pinned):
            return shim
        # Lake's compiled files belong to one patch level, but lone files are not worth a second download.
        if lean := _installed_for(pinned, newer_patch=not has_lakefile(root)):
            return lean.executable
        if shim:
            return shim
    if executable := chosen_executable() or usual or own_lean():
        return executable
    raise LeanNotFoundError(
        "Lean was not found. Run `dmi-lean setup` to install it, or set DMI_LEAN_BIN to a `lean` executable."
    )


def _require_recent(folder: Path, version: str) -> None:
    if is_older(version.partition("-")[0], f"{OLDEST_SERIES}.0"):
        raise UserError(f"{folder} is on Lean {version}. dmi-lean needs Lean {OLDEST_SERIES} or later.")


def _unpinned_lean(folder: Path) -> Lean:
    if chosen := _asked(chosen_executable(), "DMI_LEAN_BIN"):
        return chosen
    # A project was built by what `lake` means in the user's shell.
    if has_lakefile(folder) and (usual := _usual_lean()):
        return usual
    try:
        return find_lean()
    except LeanNotFoundError:
        if (usual := _usual_lean()) and not is_older(usual.version, f"{OLDEST_SERIES}.0"):
            return usual
        raise


def _usual_lean() -> Lean | None:
    default = elan.default_toolchain()
    return _asked(find_program("lean"), "PATH") or _asked(elan.installed_lean(default or ""), "elan")


def _installed_for(toolchain: str, *, newer_patch: bool) -> Lean | None:
    """With `newer_patch`, a later release of the same series may stand in. An earlier one has more faults."""
    if lean := _asked(elan.installed_lean(toolchain), "elan"):
        return lean
    if (release := elan.release_of(toolchain)) is None:
        return None
    stand_in = None
    for lean in filter(None, itertools.chain([_asked(chosen_executable(), "DMI_LEAN_BIN")], candidates())):
        if lean.version == release:
            return lean
        if in_judge_series(release) and in_judge_series(lean.version) and is_older(release, lean.version):
            stand_in = stand_in or lean
    return stand_in if newer_patch else None


def _asked(executable: Path | None, origin: str) -> Lean | None:
    if executable and not elan.is_shim(executable) and (version := lean_version(executable)):
        return Lean(executable, version, origin)
    return None


def _lake_beside(lean: Path) -> Path | None:
    # A link to `lean` can stand in a folder whose `lake` belongs to another toolchain.
    return find_program("lake", lean.resolve().parent) or find_program("lake", lean.parent)
