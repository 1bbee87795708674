"""`setup`."""

from typing import Annotated

import typer

from harness.cli.installing import ready_lean
from harness.cli.output import note, show
from harness.lean.toolchain import find_lean


def setup(
    install: Annotated[
        bool, typer.Option(help="Install Lean if there is none. Without it, only look.")
    ] = True,
) -> None:
    """Find or install Lean 4.33, and say which is used."""
    lean = ready_lean() if install else find_lean()
    if install:
        import asyncio

        from harness.lean.build import is_built, worker_library

        if not is_built(lean):
            note("Preparing it for scoring.")
            asyncio.run(worker_library(lean))
    show([[(f"Lean {lean.version}", "bold"), (f" at {lean.executable} ({lean.origin})", "")]])
