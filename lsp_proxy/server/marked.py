"""A Lean file in which the user has tried a tactic or asked for proofs, and what was found there."""

import itertools
import os
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from lsprotocol import types

from harness.text.header import header_of
from harness.text.lines import Edit, Lines, Replacement, replaced
from lsp_proxy.server.document import OpenDocument

Stretch = tuple[int, int]
_ids = itertools.count()


@dataclass(frozen=True, kw_only=True)
class Mark:
    """What was found of one theorem or one `sorry`. Its places are offsets."""

    declaration: Stretch
    subject: Stretch
    """The theorem's name, or the `sorry`."""
    place: Stretch
    """Where it is shown."""
    code: str
    message: str
    lens: str
    severity: types.DiagnosticSeverity = types.DiagnosticSeverity.Information
    action: str = ""
    edits: tuple[Replacement, ...] = ()
    """They put the proof in."""
    confirmed: bool = True
    """Lean has compiled the present text with the edits."""
    declares: bool = False
    """Another file could notice the edits, as it could a new lemma or a copy of the helpers."""
    stale: bool = False
    """The user has changed the text above it, or perhaps an import."""
    id: int = field(default_factory=lambda: next(_ids))

    def after_taking(self, taken: Sequence[Replacement]) -> "Mark | None":
        """Proofs may share an edit, such as the copy of a tactic's definition."""
        edits = [it for it in self.edits if it not in taken]
        needed = [self.subject, *((it.start, it.end) for it in edits)]
        if (self.edits and not edits) or any(
            it.start < end and start < it.end for it in taken for start, end in needed
        ):
            return None

        def moved(offset: int) -> int:
            return offset + sum(len(it.new_text) - (it.end - it.start) for it in taken if it.end <= offset)

        def stretch(it: Stretch) -> Stretch:
            return moved(it[0]), moved(it[1])

        return replace(
            self,
            declaration=stretch(self.declaration),
            subject=stretch(self.subject),
            place=stretch(self.place),
            edits=tuple(Replacement(moved(it.start), moved(it.end), it.new_text) for it in edits),
            confirmed=False,
        )

    def after_typing(self, typed: Replacement) -> "Mark | None":
        """Lean reads from the top, so typing below changes no verdict. A proof can be checked again."""
        start, end = self.declaration
        if typed.start > end:
            return replace(self, confirmed=False)
        moved = self.after_taking([typed]) if self.edits and typed.end < start else None
        return moved and replace(moved, stale=True)


@dataclass(frozen=True)
class _Change:
    edits: Sequence[Replacement]
    is_ours: bool


@dataclass(eq=False)
class MarkedFile(OpenDocument):
    outlasts_typing: bool = False
    marks: list[Mark] = field(default_factory=list)
    claimed: set[int] = field(default_factory=set)
    """The marks whose proofs are going in, or have gone in."""
    compiled: tuple[str, list[Replacement]] | None = None
    """A text and edits to it, with which Lean has compiled it."""
    changes: list[_Change] = field(default_factory=list)
    """All since it was first marked, by which a late result finds its place."""

    @property
    def proofs(self) -> list[Mark]:
        return [it for it in self.marks if it.edits]

    def is_confirmed(self, marks: Sequence[Mark]) -> bool:
        """Whether Lean has compiled the present text with just these proofs."""
        return (len(marks) == 1 and marks[0].confirmed) or self.compiled == (self.text, edits_of(marks))

    def add(self, mark: Mark, since: int) -> None:
        """`since` is the number of `changes` that there were when its run began."""
        if moved := self._moved(mark, self.changes[since:]):
            others = [it for it in self.marks if it.subject != moved.subject]
            self.marks = sorted([*others, moved], key=lambda it: it.subject)

    def doubt_imports(self) -> None:
        """Another file has been saved, which this one may import."""
        if self.marks and header_of(self.text).modules:
            self.marks, self.compiled = [replace(it, confirmed=False, stale=True) for it in self.marks], None
            self.changed()

    def spans(self, edits: Sequence[Replacement]) -> list[Edit]:
        return [Edit(self.lines.span(it.start, it.end), it.new_text) for it in edits]

    def set_text(self, text: str, version: int | None) -> None:
        if text != self.text:
            typed = _difference(self.text, text)
            # The editor may have applied a code action by itself, so a proof is known by its effect.
            offers = (edits_of(marks) for marks in (*([it] for it in self.proofs), self.proofs))
            grown = len(text) - len(self.text)
            taken = next(
                (it for it in offers if _growth(it) == grown and replaced(self.text, it) == text), None
            )
            self.changes.append(_Change(taken or [typed], is_ours=bool(taken)))
            self.marks = [moved for it in self.marks if (moved := self._moved(it, self.changes[-1:]))]
            self.text, self.lines = text, Lines(text)
        self.version = version

    def _moved(self, mark: Mark | None, changes: Sequence[_Change]) -> Mark | None:
        for change in changes:
            if mark is None or not (change.is_ours or self.outlasts_typing):
                return None
            mark = mark.after_taking(change.edits) if change.is_ours else mark.after_typing(change.edits[0])
        return mark


def edits_of(marks: Sequence[Mark]) -> list[Replacement]:
    """In order, each once. Two at one place are joined, as editors may apply them in either order."""
    merged: list[Replacement] = []
    for it in sorted(dict.fromkeys(edit for mark in marks for edit in mark.edits), key=lambda it: it[:2]):
        if merged and merged[-1].end == it.start:
            it = Replacement(merged[-1].start, it.end, merged.pop().new_text + it.new_text)
        merged.append(it)
    return merged


def _growth(edits: Sequence[Replacement]) -> int:
    return sum(len(it.new_text) - (it.end - it.start) for it in edits)


def _difference(old: str, new: str) -> Replacement:
    start = len(os.path.commonprefix([old, new]))  # noqa: RUF071
    tail = len(os.path.commonprefix([old[start:][::-1], new[start:][::-1]]))  # noqa: RUF071
    return Replacement(start, len(old) - tail, new[start : len(new) - tail])
