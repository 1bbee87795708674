"""Try a tactic on an editor's buffer, and offer it where the file still compiles with it."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import msgspec

from harness.attempts.drivers import MISSING_WITH_PLAIN
from harness.attempts.edits import Proposal, confirm, edits_for
from harness.attempts.run import Attempts
from harness.attempts.setups import Setups
from harness.attempts.sources import Source, as_lean_reads
from harness.attempts.tasks import task_for
from harness.bench.batch import Batch, Benched, Work
from harness.bench.plan import Plan
from harness.bench.report import BenchGoal, BenchReport, summarise
from harness.errors import UserError
from harness.service.bench import syntax_errors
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
    task = await task_for(Source(path.name, as_lean_reads(text)), path, plan.additions, plan.budget, Setups())
    benched: list[Benched] = []

    def record(it: Benched) -> None:
        benched.append(it)
        on_goal(it.goal)

    driver, [skipped] = await Batch([Work(task)], plan).run(attempts, record)
    benched.sort(key=lambda it: it.position)
    goals = [it.goal for it in benched]
    if errors := syntax_errors(plan, goals, "import its module in this file"):
        raise UserError(errors[0])
    summary = summarise(plan.tactics, goals, skipped)
    summary.driver, summary.missing = driver, MISSING_WITH_PLAIN if driver == "plain" else ()
    closed = [it.tried for it in benched if it.tried.results[0].status == "closed"]
    proposals = [Proposal(task, it.theorem, it.candidates[0], it.results[0]) for it in closed]
    refused = (await confirm(proposals, jointly=False)).refused

    def offer(it: Proposal) -> Offer:
        theorem = it.theorem
        return Offer(
            task.id_of(theorem),
            task.lines.span(theorem.start, theorem.offset + theorem.proof[1]),
            task.lines.span(*(theorem.offset + at for at in theorem.name_stretch)),
            [] if it in refused else edits_for([it], text),
            refused.get(it, ""),
            bool(task.extended.additions.helpers),
        )

    return BenchReport(**msgspec.structs.asdict(summary), goals=goals), list(map(offer, proposals))
