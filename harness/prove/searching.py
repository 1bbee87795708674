"""Walk down a source in the worker that has the tester and the search, and settle each `sorry`."""

import itertools
import re
import time
from collections import Counter
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from msgspec.structs import replace as changed

from harness.attempts.model import Theorem
from harness.attempts.proofs import unindented
from harness.attempts.verdicts import QUIETLY
from harness.attempts.worker.protocol import NextCommand
from harness.attempts.worker.reading import Reading
from harness.attempts.worker.warm import Stopped
from harness.lean.protocol import Answer, Request
from harness.lean.supervisor import Fault
from harness.prove.findings import Draft, Finding, Pass, Passed, is_whole_proof, sorry_words
from harness.prove.layout import Layout, for_each_goal, layouts
from harness.prove.lemma_names import reserved_names
from harness.prove.protocol import ListSorries, Refuted, RefuteSorry, SearchSorry, SorriesListed, SorryFound
from harness.prove.wording import DATA, blocked, refutation
from harness.text.lines import Replacement, replaced

# Shares of a `sorry`'s time. Most false goals fall at once, and the rest get another test after the search.
_FIRST_TEST, _MOST_FIRST_TEST_SECONDS = 0.05, 1.0
_SEARCH, _SECOND_TEST = 0.95, 0.2
_SLACK_SECONDS = 3.0
_sources = itertools.count()


@dataclass(frozen=True)
class _NewArguments:
    """An objection to a proof in a definition, which takes each section variable that its body uses."""

    definition: str
    variables: list[str]

    def __str__(self) -> str:
        return f"`{self.variables[0]}` would become a new argument of `{self.definition}`"


class Searching:
    def __init__(self, walk: Pass, reading: Reading) -> None:
        self._pass, self._task, self._reading = walk, walk.task, reading
        self._passed = Passed()
        setup, reserved = walk.task.setup, reserved_names(walk.task)
        self._context: dict[str, Any] = {
            "tactics": tuple(map(unindented, walk.plan.tactics)),
            "reserved": reserved or [],
            "lemmas": reserved is not None,
            "own_modules": [*setup.own_imports, *setup.overlaid],
            "source": next(_sources),
        }

    async def run(self) -> Passed:
        task, reading, passed = self._task, self._reading, self._passed
        opened = await reading.open()
        if isinstance(opened, Fault) or opened.next is None:
            why = (
                opened.reason
                if isinstance(opened, Fault)
                else opened.header_error.text
                if opened.header_error
                else ""
            )
            return Passed(skipped=[task.skipped(f"Lean refuses the header: {why}")])
        last_word = max((start for start, _ in sorry_words(task.extended.text)), default=-1)
        command: NextCommand | None = opened.next
        while command and not command.is_last and reading.offsets(command.range)[0] <= last_word:
            command = await self._read(command)
            reading.forget(lambda it: it >= reading.number)
        return passed

    async def _read(self, command: NextCommand) -> NextCommand | None:
        task, reading = self._task, self._reading
        start, end = reading.offsets(command.range)
        offset = task.extended.original_offset(start)
        theorems = reading.theorems(command)
        instead = None
        if offset is not None and offset + end - start > (task.source.row_start or 0):
            text = task.extended.text[start:end].rstrip()
            whole = Theorem("command", None, offset, text, command.range.column, 0, (0, 0), (0, 0), (0, 0))
            holders = [replace(it, offset=offset) for it in theorems] or [whole]
            instead = await self._settle_all(holders, has_declarations=bool(theorems))
        run = await reading.advance(instead=instead)
        if isinstance(run, Fault) and theorems:
            stubs = [Replacement(*it.proof, f" {it.opening} sorry") for it in theorems]
            run = await reading.advance(instead=QUIETLY + replaced(theorems[0].command, stubs))
        if isinstance(run, Fault) or run.next is None:
            why = run.reason if isinstance(run, Fault) else run.syntax_error
            self._passed.skipped.append(task.skipped(f"{why}. Nothing from here on was tried.", offset))
            return None
        if run.output.errors and not sorry_words(task.extended.text[start:end]):
            what = "this command" if offset is not None else task.extended.describe(start)
            message = f"Lean refuses {what}: {run.output.errors[0].text.strip()}"
            self._passed.skipped.append(task.skipped(message, offset))
            if offset is None or task.source.row:
                return None
        return run.next

    async def _settle_all(self, holders: list[Theorem], *, has_declarations: bool) -> str | None:
        """The command's new text, if it has one."""
        draft = Draft(holders[0].command, holders[0].indent)

        def holder_of(start: int) -> Theorem:
            return next((it for it in reversed(holders) if it.head[0] <= start), holders[0])

        words = [it for it in sorry_words(draft.command) if self._pass.wants(holder_of(it[0]), *it)]
        if not words:
            return None
        started = time.monotonic()
        listed = await _listed(self._reading, draft, None, self._task.budget.reading_seconds)
        site = _Site(self._reading, draft, listed, time.monotonic() - started, self._pass, self._context)
        for start, stop in words:
            finding = self._pass.finding(holder_of(start), start)
            if found := next((it for it in site.listed.sorries if it.start == site.draft.moved(start)), None):
                finding = await site.settle(finding, start, stop, found)
            elif has_declarations and (error := listed.syntax_error or next(iter(listed.errors), None)):
                finding = finding.left_open(f"Lean does not get as far as this: {error}")
            else:
                continue
            self._passed.findings.append(finding)
            self._pass.on_finding(finding)
        return site.draft.text if site.draft.replacements else None


class _Site:
    """One command, whose `sorry`s are settled from the top."""

    def __init__(
        self,
        reading: Reading,
        draft: Draft,
        listed: SorriesListed,
        seconds: float,
        walk: Pass,
        context: dict[str, Any],
    ) -> None:
        self._reading, self._pass, self._context = reading, walk, context
        self._reading_seconds = seconds
        self.draft, self.listed = draft, listed

    async def settle(self, finding: Finding, start: int, stop: int, found: SorryFound) -> Finding:
        started = time.monotonic()
        if (known := self._pass.known.get(finding.offset)) is not None:
            if not known.replacement:
                return known
            layout = Layout(known.replacement, known.sorry.proof or "")
            again = await self._put_in(known, [layout], known.sorry.lemmas)
            return again if isinstance(again, Finding) else known.left_open(str(again))
        finding = _with(finding, goal="\n\n".join(found.goals))
        if not found.is_proof:
            return _with(finding, data=True, message=DATA)
        # Lean puts `sorry` in the place of what it cannot make sense of.
        if self.listed.errors and any("sorry" in it for it in found.goals):
            return finding.left_open(f"Its goal has an error: {self.listed.errors[0]}")
        seconds = self._pass.plan.seconds
        is_step = not is_whole_proof(finding.holder, start, stop)
        settled = await self._refuted(
            finding, found, min(_FIRST_TEST * seconds, _MOST_FIRST_TEST_SECONDS), 0, is_step
        )
        settled = settled or await self._searched(finding, start, stop, found, _SEARCH * seconds)
        if settled.sorry.status in ("open", "blocked") and (left := started + seconds - time.monotonic()) > 0:
            settled = (
                await self._refuted(finding, found, min(left, _SECOND_TEST * seconds), 1, is_step) or settled
            )
        return _with(settled, ms=round((time.monotonic() - started) * 1000))

    async def _refuted(
        self, finding: Finding, found: SorryFound, seconds: float, seed: int, is_step: bool
    ) -> Finding | None:
        text, ms = self.draft.text, round(seconds * 1000)
        answer = await self._ask(
            lambda key, above: RefuteSorry(key, above, text, found.start, ms, seed, is_step),
            (1 + is_step) * seconds,
        )
        if not isinstance(answer, Refuted):
            return None
        return _with(
            finding,
            status="false",
            counterexample=dict(answer.values),
            theorem_false=not is_step or answer.statement_values is not None,
            message=refutation(answer, is_step=is_step),
        )

    async def _searched(
        self, finding: Finding, start: int, stop: int, found: SorryFound, seconds: float
    ) -> Finding:
        text, holder = self.draft.text, finding.holder
        # A lemma could not go under the `open … in` or into the `mutual` that its statement needs.
        inline: dict[str, Any] = {"lemmas": False} if holder.head[0] or holder.kind == "command" else {}
        results = await self._ask(
            lambda key, above: SearchSorry(
                key, above, text, found.start, round(seconds * 1000), **(self._context | inline)
            ),
            seconds,
        )
        if isinstance(results, str):
            return finding.left_open(results)
        if not results:
            return finding.left_open("Lean no longer reaches it.")
        if failed := [it for it in results if it.proof is None]:
            if all(it.blocked_by for it in failed):
                names = tuple(dict.fromkeys(name for it in failed for name in it.blocked_by))
                return _with(finding, status="blocked", blocked_by=names, message=blocked(names))
            return _with(finding, message=failed[0].stuck, hints=tuple(failed[0].hints))
        tactic = for_each_goal([it.proof or "" for it in results])
        ways = partial(layouts, holder.command, holder.indent, start, stop, is_tactic=found.is_tactic)
        proved = await self._put_in(finding, ways(tactic), results[0].lemmas)
        if isinstance(proved, _NewArguments):
            # `omega` and its like mention hypotheses that they do not need.
            without = f"clear {' '.join(reversed(proved.variables))}\n{tactic}"
            again = await self._put_in(finding, ways(without), results[0].lemmas)
            proved = again if isinstance(again, Finding) else proved
        if isinstance(proved, Finding):
            return proved
        return finding.left_open(f"The search found\n{tactic}\nbut Lean refuses that here: {proved}")

    async def _put_in(
        self, finding: Finding, ways: Iterable[Layout], lemmas: Iterable[str]
    ) -> Finding | _NewArguments | str:
        """With the first layout that Lean accepts in this place, or else Lean's objection to the first."""
        objections = []
        for layout in ways:
            new = self.draft.with_proof(layout.replacement, lemmas)
            start = new.moved(layout.replacement.start)
            proof = start, start + len(layout.replacement.new_text)
            listed = await _listed(self._reading, new, proof, self._pass.task.budget.reading_seconds)
            if objection := self._objection(listed):
                objections.append(objection)
            elif listed.new_proof and (names := tuple(listed.new_proof.unproved)):
                return _with(finding.left_open(blocked(names)), status="blocked", blocked_by=names)
            else:
                self.draft, self.listed = new, listed
                proved = _with(finding, status="proved", proof=layout.proof, lemmas=tuple(lemmas))
                return changed(proved, replacement=layout.replacement)
        return objections[0]

    def _objection(self, listed: SorriesListed) -> _NewArguments | str | None:
        def gist(error: str) -> str:
            return re.sub(r"\d+", "", error.partition("\n")[0])

        new = Counter(map(gist, listed.errors)) - Counter(map(gist, self.listed.errors))
        if error := listed.syntax_error or next((it for it in listed.errors if gist(it) in new), None):
            return error
        if (proof := listed.new_proof) is None:
            return "it does not run the proof"
        before = dict(self.listed.arguments)
        for name, arguments in listed.arguments:
            if gained := [*Counter(arguments) - Counter(before.get(name, arguments))]:
                return _NewArguments(name, gained)
        allowed = self._pass.task.budget.axioms | ({"sorryAx"} if proof.unproved else set())
        if foreign := sorted(set(proof.axioms) - allowed):
            return f"it depends on {', '.join(foreign)}"
        return proof.kernel_objection

    async def _ask(self, request: Callable[[int, int], Request[Answer]], seconds: float) -> Answer | str:
        """`request` gets its key, and that of the place."""
        return await _ask(self._reading, request, seconds + 2 * self._reading_seconds + _SLACK_SECONDS)


async def _ask(
    reading: Reading, request: Callable[[int, int], Request[Answer]], seconds: float
) -> Answer | str:
    try:
        answer = await reading.ask(lambda key, places: request(key, places[reading.number]), seconds)
    except RuntimeError as error:
        return f"{error}."
    if isinstance(answer, Stopped):
        return f"{answer.fault.reason}."
    return f"{answer.reason}." if isinstance(answer, Fault) else answer


async def _listed(
    reading: Reading, draft: Draft, proof: tuple[int, int] | None, seconds: float
) -> SorriesListed:
    listed = await _ask(reading, lambda key, above: ListSorries(key, above, draft.text, proof), seconds)
    return SorriesListed(listed, [], [], None, []) if isinstance(listed, str) else listed


def _with(finding: Finding, **fields: Any) -> Finding:
    return changed(finding, sorry=changed(finding.sorry, **fields))
