"""The results of `bench`. docs/bench.md says what each key of their JSON means."""

import msgspec

from harness.attempts.sources import Skipped
from harness.profiles.profile import Status
from harness.rules import Finding
from harness.text.lines import Edit


class Outcome(msgspec.Struct, rename="camel", omit_defaults=True, kw_only=True):
    """What Lean made of one proof in a theorem's place."""

    status: Status
    message: str
    ms: int
    heartbeats: int
    """In the unit of `maxHeartbeats`."""
    axioms: tuple[str, ...]
    length: int
    uncounted: bool = False
    """Whether it did work that `heartbeats` leaves out."""


class Attempt(Outcome, kw_only=True):
    """Of a tactic."""

    proof: str | None
    """The tactic to put in, if the theorem is closed. For a search it is the suggestion."""
    suggestion: Outcome | None = None
    syntax_error: bool = False
    offers_less: bool = False

    @property
    def of_proof(self) -> Outcome:
        return self.suggestion or self

    @property
    def awaits_suggestion(self) -> bool:
        """Until that has been checked, a search has neither a proof nor a reason for having none."""
        return self.status == "closed" and self.proof is None and not self.message


class BenchGoal(msgspec.Struct, omit_defaults=True):
    id: str
    file: str
    line: int
    results: list[Attempt]
    """One for each tactic."""
    own: Outcome
    """Of its proof as it is written, or of the one that its row brings."""
    digest: str
    """Of its statement's text, by which a baseline tells examples apart."""
    notes: tuple[str, ...] = ()
    """Signs that the statement is not what its author meant."""


class Tally(msgspec.Struct, rename="camel", kw_only=True):
    solved: int = 0
    heartbeats: int = 0
    """Over all theorems, closed or not, as `ms` is."""
    ms: int = 0
    stopped: int = 0
    """How many tries the clock stopped, or that crashed."""
    uncounted: int = 0


class TacticTotal(Tally):
    tactic: str
    only: int = 0
    """How many theorems no other tactic closes."""
    proof_heartbeats: int = 0
    """Over the theorems that their own proof closes too, as `own_heartbeats` is."""
    own_heartbeats: int = 0


class Totals(msgspec.Struct, kw_only=True):
    total: int
    union: int
    own: Tally
    tactics: list[TacticTotal]


class FileTotals(Totals):
    file: str


class Place(msgspec.Struct, rename="camel", omit_defaults=True):
    id: str
    file: str
    line: int


class Note(Place):
    message: str


class Failure(msgspec.Struct):
    """The tries of one tactic that fail alike."""

    tactic: str | None
    """None stands for the theorems' own proofs."""
    status: Status
    cause: str
    count: int
    examples: list[Place]


class Improvement(Place):
    tactic: str
    proof: str
    length: int
    own_length: int
    heartbeats: int
    own_heartbeats: int
    refusal: str = ""
    """Why the edit cannot be made after all."""


class Difference(Place):
    """From a baseline."""

    tactic: str | None
    was: str
    status: str
    message: str


class FileEdits(msgspec.Struct):
    file: str
    edits: list[Edit]
    diff: str


class FileFinding(Finding, frozen=True):
    file: str


class BenchSummary(Totals, omit_defaults=True, kw_only=True):
    files: list[FileTotals]
    skipped: list[Skipped]
    failures: list[Failure]
    improvements: list[Improvement]
    """The best first."""
    unimproved: dict[str, int]
    """How many closed theorems are better left, by the reason."""
    notes: list[Note]
    findings: list[FileFinding]
    """In the helpers."""
    errors: list[str]
    """What was wrong with the request, or ended the run early."""
    driver: str
    """`plain` if any source was read by plain Lean."""
    missing: tuple[str, ...]
    """What that driver lacks."""
    gained: list[Difference] | None = None
    lost: list[Difference] | None = None
    edits: list[FileEdits] | None = None
    written: bool = False


class BenchReport(BenchSummary, kw_only=True):
    goals: list[BenchGoal]
