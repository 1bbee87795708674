"""`holes`."""

import asyncio
import contextlib
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated

import typer

from harness.cli import options
from harness.cli.output import INVALID, is_terminal, print_json, show
from harness.leaneval.holes.layout import is_workspace, workspace_of
from harness.profiles.leaneval import DEFAULT_MEMORY_MB, DEFAULT_SECONDS, Allowance
from harness.render.escaping import visible
from harness.render.holes import holes_lines
from harness.service.holes import OnStep, check_holes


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
    as_json: options.Json = False,
) -> None:
    """Forecast what comparator says of each hole of a LeanEval workspace. No file there is changed."""
    if folder.is_file():
        folder = workspace_of(folder.absolute()) or folder
    with _showing_steps() as on_step:
        report = asyncio.run(check_holes(folder, Allowance(timeout, memory_limit), on_step))
    if as_json:
        print_json(report)
    else:
        show(holes_lines(folder, report, as_table=not is_workspace(folder)))
    if not report.complete:
        raise typer.Exit(INVALID)


@contextlib.contextmanager
def _showing_steps() -> Iterator[OnStep]:
    if not is_terminal(sys.stderr):
        yield lambda _: None
        return
    from rich.console import Console
    from rich.text import Text

    with Console(stderr=True).status("Starting Lean") as status:
        yield lambda step: status.update(Text(visible(step)))
