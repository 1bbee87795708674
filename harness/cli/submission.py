"""`init` and `check`."""

from pathlib import Path
from typing import Annotated

import typer

from harness.cli import options
from harness.cli.output import INVALID, print_json, show
from harness.render.lines import line
from harness.render.terminal import check_lines
from harness.service.checking import check_submission
from harness.service.scaffold import new_submission
from harness.service.task import task_of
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


def check(
    file: options.File,
    problems: Annotated[
        Path | None,
        typer.Argument(metavar="[PROBLEMS]", help="A problems file whose definitions to warn of."),
    ] = None,
    as_json: options.Json = False,
) -> None:
    """Check a submission against the rules and the judge's traps, without Lean."""
    submission = options.read(file)
    result = check_submission(submission, problems)
    if as_json:
        print_json(result)
    else:
        show(check_lines(submission.name, result))
    if not result.valid:
        raise typer.Exit(INVALID)
