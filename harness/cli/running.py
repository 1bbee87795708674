"""Run the scorer for one command, with progress on standard error."""

import asyncio
import contextlib
import sys
from collections.abc import Awaitable, Callable, Iterator
from typing import TypeVar

from harness.cli.output import is_terminal, note
from harness.lean.build import is_built
from harness.render import wording
from harness.render.escaping import visible
from harness.scoring.report import Progress
from harness.scoring.request import OnProgress
from harness.scoring.scorer import Scorer
from harness.toolchain import Lean

T = TypeVar("T")


def with_scorer(lean: Lean, job: Callable[[Scorer, OnProgress], Awaitable[T]], *, stream: bool = False) -> T:
    async def run(on_progress: OnProgress) -> T:
        async with Scorer(lean) as scorer:
            await scorer.start()
            return await job(scorer, on_progress)

    with showing_progress(lean, stream=stream) as on_progress:
        return asyncio.run(run(on_progress))


@contextlib.contextmanager
def showing_progress(lean: Lean, *, stream: bool = False) -> Iterator[OnProgress]:
    """A bar in a terminal, a line for each verdict with `stream`, and otherwise nothing."""
    if stream:
        yield _print_verdict
        return
    with progress_bar("Starting Lean" if is_built(lean) else "Preparing Lean (once only)") as update:
        yield lambda it: update(it.done, it.total, wording.progress(it))


@contextlib.contextmanager
def progress_bar(opening: str) -> Iterator[Callable[[int, int | None, str], None]]:
    """Gives a function of the work done, its total and some words, which it shows only in a terminal."""
    if not is_terminal(sys.stderr):
        yield lambda *_: None
        return
    from rich import progress as bars
    from rich.console import Console

    columns = (
        bars.SpinnerColumn(),
        bars.BarColumn(bar_width=24),
        bars.TimeElapsedColumn(),
        bars.TextColumn("{task.description}", markup=False),
    )
    with bars.Progress(*columns, console=Console(stderr=True), transient=True) as display:
        task = display.add_task(opening, total=None)
        yield lambda done, total, words: display.update(
            task, completed=done, total=total, description=visible(words)
        )


def _print_verdict(progress: Progress) -> None:
    if goal := progress.goal:
        note(f"{progress.done}/{progress.total} {wording.name_of(goal)} {goal.status} ({wording.cost(goal)})")
