"""From a source and the user's additions to all that Lean needs."""

from pathlib import Path

from harness.attempts.additions import Additions
from harness.attempts.edits import without_imported_copy
from harness.attempts.model import Budget
from harness.attempts.run import Task
from harness.attempts.setups import Setups
from harness.attempts.sources import Source


async def task_for(
    source: Source, path: Path | None, additions: Additions, budget: Budget, setups: Setups
) -> Task:
    """`path` is the file that holds the source, if any. A `UserError` concerns this source alone."""
    extended = additions.put_into(source.text, source.row_start)
    setup = await setups.for_source(source, path, extended.text)
    if not source.row:
        extended = without_imported_copy(additions, setup).put_into(source.text)
    return Task(source, extended, setup, budget)
