"""Run the scorer for one command, with progress on standard error."""

import contextlib
import sys
from collections.abc import Awaitable, Callable, Iterator
from typing import TYPE_CHECKING, TypeVar

from harness.cli.output import harmless, note
from harness.lean.toolchain import Lean
from harness.render import wording
from harness.scoring.report import Progress
from harness.text.phrases import one_line

if TYPE_CHECKING:
    from harness.service.scorer import Scorer

T = TypeVar("T")
OnProgress = Callable[[Progress], None]


def with_scorer(
    lean: Lean, job: Callable[["Scorer", OnProgress], Awaitable[T]], *, stream: bool = False
) -> T:
    import asyncio

    from harness.service.scorer import Scorer

    async def run(on_progress: OnProgress) -> T:
        async with Scorer(lean) as scorer:
            await scorer.start()
            return await job(scorer, on_progress)

    if stream or not sys.stderr.isatty():
        return asyncio.run(run(_print_verdict if stream else lambda _: None))
    with _progress_bar(lean) as on_progress:
        return asyncio.run(run(on_progress))


def _print_verdict(progress: Progress) -> None:
    if goal := progress.goal:
        note(f"{progress.done}/{progress.total} {goal.name} {goal.status} ({wording.cost(goal)})")


@contextlib.contextmanager
def _progress_bar(lean: Lean) -> Iterator[OnProgress]:
    from rich import progress as bars
    from rich.console import Console

    from harness.lean.build import is_built

    columns = (
        bars.SpinnerColumn(),
        bars.BarColumn(bar_width=24),
        bars.TimeElapsedColumn(),
        bars.TextColumn("{task.description}", markup=False),
    )
    with bars.Progress(*columns, console=Console(stderr=True), transient=True) as display:
        task = display.add_task(
            "Starting Lean" if is_built(lean) else "Preparing Lean (once only)", total=None
        )

        def on_progress(progress: Progress) -> None:
            text = progress.stage
            if goal := progress.goal:
                counts = (
                    f"{progress.closed} closed, {progress.done - progress.closed} open of {progress.total}"
                )
                text = f"{counts}  {harmless(one_line(goal.name))} {goal.status}"
            display.update(task, completed=progress.done, total=progress.total, description=text)

        yield on_progress
