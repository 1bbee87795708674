"""Turn results into confirmed edits, with the user's helpers and imports only where a proof needs them."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from harness.attempts.edits import Confirmed, Proposal, confirm
from harness.attempts.model import Candidate, Result, Theorem, Tried
from harness.attempts.proofs import with_tactic
from harness.attempts.run import Attempts, Task
from harness.bench.improvements import objection
from harness.bench.selection import position_of
from harness.bench.source_run import own_outcome, tactic_outcome


@dataclass(eq=False)
class Choice:
    """A tactic that has closed a theorem."""

    theorem: Theorem
    proof: str
    offers_less: bool = False
    taken: Proposal | None = None
    refusal: str = ""

    def proposal(self, task: Task) -> Proposal:
        result = Result("closed", offers_less=self.offers_less)
        return Proposal(task, self.theorem, with_tactic(self.theorem, self.proof), result)


@dataclass(eq=False)
class Choices:
    """Those of one file."""

    task: Task
    bare: Task
    """Without the additions."""
    choices: Sequence[Choice]
    needy: set[Choice] = field(default_factory=set)
    """Those that need the additions, and have not been refused."""

    async def find_needs(self, attempts: Attempts, *, must_improve: bool) -> None:
        if self.task.extended.text == self.bare.extended.text or not self.choices:
            return
        at = {position_of(it.theorem): it for it in self.choices}
        self.needy = set(self.choices)

        def propose(theorem: Theorem) -> list[Candidate] | None:
            return [with_tactic(theorem, it.proof)] if (it := at.get(position_of(theorem))) else None

        def note(tried: Tried) -> None:
            it, result = at[position_of(tried.theorem)], tried.results[0]
            worse = must_improve and objection(
                own_outcome(tried), tactic_outcome(it.theorem, it.proof, result)
            )
            if result.status == "closed" and not worse:
                self.needy.discard(it)
                it.offers_less = result.offers_less

        await attempts.run(self.bare, propose, note)

    def refuse_if_altering(self, altered: Sequence[str]) -> None:
        if altered:
            name = self.task.extended.additions.name
            self.refuse_needy(lambda _: f"It needs {name}, which would change what `{altered[0]}` says.")

    def refuse_needy(self, why: Callable[[Choice], str]) -> None:
        for it in self.needy:
            it.refusal = why(it)
        self.choices, self.needy = [it for it in self.choices if it not in self.needy], set()


async def altered_in(task: Task, attempts: Attempts) -> list[str]:
    """The theorems whose meaning the additions change, also among those that were not selected."""
    found = []

    def note(tried: Tried) -> None:
        found.extend([task.id_of(tried.theorem)] * (tried.own.status == "altered"))

    await attempts.run(task, lambda _: [], note)
    return found


async def take_together(files: Sequence[Choices], attempts: Attempts) -> None:
    """Give each choice its `taken` or its `refusal`. All that are taken compile together."""
    for file in files:
        await file.find_needs(attempts, must_improve=True)
        if file.needy:
            file.refuse_if_altering(await altered_in(file.task, attempts))
    while True:
        # The proofs of one file must be compiled in one text.
        proposals = {
            it: it.proposal(file.task if file.needy else file.bare) for file in files for it in file.choices
        }
        _record(proposals, await confirm(list(proposals.values()), jointly=True))
        in_vain = [file for file in files if file.needy and not any(it.taken for it in file.needy)]
        for file in in_vain:
            file.refuse_needy(lambda it: it.refusal)
        if not any(file.choices for file in in_vain):
            return


async def take_any(file: Choices, altered: Sequence[str], attempts: Attempts) -> None:
    """The same, for a user who will take one of them."""
    await file.find_needs(attempts, must_improve=False)
    file.refuse_if_altering(altered)
    for task, is_needy in ((file.bare, False), (file.task, True)):
        proposals = {it: it.proposal(task) for it in file.choices if (it in file.needy) == is_needy}
        _record(proposals, await confirm(list(proposals.values()), jointly=False, dependants="affected"))


def _record(proposals: dict[Choice, Proposal], confirmed: Confirmed) -> None:
    for choice, proposal in proposals.items():
        choice.refusal = confirmed.refused.get(proposal, "")
        choice.taken = None if choice.refusal else proposal
