"""What the checks report about a submission."""

from typing import Literal

import msgspec

from harness.text.lines import Edit, Span

Severity = Literal["error", "warning", "information"]

# Bounds the work and the output for a text that repeats one fault thousands of times.
MOST_PER_CODE = 100


class Finding(msgspec.Struct, frozen=True, rename="camel"):
    """A rule break or a trap, placed like a `Span`."""

    code: str
    severity: Severity
    message: str
    line: int
    column: int
    end_line: int
    end_column: int

    @classmethod
    def at(cls, span: Span, code: str, severity: Severity, message: str) -> "Finding":
        return cls(code, severity, message, span.line, span.column, span.end_line, span.end_column)

    @property
    def span(self) -> Span:
        return Span(self.line, self.column, self.end_line, self.end_column)


class CheckResult(msgspec.Struct, frozen=True):
    """`valid` is about the rules alone: a trap leaves it true."""

    valid: bool
    findings: list[Finding]


class Fix(msgspec.Struct, frozen=True):
    title: str
    edits: list[Edit]
