"""The list of commands."""

from typing import Annotated

import typer

from harness.cli import export, goals, scoring, setup, submission

app = typer.Typer(
    help="Write, check and score a tactic for the lean-proofs challenge.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"]},
)


def _print_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        print(f"dmi-lean {version('dmi-lean')}")
        raise typer.Exit


@app.callback()
def _options(
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, is_eager=True, help="Print the version.")
    ] = False,
) -> None:
    pass


app.command()(submission.init)
app.command()(submission.check)
app.command()(scoring.score)
app.command()(scoring.explain)
app.command("open")(submission.open_goal)
app.command()(submission.best)
app.command()(goals.generate)
app.command()(goals.verify)
app.command()(export.export)
app.command()(setup.setup)
