"""`bench`."""

import asyncio
import os
from pathlib import Path
from typing import Annotated

import typer

from harness.bench.plan import Plan
from harness.bench.report import BenchSummary
from harness.cli import options
from harness.cli.installing import offering_install
from harness.cli.output import BAD_INPUT, INVALID, complain, note, note_lines, print_bytes, show
from harness.cli.running import progress_bar
from harness.cli.sources import SourceOptions, print_diff
from harness.errors import UserError
from harness.render.bench import bench_json, bench_lines
from harness.render.bench_page import PAGE, bench_page
from harness.service.bench import BenchProgress, BenchRequest, BenchResults, BenchRun, bench_run
from harness.service.files import require_replaceable, write_replacing

_INTERRUPTED = 130
_TACTIC = "A tactic to try. Repeatable. With none, the proofs are checked as they are written."
_HEARTBEATS = "maxHeartbeats for each try. Default: what the theorem has in its file."
_AXIOM = "Accept this axiom too, or all those of native_decide or bv_decide. Repeatable."
_BASELINE = "Compare with an earlier --json, and exit 1 on a loss."
_DIFF = "Print, as a diff, each proof that is shorter, costs about the same or less, and adds no axiom."


def bench(
    given: SourceOptions,
    allowed: options.LimitOptions,
    tactic: Annotated[list[str] | None, typer.Option(metavar="T", help=_TACTIC)] = None,
    sample: Annotated[
        int | None, typer.Option(metavar="N", help="Only N theorems, the same ones on every run.")
    ] = None,
    heartbeats: Annotated[int | None, typer.Option(metavar="N", help=_HEARTBEATS)] = None,
    allow_axiom: Annotated[list[str] | None, typer.Option(metavar="NAME", help=_AXIOM)] = None,
    diff: Annotated[bool, typer.Option("--diff", help=_DIFF)] = False,
    write: Annotated[bool, typer.Option("--write", help="Put those proofs into the files.")] = False,
    baseline: Annotated[Path | None, typer.Option(metavar="F", help=_BASELINE)] = None,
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
    as_json: options.Json = False,
) -> None:
    """Try tactics on every theorem and example of some Lean code, each in its place, and compare them."""
    plan = Plan(
        tuple(tactic or ()), given.additions(), heartbeats, allowed.limits(), tuple(allow_axiom or ())
    )
    if html:
        if out and os.path.realpath(out) == os.path.realpath(html):
            raise UserError("--out and --html name the same file.")
        require_replaceable(html, PAGE.start)
    request = BenchRequest(
        given.sources,
        plan,
        given.project,
        out,
        cluster,
        given.helpers or (),
        on_note=note,
        keys=given.keys(),
        theorems=given.theorem or (),
        sample=sample,
        baseline=baseline,
        diff=diff,
        write=write,
    )
    # Whatever ends the run, what it has finished is shown.
    with bench_run(request) as run:
        ending = _finish(run)
        results = run.results()
        summary = results.summary
        if isinstance(ending, KeyboardInterrupt):
            summary.errors.append("The run was interrupted, so these results may be only a part.")
        elif ending and not summary.total:
            raise ending
        elif ending:
            summary.errors.append(f"The run ended early, so these results may be only a part. {ending}")
        elif summary.skipped and not summary.total:
            summary.errors.append(f"Nothing was tried. {summary.skipped[0].id}: {summary.skipped[0].message}")
        if html and summary.total:
            _write_page(html, results)
        _show(results, as_json=as_json, as_diff=diff)
    for error in summary.errors:
        complain(error)
    raise typer.Exit(_INTERRUPTED if isinstance(ending, KeyboardInterrupt) else _status(summary))


def _finish(run: BenchRun) -> BaseException | None:
    """Gives what ended the run early, if anything did."""

    def work() -> None:
        with progress_bar("Starting Lean") as update:

            def on_progress(it: BenchProgress) -> None:
                update(it.files_begun - 1, it.files, it.words)

            asyncio.run(run.finish(on_progress=on_progress))

    try:
        offering_install(work)
    except (KeyboardInterrupt, UserError, OSError) as ending:
        return ending
    return None


def _write_page(html: Path, results: BenchResults) -> None:
    try:
        write_replacing(html, bench_page(results.summary, results.goals()), PAGE.start)
        note(f"Wrote {html}")
    except UserError as error:
        results.summary.errors.append(str(error))


def _show(results: BenchResults, *, as_json: bool, as_diff: bool) -> None:
    summary = results.summary
    if as_json:
        for chunk in bench_json(summary, results.goals()):
            print_bytes(chunk)
    elif summary.total or not summary.errors or len({it.message for it in summary.skipped}) > 1:
        (note_lines if as_diff else show)(bench_lines(summary))
        print_diff(it.diff for it in summary.edits or () if as_diff)


def _status(summary: BenchSummary) -> int:
    return BAD_INPUT if summary.errors else INVALID if summary.lost else 0
