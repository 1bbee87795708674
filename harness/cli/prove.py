"""`prove`."""

import asyncio
import sys
from pathlib import Path
from typing import Annotated

import typer

from harness.attempts.additions import Additions, Helpers
from harness.attempts.sources import read_lean
from harness.cli import options
from harness.cli.installing import offering_install
from harness.cli.output import INVALID, is_terminal, note, print_bytes, print_json, show
from harness.cli.running import progress_bar
from harness.errors import UserError
from harness.prove.plan import DEFAULT_SECONDS, ProvePlan
from harness.prove.report import ProveReport
from harness.render.lines import line
from harness.render.prove import prove_lines, sorry_lines
from harness.scoring.limits import DEFAULT_MEMORY_MB
from harness.service.prove import ChangedFile, ProveProgress, ProveRequest
from harness.service.prove import prove as prove_sources

_SOURCES = "Lean files, folders of them, problems files, or data sets."
_PROJECT = "The Lake project to read them in. Default: the one that holds each file."
_OUT = "Write results here as they come, and resume from it."


def prove(
    sources: Annotated[list[Path], typer.Argument(metavar="SOURCE...", help=_SOURCES, show_default=False)],
    write: Annotated[bool, typer.Option("--write", help="Put the proofs into the files.")] = False,
    diff: Annotated[bool, typer.Option("--diff", help="Print what --write would change.")] = False,
    timeout: Annotated[float, typer.Option(metavar="S", help="Seconds for one `sorry`.")] = DEFAULT_SECONDS,
    tactic: Annotated[list[str] | None, typer.Option(metavar="T", help="Try this too. Repeatable.")] = None,
    theorem: Annotated[
        list[str] | None, typer.Option(metavar="NAME", help="Only this declaration. Repeatable.")
    ] = None,
    helpers: Annotated[
        list[Path] | None,
        typer.Option("--with", metavar="FILE", help="Your own macros and lemmas. Repeatable."),
    ] = None,
    imports: Annotated[
        list[str] | None, typer.Option("--import", metavar="M", help="Import this module too. Repeatable.")
    ] = None,
    project: Annotated[Path | None, typer.Option(metavar="DIR", help=_PROJECT)] = None,
    out: Annotated[Path | None, typer.Option(metavar="F", help=_OUT)] = None,
    cluster: Annotated[
        str | None,
        typer.Option(metavar="ADDRESS", help="Spread the sources over this Dask scheduler's workers."),
    ] = None,
    memory_limit: options.MemoryLimit = DEFAULT_MEMORY_MB,
    as_json: options.Json = False,
) -> None:
    """Prove or refute every `sorry` of some Lean code. Exits with 1 unless all are proved."""
    files = helpers or []
    additions = Additions(tuple(Helpers(str(it), read_lean(it)) for it in files), tuple(imports or ()))
    plan = ProvePlan(timeout, tuple(tactic or ()), tuple(theorem or ()), additions, memory_limit)

    def run() -> tuple[ProveReport, list[ChangedFile]]:
        latest = ProveProgress(0)
        try:
            with progress_bar("Starting Lean") as update:

                def on_progress(it: ProveProgress) -> None:
                    latest.sorries = it.sorries
                    proved = sum(each.status == "proved" for each in it.sorries.values())
                    update(
                        len(it.sorries), it.total, f"{len(it.sorries)} of {it.total} done, {proved} proved"
                    )

                request = ProveRequest(
                    sources,
                    plan,
                    project,
                    out,
                    cluster,
                    files,
                    write or diff,
                    write,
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
        _show_diff("".join(it.diff for it in changed))
    else:
        show(prove_lines(report))
    _finish(report, changed, write=write, advise=not (as_json or diff))
    # A source that could not be read may hold a `sorry`.
    if report.proved < report.total or report.skipped or (theorem and not report.total):
        raise typer.Exit(INVALID)


def _show_diff(diff: str) -> None:
    if is_terminal(sys.stdout):
        show(line(it, {"+": "green", "-": "red"}.get(it[:1], "")) for it in diff.splitlines())
    else:
        print_bytes(diff.encode())


def _finish(report: ProveReport, changed: list[ChangedFile], *, write: bool, advise: bool) -> None:
    if write:
        for it in changed:
            it.write()
            note(f"Wrote {it.path}")
        if report.proved and not changed:
            note("Only Lean files are written. --json has the proofs of rows.")
    elif changed and advise:
        note("Add --write to put the proofs in, or --diff to see them in place.")
