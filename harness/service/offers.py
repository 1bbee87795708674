"""Try a tactic on an editor's buffer, and offer it where the file still compiles with it."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import msgspec

from harness.attempts.additions import Additions
from harness.attempts.edits import edits_for
from harness.attempts.run import Attempts
from harness.attempts.setups import Setups
from harness.attempts.sources import Source, as_lean_reads
from harness.attempts.tasks import task_for
from harness.bench.plan import Plan
from harness.bench.report import BenchGoal, BenchReport
from harness.bench.selection import position_of
from harness.bench.source_run import Benched, SourceRun, Work
from harness.bench.summary import summarise, syntax_errors
from harness.bench.taking import Choice, Choices, take_any
from harness.errors import UserError
from harness.text.lines import Edit, Span


@dataclass(frozen=True)
class Offer:
    """For a theorem that the tactic closes."""

    id: str
    declaration: Span
    name: Span
    edits: list[Edit]
    """All that taking it changes, in the buffer's line ends. Empty if it cannot be taken."""
    refusal: str = ""
    """Then a sentence that says why."""
    copies_helpers: bool = False
    proof: str = ""
    """The tactic that goes in. For a search, it is what that suggests."""
    declares: bool = False
    """As in `Change`."""


async def bench_text(
    text: str,
    path: Path,
    plan: Plan,
    on_goal: Callable[[BenchGoal], None] = lambda _: None,
    attempts: Attempts | None = None,
) -> tuple[BenchReport, list[Offer]]:
    """`text` is read as if the file `path` held it. The offers are for the plan's first tactic."""
    if attempts is None:
        async with Attempts() as attempts:
            return await bench_text(text, path, plan, on_goal, attempts)
    source, setups = Source(path.name, as_lean_reads(text)), Setups()
    task = await task_for(source, path, plan.additions, plan.budget, setups)
    benched: list[Benched] = []

    def record(it: Benched) -> None:
        if it.is_final:
            benched.append(it)
            on_goal(it.goal)

    skipped = await SourceRun(Work(task), plan, record).run(attempts)
    benched.sort(key=lambda it: position_of(it.theorem))
    goals = [it.goal for it in benched]
    if errors := syntax_errors(plan.tactics, goals, "import its module in this file"):
        raise UserError(errors[0])
    summary = summarise(plan.tactics, goals, skipped, {it.driver for it in benched})
    closed = [(it.theorem, it.goal.results[0]) for it in benched if it.goal.results[0].status == "closed"]
    choices = [Choice(theorem, it.proof or "", it.offers_less, refusal=it.message) for theorem, it in closed]
    bare = await task_for(source, path, Additions(), plan.budget, setups) if plan.additions else task
    altered = [it.id for it in goals if it.own.status == "altered"]
    await take_any(Choices(task, bare, [it for it in choices if it.proof]), altered, attempts)

    def offer(it: Choice) -> Offer:
        theorem = it.theorem
        return Offer(
            task.id_of(theorem),
            task.lines.span(theorem.start, theorem.offset + theorem.proof[1]),
            task.lines.span(*(theorem.offset + at for at in theorem.name_stretch)),
            edits_for([it.taken], text) if it.taken else [],
            it.refusal,
            bool(it.taken and it.taken.task.extended.additions.helpers),
            it.proof,
            bool(it.taken and it.taken.declares),
        )

    return BenchReport(**msgspec.structs.asdict(summary), goals=goals), list(map(offer, choices))
