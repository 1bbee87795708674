"""`holes`."""

import asyncio
from pathlib import Path
from typing import Annotated

import typer

from harness.cli import options
from harness.cli.installing import offering_install
from harness.cli.output import INVALID, print_json, show
from harness.cli.running import progress_bar
from harness.leaneval.holes.layout import is_workspace, workspace_of
from harness.leaneval.holes.report import HolesReport
from harness.profiles.leaneval import DEFAULT_MEMORY_MB, DEFAULT_SECONDS, Allowance
from harness.render.holes import holes_lines
from harness.service.holes import check_holes


def holes(
    folder: Annotated[
        Path, typer.Argument(metavar="[DIR]", help="A workspace, or a folder of them.")
    ] = Path(),
    timeout: Annotated[
        float, typer.Option(metavar="S", help="Seconds after which a file is stopped.")
    ] = DEFAULT_SECONDS,
    memory_limit: Annotated[
        int, typer.Option(metavar="MB", help="Memory past which a file is stopped.")
    ] = DEFAULT_MEMORY_MB,
    confirm: Annotated[
        bool, typer.Option("--confirm", help="Have `lake comparator` judge a complete workspace too.")
    ] = False,
    as_json: options.Json = False,
) -> None:
    """Forecast what comparator says of each hole of a LeanEval workspace. No file there is changed."""
    if folder.is_file():
        folder = workspace_of(folder.absolute()) or folder
    allowance = Allowance(timeout, memory_limit)

    def check() -> HolesReport:
        with progress_bar("Starting Lean") as update:
            checking = check_holes(folder, allowance, lambda step: update(0, None, step), confirm=confirm)
            return asyncio.run(checking)

    report = offering_install(check)
    if as_json:
        print_json(report)
    else:
        show(holes_lines(folder, report, as_table=not is_workspace(folder)))
    if not report.complete:
        raise typer.Exit(INVALID)
