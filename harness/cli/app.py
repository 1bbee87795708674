"""The list of commands, of which a run loads only the one that it needs."""

import pkgutil
import sys
from collections.abc import Callable
from typing import Annotated

import typer

from harness.cli.output import BAD_INPUT, complain, flush
from harness.cli.signatures import with_groups_expanded
from harness.errors import UserError
from harness.shell import use_utf8_streams

COMMANDS = {
    "init": ("init:init", "Start a submission."),
    "check": ("check:check", "Find broken rules and the judge's traps, without Lean."),
    "score": ("scoring:score", "Score a submission."),
    "explain": ("scoring:explain", "Show what each alternative of the tactic earns and costs."),
    "profile": ("tactic_profile:profile", "Show where the tactic spends its work, and where it gets stuck."),
    "compare": ("scoring:compare", "Show what one submission gains and loses against another."),
    "prove": ("prove:prove", "Prove or refute every `sorry` of any Lean code."),
    "bench": ("bench:bench", "Try any tactics on the theorems of any Lean code."),
    "open": ("goal_file:open_goal", "Write one goal as a Lean file."),
    "history": ("history:history", "List a submission's runs, and get back any of their texts."),
    "best": ("history:best", "Get back the text that scored best."),
    "ready": ("ready:ready", "Make the last check before a task's one submission."),
    "mcp": ("agents:mcp", "Serve these commands to a coding agent."),
    "generate": ("generate:generate", "Write a goal set as a problems file."),
    "verify": ("scoring:verify", "Check every statement's reference proof."),
    "export": ("export:export", "Write goals as LeanEval workspaces."),
    "holes": ("holes:holes", "Check the holes of a LeanEval workspace."),
    "setup": ("setup:setup", "Find or install Lean."),
}
"""Each command's module and function in this package, and its line in `--help`."""


def main() -> None:
    use_utf8_streams()
    try:
        try:
            _app(next((it for it in sys.argv[1:] if not it.startswith("-")), None))(prog_name="dmi-lean")
        finally:
            flush()
    except (UserError, OSError) as error:
        complain(str(error))
        sys.exit(BAD_INPUT)


def _app(chosen: str | None) -> typer.Typer:
    app = typer.Typer(
        help="A workbench for Lean 4 automation: on your own project, and for the lean-proofs challenge.",
        no_args_is_help=True,
        add_completion=False,
        pretty_exceptions_enable=False,
        context_settings={"help_option_names": ["-h", "--help"]},
    )
    app.callback()(_options)
    for name, (place, summary) in COMMANDS.items():
        # The others are there only for `--help`, and for the suggestion after a misspelt command.
        app.command(name, short_help=summary)(_load(place) if name == chosen else lambda: None)
    return app


def _load(place: str) -> Callable[..., None]:
    return with_groups_expanded(pkgutil.resolve_name(f"harness.cli.{place}"))


def _print_version(wanted: bool) -> None:
    if wanted:
        # This module is slow to load, and nothing else needs it.
        print(f"dmi-lean {pkgutil.resolve_name('importlib.metadata:version')('dmi-lean')}")
        raise typer.Exit


def _options(
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, is_eager=True, help="Print the version.")
    ] = False,
) -> None:
    pass
