"""What preambles declare, for when Lean is not there to say."""

from collections.abc import Iterable
from functools import cache

from harness.goals.generator import TIERS, decks_of
from harness.goals.model import GoalSet
from harness.goals.preamble import possible_names
from harness.text.declarations import with_constructors
from harness.text.scopes import Scopes
from harness.text.tokens import Tokens

_DEFINING = frozenset(["def", "abbrev", "inductive", "structure", "mutual", "end"])
_CONTINUING = frozenset(["|", "deriving", "where", "termination_by", "decreasing_by"])
# These bear only on the definition that has them.
_OWN_ATTRIBUTES = frozenset(["simp", "grind", "reducible", "irreducible", "inline", "=", ","])


def defined_names(goal_set: GoalSet) -> frozenset[str]:
    """Full names, without «»: of definitions, theorems, types and their constructors."""
    return names_declared_in(goal_set.preambles)


def names_declared_in(preambles: Iterable[str]) -> frozenset[str]:
    texts = map(Tokens, preambles)
    return frozenset(
        ".".join(it.name) for tokens in texts for it in with_constructors(tokens, Scopes(tokens))
    )


def only_defines(preamble: str) -> bool:
    """Whether it surely has no effect on a text that names none of its declarations. In doubt, no."""
    tokens = Tokens(preamble)
    everything = range(len(tokens.tokens))
    # A command that a macro defines has no keyword that we know, but it begins a line.
    outermost = (it for it in tokens.outside_brackets(everything) if tokens.column(it) <= tokens.column(0))
    openings = {tokens.token(it) for it in [*tokens.commands, *map(tokens.after_modifiers, outermost)]}
    attributes = {word for it in tokens.find(["@["]) for word in tokens.tokens[it + 1 : tokens.after(it) - 1]}
    closes_a_scope = tokens.tokens.count("end") != tokens.tokens.count("mutual")
    return openings <= _DEFINING | _CONTINUING and attributes <= _OWN_ATTRIBUTES and not closes_a_scope


@cache
def generator_names() -> frozenset[str]:
    """Every name that a generated preamble may declare, in any tier and for any seed."""
    theories = {shape.theory for tier in TIERS for deck in decks_of(tier) for shape in deck.shapes}
    return frozenset(name for theory in theories if theory for name in possible_names(theory))
