"""Find the Lean of a user's folder or Lake project, which may be of any version."""

from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from harness.errors import UserError
from harness.toolchain import (
    Lean,
    LeanNotFoundError,
    chosen_executable,
    elan,
    find_lean,
    in_judge_series,
    own_lean,
)
from harness.toolchain.programs import find_program, lean_version


@dataclass(frozen=True)
class ProjectTools:
    lean: Lean
    lake: Path
    """Like `lean.executable`, the real program and never elan's shim."""


def has_lakefile(root: Path) -> bool:
    return any((root / name).is_file() for name in ("lakefile.lean", "lakefile.toml"))


def project_tools(root: Path) -> ProjectTools:
    """The Lean that `root` pins, or else the scoring Lean, and its `lake`. It never downloads."""
    pinned = elan.pinned_toolchain(root)
    lean = _installed_for(pinned, other_patch=True) if pinned else find_lean()
    if lean is None:
        install = "Run" if elan.find_elan() else "Install elan, Lean's version manager, and run"
        raise UserError(
            f"{root} needs the toolchain {pinned}, which is not installed. "
            f"{install} `elan toolchain install {pinned}`, or set DMI_LEAN_BIN to its `lean`."
        )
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
        if lean := _installed_for(pinned, other_patch=not has_lakefile(root)):
            return lean.executable
        if shim:
            return shim
    if executable := chosen_executable() or usual or own_lean():
        return executable
    raise LeanNotFoundError(
        "Lean was not found. Run `dmi-lean setup` to install it, or set DMI_LEAN_BIN to a `lean` executable."
    )


def _installed_for(toolchain: str, *, other_patch: bool) -> Lean | None:
    """With `other_patch`, the scoring Lean may stand in for a missing toolchain of its series."""
    if (executable := elan.installed_lean(toolchain)) and (version := lean_version(executable)):
        return Lean(executable, version, "elan")
    if (release := elan.release_of(toolchain)) is None:
        return None
    with suppress(UserError):
        places = {"DMI_LEAN_BIN": chosen_executable(), "PATH": find_program("lean")}
        for origin, executable in places.items():
            if executable and not elan.is_shim(executable) and lean_version(executable) == release:
                return Lean(executable, release, origin)
        scoring = find_lean()
        if scoring.version == release or (other_patch and in_judge_series(release)):
            return scoring
    return None


def _lake_beside(lean: Path) -> Path | None:
    # A link to `lean` can stand in a folder whose `lake` belongs to another toolchain.
    return find_program("lake", lean.resolve().parent) or find_program("lake", lean.parent)
