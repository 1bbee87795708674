"""What each alternative of the tactic's `first` earns and costs."""

from typing import Literal

import msgspec

from harness.errors import UserError
from harness.profiles.profile import Status
from harness.rules.findings import Finding
from harness.text.lines import Edit, Span

Outcome = Literal["closed", "unfinished", "failed", "timeout", "rejected", "crashed"]


class NothingToExplainError(UserError):
    """The tactic runs no `first` that is written out in the submission."""


class Branch(msgspec.Struct, kw_only=True, rename="camel"):
    index: int
    """Counted from 1."""
    text: str
    span: Span
    closes: int
    """Goals that it wins in the order as written."""
    can_close: int
    """Goals that it closes when it runs alone."""
    only_it_closes: int
    heartbeats: int
    """Spent on it in the order as written, failed attempts included."""
    ms: int
    hides: list[str]
    """Goals that a later branch would close, on which this one succeeds or ends in an uncaught error."""


class Attempt(msgspec.Struct):
    branch: int
    outcome: Outcome
    message: str
    """What it left or said."""


class OpenGoal(msgspec.Struct, kw_only=True):
    id: str
    name: str
    family: str
    sig: str
    status: Status
    attempts: list[Attempt]


class Reordering(msgspec.Struct, kw_only=True, rename="camel"):
    """An order that a real re-score showed to lose no goal and to take less work."""

    order: list[int]
    """Branch indices, counted from 1."""
    solved: int
    heartbeats_before: int
    heartbeats_after: int
    edit: Edit | None = None
    """Puts the alternatives in that order, with their comments."""


class Explanation(msgspec.Struct, kw_only=True, rename="camel"):
    valid: bool
    findings: list[Finding]
    """The errors which say that the judge would count fewer, then `branch-unused` and `branch-hides`."""
    goal_set: str
    solved: int
    total: int
    branches: list[Branch]
    open_goals: list[OpenGoal]
    reordering: Reordering | None
