"""A file's header, by Lean's grammar: `module`, `prelude` and the imports. Places are offsets."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from harness.text.lexer import NAME, block_comment_end
from harness.text.tokens import Tokens

_BLANKS_AND_LINE_COMMENTS = re.compile(r"(?:[ \t\r\n]++|--.*+)*+")
_NAME = re.compile(NAME)
_KEYWORDS = frozenset(["module", "prelude", "public", "meta", "import"])


class Word(NamedTuple):
    text: str
    start: int
    end: int


class Import(NamedTuple):
    module: str
    """As written, with any «». It is "" if no name follows `import`."""
    start: int
    keyword: int
    """Where the word `import` starts."""
    end: int
    modifiers: tuple[str, ...]
    """Those of `public`, `meta` and `all` that it has."""


class Header(NamedTuple):
    words: tuple[Word, ...]
    """The `module` and `prelude` that open the file."""
    imports: tuple[Import, ...]
    end: int
    """After its last word, or 0 if the file has no header."""

    @property
    def is_module(self) -> bool:
        return any(word.text == "module" for word in self.words)

    @property
    def is_prelude(self) -> bool:
        return any(word.text == "prelude" for word in self.words)

    @property
    def modules(self) -> list[str]:
        return [line.module for line in self.imports if line.module]


def header_of(text: str) -> Header:
    """Reads no further than the header. A byte order mark is passed over, though Lean refuses one."""
    position = int(text.startswith("\ufeff"))
    words, imports = [], []
    for expected in ("module", "prelude"):
        if (word := next(_words(text, position), None)) and word.text == expected:
            words.append(word)
            position = word.end
    while line := _import_at(text, position):
        imports.append(line)
        position = line.end
    return Header(tuple(words), tuple(imports), position if words or imports else 0)


def imports_anywhere(tokens: Tokens) -> Iterator[Import]:
    """Those of the header, and those below it, where Lean accepts none."""
    for first in tokens.find(["import"]):
        for modifier in ("meta", "public"):
            first -= tokens.token(first - 1) == modifier
        if line := _import_at(tokens.text, tokens.starts[first]):
            yield line


def _import_at(text: str, position: int) -> Import | None:
    words = _words(text, position)
    taken: list[Word] = []
    word = next(words, None)
    for expected in ("public", "meta", "import", "all"):
        if word and word.text == expected:
            taken.append(word)
            word = next(words, None)
        elif expected == "import":
            return None
    keyword = next(it for it in taken if it.text == "import")
    modifiers = tuple(it.text for it in taken if it is not keyword)
    if word is None or word.text in _KEYWORDS:
        return Import("", taken[0].start, keyword.start, keyword.end, modifiers)
    return Import(word.text, taken[0].start, keyword.start, word.end, modifiers)


def _words(text: str, position: int) -> Iterator[Word]:
    """The names and keywords from here on. To Lean a doc comment is a token, so it ends them."""
    while blanks := _BLANKS_AND_LINE_COMMENTS.match(text, position):
        position = blanks.end()
        if text.startswith("/-", position) and not text.startswith(("/--", "/-!"), position):
            position = block_comment_end(text, position) or len(text)
        elif name := _NAME.match(text, position):
            yield Word(name[0], position, position := name.end())
        else:
            return
