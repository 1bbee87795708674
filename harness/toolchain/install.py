"""Install the Lean that scores: through elan where there is one, and else from conda-forge."""

import os
import subprocess
import sys
from collections.abc import Callable
from enum import StrEnum

from harness.errors import UserError
from harness.processes.tether import tethered
from harness.toolchain import (
    ELAN_COMMAND,
    JUDGE_TOOLCHAIN,
    LEAN_SERIES,
    Lean,
    allocator,
    cache_folder,
    conda,
    elan,
    find_lean,
    own_prefix,
)

INSTALL_NOTICE = f"Lean {LEAN_SERIES} comes from conda-forge: about 780 MB to fetch and 3.7 GB on disk."
_ELAN_INSTALLER = (
    "`curl.exe -O --location https://elan.lean-lang.org/elan-init.ps1` and "
    "`powershell -ExecutionPolicy Bypass -File elan-init.ps1 -DefaultToolchain none`"
    if sys.platform == "win32"
    else "`curl https://elan.lean-lang.org/elan-init.sh -sSf | sh -s -- --default-toolchain none`"
)
_GET_ELAN = f"Install elan, Lean's version manager, with {_ELAN_INSTALLER}. Then run `dmi-lean setup` again."
_NO_BUILD = f"conda-forge has no Lean {LEAN_SERIES} for this system."


class Source(StrEnum):
    ELAN = "elan"
    CONDA_FORGE = "conda-forge"


def usable_sources() -> list[Source]:
    """Where Lean can come from, best first. elan's copy also serves the user's other tools."""
    usable = {Source.ELAN: elan.find_elan() is not None, Source.CONDA_FORGE: sys.platform != "win32"}
    return [source for source in Source if usable[source]]


def install_notice(source: Source | None = None) -> str:
    """What an install would do, in a sentence to show first."""
    match source or next(iter(usable_sources()), None):
        case Source.ELAN:
            return f"elan will download {JUDGE_TOOLCHAIN} into {elan.elan_home()}."
        case Source.CONDA_FORGE:
            return f"{INSTALL_NOTICE} It goes into {own_prefix()}."
    return _GET_ELAN


def install_lean(
    *,
    source: Source | None = None,
    show_progress: bool = False,
    on_wait: Callable[[], None] = lambda: None,
    on_note: Callable[[str], None] = lambda _: None,
) -> Lean:
    """Install from `source`, or else from the first usable source that works.

    `on_wait` is called if another process is installing our own copy, and `on_note` with each step in words.
    """
    sources = [each for each in usable_sources() if source in (None, each)]
    if not sources:
        raise UserError(f"{'elan was not found.' if source is Source.ELAN else _NO_BUILD} {_GET_ELAN}")
    if Source.ELAN in sources:
        on_note(install_notice(Source.ELAN))
        try:
            install_with_elan(JUDGE_TOOLCHAIN, show_progress)
            return find_lean()
        except UserError as error:
            # Our own copy is no use to someone whose DMI_LEAN_BIN names elan's shim.
            if Source.CONDA_FORGE not in sources or os.environ.get("DMI_LEAN_BIN"):
                raise
            on_note(str(error))
    on_note(install_notice(Source.CONDA_FORGE))
    _install_own_copy(show_progress, on_wait)
    return find_lean()


def install_with_elan(toolchain: str, show_progress: bool) -> None:
    with subprocess.Popen(
        tethered([str(elan.find_elan()), "toolchain", "install", toolchain]),
        stdin=subprocess.PIPE,
        stdout=sys.stderr if show_progress else subprocess.DEVNULL,
        stderr=subprocess.PIPE,
        encoding="utf-8",
        errors="replace",
    ) as process:
        assert process.stderr
        said = process.stderr.read().splitlines()
    if process.returncode != 0:
        causes = [line.removeprefix("info: ") for line in said if line.startswith(("error:", "info: caused"))]
        cause = "; ".join(causes) or f"exit status {process.returncode}"
        raise UserError(f"`elan toolchain install {toolchain}` failed ({cause}).")


def _install_own_copy(show_progress: bool, on_wait: Callable[[], None]) -> None:
    packages = [f"lean4={LEAN_SERIES}", *allocator.CONDA_PACKAGES]
    try:
        conda.install(packages, own_prefix(), show_progress=show_progress, on_wait=on_wait)
    except conda.NoBuildError as error:
        advice = f"Run `{ELAN_COMMAND}`." if elan.find_elan() else _GET_ELAN
        raise UserError(f"{_NO_BUILD} {advice}") from error
    except conda.InstallError as error:
        raise UserError(
            f"Could not install Lean {LEAN_SERIES}: {error}\nCheck the network and the free space in "
            f"{cache_folder()}, then run `dmi-lean setup` again. Or, with Lean's version manager elan, run "
            f"`{ELAN_COMMAND}`. Or set DMI_LEAN_BIN to a `lean` of version {LEAN_SERIES}."
        ) from error
