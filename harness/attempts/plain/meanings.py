"""What a statement means to plain Lean: its text in full, and that of the definitions in it."""

import hashlib
import re
from bisect import bisect_right
from collections.abc import Sequence

from harness.attempts.outline import KEYWORDS
from harness.attempts.plain.screening import Part, statement_in
from harness.text.declarations import declarations
from harness.text.scopes import Scopes
from harness.text.tokens import Tokens

_WORD = re.compile(r"[^\s(){}\[\],@]+")
_PRIVATE = re.compile(r"^_private\..*?\.0\.")
_PRINT = "#print _root_."


def questions_about_definitions(text: str, parts: Sequence[Part]) -> dict[Part, list[str]]:
    tokens, offsets = Tokens(text, KEYWORDS), [it.offset for it in parts]
    questions: dict[Part, list[str]] = {}
    for found in declarations(tokens, Scopes(tokens)):
        if found.kind not in ("theorem", "lemma"):
            part = parts[bisect_right(offsets, tokens.starts[found.keyword]) - 1]
            questions.setdefault(part, []).append(_PRINT + ".".join(f"«{it}»" for it in found.name))
    return questions


class Meanings:
    def __init__(self, parts: Sequence[Part]) -> None:
        self._definitions = {
            re.sub("[«»]", "", question.removeprefix(_PRINT)): statement_in(answer)
            for part in parts
            for question, answer in (part.heard.shown.items() if part.heard else ())
            if question.startswith(_PRINT)
        }

    def of(self, statement: str) -> str:
        texts, seen = [statement], set()
        for text in texts:
            for word in _WORD.findall(text):
                # A constructor, a field or a universe follows its declaration's name after a dot.
                parts = re.sub("[«»]", "", _PRIVATE.sub("", word)).split(".")
                for name in (".".join(parts[:count]) for count in range(1, len(parts) + 1)):
                    if name in self._definitions and name not in seen:
                        seen.add(name)
                        texts.append(self._definitions[name])
        return hashlib.sha256("\n".join(texts).encode()).hexdigest()
