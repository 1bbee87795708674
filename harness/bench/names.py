"""Names in the helpers' macros that stand for nothing. Lean accepts them, and `first` hides each failure."""

import re

from harness.attempts.additions import Helpers
from harness.attempts.model import Job
from harness.attempts.run import Attempts, Task
from harness.attempts.worker.driver import Goal
from harness.bench.report import FileFinding
from harness.lean.protocol import Request, UnknownName
from harness.scoring.submission_findings import unknown_name_message
from harness.text.header import header_of

_MOST_CONTEXTS = 6


class FindUnknownNames(Request[list[UnknownName]]):
    answer = list[UnknownName]
    key: int
    above: int
    text: str


class HelperNames:
    """A name is reported if it resolves with none of the sources, of which the first few are asked."""

    def __init__(self) -> None:
        self._contexts: dict[Helpers, dict[str, Task]] = {}
        """By the text above the helpers."""

    def note(self, task: Task) -> None:
        for helpers in task.extended.additions.helpers:
            contexts = self._contexts.setdefault(helpers, {})
            if "`(" in helpers.text and len(contexts) < _MOST_CONTEXTS:
                above = task.extended.text.partition(helpers.body)[0]
                contexts.setdefault(above, task)

    async def findings(self, attempts: Attempts) -> list[FileFinding]:
        found = []
        for helpers, contexts in self._contexts.items():
            unknown: list[UnknownName] | None = None
            for above, task in contexts.items():
                if unknown != [] and (here := await _unknown_in(helpers, above, task, attempts)) is not None:
                    unknown = (
                        here
                        if unknown is None
                        else [it for it in unknown if it.range in [n.range for n in here]]
                    )
            found += [_finding(helpers, it, list(contexts.values())) for it in unknown or ()]
        return found


async def _unknown_in(
    helpers: Helpers, above: str, task: Task, attempts: Attempts
) -> list[UnknownName] | None:
    """None if this Lean cannot say."""
    end = header_of(helpers.text).end
    text = re.sub(r"[^\n]", " ", helpers.text[:end]) + helpers.text[end:]
    answers = []

    async def visit(goal: Goal) -> None:
        if goal.theorem.offset == len(above):
            seconds = task.budget.reading_seconds
            answers.append(
                await goal.reading.ask(lambda key, at: FindUnknownNames(key, at[goal.number], text), seconds)
            )

    if driver := await attempts.drivers.worker_for(task.setup, "Helpers"):
        await driver.visit(
            Job(f"{above}example : Type := Prop\n", task.setup, task.budget), visit, lambda _: None
        )
    return next((it for it in answers if isinstance(it, list)), None)


def _finding(helpers: Helpers, it: UnknownName, tasks: list[Task]) -> FileFinding:
    message = unknown_name_message(it)
    declared = re.compile(
        rf"\b(?:def|abbrev|theorem|lemma) +(?:\S+\.)?{re.escape(it.name.rpartition('.')[2])}\s"
    )
    if not it.defined_below and (
        file := next((t.source.file for t in tasks if declared.search(t.source.text)), "")
    ):
        message = (
            f"`{it.name}` is defined in {file}, below this macro, which cannot see it. Name it in the tactic "
            "itself, or put `set_option hygiene false in` before the macro."
        )
    span = it.range.span
    return FileFinding(
        "unknown-name",
        "warning",
        message,
        span.line,
        span.column,
        span.end_line,
        span.end_column,
        helpers.name,
    )
