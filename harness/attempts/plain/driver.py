"""Try candidates with nothing but `lean` and `leanchecker`."""

import time
from collections.abc import Sequence
from dataclasses import replace

from harness.attempts.model import Candidate, Job, Propose, Refusal, Report, Result, Theorem, Tried
from harness.attempts.outline import outline
from harness.attempts.plain.kernel import Kernel, confirmed, names
from harness.attempts.plain.meanings import Meanings, questions_about_definitions
from harness.attempts.plain.screening import Part, Screen, Try, parts_of, result_of, statement_in
from harness.attempts.plain.script import HeaderError
from harness.attempts.sifting import batches, sift
from harness.attempts.verdicts import stated_only
from harness.lean.supervisor import Cores
from harness.processes.tasks import gather_or_cancel


class PlainDriver:
    name = "plain"
    reads_the_rest = True

    def __init__(self, cores: Cores) -> None:
        self._cores = cores

    async def run(self, job: Job, propose: Propose, report: Report) -> None:
        try:
            await _Run(job, propose, self._cores).run(report)
        except HeaderError as error:
            report(Refusal("header", 0, str(error)))


class _Run:
    def __init__(self, job: Job, propose: Propose, cores: Cores) -> None:
        self._job, self._cores = job, cores
        found = outline(job.text)
        goals = list(filter(job.is_goal, found))
        goals = goals if job.row_start is None else goals[-1:]
        # Lean names an instance itself, so what one means is read from a copy.
        own = (it for it in found if job.meanings and not any(it.offset in each for each in job.added))
        self._instances = [it for it in own if it.kind == "instance" and not it.name]
        wanted = {*goals, *self._instances}
        apart = [it for it in found if it.kind in ("theorem", "example") or it in wanted]
        self._parts = list(parts_of(job.text, apart))
        self._part_of = {theorem: part for part in self._parts for theorem in part.theorems}
        self._candidates = {
            it: candidates for it in goals if it in self._part_of and (candidates := propose(it)) is not None
        }
        self._tries: dict[Theorem, list[Try]] = {}
        self._copies: dict[Theorem, Try] = {}
        self._doubt: Result | None = None

    async def run(self, report: Report) -> None:
        while True:
            started = time.monotonic()
            async with self._cores:
                screen = await self._screened()
                refusals = await self._refused_statements(screen)
            seconds = self._job.budget.reading_seconds + 4 * (time.monotonic() - started)
            if await self._confirm(Kernel(self._job, screen.parts, seconds)):
                break
        for part in screen.parts:
            if part.errors and not any(it in self._candidates for it in part.theorems):
                for error in part.errors[:1] if part.theorems else _first_in_each_paragraph(part):
                    report(Refusal("command", part.offset + error[0], error[1]))
        meanings = Meanings(screen.parts)
        for theorem, tries in self._tries.items():
            if theorem in refusals:
                report(Refusal("statement", theorem.start, refusals[theorem], theorem))
            elif self._part_of[theorem].heard:
                report(self._tried(theorem, tries, meanings))
        if screen.stopped_at:
            report(Refusal("rest", screen.stopped_at[0], screen.stopped_at[1].reason))

    async def _screened(self) -> Screen:
        job, parts = self._job, self._parts
        shown = questions_about_definitions(job.text, parts) if job.meanings else {}
        for part in parts:
            part.heard = None
        for theorem, candidates in self._candidates.items():
            part = self._part_of[theorem]
            self._tries[theorem] = [
                Try(part, theorem, it) for it in candidates if theorem.proof[0] < theorem.proof[1]
            ]
            if theorem.name and (job.meanings or any(it.may_restate(job) for it in self._tries[theorem])):
                shown.setdefault(part, []).append(f"#check @_root_.{theorem.name}")
        for theorem in [*self._instances, *(it for it in self._candidates if not it.name)]:
            if (holder := self._part_of.get(theorem)) and not holder.replaced_for:
                self._copies[theorem] = Try(holder, theorem, Candidate(theorem.command), is_own=True)
        screen = Screen(job, parts, shown)
        await screen.run([*self._copies.values(), *(it for tries in self._tries.values() for it in tries)])
        for theorem, tries in self._tries.items():
            for it in tries:
                if it.may_restate(job) and _is_closed(it) and it.statement != self._statement(theorem):
                    it.result = Result("altered", f"It then states something else: {it.statement[:3000]}")
        return screen

    async def _refused_statements(self, screen: Screen) -> dict[Theorem, str]:
        refusals, doubtful = {}, []
        for theorem in self._candidates:
            part = self._part_of[theorem]
            before_proof = [it.text for it in part.errors if it.offset < theorem.proof[0]]
            if theorem.proof[0] == theorem.proof[1]:
                refusals[theorem] = part.errors[0].text if part.errors else "it does not parse"
            elif ":" not in theorem.command[theorem.head[1] : theorem.proof[0]]:
                refusals[theorem] = "it has no statement, only a value"
            elif repeated := [it for it in before_proof if "already been declared" in it]:
                refusals[theorem] = repeated[0]
            elif before_proof:
                doubtful.append(Try(part, theorem, stated_only(theorem), is_own=True))
        await screen.run(doubtful)
        return refusals | {
            it.theorem: it.result.message for it in doubtful if it.result and it.result.status == "open"
        }

    async def _confirm(self, kernel: Kernel) -> bool:
        """False if the kernel refuses a proof of the text's own. Then all must be read again without it."""
        closers = [it for tries in self._tries.values() for it in tries if _is_closed(it)]
        if not closers and not any(self._own(it).status == "closed" for it in self._candidates):
            return True
        own: dict[Try | None, Result] = {}
        failed: dict[Try, Result] = {}
        examples = {it.part: it for it in self._copies.values() if _is_closed(it) and not it.part.errors}
        unchecked = set(self._parts)

        async def objections(tries: Sequence[Try]) -> dict[Try | None, Result]:
            async with self._cores:
                found = await kernel.objections(tries)
            if not found:
                unchecked.intersection_update(it.part for it in tries)
            return found

        async def confirm_own() -> None:
            own.update(await objections(list(examples.values())))

        async def confirm(batch: list[Try]) -> None:
            failed.update(await sift(batch, objections, jointly=False))

        # One that offers less must meet the others' own proofs, and lemmas could clash with each other.
        apart = batches((it, it.part.offset, it if it.candidate.lemmas else it.offers_less) for it in closers)
        # Batches with no command in common have between them put every own proof before the kernel.
        is_covered = (
            apart and not examples and not set.intersection(*({it.part for it in each} for each in apart))
        )
        await gather_or_cancel([*([] if is_covered else [confirm_own()]), *map(confirm, apart)])
        if is_covered and unchecked:
            await confirm_own()
        for blamed, objection in own.items():
            named = (
                part for it, part in self._part_of.items() if it.name and names(objection.message, it.name)
            )
            if (part := blamed.part if blamed else next(named, None)) and not part.replaced_for:
                part.replaced_for = objection
                self._copies.clear()
                return False
            self._doubt = replace(objection, status="rejected")
        for it, objection in failed.items():
            assert it.result
            it.result = confirmed(it.result, self._doubt or objection)
        return True

    def _own(self, theorem: Theorem) -> Result:
        part = self._part_of[theorem]
        if part.replaced_for or not part.heard:
            return part.replaced_for or Result("open")
        heard, name = part.heard, f"_root_.{theorem.name}"
        copy = self._copies.get(theorem)
        if copy and copy.result and copy.result.status in ("closed", "rejected"):
            heard = replace(heard, axioms={name: list(copy.result.axioms)})
        result = result_of(self._job, heard, name)
        return confirmed(result, self._doubt) if self._doubt and result.status == "closed" else result

    def _statement(self, theorem: Theorem) -> str:
        heard = self._part_of[theorem].heard
        if theorem.name is None:
            return self._copies[theorem].statement if theorem in self._copies else ""
        return statement_in(heard.shown.get(f"#check @_root_.{theorem.name}", "")) if heard else ""

    def _tried(self, theorem: Theorem, tries: list[Try], meanings: Meanings) -> Tried:
        results = [replace(it.result or Result("open"), offers_less=it.offers_less) for it in tries]
        meaning = None
        if self._job.meanings:
            above = (
                self._copies[it].statement
                for it in self._instances
                if it.start < theorem.start and it in self._copies
            )
            meaning = meanings.of(" ".join([self._statement(theorem), *above]))
        return Tried(theorem, self._own(theorem), self._candidates[theorem], results, meaning)


def _is_closed(it: Try) -> bool:
    return it.result is not None and it.result.status == "closed"


def _first_in_each_paragraph(part: Part) -> list[tuple[int, str]]:
    firsts: dict[int, tuple[int, str]] = {}
    for error in part.errors:
        starts = (
            at
            for at in range(error.offset, 0, -1)
            if part.text[at - 1 : at] == "\n" and part.text[at : at + 1].strip()
        )
        firsts.setdefault(next(starts, 0), error)
    return list(firsts.values())
