"""A declaration's binders, where its body begins, and the arguments that pass its parameters on."""

import re
from collections.abc import Collection
from typing import NamedTuple

from harness.leaneval.errors import GeneratorError
from harness.leaneval.module import Hole
from harness.leaneval.protected import TRIVIA, Protected
from harness.leaneval.text import keyword, skip_space, words

_BRACKETS = {"(": re.compile("[()]"), "{": re.compile("[{}]"), "[": re.compile(r"[][]")}
_BY = f"{TRIVIA}*+{keyword('by')}"
_BARE_BODY = re.compile(rf":=(?:{_BY})?{TRIVIA}*+sorry{TRIVIA}*+\Z")
_TACTIC_BODY = re.compile(f":={_BY}")


class BodyMarker(NamedTuple):
    position: int
    bare: bool


def group_end(text: str, start: int) -> int | None:
    """Just past the bracket group at `start`, counting its own kind of bracket only."""
    depth = 0
    for bracket in _BRACKETS[text[start]].finditer(text, start):
        depth += 1 if bracket[0] == text[start] else -1
        if depth == 0:
            return bracket.end()
    return None


def explicit_names(text: str) -> list[str]:
    return _binder_names(text, "(")


def bound_names(text: str) -> list[str]:
    return _binder_names(text, "({")


def _binder_names(text: str, openers: str) -> list[str]:
    names = []
    start = skip_space(text, 0)
    while text[start : start + 1] in _BRACKETS and (end := group_end(text, start)):
        before, colon, _ = text[start + 1 : end - 1].partition(":")
        if colon and text[start] in openers:
            names += words(before)
        start = skip_space(text, end)
    return names


def body_marker(text: str) -> BodyMarker | None:
    protected = Protected(text)
    candidates = list(protected.outside_brackets(":=", 0, len(text)))
    if candidates and _BARE_BODY.match(protected.mask, candidates[-1]):
        return BodyMarker(candidates[-1], bare=True)
    tactics = [position for position in candidates if _TACTIC_BODY.match(protected.mask, position)]
    return BodyMarker(tactics[0], bare=False) if len(tactics) == 1 else None


def arguments(hole: Hole, statement: str, variables: Collection[str]) -> str:
    """`variables` are the explicit names of the `variable` commands in scope."""
    own = explicit_names(statement)
    marker = body_marker(hole.text)
    parameters = hole.resolved.explicit_parameters if marker and marker.bare else None
    if parameters is None:
        if variables:
            raise GeneratorError(
                f"cannot tell which section variables hole `{hole.name}` takes; "
                "its body must be `sorry`, and the request must give its explicitParameters"
            )
        parameters = own
    inherited = len(parameters) - len(own)
    if (
        inherited < 0
        or parameters[inherited:] != own
        or any(n not in variables for n in parameters[:inherited])
    ):
        raise GeneratorError(
            f"the explicit parameters of hole `{hole.name}` ({' '.join(parameters)}) "
            f"disagree with its signature in the source ({' '.join(own)})"
        )
    return "".join(f" {name}" for name in parameters)
