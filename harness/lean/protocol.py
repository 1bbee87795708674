"""The requests of every worker, what a watcher records, and the requests of the challenge's worker.

The `Protocol` modules of `Dmi.Core`, `Dmi.Watch` and `Dmi.Challenge` have the same types under the same
names, and say what their fields mean.
"""

from typing import Any, ClassVar, Generic, Literal, TypeVar

import msgspec

from harness.text.lines import Span

Answer = TypeVar("Answer")


class Request(msgspec.Struct, Generic[Answer], tag=True, rename="camel"):
    answer: ClassVar[Any]


class Data(msgspec.Struct, rename="camel"):
    pass


class Range(Data):
    line: int
    column: int
    end_line: int
    end_column: int

    @property
    def span(self) -> Span:
        return Span(self.line, self.column + 1, self.end_line, self.end_column + 1)


class LeanError(Data):
    range: Range
    text: str


class Output(Data):
    error_count: int
    errors: list[LeanError]
    axiom_lines: list[str]
    bytes: int = 0


class ImportHeader(Request[Output]):
    answer = Output
    key: int
    header: str


class CommandsRead(Data):
    output: Output
    exits: bool


class ReadCommands(Request[CommandsRead]):
    answer = CommandsRead
    key: int
    above: int
    text: str


class GoalText(Data):
    id: str
    spare_name: str
    sig: str


class GoalStated(Data):
    name: str
    error: str | None
    auto_bound: list[str]


class StateGoals(Request[list[GoalStated]]):
    answer = list[GoalStated]
    key: int
    above: int
    goals: list[GoalText]


class UnknownName(Data):
    range: Range
    name: str
    nearest: str | None
    defined_below: bool


class PreambleName(Data):
    range: Range
    declaration: str


class Alternative(Data):
    id: int
    first: int
    parent: int | None
    tactic: str
    range: Range
    optional: bool
    is_fail: bool


class SubmissionRead(Data):
    output: Output
    command_lines: list[int]
    unknown_names: list[UnknownName]
    preamble_names: list[PreambleName]
    max_heartbeats: int
    alternatives: list[Alternative]


class ReadSubmission(Request[SubmissionRead]):
    answer = SubmissionRead
    goals: int
    text: str
    theorem_lines: list[int]
    print_lines: list[int]
    short_cuts: bool
    mark_alternatives: bool


class ProofChecked(Data):
    output: Output
    declared: bool
    altered_to: str | None
    axioms: list[str]
    kernel_objection: str | None
    out_of_heartbeats: bool
    near_limit: bool
    searched_library: bool
    failures: list[tuple[str, str]]
    stages_tried: list[tuple[int, int]]
    heartbeats: int
    nanos: int


class GoalProved(Data):
    proof: ProofChecked | None
    printed: Output
    ordinary: bool


class ProveGoal(Request[GoalProved]):
    answer = GoalProved
    goals: int
    index: int


class Settings(Data):
    with_states: bool
    stages_only: bool = False
    skipped: tuple[int, ...] = ()


class StageRun(Data):
    nested: bool
    ending: Literal["closed", "unfinished", "failed", "uncaught"]
    message: str
    nanos: int


class TacticRun(Data):
    alternative: int | None
    inner: int
    succeeded: bool
    is_test: bool
    heartbeats: int
    stage: StageRun | None = None


class StuckState(Data):
    alternative: int | None
    stage: int | None
    state: str
    message: str


class Recording(Data):
    runs: list[TacticRun]
    kept: list[int]
    stuck: list[StuckState]


class GoalWatched(Data):
    proved: GoalProved
    recording: Recording
    definitions: list[str]


class WatchGoal(Request[GoalWatched]):
    answer = GoalWatched
    goals: int
    index: int
    settings: Settings


class HoleText(Data):
    name: str
    text: str


class Binder(Data):
    name: str | None
    explicit: bool


class ResolvedTheorem(Data):
    name: str
    start: tuple[int, int]
    stop: tuple[int, int]
    binders: list[Binder]
    ilean: msgspec.Raw
    statement_hash: int | None


class HoleResolved(Data):
    error: str | None
    resolved: ResolvedTheorem | None


class LocalsUse(Data):
    offset: int
    before: str
    after: str
    grind: bool


class TacticResolved(Data):
    locals_uses: list[LocalsUse]
    failing: list[int]
    syntax_error_line: int | None


class ExportResolved(Data):
    constants: list[str]
    simp_locals: list[str]
    grind_locals: list[str]
    holes: list[HoleResolved]
    tactics: list[TacticResolved]
    statement_hashes: list[int | None]


class ResolveExport(Request[ExportResolved]):
    answer = ExportResolved
    above: int
    preamble: str
    holes: list[HoleText]
    tactics: list[str]
    sigs: list[str]


class Drop(Request[None]):
    answer = None
    key: int
