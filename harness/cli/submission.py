"""The commands that need no Lean: `init`, `check`, `open` and `best`."""

import itertools
import os
import sys
from pathlib import Path
from typing import Annotated

import typer

from harness import rules
from harness.cli import INVALID, options
from harness.cli.output import note, print_bytes, print_json, show, write_new
from harness.errors import UserError
from harness.goals.definitions import defined_names, generator_names
from harness.goals.problems import read_problems
from harness.render.terminal import finding_lines
from harness.text.phrases import plural


def init(
    folder: Annotated[Path, typer.Argument(metavar="[DIR]", help="Where to write.")] = Path(),
    tactic: Annotated[
        str, typer.Option("--from", metavar="NAME", help="baseline, chain or champion.")
    ] = "baseline",
) -> None:
    """Start a submission: write tactic.lean and lean-toolchain. Nothing is overwritten."""
    import shlex

    from harness.service.scaffold import new_submission

    written = new_submission(folder, tactic)
    show([[(f"Wrote {path}", "")] for path in written])
    show([[("Next: ", ""), (f"dmi-lean score {shlex.quote(str(written[0]))}", "bold")]])


def check(
    file: options.File,
    problems: Annotated[
        Path | None,
        typer.Argument(metavar="[PROBLEMS]", help="A problems file whose definitions to warn of."),
    ] = None,
    as_json: options.Json = False,
) -> None:
    """Check a submission against the rules and the judge's traps, without Lean."""
    names = defined_names(read_problems(problems)) if problems else generator_names()
    result = rules.check(rules.read_submission(file), goal_names=names)
    if as_json:
        print_json(result)
    else:
        show([*finding_lines(file, result.findings), [_conclusion(result)]])
    if not result.valid:
        raise typer.Exit(INVALID)


def _conclusion(result: rules.CheckResult) -> tuple[str, str]:
    if not result.valid:
        return "Invalid: the judge would not run it.", "bold red"
    if result.findings:
        return (
            f"Valid by the rules, with {plural(len(result.findings), 'finding')} to look at.",
            "bold yellow",
        )
    return "Valid, with no findings.", "bold green"


def open_goal(
    file: options.File,
    goal: Annotated[str, typer.Argument(metavar="GOAL", help="The goal's id.", show_default=False)],
    problems: options.Problems = None,
    seed: options.Seed = None,
    count: options.Count = None,
    tier: options.Tier = None,
    edit: Annotated[bool, typer.Option(help="In a terminal, open the file in $VISUAL or $EDITOR.")] = True,
) -> None:
    """Write one goal as a Lean file, with its preambles and the tactic, and print its path."""
    from harness.service.goal_file import write_goal_file

    selection = options.selection_of(problems, seed, None, count, tier)
    path = write_goal_file(file, rules.read_submission(file), selection, goal).path
    show([[(str(path), "")]])
    if edit and sys.stdout.isatty() and (editor := os.environ.get("VISUAL") or os.environ.get("EDITOR")):
        import shlex
        import subprocess

        try:
            subprocess.run([*shlex.split(editor), path.absolute()], check=False)
        except (OSError, ValueError) as error:
            raise UserError(f"Cannot run the editor {editor}: {error}") from error


def best(
    file: options.File,
    problems: options.Problems = None,
    seed: options.Seed = None,
    seeds: options.Seeds = None,
    count: options.Count = None,
    tier: options.Tier = None,
    restore: Annotated[
        bool, typer.Option("--restore", help="Put it back into FILE, and keep the present text beside it.")
    ] = False,
) -> None:
    """Print the text of FILE that has scored best on these goals."""
    from harness.service.history import best_text

    selection = options.selection_of(problems, seed, seeds, count, tier)
    found = best_text(file, selection)
    if found is None:
        raise UserError(f"{file} has not been scored on {selection.label} yet.")
    note(f"The best text closed {found.solved}/{found.total} on {selection.label}.")
    if restore:
        _restore(file, found.text.encode())
    else:
        print_bytes(found.text.encode())


def _restore(file: Path, content: bytes) -> None:
    try:
        if file.exists() and (present := file.read_bytes()) != content:
            copies = (file.with_name(f"{file.name}.~{number}~") for number in itertools.count(1))
            backup = next(copy for copy in copies if not copy.exists())
            write_new(backup, present)
            note(f"The text that it replaces is in {backup}.")
        file.write_bytes(content)
    except OSError as error:
        raise UserError(f"Cannot restore {file}: {error.strerror}.") from error
