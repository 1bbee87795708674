"""The arguments that several commands share, and what they stand for."""

from pathlib import Path
from typing import Annotated

import typer

from harness.cli import INVALID
from harness.cli.output import print_json, show
from harness.goals.selection import Selection, parse_seeds
from harness.render.terminal import finding_lines
from harness.rules import check, read_submission

File = Annotated[Path, typer.Argument(metavar="FILE", help="The submission.", show_default=False)]
Problems = Annotated[
    Path | None, typer.Argument(metavar="[PROBLEMS]", help="A problems file, instead of generated goals.")
]
Seed = Annotated[int | None, typer.Option(metavar="N", help="The seed of the goals. Default: 1.")]
Seeds = Annotated[str | None, typer.Option(metavar="A-B", help="One set for each seed from A to B.")]
Count = Annotated[int | None, typer.Option(metavar="N", help="Goals in a set. Default: 40.")]
Tier = Annotated[str | None, typer.Option(metavar="T", help="challenge (the default) or hard.")]
Json = Annotated[bool, typer.Option("--json", help="Print JSON.")]
GoalTimeout = Annotated[float, typer.Option(metavar="S", help="Seconds after which a goal is stopped.")]
MemoryLimit = Annotated[int, typer.Option(metavar="MB", help="Memory past which a goal is stopped.")]
Stream = Annotated[bool, typer.Option("--stream", help="Print each verdict to standard error as it comes.")]


def selection_of(
    problems: Path | None, seed: int | None, seeds: str | None, count: int | None, tier: str | None
) -> Selection:
    return Selection(
        seed=seed,
        seeds=None if seeds is None else parse_seeds(seeds),
        count=count,
        tier=tier,
        problems=None if problems is None else str(problems),
    )


def valid_submission(file: Path, as_json: bool = False) -> str:
    """The file's text. If the rules refuse it, say why and exit, before Lean is looked for."""
    text = read_submission(file)
    result = check(text)
    if result.valid:
        return text
    if as_json:
        print_json(result)
    else:
        show([*finding_lines(file, result.findings), [("Invalid: the judge would not run it.", "bold red")]])
    raise typer.Exit(INVALID)
