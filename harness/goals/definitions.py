"""The names that preambles declare."""

import re
from collections.abc import Iterable, Iterator
from functools import cache

from harness.goals.generator import TIERS, decks_of
from harness.goals.model import GoalSet
from harness.goals.preamble import possible_names
from harness.text.lexer import ID_REST, NAME, blank, regions, split_name

_DECLARING = r"def|abbrev|theorem|opaque|axiom|instance|structure|inductive|class(?!\s+inductive\b)"
_LANDMARK = re.compile(
    rf"(?<![{ID_REST}.])(?:"
    rf"(?<!deriving )(?P<keyword>{_DECLARING})\s++(?P<declared>{NAME})"
    rf"|(?P<scope>namespace|section|mutual|end)(?![{ID_REST}])(?:[ ]++(?P<label>{NAME}))?"
    rf")|(?<![|<])\|\s*+(?P<constructor>{NAME})"
)


def defined_names(goal_set: GoalSet) -> frozenset[str]:
    """Full names, without «»: of definitions, theorems, types and their constructors."""
    return names_declared_in(goal_set.preambles)


def names_declared_in(preambles: Iterable[str]) -> frozenset[str]:
    return frozenset(".".join(name) for preamble in preambles for name in _declarations(preamble))


@cache
def generator_names() -> frozenset[str]:
    """Every name that a generated preamble may declare, in any tier and for any seed."""
    theories = {shape.theory for tier in TIERS for deck in decks_of(tier) for shape in deck.shapes}
    return frozenset(name for theory in theories if theory for name in possible_names(theory))


def _declarations(preamble: str) -> Iterator[list[str]]:
    scopes: list[list[str]] = []
    inductive: list[str] | None = None
    for found in _LANDMARK.finditer(blank(preamble, regions(preamble))):
        name = split_name(preamble[slice(*found.span(found.lastgroup or 0))])
        if found["constructor"]:
            if inductive:
                yield [*inductive, *name]
        elif found["keyword"]:
            full = (
                name[1:] if name[:1] == ["_root_"] else [*(part for scope in scopes for part in scope), *name]
            )
            inductive = full if found["keyword"] == "inductive" else None
            yield full
        elif found["scope"] == "end":
            del scopes[-1:]
        else:
            scopes.append(name if found["scope"] == "namespace" else [])
