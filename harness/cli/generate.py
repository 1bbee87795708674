"""`generate`."""

from pathlib import Path
from typing import Annotated

import typer

from harness.cli import options
from harness.cli.output import note, print_bytes
from harness.goals.problems import encode_problems
from harness.goals.selection import Selection
from harness.service.files import write_new
from harness.service.generated import described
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
    goal_set = next(selection.goal_sets())
    if out is None:
        print_bytes(encode_problems(goal_set))
    else:
        write_new(out, encode_problems(goal_set))
        note(f"Wrote {plural(len(goal_set.goals), 'goal')} to {out}: {described(selection.label)}.")
