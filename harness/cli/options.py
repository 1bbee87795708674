"""The arguments that several commands share. A parameter whose type is a dataclass stands for its fields."""

import sys
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated

import typer

from harness.cli.output import INVALID, print_json, show
from harness.errors import UserError
from harness.goals.selection import DEFAULT_SEED, Selection
from harness.profiles.challenge import SET_SIZE
from harness.render.terminal import check_lines
from harness.rules import check
from harness.scoring.limits import DEFAULT_GOAL_SECONDS, DEFAULT_MEMORY_MB, Limits
from harness.scoring.task import Task
from harness.service.inputs import Submission, choose_goals, submission_at, submission_in
from harness.service.part import Part

STDIN = Path("-")
_FILE_HELP = "The submission, a task folder, or - for standard input."
_SEED_HELP = f"The seed of our own goals, never the challenge's public set. Default: {DEFAULT_SEED}."

File = Annotated[Path, typer.Argument(metavar="FILE", help=_FILE_HELP, show_default=False)]
Problems = Annotated[
    Path | None,
    typer.Argument(
        metavar="[PROBLEMS]", help="A problems file or a task folder, instead of generated goals."
    ),
]
Seed = Annotated[int | None, typer.Option(metavar="N", help=_SEED_HELP)]
Seeds = Annotated[str | None, typer.Option(metavar="A-B", help="One set for each seed from A to B.")]
Count = Annotated[int | None, typer.Option(metavar="N", help=f"Goals in a set. Default: {SET_SIZE}.")]
Tier = Annotated[str | None, typer.Option(metavar="T", help="challenge (the default) or hard.")]
Json = Annotated[bool, typer.Option("--json", help="Print JSON.")]
Brief = Annotated[bool, typer.Option("--brief", help="Print a short answer, most important things first.")]
GoalTimeout = Annotated[float, typer.Option(metavar="S", help="Seconds after which a goal is stopped.")]
MemoryLimit = Annotated[int, typer.Option(metavar="MB", help="Memory past which a goal is stopped.")]
Stream = Annotated[bool, typer.Option("--stream", help="Print each verdict to standard error as it comes.")]


@dataclass
class GoalOptions:
    problems: Problems = None
    seed: Seed = None
    seeds: Seeds = None
    count: Count = None
    tier: Tier = None

    def selection(self, task: Task | None = None) -> Selection:
        return choose_goals(task, self.problems, self.seed, self.seeds, self.count, self.tier)


@dataclass
class PartOptions:
    goal: Annotated[list[str] | None, typer.Option(metavar="ID", help="Only this goal. Repeatable.")] = None
    family: Annotated[
        list[str] | None, typer.Option(metavar="NAME", help="Only this family's goals. Repeatable.")
    ] = None
    only_open: Annotated[
        bool, typer.Option("--only-open", help="Only the goals that the last whole run left open.")
    ] = False

    def part(self) -> Part:
        return Part(self.goal or (), self.family or (), self.only_open)


@dataclass
class LimitOptions:
    goal_timeout: GoalTimeout = DEFAULT_GOAL_SECONDS
    memory_limit: MemoryLimit = DEFAULT_MEMORY_MB

    def limits(self) -> Limits:
        return Limits(self.goal_timeout, self.memory_limit)


def read(file: Path) -> Submission:
    if file != STDIN:
        return submission_at(file)
    if sys.stdin is None:
        raise UserError("Standard input is closed, so there is no submission to read.")
    return submission_in(sys.stdin.buffer, "<stdin>")


def valid_submission(file: Path, as_json: bool = False) -> Submission:
    """If the rules refuse it, say why and exit, before Lean is looked for."""
    submission = read(file)
    result = check(submission.text)
    if result.valid:
        return submission
    if as_json:
        print_json(result)
    else:
        show(check_lines(submission.name, result))
    raise typer.Exit(INVALID)
