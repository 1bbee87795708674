"""The judge's own rule check, which searches the text and knows little of Lean.

It gives the same answers as the judge's regexes, with offsets and in linear time.
"""

import re
from collections.abc import Iterator

from harness.profiles.challenge import TACTIC


def _word(word: str, then: str = r"\b") -> re.Pattern[str]:
    # With the word ahead of its boundary test, `re` can search for it as a plain string.
    return re.compile(rf"{word}(?<!\w{word}){then}", re.ASCII)


_TACTIC = _word(TACTIC)
_ANYWHERE = {
    "sorry": _word("sorry"),
    "axiom": _word("axiom"),
    "native-decide": _word("native_decide"),
    "implemented-by": _word("implemented_by"),
    "unsafe": _word("unsafe"),
    "io": _word("IO", r"(?=\.\w)"),
}
# JavaScript's line ends and blanks reach beyond ASCII, though its words do not.
_LINE_ENDS = r"\n\r\u2028\u2029"
_SPACES = r" \t\f\v\xa0\u1680\u2000-\u200a\u202f\u205f\u3000\ufeff"
_EVAL = re.compile(rf"[{_LINE_ENDS}][{_SPACES}]*+(#eval)\b", re.ASCII)
_IMPORT = re.compile(rf"[{_LINE_ENDS}][{_SPACES}]*+(import)(?=[{_LINE_ENDS}{_SPACES}])", re.ASCII)
_CORE = re.compile(r"(?:Init|Lean)\b", re.ASCII)
_LINE_COMMENT = re.compile("--.*")


class JudgeText:
    """A submission with what the judge takes for comments blanked out."""

    def __init__(self, text: str) -> None:
        self._comment_ends: dict[int, int] = {}
        pieces: list[str] = []
        position = 0
        while (start := text.find("/-", position)) >= 0 and (close := text.find("-/", start + 2)) >= 0:
            pieces += text[position:start], " " * (close + 2 - start)
            position = self._comment_ends[start] = close + 2
        pieces.append(text[position:])
        self._code = _LINE_COMMENT.sub(lambda comment: " " * len(comment[0]), "".join(pieces))

    def mentions_tactic(self) -> bool:
        return _TACTIC.search(self._code) is not None

    def objections(self, code: str) -> Iterator[tuple[int, int]]:
        """Where the judge finds the rule `code` broken."""
        if code in _ANYWHERE:
            yield from (found.span() for found in _ANYWHERE[code].finditer(self._code))
            return
        for found in (_EVAL if code == "eval" else _IMPORT).finditer("\n" + self._code):
            start, end = found.start(1) - 1, found.end(1) - 1
            # The judge admits a core module only after exactly one blank, and a comment is one blank.
            if code == "eval" or not _CORE.match(self._code, self._comment_ends.get(end, end + 1)):
                yield start, end
