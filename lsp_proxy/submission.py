"""An open submission, and what is known of it."""

import codecs
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Generic, TypeVar

from lsprotocol import types

from harness.rules.findings import CheckResult
from lsp_proxy.options import Goals
from lsp_proxy.positions import Lines

if TYPE_CHECKING:
    from harness.goals.selection import Selection
    from harness.scoring.explanation import Explanation
    from harness.scoring.report import Report

_BOM = "\ufeff"
_Result = TypeVar("_Result")


@dataclass(frozen=True, eq=False)
class Outcome(Generic[_Result]):
    """A result with the text that gave it. It is current only while the buffer holds that text."""

    text: str
    selection: "Selection"
    result: _Result


@dataclass(eq=False)
class Submission:
    uri: str
    path: Path | None
    text: str = ""
    version: int | None = None
    saved_with_bom: bool = False
    declared_tactic: bool = False
    """It has done so at some time since it was opened."""
    is_open: bool = True
    checked: CheckResult = field(default_factory=lambda: CheckResult(valid=True, findings=[]))
    lines: Lines = field(default_factory=lambda: Lines(""))
    tactic: types.Range | None = None
    """The name `dmi_auto` in its definition."""
    goals: Goals | None = None
    """Those of the last run; None follows the setting."""
    scored: "Outcome[Report] | None" = None
    explained: "Outcome[Explanation] | None" = None

    @property
    def judged_text(self) -> str:
        """As the judge would get it: editors hide a byte order mark, and write it back on saving."""
        return _BOM + self.text if self.saved_with_bom and not self.text.startswith(_BOM) else self.text

    @property
    def judged_lines(self) -> Lines:
        """For the spans that a run reports."""
        hidden = len(self.judged_text) - len(self.text)
        return Lines(self.text, hidden=hidden) if hidden else self.lines

    @property
    def is_stale(self) -> bool:
        return self.scored is not None and self.scored.text != self.judged_text

    @property
    def current_report(self) -> "Report | None":
        return self.scored.result if self.scored and not self.is_stale else None

    @property
    def current_explanation(self) -> "Explanation | None":
        return self.explained.result if self.explained and self.explained.text == self.judged_text else None

    @property
    def explanation_of_report(self) -> "Explanation | None":
        """The one for the same text and goals as the last report, current or not."""
        scored, explained = self.scored, self.explained
        if scored and explained and (scored.text, scored.selection) == (explained.text, explained.selection):
            return explained.result
        return None

    def take(self, text: str, version: int | None) -> None:
        from harness.goals.definitions import generator_names
        from harness.rules import check, tactic_name_span

        self.text, self.version, self.lines = text, version, Lines(text)
        self.checked = check(text, goal_names=generator_names(), saved_with_bom=self.saved_with_bom)
        span = tactic_name_span(text)
        self.tactic = self.lines.range(span) if span else None

    def look_at_saved_file(self) -> bool:
        """True if that changed what the judge would get."""
        before, self.saved_with_bom = self.saved_with_bom, _starts_with_bom(self.path)
        if before != self.saved_with_bom:
            self.take(self.text, self.version)
        return before != self.saved_with_bom


def _starts_with_bom(path: Path | None) -> bool:
    try:
        if path is None or not path.is_file():
            return False
        with path.open("rb") as saved:
            return saved.read(len(codecs.BOM_UTF8)) == codecs.BOM_UTF8
    except OSError:
        return False
