"""`ready`."""

from pathlib import Path
from typing import Annotated

import typer

from harness.cli import options
from harness.cli.installing import ready_lean
from harness.cli.output import INVALID, print_json, show
from harness.cli.running import with_scorer
from harness.goals.selection import parse_seeds
from harness.render.readiness import readiness_lines
from harness.scoring.task import named_task
from harness.service.ready import check_ready, check_rules


def ready(
    allowed: options.LimitOptions,
    folder: Annotated[
        Path, typer.Argument(metavar="[DIR]", help="The task folder, or a submission in it.")
    ] = Path(),
    seeds: Annotated[
        str | None, typer.Option(metavar="A-B", help="The estimate's seeds. Default: five fresh ones.")
    ] = None,
    as_json: options.Json = False,
) -> None:
    """Check a task's submission in every way before you submit it, and print a run log. It never submits."""
    task, limits = named_task(folder), allowed.limits()
    fresh = None if seeds is None else parse_seeds(seeds)
    result = check_rules(task)
    if result.valid:
        result = with_scorer(
            ready_lean(),
            lambda scorer, on_progress: check_ready(
                scorer, task, seeds=fresh, limits=limits, on_progress=on_progress
            ),
        )
    if as_json:
        print_json(result)
    else:
        show(readiness_lines(str(task.submission), result))
    if not result.ready:
        raise typer.Exit(INVALID)
