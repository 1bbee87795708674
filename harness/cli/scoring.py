"""`score` and `explain`."""

import sys
from typing import Annotated

import typer

from harness.cli import options
from harness.cli.installing import ready_lean
from harness.cli.output import print_json, show
from harness.cli.running import with_scorer
from harness.goals.problems import read_problems
from harness.render.terminal import explanation_lines, report_lines
from harness.scoring.limits import DEFAULT_GOAL_SECONDS, DEFAULT_MEMORY_MB, Limits


def score(
    file: options.File,
    problems: options.Problems = None,
    seed: options.Seed = None,
    seeds: options.Seeds = None,
    count: options.Count = None,
    tier: options.Tier = None,
    as_json: options.Json = False,
    as_judge: Annotated[
        bool, typer.Option("--as-judge", help="Also run the judge's own file in a fresh Lean, and compare.")
    ] = False,
    goal_timeout: options.GoalTimeout = DEFAULT_GOAL_SECONDS,
    memory_limit: options.MemoryLimit = DEFAULT_MEMORY_MB,
    stream: options.Stream = False,
) -> None:
    """Score a submission. With both --seeds and PROBLEMS, the file's score is compared with the seeds'."""
    compare_with = problems if seeds is not None else None
    if compare_with:
        read_problems(compare_with)  # fail now, not after all the seeds
    selection = options.selection_of(None if compare_with else problems, seed, seeds, count, tier)
    limits = Limits(goal_timeout, memory_limit)
    text = options.valid_submission(file, as_json)
    report = with_scorer(
        ready_lean(selection),
        lambda scorer, on_progress: (scorer.score_as_judge if as_judge else scorer.score)(
            text,
            selection,
            limits=limits,
            on_progress=on_progress,
            submission=file,
            compare_with=compare_with,
        ),
        stream=stream,
    )
    if as_json:
        print_json(report)
    else:
        show(report_lines(file, report, bars=sys.stdout.isatty()))


def explain(
    file: options.File,
    problems: options.Problems = None,
    seed: options.Seed = None,
    seeds: options.Seeds = None,
    count: options.Count = None,
    tier: options.Tier = None,
    as_json: options.Json = False,
    goal_timeout: options.GoalTimeout = DEFAULT_GOAL_SECONDS,
    memory_limit: options.MemoryLimit = DEFAULT_MEMORY_MB,
) -> None:
    """Show what each alternative of the tactic earns and costs, and why each open goal is open."""
    selection = options.selection_of(problems, seed, seeds, count, tier)
    limits = Limits(goal_timeout, memory_limit)
    text = options.valid_submission(file, as_json)
    explanation = with_scorer(
        ready_lean(selection),
        lambda scorer, on_progress: scorer.explain(text, selection, limits=limits, on_progress=on_progress),
    )
    if as_json:
        print_json(explanation)
    else:
        show(explanation_lines(file, explanation))
