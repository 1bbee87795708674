"""Settle the `sorry`s of one source, and have plain Lean confirm the text that this leaves."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from itertools import groupby

from harness.attempts.additions import Additions
from harness.attempts.edits import Dependants, Proposal, confirm
from harness.attempts.model import Result, Tried
from harness.attempts.run import Attempts, Task
from harness.attempts.sources import Skipped
from harness.prove.findings import Finding, Pass, Passed, candidate_from, sorry_words
from harness.prove.plan import ProvePlan
from harness.prove.portfolio import MISSING, Portfolio
from harness.prove.searching import Searching


@dataclass(frozen=True)
class Settled:
    task: Task
    """Without the user's additions, if the proofs turn out not to need them."""
    findings: list[Finding]
    skipped: list[Skipped]
    driver: str = "worker"
    missing: tuple[str, ...] = ()

    def proposals(self) -> list[Proposal]:
        """One for each command that has a new proof."""
        proved = (it for it in self.findings if it.replacement)
        commands = [list(together) for _, together in groupby(proved, key=lambda it: it.holder.offset)]
        return [Proposal(self.task, it[0].holder, candidate_from(it), Result("closed")) for it in commands]

    def without(self, refused: Mapping[Proposal, str]) -> dict[int, Finding]:
        """The findings by offset, with the proofs of these proposals taken back."""
        why = {it.theorem.offset: message for it, message in refused.items() if it.task is self.task}
        return {
            it.offset: it.left_open(why[it.holder.offset])
            if it.replacement and it.holder.offset in why
            else it
            for it in self.findings
        }


async def settle(
    task: Task,
    plan: ProvePlan,
    attempts: Attempts,
    known: Mapping[int, Finding],
    on_finding: Callable[[Finding], None],
    dependants: Dependants = "none",
) -> Settled:
    """`on_finding` may hear of a `sorry` again, if Lean refuses its proof in the whole file."""
    known = {**await _altered(task, plan, attempts), **known}
    settled = await _passed(Pass(task, plan, known, on_finding), attempts)
    if task.extended.additions and (count := len(settled.proposals())):
        bare = replace(task, extended=Additions().put_into(task.source.text))
        plain = await _passed(Pass(bare, plan, settled.without({})), attempts, searching_only=True)
        is_as_good = [it.replacement for it in plain.findings] == [it.replacement for it in settled.findings]
        settled = replace(settled, task=bare) if is_as_good and count else settled
    while refused := (await confirm(settled.proposals(), jointly=True, dependants=dependants)).refused:
        # What rested on a proof that is taken back is no longer proved either.
        settled = await _passed(Pass(settled.task, plan, settled.without(refused), on_finding), attempts)
    return settled


async def _passed(walk: Pass, attempts: Attempts, *, searching_only: bool = False) -> Settled:
    task = walk.task
    if driver := await attempts.drivers.worker_for(task.setup, "Prove"):
        async with driver.reading(task.job) as reading:
            passed = await Searching(walk, reading).run()
        await attempts.drivers.leans.drop_unclean()
        return Settled(task, passed.findings, passed.skipped)
    passed = Passed() if searching_only else await Portfolio(walk, attempts).run()
    name = (await attempts.drivers.driver_for(task.setup)).name
    return Settled(task, passed.findings, passed.skipped, name, MISSING)


async def _altered(task: Task, plan: ProvePlan, attempts: Attempts) -> dict[int, Finding]:
    """The `sorry`s of the statements that the user's additions change. They are left open."""
    found: dict[int, Finding] = {}

    def on_tried(it: Tried) -> None:
        for start, _ in sorry_words(it.theorem.command) if it.own.status == "altered" else ():
            finding = Pass(task, plan).finding(it.theorem, start).left_open(it.own.message)
            found[finding.offset] = finding

    if task.extended.additions:
        await attempts.run(
            replace(task, all_kinds=True), lambda it: [] if sorry_words(it.command) else None, on_tried
        )
    return found
