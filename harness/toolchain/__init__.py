"""Find the Lean that scores. Nothing here downloads anything."""

import math
import os
import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import platformdirs

from harness.errors import UserError
from harness.toolchain import elan
from harness.toolchain.conda import is_installed
from harness.toolchain.programs import find_program, lean_version, program_at

LEAN_SERIES = "4.33"
JUDGE_VERSION = f"{LEAN_SERIES}.1"
JUDGE_TOOLCHAIN = elan.toolchain_of(JUDGE_VERSION)
ELAN_COMMAND = f"elan toolchain install {JUDGE_TOOLCHAIN}"
_FINAL_RELEASE = re.compile(rf"{re.escape(LEAN_SERIES)}\.(\d+)")


class LeanNotFoundError(UserError):
    """There is no Lean of the judge's series, and installing one would mend that."""


@dataclass(frozen=True)
class Lean:
    executable: Path
    version: str
    origin: str
    """Where it was found, in words for the user."""

    @property
    def past_errors(self) -> tuple[str, ...]:
        """The arguments that keep it from exiting at its hundredth error. It ignores `weak.maxErrors`."""
        return () if is_older(self.version, "4.24.0-rc1") else ("-DmaxErrors=0",)


def cache_folder() -> Path:
    return Path(os.environ.get("DMI_LEAN_CACHE") or platformdirs.user_cache_dir("dmi-lean"))


def data_folder() -> Path:
    return Path(os.environ.get("DMI_LEAN_DATA") or platformdirs.user_data_dir("dmi-lean"))


def own_prefix() -> Path:
    return cache_folder() / f"lean-{LEAN_SERIES}"


def own_lean() -> Path | None:
    """Our own copy, once its install has finished."""
    return find_program("lean", own_prefix() / "bin") if is_installed(own_prefix()) else None


def in_judge_series(version: str | None) -> bool:
    return version is not None and version.startswith(f"{LEAN_SERIES}.")


def is_older(version: str, other: str) -> bool:
    """A release comes after its candidates and its nightly builds."""

    def order(text: str) -> list[float]:
        release, dash, rest = text.partition("-")
        candidate = re.fullmatch(r"rc(\d+)", rest)
        last = int(candidate[1]) if candidate else 0 if dash else math.inf
        return [*map(int, re.findall(r"\d+", release)), last]

    return order(version) < order(other)


def find_lean() -> Lean:
    """The Lean to score with. It never installs, and never settles for another series."""
    if chosen := chosen_executable():
        return _chosen_lean(chosen)
    older, others = [], []
    for lean in candidates():
        if not in_judge_series(lean.version):
            others.append(f" ({lean.executable} is {lean.version}, whose simp set gives other scores)")
        elif is_older(lean.version, JUDGE_VERSION):
            older.append(lean)
        else:
            return lean
    if older:
        return older[0]
    raise LeanNotFoundError(
        f"Lean {LEAN_SERIES} was not found{''.join(others[:1])}. Run `dmi-lean setup` to install it, "
        f"or `{ELAN_COMMAND}`, or set DMI_LEAN_BIN to a `lean` executable."
    )


def toolchain_to_pin(lean: Lean | None = None) -> str:
    """What to write in a `lean-toolchain` so that elan fetches no second Lean, where `lean` scores."""
    if installed := _in_elan():
        return installed[0]
    try:
        version = (lean or find_lean()).version
    except UserError:
        return JUDGE_TOOLCHAIN
    return elan.toolchain_of(version) if elan.release_of(version) else JUDGE_TOOLCHAIN


def chosen_executable() -> Path | None:
    """The program that DMI_LEAN_BIN names, whatever its version."""
    if not (chosen := os.environ.get("DMI_LEAN_BIN")):
        return None
    if executable := program_at(Path(os.path.expanduser(chosen))):  # noqa: PTH111
        return executable
    raise UserError(
        f"DMI_LEAN_BIN is {chosen}, which is not an executable. Point it at a `lean` of "
        f"version {LEAN_SERIES}, or unset it and run `dmi-lean setup`."
    )


def _chosen_lean(executable: Path) -> Lean:
    if elan.is_shim(executable):
        if installed := _in_elan():
            return Lean(installed[1].executable, installed[1].version, "DMI_LEAN_BIN")
        raise LeanNotFoundError(
            f"DMI_LEAN_BIN is {executable}, which is elan's, and elan has no Lean {LEAN_SERIES}. "
            f"Run `{ELAN_COMMAND}`, or unset DMI_LEAN_BIN."
        )
    version = lean_version(executable)
    if version is None or not in_judge_series(version):
        what = f"Lean {version}" if version else "not a working Lean"
        raise UserError(
            f"DMI_LEAN_BIN is {executable}, which is {what}. The judge runs {LEAN_SERIES}, and the score "
            f"depends on its simp set. Point it at Lean {LEAN_SERIES}, or unset it and run `dmi-lean setup`."
        )
    return Lean(executable, version, "DMI_LEAN_BIN")


def candidates() -> Iterator[Lean]:
    """The `lean` on PATH, whatever its version, then elan's best for scoring, then our own copy."""
    on_path = find_program("lean")
    if on_path and not elan.is_shim(on_path) and (version := lean_version(on_path)):
        yield Lean(on_path, version, "PATH")
    if installed := _in_elan():
        yield installed[1]
    if (own := own_lean()) and (version := lean_version(own)):
        yield Lean(own, version, "dmi-lean's own copy")


def _in_elan() -> tuple[str, Lean] | None:
    """elan's best toolchain, with its name: the judge's own, the newest of its series, or a linked one."""
    installed = elan.installed_toolchains()
    patches = {
        name: int(found[1])
        for name in installed
        if (found := _FINAL_RELEASE.fullmatch(elan.release_of(name) or ""))
    }
    releases = sorted(patches, key=lambda name: (name != JUDGE_TOOLCHAIN, -patches[name]))
    # A name like these says nothing of the version, so each such toolchain has to be asked.
    others = [name for name in installed if not elan.release_of(name) and ":nightly-" not in name]
    for name in releases + others:
        if (version := lean_version(installed[name])) and _FINAL_RELEASE.fullmatch(version):
            return name, Lean(installed[name], version, "elan")
    return None
