"""What has been found out about each `sorry` of a source, and the text that this makes of a command."""

import re
import textwrap
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field

import msgspec

from harness.attempts.model import Candidate, Theorem
from harness.attempts.run import Task
from harness.attempts.sources import Skipped
from harness.prove.plan import ProvePlan
from harness.prove.report import Sorry
from harness.text.lines import Replacement, replaced
from harness.text.tokens import Tokens

_WORDS = ("sorry", "admit")
_ANY_WORD = re.compile("|".join(_WORDS))


class Finding(msgspec.Struct, frozen=True):
    offset: int
    """Of the word in the source."""
    sorry: Sorry
    holder: Theorem
    """Its declaration, at its place in the source."""
    replacement: Replacement | None = None
    """If it is proved. Within the holder's command."""

    def left_open(self, message: str) -> "Finding":
        sorry = msgspec.structs.replace(self.sorry, status="open", proof=None, lemmas=(), message=message)
        return Finding(self.offset, sorry, self.holder)


@dataclass(frozen=True)
class Pass:
    """One walk down a source."""

    task: Task
    plan: ProvePlan
    known: Mapping[int, Finding] = field(default_factory=dict)
    """By offset. These are not worked on again, but their proofs are checked again."""
    on_finding: Callable[[Finding], None] = lambda _: None

    def wants(self, holder: Theorem, start: int, stop: int) -> bool:
        """Of the `sorry` at this stretch of the holder's command."""
        is_chosen = self.plan.at is None or start <= self.plan.at - holder.offset <= stop
        return is_chosen and self.plan.wants(self.task.id_of(holder))

    def finding(self, holder: Theorem, start: int) -> Finding:
        """For a `sorry` at `start` in the holder's command, of which nothing is known yet."""
        task, offset = self.task, holder.offset + start
        line, column = task.line_of(offset), task.lines.position(offset)[1]
        return Finding(
            offset, Sorry(id=task.id_of(holder), file=task.source.file, line=line, column=column), holder
        )


@dataclass
class Passed:
    findings: list[Finding] = field(default_factory=list)
    skipped: list[Skipped] = field(default_factory=list)


def sorry_words(text: str) -> list[tuple[int, int]]:
    """Where the words are, outside comments and strings. Lean knows which of them it reaches."""
    if not _ANY_WORD.search(text):
        return []
    tokens = Tokens(text)
    return [(tokens.starts[it], tokens.end(it)) for it in tokens.find(_WORDS)]


def is_whole_proof(holder: Theorem, start: int, stop: int) -> bool:
    first, last = holder.proof
    around = Tokens(holder.command[first:start] + " " + holder.command[stop:last]).tokens
    return first <= start < last and set(around) <= {":=", "by", "exact"}


def candidate_from(findings: Iterable[Finding]) -> Candidate:
    """For the findings of one command, of which there is at least one."""
    listed = list(findings)
    lemmas = "\n\n".join(lemma for it in listed for lemma in it.sorry.lemmas)
    return Candidate.of(listed[0].holder, (it.replacement for it in listed if it.replacement), lemmas)


@dataclass(frozen=True)
class Draft:
    """A command, with the proofs that have been found so far."""

    command: str
    indent: int
    replacements: tuple[Replacement, ...] = ()
    lemmas: tuple[str, ...] = ()

    def with_proof(self, replacement: Replacement, lemmas: Iterable[str]) -> "Draft":
        return Draft(self.command, self.indent, (*self.replacements, replacement), (*self.lemmas, *lemmas))

    @property
    def text(self) -> str:
        return self._above + replaced(self.command, self.replacements)

    def moved(self, offset: int) -> int:
        """From `command` to `text`."""
        earlier = (it for it in self.replacements if it.end <= offset)
        return len(self._above) + offset + sum(len(it.new_text) - (it.end - it.start) for it in earlier)

    @property
    def _above(self) -> str:
        margin = " " * self.indent
        return "".join(f"{textwrap.indent(it, margin).lstrip()}\n\n{margin}" for it in self.lemmas)
