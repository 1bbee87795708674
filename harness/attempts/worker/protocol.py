"""The requests of the worker that tries proofs in place. `Dmi.InPlace.Protocol` says what the fields mean."""

from typing import Any

from harness.lean.protocol import Data, LeanError, Output, Range, Request


class Configure(Request[None]):
    answer = None
    file_name: str
    setup: dict[str, Any]
    options: list[tuple[str, str]]


class DeclarationFound(Data):
    kind: str
    name: str | None
    head: Range
    name_range: Range
    proof_range: Range | None
    opening: str
    has_statement: bool


class NextCommand(Data):
    range: Range
    declarations: list[DeclarationFound]
    is_last: bool
    errors: list[LeanError]


class TextOpened(Data):
    header_error: LeanError | None
    next: NextCommand | None


class OpenText(Request[TextOpened]):
    answer = TextOpened
    key: int
    text: str
    shared: str


class DeclarationChecked(Data):
    axioms: list[str]
    kernel_objection: str | None
    altered_to: str | None
    offers_less: bool
    meaning: str | None


class CommandRun(Data):
    syntax_error: str | None
    output: Output
    notes: list[str]
    checked: list[DeclarationChecked | None]
    heartbeats: int
    nanos: int
    next: NextCommand | None


class RunCommand(Request[CommandRun]):
    answer = CommandRun
    key: int
    above: int
    text: str | None = None
    several: bool = False
    keep: bool = False
    check: tuple[int, ...] = ()
    like: int | None = None
    meanings: bool = False


class Cancel(Request[None]):
    answer = None
    key: int
