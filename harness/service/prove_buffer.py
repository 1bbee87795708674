"""`prove` for an editor's buffer, with the places and the edit of each `sorry` as it is settled."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path

from harness.attempts.edits import edits_for
from harness.attempts.run import Attempts
from harness.attempts.setups import Setups
from harness.attempts.sources import Source, as_lean_reads
from harness.attempts.tasks import task_for
from harness.prove.findings import Finding, sorry_words
from harness.prove.plan import ProvePlan
from harness.prove.report import FileEdits, ProveReport, Sorry
from harness.prove.source_run import Settled, settle
from harness.text.lines import Edit, Span


@dataclass(frozen=True)
class PlacedSorry:
    sorry: Sorry
    place: Span
    name: Span
    """Of its declaration."""
    statement: Span
    """From that name up to the proof."""
    declaration: Span
    edits: list[Edit]
    """For this `sorry` alone. It may need the lemmas of one above, so compile the text before taking it."""
    declares: bool
    """As in `Change`."""


def count_sorries(text: str) -> int:
    """It may include some that Lean never reaches."""
    return len(sorry_words(text))


async def prove_text(
    text: str,
    path: Path,
    plan: ProvePlan,
    on_sorry: Callable[[PlacedSorry], None] = lambda _: None,
    attempts: Attempts | None = None,
    at: tuple[int, int] | None = None,
) -> ProveReport:
    """`text` is read as if the file `path` held it. `at` is the line and column of the one `sorry` wanted.

    `on_sorry` hears of one again if Lean refuses its proof in the whole file. The report's edits compile.
    """
    if attempts is None:
        async with Attempts() as attempts:
            return await prove_text(text, path, plan, on_sorry, attempts, at)
    source = Source(path.name, as_lean_reads(text))
    task = await task_for(source, path, plan.additions, plan.budget, Setups())

    def on_finding(it: Finding) -> None:
        holder, span = it.holder, task.lines.span
        name, name_end = (holder.offset + each for each in holder.name_stretch)
        statement = holder.command[: holder.proof[0]].rstrip()
        proposals = Settled(task, [it], []).proposals()
        placed = PlacedSorry(
            it.sorry,
            span(it.offset, it.offset + len("sorry")),
            span(name, name_end),
            span(name, max(holder.offset + len(statement), name_end)),
            span(holder.start, holder.offset + len(holder.command)),
            edits_for(proposals, text),
            any(each.declares for each in proposals),
        )
        on_sorry(placed)

    plan = replace(plan, at=task.lines.offset(*at)) if at else plan
    settled = await settle(task, plan, attempts, {}, on_finding, dependants="affected")
    edits = [FileEdits(source.file, edits_for(settled.proposals(), text))] if settled.proposals() else []
    sorries = [it.sorry for it in settled.findings]
    return ProveReport.of(sorries, edits, settled.skipped, settled.driver, settled.missing)
