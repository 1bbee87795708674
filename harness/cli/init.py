"""`init`."""

from pathlib import Path
from typing import Annotated

import typer

from harness.cli.output import show
from harness.render.lines import line
from harness.scoring.task import task_of
from harness.service.scaffold import new_submission
from harness.shell import quoted


def init(
    folder: Annotated[Path, typer.Argument(metavar="[DIR]", help="Where to write.")] = Path(),
    tactic: Annotated[
        str, typer.Option("--from", metavar="NAME", help="baseline, chain or champion.")
    ] = "baseline",
) -> None:
    """Start a submission: write tactic.lean and lean-toolchain. Nothing is overwritten."""
    written = new_submission(folder, tactic)
    show(line(f"Wrote {path}") for path in written)
    to_score = folder if task_of(written[0]) else written[0]
    show([[("Next: ", ""), (f"dmi-lean score {quoted(to_score)}", "bold")]])
