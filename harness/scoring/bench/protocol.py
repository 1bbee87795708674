"""The requests of the worker that tries proofs in place."""

from harness.lean.protocol import Data, LeanError, ProofChecked, Range, Request


class Piece(Data):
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


class TheoremFound(Data):
    name: str
    line: int
    name_range: Range
    proof_range: Range
    proof_opening: str
    error: str | None
    altered_to: str | None


class TheoremsRead(Data):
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


class TacticTried(Data):
    syntax_error: str | None
    proof: ProofChecked | None


class TryTactic(Request[TacticTried]):
    answer = TacticTried
    source: int
    piece: int
    index: int
    tactic: int
