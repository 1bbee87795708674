"""`generate`."""

from pathlib import Path
from typing import Annotated

import typer

from harness.cli import options
from harness.cli.output import note, print_bytes
from harness.goals.selection import Selection
from harness.service.files import write_new
from harness.service.generated import described, problems_file
from harness.text.phrases import plural


def generate(
    seed: options.Seed = None,
    count: options.Count = None,
    tier: options.Tier = None,
    out: Annotated[
        Path | None, typer.Option(metavar="F", help="Write this new file, not standard output.")
    ] = None,
) -> None:
    """Write a goal set as a problems file."""
    selection = Selection(seed=seed, count=count, tier=tier)
    content, goals = problems_file(selection)
    if out is None:
        print_bytes(content)
    else:
        write_new(out, content)
        note(f"Wrote {plural(goals, 'goal')} to {out}: {described(selection.label)}.")
