"""Get a Lean for a command, installing it if there is none."""

import sys

from harness.cli.output import note
from harness.goals.selection import Selection
from harness.lean.toolchain import (
    INSTALL_NOTICE,
    Lean,
    LeanNotFoundError,
    find_lean,
    install_lean,
    own_prefix,
)


def ready_lean(selection: Selection | None = None) -> Lean:
    """Find Lean, or install it, but not for goals that cannot be read."""
    try:
        return find_lean()
    except LeanNotFoundError as missing:
        if selection:
            next(selection.goal_sets())
        note(f"{str(missing).partition('. Run ')[0]}. Installing it in {own_prefix()}.\n{INSTALL_NOTICE}")
    return install_lean(
        show_progress=sys.stderr.isatty(),
        on_wait=lambda: note("Waiting for another dmi-lean that is installing it."),
    )
