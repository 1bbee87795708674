"""`history` and `best`."""

from pathlib import Path
from typing import Annotated

import typer

from harness.cli import options
from harness.cli.output import note, print_bytes, print_json, show
from harness.errors import UserError
from harness.render.history import history_lines, other_bests
from harness.render.lines import line
from harness.scoring.history import History
from harness.scoring.task import Task
from harness.service import files
from harness.service.generated import described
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
    kept = History(path)
    if (digest := restore if shown is None else shown) is not None:
        _give_back(path, kept.text(kept.find(digest)), restore=shown is None)
    elif as_json:
        print_json({"runs": kept.runs()})
    else:
        runs = kept.runs()
        show(history_lines(runs) if runs else [line(f"{path} has not been scored yet.")])


def best(
    file: StoredFile,
    goals: options.GoalOptions,
    restore: Annotated[bool, typer.Option("--restore", help=f"Put it {_RESTORE_HELP}")] = False,
) -> None:
    """Print the text of FILE that has scored best on these goals, the cheaper one on a tie."""
    path, task = _locate(file)
    selection, kept = goals.selection(task), History(path)
    found, others = kept.best(selection.key())
    label = described(selection.label)
    if found is None:
        raise UserError(" ".join([f"{path} has not been scored on {label} yet.", *other_bests(others)]))
    note(f"The best text closed {found.solved}/{found.total} on {label}.")
    for sentence in other_bests(others):
        note(sentence)
    _give_back(path, kept.text(found), restore=restore)


def _locate(file: Path) -> tuple[Path, Task | None]:
    if file == options.STDIN:
        raise UserError("A text from standard input has no history. Name a file or a task folder.")
    return locate(file)


def _give_back(path: Path, text: str, *, restore: bool) -> None:
    if not restore:
        print_bytes(text.encode())
    elif backup := files.restore(path, text):
        note(f"The text that it replaces is in {backup}.")
