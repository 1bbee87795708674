"""What the worker reports. The Lean files in `lean/` write these."""

from typing import Literal

import msgspec


class Note(msgspec.Struct, rename="camel"):
    """An error of Lean's; columns count from 0."""

    line: int
    column: int
    end_line: int
    end_column: int
    text: str


class StatementEvidence(msgspec.Struct):
    name: str
    error: str | None = None


class SubmissionEvidence(msgspec.Struct, rename="camel"):
    error_count: int
    errors: list[Note]
    remarks: list[str]
    only_tactic_macros: bool


class BranchEvidence(msgspec.Struct):
    branch: int
    nested: bool
    heartbeats: int
    nanos: int
    threw: bool
    complaint: str


class GoalEvidence(msgspec.Struct, rename="camel"):
    read: bool
    """Whether Lean got as far as this theorem."""
    declared: bool
    """Whether a constant of the theorem's name exists afterwards."""
    altered_to: str | None
    axioms: list[str]
    """An earlier goal that the proof uses is among them."""
    kernel_objection: str | None
    out_of_heartbeats: bool
    error_count: int
    errors: list[Note]
    remarks: list[str]
    printed: list[str] | None
    """The answer to the judge's `#print axioms`, unless that is sure to be `axioms`."""
    heartbeats: int
    """In allocations: a thousand make one unit of `maxHeartbeats`."""
    nanos: int
    attempts: list[BranchEvidence]


class Fault(msgspec.Struct, frozen=True):
    """Lean gave no answer."""

    status: Literal["timeout", "crashed"]
    reason: str
    seconds: float = 0.0
    line: int | None = None
    """Set when it was this line of the submission that Lean never got past."""


Outcome = GoalEvidence | Fault
