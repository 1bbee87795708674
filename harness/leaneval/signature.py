"""A declaration's binders, where its body begins, and the arguments that pass its parameters on."""

import re
from collections.abc import Collection
from typing import NamedTuple

from harness.leaneval.generator.errors import GeneratorError
from harness.leaneval.generator.module import Hole
from harness.leaneval.generator.protected import Protected
from harness.leaneval.text import SPACE, keyword, skip_space, words
from harness.text.brackets import group_end, outside_brackets

_BY = f"{SPACE}*+{keyword('by')}"
_BARE_BODY = re.compile(rf":=(?:{_BY})?{SPACE}*+sorry{SPACE}*+\Z")
_TACTIC_BODY = re.compile(f":={_BY}")


class BodyMarker(NamedTuple):
    position: int
    bare: bool


def explicit_names(text: str) -> list[str]:
    return _binder_names(text, "(")


def bound_names(text: str) -> list[str]:
    return _binder_names(text, "({")


def _binder_names(text: str, openers: str) -> list[str]:
    names = []
    start = skip_space(text, 0)
    while text.startswith(("(", "{", "["), start) and (end := group_end(text, start)):
        before, colon, _ = text[start + 1 : end - 1].partition(":")
        if colon and text[start] in openers:
            names += words(before)
        start = skip_space(text, end)
    return names


def body_marker(text: str) -> BodyMarker | None:
    mask = Protected(text).mask
    candidates = [found.start() for found in re.finditer(":=", outside_brackets(mask))]
    if candidates and _BARE_BODY.match(mask, candidates[-1]):
        return BodyMarker(candidates[-1], bare=True)
    tactics = [position for position in candidates if _TACTIC_BODY.match(mask, position)]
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
