"""The one report that the terminal, the JSON and the editor all render."""

from collections.abc import Iterable

import msgspec

from harness.profiles.profile import Status
from harness.rules.findings import Finding


def goal_name(goal_id: str, seed: int | None) -> str:
    return goal_id if seed is None else f"{goal_id} (seed {seed})"


def judge_errors_in(findings: Iterable[Finding]) -> list[Finding]:
    """Those which say that the judge would count fewer goals than we do."""
    return [it for it in findings if it.code in ("judge-aborts", "judge-differs") and it.severity == "error"]


class GoalResult(msgspec.Struct, kw_only=True, rename="camel", omit_defaults=True):
    id: str
    family: str
    hard: bool
    sig: str
    status: Status
    message: str
    """Lean's reason; empty for a closed goal."""
    axioms: list[str]
    judge_would_count: bool
    """True for every closed goal, and for those that the judge counts against the written rule."""
    ms: int
    heartbeats: int
    """In the unit of `maxHeartbeats`."""
    seed: int | None = None
    """Only when several seeds are scored."""
    shape: str | None = None
    family_inferred: bool = False

    @property
    def name(self) -> str:
        return goal_name(self.id, self.seed)


class Tally(msgspec.Struct):
    closed: int
    total: int


class ForeignAxioms(msgspec.Struct):
    id: str
    axioms: list[str]


class FailingShape(msgspec.Struct):
    shape: str
    open: int
    total: int


class Estimate(msgspec.Struct, kw_only=True, rename="camel"):
    """Goals left open per set, with a 95% interval for the mean."""

    mean_unsolved: float
    low: float
    high: float
    worst_seed: int
    worst_unsolved: int
    sets: int
    failing_shapes: list[FailingShape]
    overfit: list[str]
    """A sentence for each known set that scores clearly better than the fresh ones."""


class Change(msgspec.Struct):
    """Names of the goals whose verdict differs from the last run of another text on these goals."""

    gained: list[str]
    lost: list[str]

    @classmethod
    def between(cls, closed_before: list[str], closed_now: list[str]) -> "Change":
        before, now = set(closed_before), set(closed_now)
        return cls(
            [it for it in closed_now if it not in before], [it for it in closed_before if it not in now]
        )


class JudgeRun(msgspec.Struct, kw_only=True, rename="camel"):
    """What the judge's own file gave in a fresh Lean."""

    agrees: bool
    solved: int
    fingerprint: str
    wall_ms: int
    only_judge: list[str]
    only_us: list[str]
    summary: str


class Report(msgspec.Struct, kw_only=True, rename="camel", omit_defaults=True):
    valid: bool
    findings: list[Finding]
    """Those of the text, then those that only a run can show."""
    unsolved: int
    solved: int
    total: int
    solved_ratio: float
    rejected_for_axioms: list[ForeignAxioms]
    hard_solved: int
    hard_total: int
    wall_ms: int
    fingerprint: str
    source_sha256: str = msgspec.field(name="source_sha256")
    lean: str
    goal_set: str
    """The goals in words, such as `seed 1`."""
    families: dict[str, Tally]
    goals: list[GoalResult]
    notes: list[str] = msgspec.field(default_factory=list)
    """Trouble that is about neither the submission nor the goals."""
    estimate: Estimate | None = None
    change: Change | None = None
    as_judge: JudgeRun | None = None
    generated: bool = False
    """The goals are our own: no seed of ours gives the challenge's public set."""
    part_of: int | None = None
    """When only some goals were run, how many the whole selection has."""

    @property
    def closed(self) -> list[str]:
        return [goal.name for goal in self.goals if goal.status == "closed"]

    @property
    def heartbeats(self) -> int:
        """Spent on all the goals, open ones included."""
        return sum(goal.heartbeats for goal in self.goals)

    @property
    def does_not_compile(self) -> bool:
        """Lean refuses the submission, and no goal got past that."""
        return not self.solved and any(it.code in ("lean-error", "judge-context") for it in self.findings)

    @property
    def judge_errors(self) -> list[Finding]:
        return judge_errors_in(self.findings)

    @property
    def headline(self) -> str:
        """`34/40 closed (+3, -1)`"""
        total = f"{self.solved}/{self.total} closed"
        if self.change and (self.change.gained or self.change.lost):
            return f"{total} (+{len(self.change.gained)}, -{len(self.change.lost)})"
        return total


class Progress(msgspec.Struct, frozen=True):
    """Sent as each verdict arrives."""

    done: int
    total: int
    closed: int
    goal: GoalResult | None = None
    stage: str = ""
    """What is going on, when it is not plain scoring."""
