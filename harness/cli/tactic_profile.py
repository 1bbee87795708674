"""`profile`."""

import asyncio
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Annotated

import typer

from harness.attempts.sources import as_lean_reads
from harness.cli import options
from harness.cli.installing import offering_install, ready_lean
from harness.cli.output import note, print_json, show
from harness.cli.running import progress_bar, with_scorer
from harness.cli.sources import SourceOptions
from harness.errors import UserError
from harness.render.profile_page import PAGE, profile_page
from harness.render.tactic_profile import profile_lines
from harness.scoring.limits import Limits
from harness.scoring.tactic_profile.model import TacticProfile
from harness.service import tactic_profile
from harness.service.files import require_replaceable, write_replacing
from harness.service.inputs import Submission, choose_goals

_SOURCES = "With --tactic, any of the sources of `bench`. Without it, a problems file or a task folder."
_TACTIC = "Run this on the theorems of the sources. FILE may then be any Lean file with macros."


@dataclass
class AnySources(SourceOptions):
    sources: Annotated[list[Path], typer.Argument(metavar="[SOURCE...]", help=_SOURCES)] = ()  # type: ignore[assignment]
    sample: Annotated[int | None, typer.Option(metavar="N", help="Only N theorems, as in `bench`.")] = None
    heartbeats: Annotated[int | None, typer.Option(metavar="N", help="maxHeartbeats for each try.")] = None


def profile(
    file: options.File,
    chosen: options.PartOptions,
    allowed: options.LimitOptions,
    given: AnySources,
    tactic: Annotated[list[str] | None, typer.Option(metavar="T", help=_TACTIC)] = None,
    seed: options.Seed = None,
    seeds: options.Seeds = None,
    count: options.Count = None,
    tier: options.Tier = None,
    as_json: options.Json = False,
    html: Annotated[
        Path | None, typer.Option(metavar="F", help="Also write a page with a flame graph.")
    ] = None,
) -> None:
    """Show what every alternative in every macro costs and wins, and where each open goal is stuck."""
    sources, limits = given.sources or [], allowed.limits()
    if html:
        require_replaceable(html, PAGE.start)
    if tactic:
        if (seed, seeds, count, tier) != (None,) * 4 or not chosen.part().is_whole:
            raise UserError("With --tactic the goals are the sources' theorems. Choose some with --theorem.")
        if not sources:
            raise UserError("--tactic needs a source: a Lean file, a folder, a problems file or a data set.")
        submission = options.read(file)
        text, measured = _on_sources(submission, given, tactic, limits)
    else:
        if (
            given != AnySources(given.sources)
            or len(sources) > 1
            or any(it.suffix == ".lean" for it in sources)
        ):
            raise UserError("To profile on the theorems of some sources, name the tactic to run: --tactic T.")
        submission = options.valid_submission(file, as_json)
        selection = choose_goals(submission.task, next(iter(sources), None), seed, seeds, count, tier)
        text = submission.text
        measured = with_scorer(
            ready_lean(selection),
            lambda scorer, on_progress: tactic_profile.profile(
                scorer,
                text,
                selection,
                limits=limits,
                on_progress=on_progress,
                submission=submission.path,
                part=chosen.part(),
            ),
        )
    # Neither output is lost if the other cannot be written.
    try:
        if as_json:
            print_json(measured)
        else:
            show(profile_lines(submission.name, measured))
    finally:
        if html:
            write_replacing(html, [profile_page(submission.name, text, measured)], PAGE.start)
            note(f"Wrote {html}")


def _on_sources(
    file: Submission, given: AnySources, tactics: list[str], limits: Limits
) -> tuple[str, TacticProfile]:
    """Also gives the text in which the profile's spans lie."""
    # These are slow to load, and a submission's profile needs none of them.
    from harness.bench.plan import Plan
    from harness.profiling.macros import Macros
    from harness.service.source_profile import ProfileRequest, profile_sources

    macros = Macros(file.name, as_lean_reads(file.text), file.path)
    others = [it for it in given.helpers or () if not file.path or it.resolve() != file.path.resolve()]
    plan = Plan(tuple(tactics), replace(given, helpers=others).additions(), given.heartbeats, limits)
    request = ProfileRequest(
        macros, plan, given.project, keys=given.keys(), theorems=given.theorem or (), sample=given.sample
    )

    def run() -> TacticProfile:
        with progress_bar("Starting Lean") as update:

            def on_progress(tried: int, closed: int) -> None:
                update(tried, None, f"{closed} of {tried} closed")

            return asyncio.run(
                profile_sources(replace(request, on_progress=on_progress), given.sources, others)
            )

    return macros.text, offering_install(run)
