"""A submission's tokens, which every rule reads."""

from functools import lru_cache

from harness.rules.findings import Finding, Severity
from harness.text.tokens import Tokens

# How many texts are remembered: an editor has a few submissions open, and asks about each several times.
REMEMBERED = 8


class Source(Tokens):
    def finding(self, start: int, end: int, code: str, severity: Severity, message: str) -> Finding:
        """A finding between two offsets."""
        return Finding.at(self.span(start, end), code, severity, message)

    def flag(self, first: int, last: int, code: str, severity: Severity, message: str) -> Finding:
        """A finding on the tokens from `first` to `last`."""
        return self.finding(self.starts[first], self.end(last), code, severity, message)


@lru_cache(REMEMBERED)
def source_of(text: str) -> Source:
    return Source(text)
