"""The answer of `holes`. docs/holes.md describes its JSON."""

import msgspec

from harness.profiles.leaneval import DriverName, HoleStatus
from harness.rules.findings import Finding, Severity
from harness.text.lines import Span

FILE_START = Span(1, 1, 1, 1)


class FileFinding(Finding, frozen=True):
    file: str = ""
    """Within the folder that was checked."""

    @classmethod
    def within(cls, file: str, span: Span, code: str, severity: Severity, message: str) -> "FileFinding":
        return cls(code, severity, message, span.line, span.column, span.end_line, span.end_column, file)


class Hole(msgspec.Struct, frozen=True):
    name: str
    status: HoleStatus
    message: str
    axioms: list[str]
    workspace: str
    through: list[str] = []
    """The solver's declarations that lead to the cause, which is in the last."""
    file: str | None = None
    span: Span | None = None
    """Its name in the solver's file."""


class WorkspaceTotal(msgspec.Struct, frozen=True):
    name: str
    complete: bool
    proved: int
    total: int
    driver: DriverName | None = None
    """None if it could not be checked."""


class HolesReport(msgspec.Struct, frozen=True):
    """Of one workspace, or of a folder of them."""

    complete: bool
    proved: int
    total: int
    findings: list[FileFinding]
    holes: list[Hole]
    workspaces: list[WorkspaceTotal]
    driver: DriverName | None = None
    """`plain` if that checked any of the workspaces."""
    missing: list[str] = []
    """What the check lacked, in words."""
    confirmed: bool = False
    """Whether `lake comparator` accepted every workspace too."""
    texts: dict[str, str] | msgspec.UnsetType = msgspec.UNSET
    """The text that was checked, by file, for an editor that asks for it."""

    @classmethod
    def of(
        cls, findings: list[FileFinding], holes: list[Hole], totals: list[WorkspaceTotal]
    ) -> "HolesReport":
        complete, proved = all(it.complete for it in totals), sum(it.proved for it in totals)
        driver = min((it.driver for it in totals if it.driver), default=None)
        return cls(complete, proved, len(holes), findings, holes, totals, driver)

    @property
    def headline(self) -> str:
        return f"{self.proved}/{self.total} {'hole' if self.total == 1 else 'holes'} proved"
