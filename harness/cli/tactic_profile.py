"""`profile`."""

from pathlib import Path
from typing import Annotated

import typer

from harness.cli import options
from harness.cli.installing import ready_lean
from harness.cli.output import note, print_json, show
from harness.cli.running import with_scorer
from harness.render.profile_page import PAGE, profile_page
from harness.render.tactic_profile import profile_lines
from harness.service import tactic_profile
from harness.service.files import require_replaceable, write_replacing


def profile(
    file: options.File,
    goals: options.GoalOptions,
    chosen: options.PartOptions,
    allowed: options.LimitOptions,
    as_json: options.Json = False,
    html: Annotated[
        Path | None, typer.Option(metavar="F", help="Also write a page with a flame graph.")
    ] = None,
) -> None:
    """Show what every alternative in every macro costs and wins, and where each open goal is stuck."""
    submission = options.valid_submission(file, as_json)
    selection, limits = goals.selection(submission.task), allowed.limits()
    if html:
        require_replaceable(html, PAGE.start)
    measured = with_scorer(
        ready_lean(selection),
        lambda scorer, on_progress: tactic_profile.profile(
            scorer,
            submission.text,
            selection,
            limits=limits,
            on_progress=on_progress,
            submission=submission.path,
            part=chosen.part(),
        ),
    )
    if as_json:
        print_json(measured)
    else:
        show(profile_lines(submission.name, measured))
    if html:
        write_replacing(html, [profile_page(submission.name, submission.text, measured)], PAGE.start)
        note(f"Wrote {html}")
