"""`score`, `explain`, `compare` and `verify`."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from harness.cli import options
from harness.cli.installing import ready_lean
from harness.cli.output import INVALID, is_terminal, print_bytes, print_json, show
from harness.cli.running import with_scorer
from harness.errors import UserError
from harness.goals.selection import Selection
from harness.render.brief import brief_lines, brief_report, within_limit
from harness.render.comparison import comparison_lines
from harness.render.terminal import branch_lines, explanation_lines, report_lines, verification_lines
from harness.scoring.report import Report
from harness.scoring.request import OnProgress
from harness.scoring.scorer import Scorer
from harness.scoring.tactic_profile.model import TacticProfile
from harness.service import comparison
from harness.service.generated import origin_of
from harness.service.inputs import problems_at
from harness.service.stuck import stuck_states


def score(
    file: options.File,
    goals: options.GoalOptions,
    chosen: options.PartOptions,
    allowed: options.LimitOptions,
    as_json: options.Json = False,
    brief: options.Brief = False,
    as_judge: Annotated[
        bool, typer.Option("--as-judge", help="Also run the judge's own file in a fresh Lean, and compare.")
    ] = False,
    stream: options.Stream = False,
) -> None:
    """Score a submission. With both --seeds and PROBLEMS, the file's score is compared with the seeds'."""
    compare_with = None
    if goals.problems and goals.seeds is not None:
        compare_with, goals.problems = problems_at(goals.problems), None
        Selection(problems=str(compare_with)).key()  # A bad file should fail now, not after all the seeds.
    limits = allowed.limits()
    goals.selection()  # Bad usage comes before a broken rule.
    submission = options.valid_submission(file, as_json)
    selection = goals.selection(submission.task)

    async def run(scorer: Scorer, on_progress: OnProgress) -> tuple[Report, TacticProfile | None]:
        report = await scorer.score(
            submission.text,
            selection,
            limits=limits,
            on_progress=on_progress,
            submission=submission.path,
            compare_with=compare_with,
            part=chosen.part(),
            as_judge=as_judge,
        )
        if not brief:
            return report, None
        return report, await stuck_states(scorer, submission.text, selection, report, limits=limits)

    report, states = with_scorer(ready_lean(selection), run, stream=stream)
    if as_json:
        print_json(brief_report(report, states) if brief else report)
    elif brief:
        more = "For more, leave out --brief or add --goal ID." if report.unsolved else ""
        print_bytes(within_limit(brief_lines(submission.name, report, states), more).encode())
    else:
        show(report_lines(submission.name, report, bars=is_terminal(sys.stdout)))


def explain(
    file: options.File,
    goals: options.GoalOptions,
    chosen: options.PartOptions,
    allowed: options.LimitOptions,
    as_json: options.Json = False,
    brief: Annotated[bool, typer.Option("--brief", help="Print the table without the open goals.")] = False,
) -> None:
    """Show what each alternative of the tactic earns and costs, and why each open goal is open."""
    submission = options.valid_submission(file, as_json)
    selection, limits = goals.selection(submission.task), allowed.limits()
    explanation = with_scorer(
        ready_lean(selection),
        lambda scorer, on_progress: scorer.explain(
            submission.text,
            selection,
            limits=limits,
            on_progress=on_progress,
            submission=submission.path,
            part=chosen.part(),
        ),
    )
    if as_json:
        print_json(explanation)
    else:
        show((branch_lines if brief else explanation_lines)(submission.name, explanation))


def compare(
    first: Annotated[Path, typer.Argument(metavar="A", help="The submission to start from.")],
    second: Annotated[Path, typer.Argument(metavar="B", help="The submission to compare with it.")],
    goals: options.GoalOptions,
    chosen: options.PartOptions,
    allowed: options.LimitOptions,
    as_json: options.Json = False,
) -> None:
    """Show the goals that B gains and loses against A, and what each costs."""
    if first == second == options.STDIN:
        raise UserError("Only one of the two submissions can come from standard input.")
    a, b = (options.valid_submission(file, as_json) for file in (first, second))
    selection, limits = goals.selection(b.task or a.task), allowed.limits()
    compared = with_scorer(
        ready_lean(selection),
        lambda scorer, on_progress: comparison.compare(
            scorer, a, b, selection, limits=limits, on_progress=on_progress, part=chosen.part()
        ),
    )
    if as_json:
        print_json(compared)
    else:
        show(comparison_lines(compared))


def verify(
    goals: options.GoalOptions,
    allowed: options.LimitOptions,
    as_json: options.Json = False,
    stream: options.Stream = False,
) -> None:
    """Check every statement's reference proof. PROBLEMS must be a file that `generate` wrote, unchanged."""
    selection = origin_of(goals.selection()) if goals.problems else goals.selection()
    limits = allowed.limits()
    report = with_scorer(
        ready_lean(),
        lambda scorer, on_progress: scorer.verify(selection, limits=limits, on_progress=on_progress),
        stream=stream,
    )
    if as_json:
        print_json(report)
    else:
        show(verification_lines(report))
    if report.unsolved:
        raise typer.Exit(INVALID)
