"""Every request that the worker answers, each with its reply.

`source/DmiProtocol.lean` has the same types under the same names, and says what their fields mean.
"""

from typing import Any, ClassVar, Generic, Literal, TypeVar

import msgspec

from harness.text.lines import Span

Answer = TypeVar("Answer")


class Request(msgspec.Struct, Generic[Answer], tag=True, rename="camel"):
    answer: ClassVar[Any]


class _Data(msgspec.Struct, rename="camel"):
    pass


class Range(_Data):
    line: int
    column: int
    end_line: int
    end_column: int

    @property
    def span(self) -> Span:
        return Span(self.line, self.column + 1, self.end_line, self.end_column + 1)


class LeanError(_Data):
    range: Range
    text: str


class Output(_Data):
    error_count: int
    errors: list[LeanError]
    axiom_lines: list[str]


class ImportHeader(Request[Output]):
    answer = Output
    key: int
    header: str


class CommandsRead(_Data):
    output: Output
    exits: bool


class ReadCommands(Request[CommandsRead]):
    answer = CommandsRead
    key: int
    above: int
    text: str


class GoalText(_Data):
    id: str
    spare_name: str
    sig: str


class GoalStated(_Data):
    name: str
    error: str | None
    auto_bound: list[str]


class StateGoals(Request[list[GoalStated]]):
    answer = list[GoalStated]
    key: int
    above: int
    goals: list[GoalText]


class UnknownName(_Data):
    range: Range
    name: str
    nearest: str | None
    defined_below: bool


class PreambleName(_Data):
    range: Range
    declaration: str


class Alternative(_Data):
    id: int
    first: int
    parent: int | None
    tactic: str
    range: Range
    optional: bool
    is_fail: bool


class SubmissionRead(_Data):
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
    instrumented: bool


class AlternativeRun(_Data):
    alternative: int
    nested: bool
    ending: Literal["closed", "unfinished", "failed", "uncaught"]
    message: str
    heartbeats: int
    nanos: int


class ProofChecked(_Data):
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


class GoalProved(_Data):
    proof: ProofChecked | None
    printed: Output
    ordinary: bool
    alternative_runs: list[AlternativeRun]


class ProveGoal(Request[GoalProved]):
    answer = GoalProved
    goals: int
    index: int
    skipped: tuple[int, ...]


class TacticRun(_Data):
    alternative: int | None
    inner: int
    succeeded: bool
    is_test: bool
    heartbeats: int


class StuckState(_Data):
    alternative: int | None
    stage: int | None
    state: str
    message: str


class GoalProfiled(_Data):
    proved: GoalProved
    runs: list[TacticRun]
    kept: list[int]
    stuck: list[StuckState]
    definitions: list[str]


class ProfileGoal(Request[GoalProfiled]):
    answer = GoalProfiled
    goals: int
    index: int


class HoleText(_Data):
    name: str
    text: str


class Binder(_Data):
    name: str | None
    explicit: bool


class ResolvedTheorem(_Data):
    name: str
    start: tuple[int, int]
    stop: tuple[int, int]
    binders: list[Binder]
    ilean: msgspec.Raw
    statement_hash: int | None


class HoleResolved(_Data):
    error: str | None
    resolved: ResolvedTheorem | None


class LocalsUse(_Data):
    offset: int
    before: str
    after: str
    grind: bool


class TacticResolved(_Data):
    locals_uses: list[LocalsUse]
    failing: list[int]
    syntax_error_line: int | None


class ExportResolved(_Data):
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


class Piece(_Data):
    header: str | None
    text: str


class OpenSource(Request[None]):
    answer = None
    key: int
    file_name: str
    module_name: str
    options: dict[str, bool | int | str]
    pieces: list[Piece]
    imports: tuple[str, ...]
    helpers: str | None
    tactics: tuple[str, ...]
    max_heartbeats: int | None


class TheoremFound(_Data):
    name: str
    line: int
    name_range: Range
    proof_range: Range
    proof_opening: str
    error: str | None
    altered_to: str | None


class TheoremsRead(_Data):
    theorems: list[TheoremFound]
    errors: list[LeanError]
    header_error: LeanError | None
    helpers_error: LeanError | None
    next_line: int | None


class ReadTheorems(Request[TheoremsRead]):
    answer = TheoremsRead
    source: int
    piece: int
    commands: int


class TacticTried(_Data):
    syntax_error: str | None
    proof: ProofChecked | None


class TryTactic(Request[TacticTried]):
    answer = TacticTried
    source: int
    piece: int
    index: int
    tactic: int


class ListImports(Request[list[str]]):
    answer = list[str]
    text: str


class Declared(_Data):
    name: str
    range: Range
    name_range: Range
    error: LeanError | None


class ModuleCompiled(_Data):
    errors: list[LeanError]
    declared: list[Declared]
    declarations: str | None


class CompileModule(Request[ModuleCompiled]):
    answer = ModuleCompiled
    name: str
    path: str
    text: str
    options: dict[str, bool | int | str]
    olean: str | None
    roots: list[str]
    trusted: list[str]


class HoleCompared(_Data):
    name: str
    asked: bool
    difference: str | None
    axioms: list[str]
    refused_axioms: list[str]
    kernel_objection: str | None
    accepted: bool


class DeclarationUses(_Data):
    name: str
    uses: list[str]
    axioms: list[str]


class HolesCompared(_Data):
    unreadable: str | None
    holes: list[HoleCompared]
    uses: list[DeclarationUses]


class CompareHoles(Request[HolesCompared]):
    answer = HolesCompared
    above: int
    challenge: str
    solution: str
    holes: list[str]
    permitted_axioms: list[str]


class Drop(Request[None]):
    answer = None
    key: int
