"""Compile a text with the candidates that passed the screen in place, and replay it in the kernel."""

import re
from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from harness.attempts.compiling import compile_text, link_to
from harness.attempts.model import Job, Result
from harness.attempts.outline import KEYWORDS
from harness.attempts.plain.screening import Part, Try
from harness.attempts.plain.script import PARSE_ERROR
from harness.attempts.setup import Setup
from harness.attempts.verdicts import Observed, faulted, refused_by_kernel, verdict, within_budget
from harness.lean.replay import ReplayError, kernel_objection
from harness.processes.scratch import scratch_folder
from harness.text.header import header_of
from harness.text.lines import Replacement, replaced
from harness.text.tokens import Tokens

_MODULE = "DmiReplayed"
# Lean writes no module for a text with an error, so those that the text had already are silenced.
_SILENTLY = "#guard_msgs (drop error, drop warning, drop info) in\n"
_DECLARATION = re.compile(r"replaying declaration '(?:_private\..*?\.0\.)?(.*)'")


class Kernel:
    def __init__(self, job: Job, parts: Sequence[Part], seconds: float) -> None:
        self._job, self._parts, self._seconds = job, parts, seconds
        self._as_they_are = {it: _without_errors(it) for it in parts}

    async def objections(self, tries: Sequence[Try]) -> dict[Try | None, Result]:
        """At most one of the tries is in each command. An `is_own` try is there for its example's sake."""
        text, starts, placed = self._text(tries)
        budget = self._job.budget
        with scratch_folder() as folder:
            olean = folder / f"{_MODULE}.olean"
            compiled = await compile_text(text, self._job.setup, self._seconds, budget.memory_mb, olean)
            if compiled.fault:
                return {None: faulted(compiled.fault)}
            if compiled.errors:
                found: dict[Try | None, Result] = {}
                first_to_offer_less = min(
                    (it.part.offset for it in tries if it.offers_less), default=len(text)
                )
                for error in compiled.errors:
                    it = placed[max(bisect_right(starts, error.offset) - 1, 0)]
                    if it and it.part.offset <= first_to_offer_less:
                        found.setdefault(it, verdict(Observed([error.text]), budget))
                    else:
                        message = f"The proof compiles, but then a later command does not: {error.text}"
                        found.setdefault(None, Result("rejected", message))
                return found
            try:
                objection = await kernel_objection(
                    self._job.setup.lean,
                    [_MODULE],
                    _search_path(self._job.setup, folder),
                    seconds=self._seconds,
                    memory_mb=budget.memory_mb,
                )
            except ReplayError as error:
                return {None: Result("rejected", str(error))}
        if objection is None:
            return {}
        blamed = next((it for it in tries if names(objection, it.theorem.name or it.name)), None)
        return {blamed: refused_by_kernel(Result("closed"), objection)}

    def _text(self, tries: Sequence[Try]) -> tuple[str, list[int], list[Try | None]]:
        by_part = {it.part: it for it in tries}
        texts = [self._job.text[: header_of(self._job.text).end] + "\n"]
        starts, placed = [0], list[Try | None]([None])
        for part in self._parts:
            it, text = by_part.get(part), self._as_they_are[part]
            if it:
                theorem, candidate = it.theorem, it.candidate
                if not it.is_own:
                    theorem, candidate = within_budget(theorem, candidate, self._job.budget)
                text = " " * part.indent + candidate.text
                if theorem.name is None:
                    text += f"\n{_SILENTLY}{' ' * part.indent}{theorem.renamed(candidate.command, it.name)}"
            starts.append(starts[-1] + len(texts[-1]))
            texts.append(f"{text}\n")
            placed.append(it)
        return "".join(texts), starts, placed


def names(objection: str, name: str) -> bool:
    """Whether the kernel objects to this declaration, or to one that Lean made for it."""
    found = _DECLARATION.search(objection)
    return bool(
        found and (f"{found[1]}.".startswith(f"{name}.") or (name.startswith("_dmi_") and name in found[1]))
    )


def _without_errors(part: Part) -> str:
    margin = " " * part.indent
    if not (part.heard and part.heard.errors):
        return margin + part.read
    if part.theorems:
        parses = not any(
            PARSE_ERROR.match(it.text) and it.offset < part.theorems[0].proof[0] for it in part.errors
        )
        has_proofs = all(it.proof[0] < it.proof[1] for it in part.theorems)
        return _SILENTLY + margin + part.stubbed if parses and has_proofs else ""
    tokens = Tokens(margin + part.text, KEYWORDS)
    starts = [0, *map(tokens.modifiers_start, tokens.commands), len(tokens.text) + 1]
    mends: dict[int, Replacement] = {}
    for error in part.errors:
        index = bisect_right(starts, error.offset + part.indent) - 1
        if PARSE_ERROR.match(error.text):
            mends[index] = Replacement(starts[index], starts[index + 1])
        else:
            mends.setdefault(index, Replacement(starts[index], starts[index], f"\n{_SILENTLY}"))
    return replaced(tokens.text, mends.values())


def _search_path(setup: Setup, folder: Path) -> list[Path]:
    """`leanchecker` takes no setup from Lake, so what lies in Lake's cache is linked to under its name."""
    artifacts = setup.artifacts
    caches = {it.parent for files in artifacts.values() for it in files}
    caches = {it for it in caches if not any(map(it.is_relative_to, setup.search_path))}
    for module, files in artifacts.items() if caches else ():
        base = folder.joinpath(*(it.strip("«»") for it in module.split(".")))
        base.parent.mkdir(parents=True, exist_ok=True)
        for file in files:
            link_to(file, base.with_name(base.name + "".join(file.suffixes)))
    return [folder, *setup.search_path, *caches]


def confirmed(screened: Result, objection: Result) -> Result:
    return replace(screened, status=objection.status, message=objection.message)
