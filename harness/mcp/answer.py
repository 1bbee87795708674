"""A tool's answer. Some clients show the model only its text and others only its JSON, so each has it all."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar

import msgspec
from mcp import types

from harness.mcp.fitting import Json, fitted, size
from harness.mcp.next_step import NextStep
from harness.render.brief import cut_text
from harness.render.lines import Line, line, plain_text
from harness.rules import Finding
from harness.scoring.report import judge_errors_in
from harness.text.phrases import one_line

DEFAULT_BYTES = 5000
MOST_BYTES = 1_000_000
# The terminal's views say how to get more there, which is no use to an agent.
_TERMINAL_HINT = re.compile(r"--(json|html|diff) (lists?|have|shows) ")
Result = TypeVar("Result", bound=msgspec.Struct)


class CommonKeys(msgspec.Struct, kw_only=True, omit_defaults=True):
    alarms: list[str] = []
    """That the judge would count fewer goals than the result says."""
    next: list[NextStep]
    omitted: dict[str, int] = {}
    """For each list that was cut, how many items it lost."""


@dataclass(frozen=True)
class Answer(Generic[Result]):
    views: Iterable[Result]
    """The whole result, and then any that leave out more and more."""
    lines: Iterable[Line]
    """Most important first, since a long text is cut."""
    steps: Sequence[NextStep]
    alarms: Sequence[str] = ()
    closing: Sequence[Line] = ()
    """Lines that are never cut."""

    def as_result(self, max_bytes: int, more: NextStep) -> types.CallToolResult:
        """`more` is added to the steps on a side that had to be cut."""
        return types.CallToolResult(
            content=[types.TextContent(text=self._text(max_bytes, more))],
            structured_content=self._structured(max_bytes, more),
        )

    def _text(self, max_bytes: int, more: NextStep) -> str:
        opening = plain_text(map(line, self.alarms))
        closing = plain_text([*self.closing, *(line(str(it)) for it in self.steps)])
        if_cut = plain_text([line(str(more))])
        lines = (it for it in self.lines if not (len(it) == 1 and _TERMINAL_HINT.search(it[0][0])))
        text, is_whole = cut_text(lines, max_bytes - len((opening + closing + if_cut).encode()))
        return opening + text + closing + ("" if is_whole else if_cut)

    def _structured(self, max_bytes: int, more: NextStep) -> Json:
        if_whole, if_cut = (
            msgspec.to_builtins(CommonKeys(alarms=list(self.alarms), next=steps))
            for steps in (list(self.steps), [*self.steps, more])
        )
        value, is_whole = fitted(self.views, max_bytes - size(if_whole), max_bytes - size(if_cut))
        return value | dict(if_whole if is_whole else if_cut)


def judge_alarms(findings: Iterable[Finding], subject: str = "") -> list[str]:
    """The first finding that the judge would count fewer goals. It overrules the score beside it."""
    return [f"{subject}[{it.code}] {one_line(it.message, 200)}" for it in judge_errors_in(findings)[:1]]


def error_result(lines: Iterable[Line], then: str = "") -> types.CallToolResult:
    """Only text, which every client then shows. Some would check any JSON against the tool's schema."""
    closing = f"Next: {then}\n" if then else ""
    text, _ = cut_text(lines, DEFAULT_BYTES - len(closing.encode()))
    return types.CallToolResult(content=[types.TextContent(text=text + closing)], is_error=True)
