"""What elan, Lean's version manager, has installed and would choose.

This reads elan's folder and never runs its `lean`, which downloads any toolchain that it lacks.
"""

import os
import re
import tomllib
from contextlib import suppress
from pathlib import Path
from typing import Any

from harness.errors import UserError
from harness.toolchain.programs import find_program

_OFFICIAL = "leanprover/lean4"
_RELEASE = re.compile(rf"(?:{_OFFICIAL}:)?v?(\d+\.\d+\.\d+(?:-rc\d+)?)")
_LONGEST_PIN = 1000
_CHANNELS = {
    "stable": rf"{_OFFICIAL}:v[\d.]+",
    "beta": rf"{_OFFICIAL}:v[\d.]+-rc\d+",
    "nightly": rf"{_OFFICIAL}-nightly:nightly-[\d-]+",
}


def elan_home() -> Path:
    return Path(os.environ.get("ELAN_HOME") or os.path.expanduser("~/.elan")).absolute()  # noqa: PTH111


def find_elan() -> Path | None:
    """An editor that was started from the desktop often lacks elan's folder on its PATH."""
    return find_program("elan") or find_program("elan", elan_home() / "bin")


def is_shim(lean: Path) -> bool:
    """Whether this `lean` is elan in disguise, which picks a toolchain by the working folder."""
    return find_program("elan", lean.resolve().parent) is not None


def installed_toolchains() -> dict[str, Path]:
    """The `lean` of each toolchain by its name, linked ones included."""
    found = {}
    with suppress(OSError):
        for folder in sorted((elan_home() / "toolchains").iterdir()):
            if lean := find_program("lean", folder / "bin"):
                found[folder.name.replace("---", ":").replace("--", "/")] = lean
    return found


def installed_lean(toolchain: str) -> Path | None:
    installed = installed_toolchains()
    # elan also accepts short names for releases, and takes nightly builds from a repository of their own.
    release = release_of(toolchain)
    full_name = (
        toolchain_of(release) if release else toolchain.replace("lean4:nightly", "lean4-nightly:nightly")
    )
    if channel := _CHANNELS.get(toolchain.removeprefix(f"{_OFFICIAL}:")):
        # With no network, elan too takes the newest that it has.
        names = [it for it in installed if re.fullmatch(channel, it)]
        full_name = max(names, key=lambda it: [*map(int, re.findall(r"\d+", it))], default="")
    return installed.get(toolchain) or installed.get(full_name)


def is_official(toolchain: str) -> bool:
    """Any other name makes elan fetch programs from the repository that it names."""
    return bool(re.fullmatch(rf"(?:{_OFFICIAL}(?:-nightly)?:)?\w[\w.-]*", toolchain, re.ASCII))


def default_toolchain() -> str | None:
    return _settings().get("default_toolchain")


def release_of(toolchain: str) -> str | None:
    """The version that a toolchain's name stands for, if it is an official release."""
    found = _RELEASE.fullmatch(toolchain)
    return found[1] if found else None


def toolchain_of(release: str) -> str:
    return f"{_OFFICIAL}:v{release}"


def pinned_toolchain(folder: Path) -> str | None:
    """The toolchain that elan would use in `folder`, unless that is only its default."""
    if chosen := os.environ.get("ELAN_TOOLCHAIN"):
        return chosen
    overrides: dict[str, str] = _settings().get("overrides", {})
    folder = folder.resolve()
    for each in (folder, *folder.parents):
        if str(each) in overrides:
            return overrides[str(each)]
        with suppress(OSError):
            if (each / "lean-toolchain").is_file():
                return _pin_in(each / "lean-toolchain")
    return None


def _pin_in(file: Path) -> str:
    with file.open(encoding="utf-8-sig", errors="replace") as text:
        name = text.read(_LONGEST_PIN).strip().partition("\n")[0].strip()
    # Our messages show the name, and a stranger's link could lead to a secret.
    if file.resolve().name != file.name and not (release_of(name) or installed_lean(name)):
        raise UserError(f"{file} is a link to {file.resolve()}, which names no toolchain that we know.")
    return name


def _settings() -> dict[str, Any]:
    with suppress(OSError, ValueError):
        return tomllib.loads((elan_home() / "settings.toml").read_text("utf-8"))
    return {}
