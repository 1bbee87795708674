"""The one way by which a proof gets into a user's file: after the project's Lean has compiled it there."""

import difflib
import textwrap
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

from harness.attempts.additions import Additions, has_copied_helpers
from harness.attempts.confirming import Change, Confirmer, Module
from harness.attempts.dependants import ImportGraph
from harness.attempts.lake import Project
from harness.attempts.model import Candidate, Result, Theorem
from harness.attempts.run import Task
from harness.attempts.setup import Setup
from harness.attempts.sources import read_lean
from harness.errors import UserError
from harness.text.lines import Edit, Lines, Replacement, replaced

_MOVE_IT = "Move it into a module of its own, and import that."

Dependants = Literal["none", "affected", "all"]
"""Which importing modules to compile. An edit needs the affected ones, and a user who can wait gets all."""


@dataclass(frozen=True, eq=False)
class Proposal:
    """A candidate that has closed its theorem."""

    task: Task
    theorem: Theorem
    candidate: Candidate
    result: Result

    @property
    def declares(self) -> bool:
        """As in `Change`. A definition takes as an argument each section variable that a proof in it uses."""
        is_definition = self.theorem.kind not in ("theorem", "example")
        may_grow = is_definition and "variable" in self.task.source.text[: self.theorem.start]
        return bool(self.candidate.lemmas or self.task.extended.replacements or may_grow)

    @property
    def replacements(self) -> tuple[Replacement, ...]:
        """In the source's text. The additions that it was tried with come too."""
        offset = self.theorem.offset
        own = [
            Replacement(offset + it.start, offset + it.end, it.new_text) for it in self.candidate.replacements
        ]
        if self.candidate.lemmas:
            at, margin = _above_comments(self.task.lines, offset), " " * self.theorem.indent
            own.insert(0, Replacement(at, at, f"{textwrap.indent(self.candidate.lemmas, margin)}\n\n"))
        return (*self.task.extended.replacements, *own)


@dataclass
class Confirmed:
    accepted: list[Proposal] = field(default_factory=list)
    refused: dict[Proposal, str] = field(default_factory=dict)
    """With a sentence for the user."""


async def confirm(
    proposals: Sequence[Proposal], *, jointly: bool, dependants: Dependants = "all"
) -> Confirmed:
    """With `jointly`, all that are accepted compile together. Without it, any one of them can be taken.

    No two may be for the same theorem.
    """
    confirmed = Confirmed()
    by_project: dict[object, list[Proposal]] = {}
    for it in proposals:
        if it.result.offers_less:
            confirmed.refused[it] = (
                "Other code may rely on the present proof: on its helpers, or on its being `rfl`."
            )
        else:
            by_project.setdefault(it.task.setup.root or id(it.task), []).append(it)
    for together in by_project.values():
        setup, budget = together[0].task.setup, together[0].task.budget
        confirmed.refused |= _second_copies(together)
        modules = {
            id(it.task): Module(it.task.source.file, it.task.source.text, it.task.setup) for it in together
        }
        changes = {
            Change(
                modules[id(it.task)],
                it.replacements,
                (it.theorem.offset, it.theorem.offset + len(it.theorem.command)),
                declares=it.declares,
            ): it
            for it in together
            if it not in confirmed.refused
        }
        project = Project(setup.root) if setup.root and dependants != "none" else None
        confirmer = Confirmer(budget.memory_mb, project, thorough=dependants == "all")
        refused = await confirmer.refused(list(changes), jointly=jointly)
        confirmed.refused |= {changes[it]: why for it, why in refused.items()}
    confirmed.accepted = [it for it in proposals if it not in confirmed.refused]
    return confirmed


def edits_for(proposals: Iterable[Proposal], saved: str) -> list[Edit]:
    """For accepted proposals of one source, which is `saved` with its own line ends. Spans skip a BOM."""
    listed = list(proposals)
    newline = Lines(saved).newline
    replacements = sorted({each for it in listed for each in it.replacements})
    merged: list[Replacement] = []
    for it in replacements:
        # Editors may apply two insertions at one place in either order.
        if merged and merged[-1].end == it.start:
            it = Replacement(merged[-1].start, it.end, merged.pop().new_text + it.new_text)
        merged.append(it)
    return [
        Edit(listed[0].task.lines.span(it.start, it.end), it.new_text.replace("\n", newline)) for it in merged
    ]


def edited(saved: str, edits: Iterable[Edit]) -> str:
    text = saved.removeprefix("\ufeff")
    return saved[: len(saved) - len(text)] + Lines(text).edited(edits)


def unified_diff(name: str, saved: str, edits: Iterable[Edit]) -> str:
    old, new = ([f"{line}\n" for line in it.split("\n")] for it in (saved, edited(saved, edits)))
    for lines in (old, new):
        lines[-1:] = [f"{lines[-1]}\\ No newline at end of file\n"] if lines[-1] != "\n" else []
    return "".join(difflib.unified_diff(old, new, f"a/{name}", f"b/{name}"))


def without_imported_copy(additions: Additions, setup: Setup) -> Additions:
    """A file that imports the project's copy of the helpers needs no other, and could not take one."""
    if not (additions.helpers and setup.root and setup.artifacts):
        return additions
    for module, file in ImportGraph(setup).files.items():
        if module in setup.artifacts and has_copied_helpers(text := read_lean(file)):
            if replaced(text, Additions(additions.helpers).put_into(text).replacements) != text:
                raise UserError(
                    f"{file}, which this imports, has an older copy of {additions.name}. {_MOVE_IT}"
                )
            return Additions((), additions.imports)
    return additions


def _second_copies(proposals: Sequence[Proposal]) -> dict[Proposal, str]:
    """Two copies of a macro clash as soon as one module imports both."""
    copying = [it for it in proposals if it.task.extended.additions.helpers and it.task.setup.root]
    if not copying:
        return {}
    files = ImportGraph(copying[0].task.setup).files.values()
    holder: Path | None = next(
        (it for it in files if has_copied_helpers(read_lean(it))), copying[0].task.setup.file
    )
    return {
        it: f"{holder} has the project's one copy of {it.task.extended.additions.name}. {_MOVE_IT}"
        for it in copying
        if it.task.setup.file != holder
    }


def _above_comments(lines: Lines, offset: int) -> int:
    """The start of this line, or of the comment lines just above it, which belong to it."""
    index = lines.line_index(offset)
    if lines.text[lines.line_starts[index] : offset].strip():
        return offset
    while index and lines.lines[index - 1].lstrip().startswith("--") and "-/" not in lines.lines[index - 1]:
        index -= 1
    return lines.line_starts[index]
