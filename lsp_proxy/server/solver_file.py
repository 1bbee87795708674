"""An open `Submission.lean` of a LeanEval workspace, or one of its helpers, and what is known of it."""

import asyncio
import os
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from harness.leaneval.declarations import name_spans
from harness.leaneval.holes.handout import files_that_count
from harness.leaneval.holes.layout import SUBMISSION, Config
from harness.leaneval.holes.refusable import WRITTEN_CODES, refusable
from harness.leaneval.holes.report import FILE_START, HolesReport
from harness.profiles.leaneval import USUAL_AXIOMS
from harness.rules.findings import Finding
from harness.text.lines import Lines, Span
from lsp_proxy.server.document import OpenDocument

Stamps = dict[Path, tuple[int, int]]


def stamps_under(root: Path) -> Stamps:
    """The size and time of each file on which the verdicts rest."""
    stamps = {}
    for named in files_that_count(root):
        # An editor's own files, such as Emacs' locks, begin with a dot.
        for path in named.rglob("[!.]*.lean") if os.path.isdir(named) else [named]:  # noqa: PTH112
            with suppress(OSError):
                status = path.stat()
                stamps[path] = status.st_size, status.st_mtime_ns
    return stamps


@dataclass(eq=False)
class OpenWorkspace:
    """Its open files share it."""

    root: Path
    config: Config | None = None
    files: list["SolverFile"] = field(default_factory=list)
    report: HolesReport | None = None
    refusal: str = ""
    """Why the last check could not be made."""
    checking: "asyncio.Task[HolesReport] | None" = None
    on_disk: Stamps = field(default_factory=dict)
    """As we last saw it."""
    checked_on_disk: Stamps = field(default_factory=dict)
    """As it was when the report's check began."""

    @property
    def is_stale(self) -> bool:
        return self.on_disk != self.checked_on_disk or not all(file.is_as_checked for file in self.files)

    def changed(self) -> None:
        for file in self.files:
            file.changed()


@dataclass(eq=False, kw_only=True)
class SolverFile(OpenDocument):
    workspace: OpenWorkspace
    name: str
    """Its path within the workspace."""
    written_findings: list[Finding] = field(default_factory=list)
    declared: dict[str, Span] = field(default_factory=dict)

    @property
    def is_main(self) -> bool:
        return self.name == f"{SUBMISSION}.lean"

    @property
    def is_as_checked(self) -> bool:
        """Also true of a helper that nothing imports, since its text has no bearing on the report."""
        report = self.workspace.report
        checked = (report.texts or {}).get(self.name) if report else None
        return checked is None or checked.removeprefix("\ufeff").splitlines() == self.text.splitlines()

    @property
    def findings(self) -> list[Finding]:
        """Those of the text as it is typed, and those of the last check while the text is the same."""
        found = list(self.written_findings)
        for it in self.workspace.report.findings if self.workspace.report else []:
            if it.code == "trusted-file-changed":
                found += [it] if self.is_main else []
            elif (
                it.file == self.name and self.is_as_checked and it.code not in (*WRITTEN_CODES, "lean-error")
            ):
                found.append(it)
        return found

    def place_of(self, hole: str) -> Span | None:
        """The hole's name, if it is in this file. One that is nowhere is put at the top of the main file."""
        if span := self.declared.get(f"{SUBMISSION}.{hole}"):
            return span
        report = self.workspace.report
        checked = next((it for it in report.holes if it.name == hole), None) if report else None
        if checked and checked.file == self.name:
            return checked.span if self.is_as_checked else FILE_START
        return FILE_START if checked and checked.file is None and self.is_main else None

    def set_text(self, text: str, version: int | None) -> None:
        self.text, self.version, self.lines = text, version, Lines(text)
        config = self.workspace.config
        self.written_findings = refusable(text, config.permitted_axioms if config else USUAL_AXIOMS)
        self.declared = name_spans(text)
