"""An open submission, and what is known of it."""

import codecs
import os
from dataclasses import dataclass, field
from pathlib import Path
from typing import TypeVar

from lsprotocol import types

from harness.errors import UserError
from harness.goals.definitions import generator_names
from harness.render.hints import Hint, advice, hints
from harness.render.markdown import goal_reasons
from harness.render.tactic_profile import stuck_text
from harness.rules import CheckResult, Finding, check, tactic_name_span
from harness.scoring.explanation import Explanation
from harness.scoring.report import Report
from harness.scoring.tactic_profile.model import TacticProfile
from harness.text.lines import Lines
from lsp_proxy.server.document import OpenDocument
from lsp_proxy.server.options import Goals
from lsp_proxy.server.positions import range_of
from lsp_proxy.server.record import Insight, Record, Verdict
from lsp_proxy.server.results import RunResult

_BOM = "\ufeff"

T = TypeVar("T")


@dataclass(eq=False)
class OpenSubmission(OpenDocument):
    saved_with_bom: bool = False
    was_on_disk: bool = False
    declared_tactic: bool = False
    """It has done so at some time since it was opened."""
    checked: CheckResult = field(default_factory=lambda: CheckResult(valid=True, findings=[]))
    tactic: types.Range | None = None
    """The name `dmi_auto` in its definition."""
    goals: Goals | None = None
    """Those of the last run; None means the default."""
    record: Record = field(default_factory=Record)
    explained: RunResult[Explanation] | None = None
    profiled: RunResult[TacticProfile] | None = None
    explanation_is_due: bool = False
    """A score has been made since the file was opened, and no explanation of it has been started."""
    unscored_save_until: float = 0
    """Until this time, the next save is the editor's own, made for a part run."""

    @property
    def saved_path(self) -> Path:
        if self.path is None:
            raise UserError("This buffer is not a file yet. Save it first.")
        return self.path

    @property
    def has_vanished(self) -> bool:
        return self.was_on_disk and not os.path.exists(self.saved_path)  # noqa: PTH110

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
    def scored(self) -> RunResult[Report] | None:
        return self.record.score

    @property
    def verdicts(self) -> list[Verdict]:
        return self.record.verdicts(self.judged_text)

    @property
    def is_stale(self) -> bool:
        return self.scored is not None and not self.scored.is_current(self.judged_text)

    @property
    def why_stale(self) -> str:
        """A sentence, or nothing if the score is current."""
        if not self.is_stale:
            return ""
        what = "problems file" if self.scored and self.scored.text == self.judged_text else "text"
        return f"Stale: the {what} has changed since this score."

    @property
    def current_report(self) -> Report | None:
        return self.scored.value if self.scored and not self.is_stale else None

    @property
    def current_part(self) -> Report | None:
        return self._if_current(self.record.part)

    @property
    def current_explanation(self) -> Explanation | None:
        return self._if_current(self.explained)

    @property
    def explanation_of_report(self) -> Explanation | None:
        """The one for the same text and goals as the last report, current or not."""
        return self._if_of_report(self.explained)

    @property
    def current_profile(self) -> TacticProfile | None:
        return self._if_current(self.profiled)

    @property
    def profile_of_report(self) -> TacticProfile | None:
        return self._if_of_report(self.profiled)

    @property
    def hints(self) -> list[Hint]:
        return list(hints(*known)) if (known := self._known_of_alternatives()) else []

    @property
    def advice(self) -> list[Finding]:
        return advice(*known) if (known := self._known_of_alternatives()) else []

    def _known_of_alternatives(self) -> tuple[TacticProfile, Explanation | None] | None:
        if self.profiled is None or not self.profiled.is_current(self.judged_text):
            return None
        explained = self.explained
        return (
            self.profiled.value,
            explained.value if explained and explained.input == self.profiled.input else None,
        )

    def _if_current(self, result: RunResult[T] | None) -> T | None:
        return result.value if result and result.is_current(self.judged_text) else None

    def _if_of_report(self, result: RunResult[T] | None) -> T | None:
        return result.value if result and self.scored and result.input == self.scored.input else None

    def add_stuck_states(self, profiled: RunResult[TacticProfile]) -> None:
        stuck = {it.name: Insight(stuck=stuck_text(it, profiled.value)) for it in profiled.value.open_goals}
        self.record.add_insights(profiled.input, stuck)

    def add_reasons(self, explained: RunResult[Explanation]) -> None:
        goals = explained.value.open_goals
        reasons = {it.name: Insight(reasons=goal_reasons(it, explained.value)) for it in goals}
        self.record.add_insights(explained.input, reasons)

    def set_text(self, text: str, version: int | None) -> None:
        self.text, self.version, self.lines = text, version, Lines(text)
        self.checked = check(text, goal_names=generator_names(), saved_with_bom=self.saved_with_bom)
        span = tactic_name_span(text)
        self.tactic = range_of(self.lines, span) if span else None

    def look_at_saved_file(self) -> None:
        self.was_on_disk = self.was_on_disk or bool(self.path and os.path.exists(self.path))  # noqa: PTH110
        if (has_bom := _starts_with_bom(self.path)) != self.saved_with_bom:
            self.saved_with_bom = has_bom
            self.set_text(self.text, self.version)
            self.changed()


def _starts_with_bom(path: Path | None) -> bool:
    try:
        if path is None or not path.is_file():
            return False
        with path.open("rb") as saved:
            return saved.read(len(codecs.BOM_UTF8)) == codecs.BOM_UTF8
    except OSError:
        return False
