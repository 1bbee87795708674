"""`history` and `best`."""

from pathlib import Path
from typing import Annotated

import typer

from harness.cli import options
from harness.cli.output import note, print_bytes, print_json, show
from harness.errors import UserError
from harness.render.history import best_sentence, history_lines, other_bests
from harness.render.lines import line
from harness.scoring.task import Task
from harness.service import files
from harness.service.generated import described
from harness.service.history import best_text, bests_elsewhere, earlier_text, runs_of
from harness.service.inputs import locate

StoredFile = Annotated[Path, typer.Argument(metavar="FILE", help="The submission, or a task folder.")]
_RESTORE_HELP = "back into FILE, and keep the present text beside it."


def history(
    file: StoredFile,
    as_json: options.Json = False,
    shown: Annotated[str | None, typer.Option("--show", metavar="TEXT", help="Print a listed text.")] = None,
    restore: Annotated[
        str | None, typer.Option(metavar="TEXT", help=f"Put a listed text {_RESTORE_HELP}")
    ] = None,
) -> None:
    """List the whole runs of FILE, newest first. TEXT is the start of a digest in the first column."""
    if shown is not None and restore is not None:
        raise UserError("Give either --show or --restore, not both.")
    path, _ = _locate(file)
    if (digest := restore if shown is None else shown) is not None:
        _give_back(path, earlier_text(path, digest).text, restore=shown is None)
    elif as_json:
        print_json({"runs": runs_of(path)})
    else:
        runs = runs_of(path)
        show(history_lines(runs) if runs else [line(f"{path} has not been scored yet.")])


def best(
    file: StoredFile,
    goals: options.GoalOptions,
    restore: Annotated[bool, typer.Option("--restore", help=f"Put it {_RESTORE_HELP}")] = False,
) -> None:
    """Print the text of FILE that has scored best on these goals, the cheaper one on a tie."""
    path, task = _locate(file)
    selection = goals.selection(task)
    found, others = best_text(path, selection), other_bests(bests_elsewhere(path, selection))
    label = described(selection.label)
    if found is None:
        raise UserError(" ".join([f"{path} has not been scored on {label} yet.", *others]))
    for sentence in [best_sentence(found.run, label), *others]:
        note(sentence)
    _give_back(path, found.text, restore=restore)


def _locate(file: Path) -> tuple[Path, Task | None]:
    if file == options.STDIN:
        raise UserError("A text from standard input has no history. Name a file or a task folder.")
    return locate(file)


def _give_back(path: Path, text: str, *, restore: bool) -> None:
    if not restore:
        print_bytes(text.encode())
    elif backup := files.restore(path, text):
        note(f"The text that it replaces is in {backup}.")
