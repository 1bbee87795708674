"""The arguments of the commands that read anyone's Lean."""

import sys
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated

import typer

from harness.attempts.additions import Additions
from harness.attempts.rows import Keys
from harness.attempts.sources import additions_from
from harness.cli.output import is_terminal, print_bytes, show
from harness.errors import UserError
from harness.render.lines import line
from harness.text.phrases import one_line

_SOURCES = "Lean files, folders of them, problems files, or data sets in JSON."
_PROJECT = "The Lake project to read them in. Default: the one that holds each file."
_KEY = "The key under which rows have their name, header, statement or proof. Repeatable."
_DIFF_STYLES = {"+": "green", "-": "red", "@": "cyan"}


@dataclass
class SourceOptions:
    sources: Annotated[list[Path], typer.Argument(metavar="SOURCE...", help=_SOURCES, show_default=False)]
    helpers: Annotated[
        list[Path] | None,
        typer.Option("--with", metavar="FILE", help="Your own macros and lemmas. Repeatable."),
    ] = None
    imports: Annotated[
        list[str] | None, typer.Option("--import", metavar="M", help="Import this module too. Repeatable.")
    ] = None
    project: Annotated[Path | None, typer.Option(metavar="DIR", help=_PROJECT)] = None
    theorem: Annotated[
        list[str] | None, typer.Option(metavar="NAME", help="Only this declaration or row. Repeatable.")
    ] = None
    key: Annotated[list[str] | None, typer.Option(metavar="PART=KEY", help=_KEY)] = None

    def additions(self) -> Additions:
        return additions_from(self.helpers or (), self.imports or ())

    def keys(self) -> Keys:
        if wrong := [it for it in self.key or () if "=" not in it]:
            raise UserError(f"--key takes a part and a key, as in `--key statement={one_line(wrong[0])}`.")
        return Keys.of(it.partition("=")[::2] for it in self.key or ())


def print_diff(diffs: Iterable[str]) -> None:
    """In colour for a terminal, and otherwise exactly."""
    if not (text := "".join(diffs)):
        return
    if is_terminal(sys.stdout):
        lines = text.replace("\r\n", "\n").removesuffix("\n").split("\n")
        show(line(it, _DIFF_STYLES.get(it[:1], "")) for it in lines)
    else:
        print_bytes(text.encode())
