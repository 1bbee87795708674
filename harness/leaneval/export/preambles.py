"""Which of a set's preambles a text needs. At the judge each goal, and the tactic, sees them all."""

import re
from collections.abc import Iterable

from harness.leaneval.declarations import locate_declarations
from harness.leaneval.names import proper_prefixes
from harness.leaneval.text import keyword
from harness.text.lexer import ID_REST, NAME, code_of
from harness.text.lines import Replacement, replaced

_NAME = re.compile(NAME)
_PRIVATE = re.compile(rf"(?<![{ID_REST}.])private\s+")
_LOCAL_ATTRIBUTE = re.compile(r"(?<=[\[,]) *local +|\blocal +(?=instance\b)")
_SCOPE = re.compile(rf"\b{keyword('section namespace')}")


def names_in(text: str) -> set[str]:
    """The names in the code, and their prefixes, since `tree.size` mentions `tree`."""
    return {part for name in _NAME.findall(code_of(text)) for part in [name, *proper_prefixes(name)]}


def importable(preamble: str) -> str:
    """`preamble` without the words that would hide a declaration from the files that import it."""
    preamble = preamble.replace("\r\n", "\n")
    code = code_of(preamble)
    hiding = [*_PRIVATE.finditer(code), *([] if _SCOPE.search(code) else _LOCAL_ATTRIBUTE.finditer(code))]
    return replaced(preamble, (Replacement(*found.span()) for found in hiding)).strip("\n")


class Preambles:
    """Each is known by its place in the judge's order."""

    def __init__(self, preambles: Iterable[str]) -> None:
        self._places = {preamble: place for place, preamble in enumerate(preambles)}
        self._texts = [importable(preamble) for preamble in self._places]
        self._mentions = [names_in(text) for text in self._texts]
        self._declarers: dict[str, int] = {}
        for place, text in enumerate(self._texts):
            for found in locate_declarations(text):
                self._declarers.setdefault(found.span.name, place)

    @property
    def all(self) -> frozenset[int]:
        return frozenset(self._places.values())

    def needed(self, names: Iterable[str], own: str = "") -> frozenset[int]:
        """The preamble `own`, those that declare any of `names`, and what these need in turn."""
        found = {self._declarers[name] for name in names if name in self._declarers}
        pending = list(found := found | ({self._places[own]} if own else set()))
        for place in pending:
            earlier = {self._declarers.get(name, place) for name in self._mentions[place]}
            new = {other for other in earlier if other < place} - found
            found |= new
            pending += new
        return frozenset(found)

    def text(self, places: Iterable[int]) -> str:
        return "".join(f"{self._texts[place]}\n\n" for place in sorted(places))
