"""`generate` and `verify`."""

from pathlib import Path
from typing import Annotated

import typer

from harness.cli import INVALID, options
from harness.cli.installing import ready_lean
from harness.cli.output import note, print_bytes, print_json, show, write_new
from harness.cli.running import with_scorer
from harness.errors import UserError
from harness.goals.problems import encode_problems
from harness.goals.selection import Selection
from harness.render.terminal import open_goal_lines
from harness.scoring.limits import DEFAULT_GOAL_SECONDS, DEFAULT_MEMORY_MB, Limits
from harness.text.phrases import plural


def generate(
    seed: options.Seed = None,
    count: options.Count = None,
    tier: options.Tier = None,
    out: Annotated[
        Path | None, typer.Option(metavar="F", help="Write this new file, not standard output.")
    ] = None,
) -> None:
    """Write a goal set as a problems file."""
    goal_set = next(Selection(seed=seed, count=count, tier=tier).goal_sets())
    if out is None:
        print_bytes(encode_problems(goal_set))
    else:
        write_new(out, encode_problems(goal_set))
        note(f"Wrote {plural(len(goal_set.goals), 'goal')} to {out}.")


def verify(
    problems: Annotated[
        Path | None, typer.Argument(metavar="[PROBLEMS]", help="A file that `generate` wrote, unchanged.")
    ] = None,
    seed: options.Seed = None,
    seeds: options.Seeds = None,
    count: options.Count = None,
    tier: options.Tier = None,
    as_json: options.Json = False,
    goal_timeout: options.GoalTimeout = DEFAULT_GOAL_SECONDS,
    memory_limit: options.MemoryLimit = DEFAULT_MEMORY_MB,
    stream: options.Stream = False,
) -> None:
    """Check every statement's reference proof under the judge's conditions."""
    selection = options.selection_of(problems, seed, seeds, count, tier)
    if problems:
        selection = _origin_of(selection)
    limits = Limits(goal_timeout, memory_limit)
    report = with_scorer(
        ready_lean(),
        lambda scorer, on_progress: scorer.verify(selection, limits=limits, on_progress=on_progress),
        stream=stream,
    )
    if as_json:
        print_json(report)
    else:
        verdict = f"{report.solved}/{report.total} reference proofs hold"
        show([*open_goal_lines(report.goals), [(verdict, "bold"), (f" on {report.goal_set}", "")]])
    if report.unsolved:
        raise typer.Exit(INVALID)


def _origin_of(file: Selection) -> Selection:
    """A problems file holds no proofs, so find the generated set that it is."""
    given = next(file.goal_sets())
    if given.seed is not None:
        origin = Selection(seed=given.seed, count=len(given.goals), tier=given.tier)
        pairs = zip(given.goals, next(origin.goal_sets()).goals, strict=True)
        if all((it.id, it.sig, it.preamble) == (ours.id, ours.sig, ours.preamble) for it, ours in pairs):
            return origin
    raise UserError(f"{file.label} is not a set that this version generates, so it has no reference proofs.")
