"""One reading of a text by plain Lean, in which a renamed copy above each theorem tries a candidate.

A copy has another name and no attributes, so what it closes is then confirmed in the theorem's own place.
"""

import re
from collections.abc import Iterator, Sequence
from contextlib import aclosing
from dataclasses import dataclass, field, replace
from itertools import groupby

from harness.attempts.model import Candidate, Job, Message, Result, Theorem
from harness.attempts.plain.script import PARSE_ERROR, Heard, Piece, hear, spare_name
from harness.attempts.verdicts import QUIETLY, Observed, faulted, unparsed, verdict, within_budget
from harness.lean.supervisor import Fault
from harness.text.header import header_of
from harness.text.lines import Replacement, replaced
from harness.text.tokens import Tokens

_RFL = re.compile(r"\b(?:rfl|refl)\b")


@dataclass(eq=False)
class Part:
    """A command that holds theorems, or else all the text between two such commands."""

    offset: int
    text: str
    indent: int = 0
    theorems: Sequence[Theorem] = ()
    heard: Heard | None = None
    replaced_for: Result | None = None
    """Set when its own proofs cannot stay, so that `sorry` is read in their place."""

    @property
    def stubbed(self) -> str:
        stubs = [Replacement(*it.proof, " := by sorry") for it in self.theorems]
        return QUIETLY + " " * self.indent + replaced(self.text, stubs)

    @property
    def read(self) -> str:
        return self.stubbed if self.replaced_for else self.text

    @property
    def errors(self) -> list[Message]:
        return self.heard.errors if self.heard and not self.replaced_for else []


@dataclass(eq=False)
class Try:
    part: Part
    theorem: Theorem
    candidate: Candidate
    is_own: bool = False
    """Lean forgets an `example` at once, so even its own proof needs a copy."""
    name: str = field(default_factory=spare_name)
    result: Result | None = None
    statement: str = ""

    @property
    def needs_its_place(self) -> bool:
        """Whether a copy could fail where the theorem itself would not, or change what follows it."""
        theorem, command = self.theorem, self.candidate.command
        if self.is_own or not theorem.name:
            return bool(self.candidate.lemmas)
        own_name = theorem.name.rpartition(".")[2]
        # In the statement, the name can only be a hypothesis or another declaration.
        proof = command.removeprefix(theorem.command[: theorem.proof[0]].rstrip())
        mentions = own_name in proof and any(own_name in it.split(".") for it in Tokens(proof).vocabulary)
        return mentions or bool(
            self.candidate.lemmas or re.search("mutual|#guard_msgs", command[: theorem.head[0]])
        )

    def may_restate(self, job: Job) -> bool:
        """Lemmas can change what a statement means, and a proof can give a definition another argument."""
        is_definition = job.all_kinds and self.theorem.kind not in ("theorem", "example")
        return is_definition or bool(self.candidate.lemmas and self.theorem.name)

    @property
    def offers_less(self) -> bool:
        """By Lean's rule, `dsimp` may use a lemma whose proof is written as `rfl`."""
        start, end = self.theorem.proof
        old = self.theorem.command[start:end]
        by_rfl = bool(_RFL.search(old)) and len(old.split()) <= 5
        changes = self.candidate.command != self.theorem.command
        return self.theorem.name is not None and changes and (by_rfl or "let rec" in old)


def parts_of(text: str, theorems: Sequence[Theorem]) -> Iterator[Part]:
    position = header_of(text).end
    for offset, group in groupby(theorems, key=lambda it: it.offset):
        together = list(group)
        if offset >= position:
            yield from _between(text, position, offset)
            yield Part(offset, together[0].command, together[0].indent, together)
            position = offset + len(together[0].command)
    yield from _between(text, position, len(text))


def _between(text: str, start: int, end: int) -> Iterator[Part]:
    if text[start:end].strip():
        yield Part(start, text[start:end], start - text.rfind("\n", 0, start) - 1)


class Screen:
    def __init__(self, job: Job, parts: list[Part], shown: dict[Part, list[str]]) -> None:
        self._job, self._shown = job, shown
        self._header = job.text[: header_of(job.text).end]
        self.parts = parts
        """Cut short where the text ends early, or Lean cannot get past a command."""
        self.stopped_at: tuple[int, Fault] | None = None

    async def run(self, tries: Sequence[Try]) -> None:
        """Hear every part that is still unheard, and give each try its result."""
        copies: dict[Part, list[Try]] = {}
        for it in tries:
            if not it.needs_its_place:
                copies.setdefault(it.part, []).append(it)
        while steps := self._steps(copies):
            await self._read(steps)
        for it in tries:
            if it.result is None and it.part in self.parts:
                await self._in_its_place(it)

    def _steps(self, copies: dict[Part, list[Try]]) -> list[Part | Try]:
        steps: list[Part | Try] = []
        for part in self.parts:
            steps += [*(it for it in copies.get(part, []) if it.result is None), part]
        while steps and isinstance(steps[-1], Part) and steps[-1].heard:
            steps.pop()
        return steps

    async def _read(self, steps: list[Part | Try]) -> None:
        pieces = [self._own_piece(it) if isinstance(it, Part) else self._copy(it) for it in steps]
        count = 0
        async with aclosing(hear(self._job, self._header, pieces)) as answers:
            async for heard in answers:
                step, piece, count = steps[count], pieces[count], count + 1
                if isinstance(step, Try):
                    self._record(step, piece, heard)
                elif isinstance(heard, Heard):
                    step.heard = step.heard or heard
                elif step.theorems and not step.replaced_for:
                    # A costly proof of the text's own costs that theorem alone.
                    step.replaced_for, step.heard = faulted(heard), None
                else:
                    self.stopped_at = step.offset, heard
                    del self.parts[self.parts.index(step) :]
                if isinstance(heard, Fault):
                    return
        if count < len(steps):
            if isinstance(step := steps[count], Try):
                step.result = unparsed("it ends the text")
            else:
                step.text = step.text.partition("#exit")[0] if "#exit" in step.text else ""
                del self.parts[self.parts.index(step) + bool(step.text) :]

    async def _in_its_place(self, it: Try) -> None:
        _, candidate = within_budget(it.theorem, it.candidate, self._job.budget)
        above = [self._own_piece(part) for part in self.parts[: self.parts.index(it.part)]]
        name = f"_root_.{it.theorem.name}"
        piece = self._copy(it)
        if it.theorem.name:
            shown = [f"#check @{name}"] if it.may_restate(self._job) else []
            piece = replace(piece, text=candidate.text, axioms_of=[name], shown=shown)
        async with aclosing(hear(self._job, self._header, [*above, piece])) as answers:
            heard = [each async for each in answers]
        if len(heard) > len(above) or (heard and isinstance(heard[-1], Fault)):
            self._record(it, piece, heard[-1])
        else:
            it.result = unparsed("it ends the text")

    def _own_piece(self, part: Part) -> Piece:
        piece = Piece(part.read, self._job.budget.reading_seconds, part.indent)
        if part.heard:
            return piece
        names = [f"_root_.{it.name}" for it in part.theorems if it.name]
        measured = bool(part.theorems) and not re.search(r"\blocal\b", part.text[: part.theorems[-1].head[1]])
        return replace(piece, measured=measured, axioms_of=names, shown=self._shown.get(part, []))

    def _copy(self, it: Try) -> Piece:
        theorem, candidate, budget = it.theorem, it.candidate, self._job.budget
        if not it.is_own:
            theorem, candidate = within_budget(theorem, candidate, budget)
        # A name with a namespace in it opens that namespace.
        written = it.theorem.command[slice(*it.theorem.name_stretch)] if theorem.name else ""
        name = "".join(written.rpartition(".")[:2]) + it.name
        text = theorem.renamed(candidate.command, name)
        # A definition gets warnings that an `example` does not. Its own are heard when it is confirmed.
        if it.is_own or theorem.kind != "theorem":
            text = QUIETLY + " " * theorem.indent + text
        return Piece(
            candidate._replace(command=text).text,
            budget.reading_seconds if it.is_own else budget.seconds,
            theorem.indent,
            measured=not candidate.lemmas,
            axioms_of=[name],
            shown=[f"#check @{name}"] if self._job.meanings or it.is_own or it.may_restate(self._job) else [],
        )

    def _record(self, it: Try, piece: Piece, heard: Heard | Fault) -> None:
        if isinstance(heard, Fault):
            it.result = faulted(heard)
        elif parse_error := next((each.text for each in heard.errors if PARSE_ERROR.match(each.text)), None):
            it.result = unparsed(parse_error)
        else:
            it.result = result_of(self._job, heard, piece.axioms_of[0])
            it.statement = statement_in(next(iter(heard.shown.values()), ""))


def result_of(job: Job, heard: Heard, name: str) -> Result:
    seen = Observed(
        [it.text for it in heard.errors],
        declared=name in heard.axioms,
        axioms=heard.axioms.get(name, []),
        notes=heard.notes[:8],
        ms=heard.ms,
        heartbeats=heard.heartbeats,
    )
    return verdict(seen, job.budget)


def statement_in(checked: str) -> str:
    """From the answer to `#check`, without the names that depend on what else the text holds."""
    return re.sub(r"[^\s(@]*\.(match|_?proof)_[\d_]+", r"\1", " ".join(checked.partition(" :")[2].split()))
