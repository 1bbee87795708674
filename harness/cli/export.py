"""`export`."""

from pathlib import Path
from typing import Annotated

import typer

from harness.cli import options
from harness.cli.installing import ready_lean
from harness.cli.output import note, show
from harness.cli.running import with_scorer
from harness.render.terminal import finding_lines
from harness.rules import check


def export(
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="A new or empty folder.", show_default=False)],
    problems: options.Problems = None,
    seed: options.Seed = None,
    seeds: options.Seeds = None,
    count: options.Count = None,
    tier: options.Tier = None,
    left_open_by: Annotated[
        Path | None,
        typer.Option("--open", metavar="FILE", help="Only the goals that this tactic leaves open."),
    ] = None,
    tactic: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Fill each Submission.lean with this tactic.")
    ] = None,
) -> None:
    """Write each goal as a LeanEval workspace, which builds offline with `lake build`."""
    import asyncio

    from harness.leaneval.export.exporter import export_goals
    from harness.leaneval.export.folder import require_empty

    selection = options.selection_of(problems, seed, seeds, count, tier)
    require_empty(folder)
    texts = {file: options.valid_submission(file) for file in (left_open_by, tactic) if file}
    goal_sets = list(selection.goal_sets())
    lean = ready_lean()
    for file, text in texts.items():
        for line in finding_lines(
            file, [found for found in check(text).findings if found.severity == "error"]
        ):
            note("".join(piece for piece, _ in line))

    chosen = None
    if left_open_by:
        report = with_scorer(
            lean, lambda scorer, progress: scorer.score(texts[left_open_by], selection, on_progress=progress)
        )
        chosen = [goal.status != "closed" for goal in report.goals]
    exported = asyncio.run(
        export_goals(lean, folder, goal_sets, chosen=chosen, tactic=texts[tactic] if tactic else None)
    )
    for warning in exported.warnings:
        note(warning)
    match exported.folders:
        case []:
            summary = f"{left_open_by} closes every goal, so there is nothing to export."
        case [only]:
            summary = f"Exported 1 workspace, {folder / only}. Run `lake build` there."
        case [first, *_]:
            summary = (
                f"Exported {len(exported.folders)} workspaces to {folder}. "
                f"Run `lake build` in any of them, such as {folder / first}."
            )
    show([[(summary, "")]])
