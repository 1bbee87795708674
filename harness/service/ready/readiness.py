"""What `ready` finds."""

from typing import Literal

import msgspec

from harness.rules import Finding
from harness.scoring.report import Estimate


class SecondOpinion(msgspec.Struct, kw_only=True):
    """The public set, scored without our engine."""

    by: Literal["harness.js", "as-judge"]
    agrees: bool
    solved: int | None = None
    """None if the run gave no score."""
    fingerprint: str | None = None
    summary: str


class Headroom(msgspec.Struct):
    """The most that any run used of the judge's budgets."""

    heartbeats: int
    """Of the costliest closed goal."""
    seconds: float
    """Of the slowest set, with its goals' times added up."""


class Readiness(msgspec.Struct, kw_only=True, rename="camel", omit_defaults=True):
    """The figures are missing when the rules refuse the submission."""

    ready: bool
    valid: bool
    findings: list[Finding]
    blocked_by: list[str]
    """The codes of the findings that make it not ready."""
    run_log: str
    task_id: str | None
    """None unless the folder has a `task.json`."""
    file: str
    source_sha256: str = msgspec.field(name="source_sha256")
    solved: int | None = None
    total: int | None = None
    fingerprint: str | None = None
    second_opinion: SecondOpinion | None = None
    fresh_seeds: str | None = None
    estimate: Estimate | None = None
    headroom: Headroom | None = None
    notes: list[str] = msgspec.field(default_factory=list)
