"""`export`."""

import asyncio
from pathlib import Path
from typing import Annotated

import typer

from harness.cli import options
from harness.cli.installing import ready_lean
from harness.cli.output import note, note_lines, show
from harness.cli.running import with_scorer
from harness.leaneval.export.exporter import export_goals
from harness.leaneval.export.folder import require_empty
from harness.render.lines import line
from harness.render.terminal import finding_lines
from harness.rules import check
from harness.scoring.preparing import runnable_sets


def export(
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="A new or empty folder.", show_default=False)],
    goals: options.GoalOptions,
    left_open_by: Annotated[
        Path | None,
        typer.Option("--open", metavar="FILE", help="Only the goals that this tactic leaves open."),
    ] = None,
    tactic: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Fill each Submission.lean with this tactic.")
    ] = None,
) -> None:
    """Write each goal as a LeanEval workspace, which builds offline with `lake build`."""
    require_empty(folder)
    given = {file: options.valid_submission(file) for file in dict.fromkeys([left_open_by, tactic]) if file}
    selection = goals.selection(next((it.task for it in given.values() if it.task), None))
    goal_sets = list(runnable_sets(selection))
    lean = ready_lean()
    for it in given.values():
        note_lines(finding_lines(it.name, (f for f in check(it.text).findings if f.severity == "error")))

    chosen = None
    if left_open_by:
        text = given[left_open_by].text
        report = with_scorer(
            lean, lambda scorer, progress: scorer.score(text, selection, on_progress=progress)
        )
        chosen = [goal.status != "closed" for goal in report.goals]
    exported = asyncio.run(
        export_goals(lean, folder, goal_sets, chosen=chosen, tactic=given[tactic].text if tactic else None)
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
    show([line(summary)])
