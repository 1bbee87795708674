"""`setup`."""

import asyncio
from pathlib import Path
from typing import Annotated

import typer

from harness.cli.installing import ready_lean
from harness.cli.output import note, show
from harness.lean.allowed import allow
from harness.lean.build import is_built, worker_library
from harness.lean.confinement import confinement
from harness.toolchain import JUDGE_VERSION, find_lean
from harness.toolchain.install import Source


def setup(
    install: Annotated[
        bool, typer.Option(help="Install Lean if there is none. Without it, only look.")
    ] = True,
    source: Annotated[
        Source | None, typer.Option("--from", help="Where to install from. Default: elan, if you have it.")
    ] = None,
    allowed: Annotated[
        list[Path] | None,
        typer.Option(
            "--allow",
            metavar="FILE",
            help="Let this problems file or data set run where Lean is not confined.",
        ),
    ] = None,
) -> None:
    """Find or install Lean 4.33, and say which is used and how it is confined."""
    if allowed:
        for file in allowed:
            allow(file)
            note(f"{file} may now run unconfined, until it changes.")
        return
    lean = ready_lean(source=source) if install else find_lean()
    if install and not is_built(lean):
        note("Preparing it for scoring.")
        asyncio.run(worker_library(lean))
    lines = [[(f"Lean {lean.version}", "bold"), (f" at {lean.executable} ({lean.origin})", "")]]
    if lean.version != JUDGE_VERSION:
        lines.append([(f"The judge runs {JUDGE_VERSION}, so a verdict might differ there.", "")])
    here = confinement()
    show([*lines, [(here.description, "" if here.active else "bold yellow")]])
