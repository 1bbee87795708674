"""Where a file declares `dmi_auto` and its other tactics."""

from collections.abc import Iterator
from typing import NamedTuple

from harness.profiles.challenge import TACTIC
from harness.text.tokens import Tokens

_DECLARERS = ("macro", "syntax", "elab", "declare_simp_like_tactic")
_RULES = ("macro_rules", "elab_rules")
_ARGUMENTS = frozenset(["term", "ident", "num", "str", "tactic", "tacticSeq"])
_LAYOUT_HINTS = frozenset(["ppSpace", "ppLine", "colGt", "colGe", "ws", "noWs"])
_MAY_MAKE_OPTIONAL = frozenset(["?", "*", ",", "<|>"])


class TacticDeclaration(NamedTuple):
    """A command that gives the tactic `name` its syntax, its meaning or both. The numbers are tokens."""

    name: str
    keyword: int
    atom: int
    body: range
    """Empty for a bare `syntax`."""
    needs_argument: bool = False
    ends_in_tactic: bool = False
    """Its last argument is another tactic."""


class Tactics:
    def __init__(self, source: Tokens) -> None:
        self.source = source
        self._own_categories = {source.token(index + 1) for index in source.find(["declare_syntax_cat"])}
        self.syntaxes = list(self._syntaxes())
        self.main = [declaration for declaration in self.syntaxes if declaration.name == TACTIC]

    def meanings(self) -> list[TacticDeclaration]:
        """Every `macro`, `elab` and rule, in the file's order."""
        found = [each for each in self.syntaxes if self.source.tokens[each.keyword] != "syntax"]
        return sorted([*found, *self._rules()], key=lambda each: each.atom)

    def name_range(self) -> tuple[int, int] | None:
        if not self.main:
            return None
        start = self.source.text.index(TACTIC, self.source.starts[self.main[0].atom])
        return start, start + len(TACTIC)

    def _syntaxes(self) -> Iterator[TacticDeclaration]:
        source = self.source
        keywords = list(source.find(_DECLARERS))
        # One in a quotation is declared when its macro is used, and ends at the next of its kind.
        for keyword, following in zip(keywords, [*keywords[1:], len(source.tokens)], strict=False):
            yield from self._read_header(keyword, min(following, source.command_around(keyword).stop))

    def _read_header(self, keyword: int, stop: int) -> Iterator[TacticDeclaration]:
        source, tokens = self.source, self.source.tokens
        arrow, colon = keyword + 1, None
        while arrow < stop and tokens[arrow] != "=>":
            if tokens[arrow] == ":" and arrow > keyword + 1:
                colon = arrow
            arrow = source.after(arrow)
        arrow = min(arrow, stop)
        if colon is None:
            # `syntax name := …` may be made a tactic later.
            if tokens[keyword] != "declare_simp_like_tactic" and source.token(keyword + 2) != ":=":
                return
        elif (category := source.token(colon + 1)) != "tactic" and category not in self._own_categories:
            return
        may_lead = True
        ends_in_tactic = tokens[(colon or arrow) - 1] in ("tactic", "tacticSeq")
        for index in range(keyword + 1, colon or arrow):
            if tokens[index][0] == '"':
                if may_lead:
                    name = source.written(index).lstrip("r").strip('#"').strip()
                    body, needs_argument = range(arrow + 1, stop), self._is_argument(index + 1)
                    yield TacticDeclaration(name, keyword, index, body, needs_argument, ends_in_tactic)
                may_lead = False
            elif tokens[index] in ("<|>", "?"):
                may_lead = True

    def _is_argument(self, index: int) -> bool:
        """Whether a syntax item that surely cannot be left out starts here."""
        token = self.source.token
        while token(index) in _LAYOUT_HINTS:
            index += 1
        if token(index) != ":" and token(index + 1) == ":" and self.source.touches_previous(index + 1):
            index += 2
        if token(index) not in _ARGUMENTS and not token(index).startswith('"'):
            return False
        if token(index + 1) == ":" and (token(index + 2) in ("max", "arg") or token(index + 2).isdigit()):
            index += 2
        if token(index + 1) == ":":
            return token(index + 2) == "tactic"
        return token(index + 1) not in _MAY_MAKE_OPTIONAL

    def _rules(self) -> Iterator[TacticDeclaration]:
        source = self.source
        for keyword in source.find_commands(_RULES):
            stop = source.command_around(keyword).stop
            outermost = source.outside_brackets(range(keyword + 1, stop))
            patterns = [index for index in outermost if source.tokens[index - 1 : index + 1] == ["|", "`("]]
            for pattern, following in zip(patterns, [*patterns[1:], stop], strict=False):
                atom = pattern + 3 if source.token(pattern + 2) == "|" else pattern + 1
                yield TacticDeclaration(
                    source.token(atom), keyword, atom, range(source.after(pattern), following)
                )
