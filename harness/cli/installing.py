"""Get a Lean for a command, installing it if there is none."""

import sys

import typer

from harness.cli.output import note
from harness.goals.selection import Selection
from harness.toolchain import Lean, LeanNotFoundError, find_lean
from harness.toolchain.install import Source, install_lean, usable_sources


def ready_lean(selection: Selection | None = None, *, source: Source | None = None) -> Lean:
    """Find Lean, or install it, but not for goals that cannot be read."""
    try:
        return find_lean()
    except LeanNotFoundError as missing:
        if selection:
            next(selection.goal_sets())
        note(f"{str(missing).partition('. Run ')[0]}.")
        # elan's toolchains are the user's own, so whoever is there to answer is asked first.
        can_ask = (
            source is None and Source.ELAN in usable_sources() and sys.stdin.isatty() and sys.stderr.isatty()
        )
        if can_ask and not typer.confirm("Install it through elan?", default=True, err=True):
            raise LeanNotFoundError(
                "Nothing was installed. `dmi-lean setup --from conda-forge` installs a copy apart from elan."
            ) from None
    return install_lean(
        source=source,
        show_progress=sys.stderr.isatty(),
        on_wait=lambda: note("Waiting for another dmi-lean that is installing it."),
        on_note=note,
    )
