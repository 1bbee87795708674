"""The requests of the worker that checks holes. `Dmi.Holes.Protocol` says what their fields mean."""

from harness.lean.protocol import Data, LeanError, Range, Request


class Declared(Data):
    name: str
    range: Range
    name_range: Range
    error: LeanError | None


class ModuleCompiled(Data):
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


class HoleCompared(Data):
    name: str
    asked: bool
    difference: str | None
    axioms: list[str]
    refused_axioms: list[str]
    kernel_objection: str | None
    accepted: bool


class DeclarationUses(Data):
    name: str
    uses: list[str]
    axioms: list[str]


class HolesCompared(Data):
    unreadable: str | None
    holes: list[HoleCompared]
    uses: list[DeclarationUses]


class CompareHoles(Request[HolesCompared]):
    answer = HolesCompared
    above: int
    challenge: str
    solution: str
    holes: list[str]
    theorems: list[str]
    permitted_axioms: list[str]
