"""`check`."""

from pathlib import Path
from typing import Annotated

import typer

from harness.cli import options
from harness.cli.output import INVALID, print_json, show
from harness.render.terminal import check_lines
from harness.service.checking import check_submission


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
