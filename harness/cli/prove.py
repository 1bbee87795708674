"""`prove`."""

import asyncio
from pathlib import Path
from typing import Annotated

import typer

from harness.cli import options
from harness.cli.installing import offering_install
from harness.cli.output import INVALID, note, note_lines, print_json, show
from harness.cli.running import progress_bar
from harness.cli.sources import SourceOptions, print_diff
from harness.errors import UserError
from harness.prove.plan import DEFAULT_SECONDS, ProvePlan
from harness.prove.report import ProveReport
from harness.render.prove import prove_lines, sorry_lines
from harness.scoring.limits import DEFAULT_MEMORY_MB
from harness.service.prove import ProveProgress, ProveRequest
from harness.service.prove import prove as prove_sources
from harness.service.writing import FileChange, write_all

_OUT = "Write results here as they come, and resume from it."
_STARTING = "Starting. The first run on a Lean takes a minute or two more"


def prove(
    given: SourceOptions,
    write: Annotated[bool, typer.Option("--write", help="Put the proofs into the files.")] = False,
    diff: Annotated[bool, typer.Option("--diff", help="Print what --write would change.")] = False,
    timeout: Annotated[float, typer.Option(metavar="S", help="Seconds for one `sorry`.")] = DEFAULT_SECONDS,
    tactic: Annotated[list[str] | None, typer.Option(metavar="T", help="Try this too. Repeatable.")] = None,
    out: Annotated[Path | None, typer.Option(metavar="F", help=_OUT)] = None,
    cluster: Annotated[
        str | None,
        typer.Option(metavar="ADDRESS", help="Spread the sources over this Dask scheduler's workers."),
    ] = None,
    memory_limit: options.MemoryLimit = DEFAULT_MEMORY_MB,
    as_json: options.Json = False,
) -> None:
    """Prove or refute every `sorry` of some Lean code. Exits with 1 unless all are proved."""
    theorems, keys = tuple(given.theorem or ()), given.keys()
    plan = ProvePlan(timeout, tuple(tactic or ()), theorems, given.additions(), memory_limit)

    def run() -> tuple[ProveReport, list[FileChange]]:
        latest = ProveProgress(0)
        try:
            with progress_bar(_STARTING) as update:

                def on_progress(it: ProveProgress) -> None:
                    latest.sorries = it.sorries
                    proved = sum(each.status == "proved" for each in it.sorries.values())
                    words = f"{len(it.sorries)} of {it.total} done, {proved} proved"
                    update(len(it.sorries), it.total, words if it.sorries else _STARTING)

                request = ProveRequest(
                    given.sources,
                    plan,
                    given.project,
                    out,
                    cluster,
                    given.helpers or (),
                    for_editing=write or diff,
                    for_writing=write,
                    keys=keys,
                    on_progress=on_progress,
                    on_note=note,
                )
                return asyncio.run(prove_sources(request))
        except (KeyboardInterrupt, UserError):
            if not as_json:
                show(sorry_lines([it for _, it in sorted(latest.sorries.items())]))
            raise

    report, changed = offering_install(run)
    if report.skipped and not report.total:
        if as_json:
            print_json(report)
        raise UserError(f"Nothing was tried. {report.skipped[0].id}: {report.skipped[0].message}")
    if as_json:
        print_json(report)
    elif diff:
        note_lines(prove_lines(report))
        print_diff(it.diff for it in changed)
    else:
        show(prove_lines(report))
    _finish(report, changed, write=write, advise=not (as_json or diff))
    # A source that could not be read may hold a `sorry`.
    if report.proved < report.total or report.skipped or (theorems and not report.total):
        raise typer.Exit(INVALID)


def _finish(report: ProveReport, changed: list[FileChange], *, write: bool, advise: bool) -> None:
    if write:
        write_all(changed)
        for it in changed:
            note(f"Wrote {it.path}")
        if report.proved and not changed:
            note("Only Lean files are written. --json has the proofs of rows.")
    elif changed and advise:
        note("Add --write to put the proofs in, or --diff to see them in place.")
