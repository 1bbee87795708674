"""The named declarations of a text, for when Lean is not there to list them."""

from collections.abc import Iterator
from typing import NamedTuple

from harness.text.lexer import split_name
from harness.text.scopes import Scope, Scopes
from harness.text.tokens import DECLARATIONS, MODIFIERS, Tokens

# The last two are Mathlib's, and count only in `Tokens` that were told of them.
KEYWORDS = DECLARATIONS | {"axiom", "lemma", "irreducible_def"}
# After one of these, a word such as `instance` names an attribute or a constructor, or continues a command.
_NOT_A_DECLARATION_AFTER = frozenset(["@[", "[", ",", "-", "|", "deriving", "class"])


class Declaration(NamedTuple):
    kind: str
    """Its keyword."""
    keyword: int
    name_token: int
    written: list[str]
    """The components of its name, without the namespace around it."""
    scope: Scope

    @property
    def name(self) -> list[str]:
        """The components of its full name."""
        return self.written[1:] if self.written[0] == "_root_" else [*self.scope.namespace(), *self.written]


def declarations(tokens: Tokens, scopes: Scopes) -> Iterator[Declaration]:
    for keyword in tokens.find_commands(KEYWORDS):
        before = keyword - 2 if tokens.token(keyword - 1) in ("local", "scoped") else keyword - 1
        name = keyword + 1
        if tokens.token(name) in ("inductive", "abbrev") or tokens.tokens[name : name + 2] == [
            "(",
            "priority",
        ]:
            name = tokens.after(name)
        if tokens.is_name(name) and tokens.token(before) not in _NOT_A_DECLARATION_AFTER:
            written = split_name(tokens.written(name))
            yield Declaration(tokens.tokens[keyword], keyword, name, written, scopes.around[keyword])


def with_constructors(tokens: Tokens, scopes: Scopes) -> Iterator[Declaration]:
    """The declarations, and after each inductive type its constructors."""
    for declaration in declarations(tokens, scopes):
        yield declaration
        if tokens.token(declaration.name_token - 1) != "inductive":
            continue
        for bar in tokens.outside_brackets(tokens.command_around(declaration.name_token)):
            name = bar + 2 if tokens.token(bar + 1) in MODIFIERS else bar + 1
            if tokens.tokens[bar] == "|" and tokens.is_name(name):
                written = [*declaration.written, *split_name(tokens.written(name))]
                yield declaration._replace(kind="|", keyword=bar, name_token=name, written=written)
