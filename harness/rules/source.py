"""A submission as the rules read it. Each part is worked out once, when a rule first asks for it."""

from functools import cached_property, lru_cache
from itertools import pairwise, takewhile

from harness.rules.findings import Finding, Severity
from harness.rules.judge_text import JudgeText
from harness.rules.tactic_starts import TacticStarts
from harness.rules.tactics import Tactics
from harness.text.scopes import Scopes
from harness.text.tokens import DECLARATIONS, NOTATION_COMMANDS, Tokens

# How many texts are remembered: an editor has a few submissions open, and asks about each several times.
REMEMBERED = 8


class Source(Tokens):
    @cached_property
    def judge_text(self) -> JudgeText:
        return JudgeText(self.text)

    @cached_property
    def scopes(self) -> Scopes:
        return Scopes(self)

    @cached_property
    def tactics(self) -> Tactics:
        return Tactics(self)

    @cached_property
    def tactic_starts(self) -> TacticStarts:
        return TacticStarts(self, {it.name for it in self.tactics.syntaxes if it.ends_in_tactic})

    @cached_property
    def declared(self) -> set[str]:
        """The names of the file's own declarations, as they are written there."""
        return {self.token(keyword + 1) for keyword in self.find(DECLARATIONS)}

    @cached_property
    def atoms(self) -> list[str]:
        """For each notation or syntax that the file declares, the strings that it makes into tokens."""
        atoms = []
        keywords = [*self.find(NOTATION_COMMANDS), len(self.tokens)]
        for keyword, following in pairwise(keywords):
            stop = min(following, self.command_around(keyword).stop)
            header = takewhile(lambda index: self.tokens[index] != "=>", range(keyword, stop))
            atoms.append("".join(self.written(index) for index in header if self.tokens[index][0] == '"'))
        return atoms

    def finding(self, start: int, end: int, code: str, severity: Severity, message: str) -> Finding:
        """A finding between two offsets."""
        return Finding.at(self.span(start, end), code, severity, message)

    def flag(self, first: int, last: int, code: str, severity: Severity, message: str) -> Finding:
        """A finding on the tokens from `first` to `last`."""
        return self.finding(self.starts[first], self.end(last), code, severity, message)


@lru_cache(REMEMBERED)
def source_of(text: str) -> Source:
    return Source(text)
