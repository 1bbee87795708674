"""Where a file declares `dmi_auto` and its other tactics."""

from collections.abc import Iterator
from typing import NamedTuple

from harness.rules.findings import Finding, Span
from harness.rules.judge_text import JudgeText
from harness.rules.size import SIZE_LIMIT
from harness.rules.source import Source, source_of
from harness.text.tokens import OPENERS

TACTIC = "dmi_auto"

_DECLARERS = ("macro", "syntax", "elab", "declare_simp_like_tactic")
_RULES = ("macro_rules", "elab_rules")
_ARGUMENTS = frozenset(["term", "ident", "num", "str", "tactic", "tacticSeq"])
_LAYOUT_HINTS = frozenset(["ppSpace", "ppLine", "colGt", "colGe", "ws", "noWs"])
_MAY_MAKE_OPTIONAL = frozenset(["?", "*", ",", "<|>"])


class Declaration(NamedTuple):
    """A command that gives the tactic `name` its syntax, its meaning or both. The numbers are tokens."""

    name: str
    keyword: int
    atom: int
    body: range
    """Empty for a bare `syntax`."""
    needs_argument: bool = False


class Tactics:
    def __init__(self, source: Source) -> None:
        self.source = source
        self._own_categories = {source.token(index + 1) for index in source.find(["declare_syntax_cat"])}
        self.syntaxes = list(self._syntaxes())
        self.main = [declaration for declaration in self.syntaxes if declaration.name == TACTIC]

    def meanings(self) -> list[Declaration]:
        """Every `macro`, `elab` and rule, in the file's order."""
        found = [each for each in self.syntaxes if self.source.tokens[each.keyword] != "syntax"]
        return sorted([*found, *self._rules()], key=lambda each: each.atom)

    def name_range(self) -> tuple[int, int] | None:
        if not self.main:
            return None
        start = self.source.text.index(TACTIC, self.source.starts[self.main[0].atom])
        return start, start + len(TACTIC)

    def _syntaxes(self) -> Iterator[Declaration]:
        source = self.source
        keywords = list(source.find(_DECLARERS))
        # One in a quotation is declared when its macro is used, and ends at the next of its kind.
        for keyword, following in zip(keywords, [*keywords[1:], len(source.tokens)], strict=False):
            yield from self._read_header(keyword, min(following, source.command_around(keyword).stop))

    def _read_header(self, keyword: int, stop: int) -> Iterator[Declaration]:
        source, tokens = self.source, self.source.tokens
        arrow, colon = keyword + 1, None
        while arrow < stop and tokens[arrow] != "=>":
            if tokens[arrow] == ":" and arrow > keyword + 1:
                colon = arrow
            arrow = source.after(arrow) if tokens[arrow] in OPENERS else arrow + 1
        arrow = min(arrow, stop)
        if colon is None:
            # `syntax name := …` may be made a tactic later.
            if tokens[keyword] != "declare_simp_like_tactic" and source.token(keyword + 2) != ":=":
                return
        elif (category := source.token(colon + 1)) != "tactic" and category not in self._own_categories:
            return
        may_lead = True
        for index in range(keyword + 1, colon or arrow):
            if tokens[index][0] == '"':
                if may_lead:
                    name = source.written(index).lstrip("r").strip('#"').strip()
                    yield Declaration(
                        name, keyword, index, range(arrow + 1, stop), self._is_argument(index + 1)
                    )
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

    def _rules(self) -> Iterator[Declaration]:
        source = self.source
        for keyword in source.find(_RULES):
            if not source.is_command(keyword):
                continue
            stop = source.command_around(keyword).stop
            patterns = []
            index = keyword + 1
            while index < stop:
                if source.tokens[index] == "`(" and source.tokens[index - 1] == "|":
                    patterns.append(index)
                index = source.after(index)
            for pattern, following in zip(patterns, [*patterns[1:], stop], strict=False):
                atom = pattern + 3 if source.token(pattern + 2) == "|" else pattern + 1
                yield Declaration(source.token(atom), keyword, atom, range(source.after(pattern), following))


def missing_tactic(tactics: Tactics, judge: JudgeText) -> Iterator[Finding]:
    source = tactics.source
    if name := tactics.name_range():
        if not judge.mentions_tactic():
            message = (
                f"Only the judge objects: its textual check takes this for part of a comment, and finds no "
                f"`{TACTIC}`. Remove the `--` or `/-` in a string or a line comment before it."
            )
            yield source.finding(*name, "missing-tactic", "error", message)
        return
    # The cause is then the unclosed comment, which has its own finding.
    swallowed = source.unclosed and source.text.find(f'"{TACTIC}"', source.unclosed.start) >= 0
    if swallowed and judge.mentions_tactic():
        return
    message = (
        f"No tactic named `{TACTIC}` is defined, so the submission is refused. "
        f'Define it with `macro "{TACTIC}" : tactic => …`.'
    )
    start = source.text.find(TACTIC)
    place = (0, source.line_end(0)) if start < 0 else (start, start + len(TACTIC))
    yield source.finding(*place, "missing-tactic", "error", message)


def tactic_name_span(text: str) -> Span | None:
    """The name `dmi_auto` in its first declaration, without the quotes."""
    # This runs on each edit of any open Lean file, and no submission is nearly this long.
    searched = text[: 2 * SIZE_LIMIT]
    if TACTIC not in searched:
        return None
    source = source_of(searched)
    name = Tactics(source).name_range()
    return source.span(*name) if name else None


def declares_tactic(text: str) -> bool:
    """Whether the file declares the tactic `dmi_auto`; using or mentioning it is not enough."""
    return tactic_name_span(text) is not None
