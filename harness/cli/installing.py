"""Get a Lean for a command, installing it if there is none."""

import sys
from collections.abc import Callable
from typing import TypeVar

import typer

from harness.cli.output import note
from harness.goals.selection import Selection
from harness.toolchain import Lean, LeanNotFoundError, elan, find_lean
from harness.toolchain.install import Source, install_lean, install_with_elan
from harness.toolchain.project import ToolchainMissingError

T = TypeVar("T")


def ready_lean(selection: Selection | None = None, *, source: Source | None = None) -> Lean:
    """Find Lean, or install it, but not for goals that cannot be read."""
    try:
        return find_lean()
    except LeanNotFoundError as missing:
        if selection:
            next(selection.goal_sets())
        note(f"{str(missing).partition('. Run ')[0]}.")
        # elan's toolchains are the user's own, so whoever is there to answer is asked first.
        if (
            source is None
            and _can_ask()
            and not typer.confirm("Install it through elan?", default=True, err=True)
        ):
            raise LeanNotFoundError(
                "Nothing was installed. `dmi-lean setup --from conda-forge` installs a copy apart from elan."
            ) from None
    return install_lean(
        source=source,
        show_progress=sys.stderr.isatty(),
        on_wait=lambda: note("Waiting for another dmi-lean that is installing it."),
        on_note=note,
    )


def offering_install(work: Callable[[], T]) -> T:
    """Run `work`, and again after installing each Lean that it lacks. A pinned one needs the user's yes."""
    installed: set[str | None] = set()
    while True:
        try:
            return work()
        except LeanNotFoundError:
            if None in installed:
                raise
            ready_lean()
            installed.add(None)
        except ToolchainMissingError as missing:
            name = missing.toolchain
            if name in installed or not elan.is_official(name) or not _can_ask():
                raise
            note(f"{missing.folder} needs the toolchain {name}, which is not installed.")
            if not typer.confirm("Install it through elan?", default=True, err=True):
                raise
            install_with_elan(name, show_progress=True)
            installed.add(name)


def _can_ask() -> bool:
    return elan.find_elan() is not None and sys.stdin.isatty() and sys.stderr.isatty()
