"""`profile`."""

from harness.cli import options
from harness.cli.installing import ready_lean
from harness.cli.output import print_json, show
from harness.cli.running import with_scorer
from harness.render.tactic_profile import profile_lines
from harness.service import tactic_profile


def profile(
    file: options.File,
    goals: options.GoalOptions,
    chosen: options.PartOptions,
    allowed: options.LimitOptions,
    as_json: options.Json = False,
) -> None:
    """Show what every alternative in every macro costs and wins, and where each open goal is stuck."""
    submission = options.valid_submission(file, as_json)
    selection, limits = goals.selection(submission.task), allowed.limits()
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
