"""`open`."""

import os
import sys
from pathlib import Path
from typing import Annotated

import typer

from harness.cli import options
from harness.cli.output import is_terminal, show
from harness.render.lines import line
from harness.service.goal_file import write_goal_file
from harness.service.inputs import choose_goals
from harness.shell import run_editor


def open_goal(
    file: options.File,
    goal: Annotated[str, typer.Argument(metavar="GOAL", help="The goal's id.", show_default=False)],
    problems: options.Problems = None,
    seed: options.Seed = None,
    count: options.Count = None,
    tier: options.Tier = None,
    edit: Annotated[bool, typer.Option(help="In a terminal, open the file in $VISUAL or $EDITOR.")] = True,
) -> None:
    """Write one goal as a Lean file, with the tactic and the definitions that they need. Print its path."""
    submission = options.read(file)
    selection = choose_goals(submission.task, problems, seed, None, count, tier)
    path = write_goal_file(submission.path or Path("stdin.lean"), submission.text, selection, goal).path
    show([line(str(path))])
    if edit and is_terminal(sys.stdout) and (editor := os.environ.get("VISUAL") or os.environ.get("EDITOR")):
        run_editor(editor, path)
