"""`bench`."""

import asyncio
import contextlib
from pathlib import Path
from typing import Annotated

import typer

from harness.attempts.additions import Additions, Helpers
from harness.attempts.sources import read_lean
from harness.bench.plan import Plan
from harness.cli import options
from harness.cli.installing import offering_install
from harness.cli.output import note, print_bytes, show
from harness.cli.running import progress_bar
from harness.errors import UserError
from harness.render.bench import bench_json, bench_lines
from harness.render.bench_page import PAGE, bench_page
from harness.service.bench import BenchProgress, BenchRequest, benched
from harness.service.files import require_replaceable, write_replacing

_SOURCES = "Lean files, folders of them, problems files, or the JSON lines of a data set."
_PROJECT = "The Lake project to read them in. Default: the one that holds each file."
_HEARTBEATS = "maxHeartbeats for each try. Default: what the theorem has in its file."


def bench(
    sources: Annotated[list[Path], typer.Argument(metavar="SOURCE...", help=_SOURCES, show_default=False)],
    tactic: Annotated[list[str], typer.Option(metavar="T", help="A tactic to try. Repeatable.")],
    allowed: options.LimitOptions,
    helpers: Annotated[
        list[Path] | None,
        typer.Option("--with", metavar="FILE", help="Your own macros and lemmas. Repeatable."),
    ] = None,
    imports: Annotated[
        list[str] | None, typer.Option("--import", metavar="M", help="Import this module too. Repeatable.")
    ] = None,
    project: Annotated[Path | None, typer.Option(metavar="DIR", help=_PROJECT)] = None,
    out: Annotated[
        Path | None, typer.Option(metavar="F", help="Write results here as they come, and resume from it.")
    ] = None,
    html: Annotated[
        Path | None, typer.Option(metavar="F", help="Write a page with a plot and a table of the results.")
    ] = None,
    cluster: Annotated[
        str | None,
        typer.Option(metavar="ADDRESS", help="Spread the files over this Dask scheduler's workers."),
    ] = None,
    heartbeats: Annotated[int | None, typer.Option(metavar="N", help=_HEARTBEATS)] = None,
    as_json: options.Json = False,
) -> None:
    """Try tactics on every theorem and example of some Lean code, each in its place, and compare them."""
    files = helpers or []
    additions = Additions(tuple(Helpers(str(it), read_lean(it)) for it in files), tuple(imports or ()))
    plan = Plan(tuple(tactic), additions, heartbeats, allowed.limits())
    if html:
        if out and out.resolve() == html.resolve():
            raise UserError("--out and --html name the same file.")
        require_replaceable(html, PAGE.start)

    async def run() -> None:
        async with contextlib.AsyncExitStack() as cleanup:
            with progress_bar("Starting Lean") as update:

                def on_progress(it: BenchProgress) -> None:
                    words = f"File {it.files_begun} of {it.files}: {it.closed} of {it.tried} closed"
                    update(it.files_begun - 1, it.files, words)

                request = BenchRequest(sources, plan, project, out, cluster, files, on_progress, note)
                results = await cleanup.enter_async_context(benched(request))
            summary = results.summary
            if as_json:
                for chunk in bench_json(summary, results.goals()):
                    print_bytes(chunk)
            elif summary.total or len({it.message for it in summary.skipped}) != 1:
                show(bench_lines(summary))
            if html and summary.total:
                write_replacing(html, bench_page(summary, results.goals()), PAGE.start)
                note(f"Wrote {html}")
        if results.unreadable:
            raise UserError(results.unreadable[0])
        if summary.skipped and not summary.total:
            raise UserError(f"Nothing was tried. {summary.skipped[0].id}: {summary.skipped[0].message}")

    offering_install(lambda: asyncio.run(run()))
