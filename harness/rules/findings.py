"""What the checks report about a submission."""

from typing import Literal

import msgspec

Severity = Literal["error", "warning", "information"]

# Bounds the work and the output for a text that repeats one fault thousands of times.
MOST_PER_CODE = 100


class Span(msgspec.Struct, frozen=True, rename="camel"):
    """Lines and columns count from 1, columns in code points, and the end is exclusive.

    As in Lean, only a line feed ends a line.
    """

    line: int
    column: int
    end_line: int
    end_column: int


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


class Edit(msgspec.Struct, frozen=True, rename="camel"):
    span: Span
    new_text: str


class Fix(msgspec.Struct, frozen=True):
    title: str
    edits: list[Edit]
