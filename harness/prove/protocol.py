"""The requests that the worker of `prove` adds. `Dmi.Prove.Protocol` says what their fields mean."""

from harness.lean.protocol import Data, Request


class SorryFound(Data):
    start: int
    stop: int
    is_tactic: bool
    is_proof: bool
    goals: list[str]


class ProofWithin(Data):
    axioms: list[str]
    unproved: list[str]
    kernel_objection: str | None


class SorriesListed(Data):
    syntax_error: str | None
    errors: list[str]
    sorries: list[SorryFound]
    new_proof: ProofWithin | None
    arguments: list[tuple[str, list[str]]]


class ListSorries(Request[SorriesListed]):
    answer = SorriesListed
    key: int
    above: int
    text: str
    new_proof: tuple[int, int] | None


class Refuted(Data):
    values: list[tuple[str, str]]
    explanation: str
    statement_values: list[tuple[str, str]] | None


class RefuteSorry(Request[Refuted | None]):
    answer = Refuted | None
    key: int
    above: int
    text: str
    start: int
    milliseconds: int
    seed: int
    is_step: bool


class Searched(Data):
    proof: str | None
    lemmas: list[str]
    blocked_by: list[str]
    stuck: str
    hints: list[str]


class SearchSorry(Request[list[Searched]]):
    answer = list[Searched]
    key: int
    above: int
    text: str
    start: int
    milliseconds: int
    tactics: tuple[str, ...]
    lemmas: bool
    reserved: list[str]
    own_modules: list[str]
    source: int
