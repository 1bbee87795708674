"""The list of commands, of which a run loads only the one that it needs."""

import importlib
import sys
from typing import Annotated

import typer

from harness.cli.output import BAD_INPUT, complain, flush
from harness.cli.signatures import with_groups_expanded
from harness.errors import UserError
from harness.shell import use_utf8_streams

COMMANDS = {
    "init": "submission:init",
    "check": "submission:check",
    "score": "scoring:score",
    "explain": "scoring:explain",
    "compare": "scoring:compare",
    "open": "goal_file:open_goal",
    "history": "history:history",
    "best": "history:best",
    "ready": "ready:ready",
    "mcp": "agents:mcp",
    "generate": "generate:generate",
    "verify": "scoring:verify",
    "export": "export:export",
    "setup": "setup:setup",
}
"""Each command's module in this package, and its function there, in the order of `--help`."""


def main() -> None:
    use_utf8_streams()
    try:
        try:
            _app(sys.argv[1] if sys.argv[1:] else "")(prog_name="dmi-lean")
        finally:
            flush()
    except (UserError, OSError) as error:
        complain(str(error))
        sys.exit(BAD_INPUT)


def _app(first_argument: str) -> typer.Typer:
    app = typer.Typer(
        help="Write, check and score a tactic for the lean-proofs challenge.",
        no_args_is_help=True,
        add_completion=False,
        pretty_exceptions_enable=False,
        context_settings={"help_option_names": ["-h", "--help"]},
    )
    app.callback()(_options)
    # Help, and the suggestion for a misspelt command, need them all.
    needed = (
        [first_argument] if first_argument in COMMANDS else [] if first_argument == "--version" else COMMANDS
    )
    for name in needed:
        module, function = COMMANDS[name].split(":")
        command = getattr(importlib.import_module(f"harness.cli.{module}"), function)
        app.command(name)(with_groups_expanded(command))
    return app


def _print_version(wanted: bool) -> None:
    if wanted:
        # This module is slow to load, and nothing else needs it.
        print(f"dmi-lean {importlib.import_module('importlib.metadata').version('dmi-lean')}")
        raise typer.Exit


def _options(
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, is_eager=True, help="Print the version.")
    ] = False,
) -> None:
    pass
