"""`setup`."""

import asyncio
from pathlib import Path
from typing import Annotated

import typer

from harness.cli.installing import offering_install, ready_lean
from harness.cli.output import note, show
from harness.cli.running import progress_bar
from harness.errors import UserError
from harness.lean.allowed import allow
from harness.lean.build import is_built, worker_library
from harness.lean.confinement import confinement
from harness.service.drivers import drivers_of
from harness.toolchain import ELAN_COMMAND, JUDGE_VERSION, Lean, find_lean, is_older
from harness.toolchain.install import Source
from harness.toolchain.project import has_lakefile, lean_for

Lines = list[list[tuple[str, str]]]


def setup(
    project: Annotated[
        Path | None,
        typer.Argument(
            metavar="[PROJECT]", help="Set up this folder's own Lean, for bench, prove and holes, instead."
        ),
    ] = None,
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
    """Find or install Lean 4.33, or a project's own Lean, and say which is used and how it is confined."""
    if project and not project.is_dir():
        raise UserError(f"{project} is not a folder. Name a project, or one file after each --allow.")
    for file in allowed or []:
        allow(file)
        note(f"{file} may now run unconfined, until it changes.")
    if project:
        lines = _serving(
            project, offering_install(lambda: lean_for(project)) if install else lean_for(project)
        )
    elif allowed:
        return
    else:
        lines = _scoring(ready_lean(source=source) if install else find_lean(), prepare=install)
        if any(map(has_lakefile, (here := Path.cwd(), *here.parents))):
            lines.append([("`dmi-lean setup .` says which Lean serves the project that you are in.", "")])
    confined = confinement()
    show([*lines, [(confined.description, "" if confined.active else "bold yellow")]])


def _scoring(lean: Lean, *, prepare: bool) -> Lines:
    if prepare and not is_built(lean):
        note("Preparing it for scoring.")
        asyncio.run(worker_library(lean))
    lines = [_named(lean)]
    if lean.version != JUDGE_VERSION:
        lines.append([(f"The judge runs {JUDGE_VERSION}, so a verdict might differ there.", "")])
    if is_older(lean.version, JUDGE_VERSION):
        lines.append([(f"It also mends faults of this kernel. To get it, run `{ELAN_COMMAND}`.", "")])
    return lines


def _serving(project: Path, lean: Lean) -> Lines:
    with progress_bar("Trying our workers on this Lean (once only)"):
        drivers = asyncio.run(drivers_of(lean))
    lines = [[*_named(lean), (f" serves {project.resolve()}", "")]]
    for it in drivers:
        lines.append([(it.command, "bold"), (f" {it.how}.", "")])
        lines += [[(f"  {each}", "")] for each in it.notes]
    return lines


def _named(lean: Lean) -> list[tuple[str, str]]:
    return [(f"Lean {lean.version}", "bold"), (f" at {lean.executable} ({lean.origin})", "")]
