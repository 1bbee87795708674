"""Read a module line by line into scopes and the commands that set a context.

Upstream reads by lines and not by tokens, and which commands it finds decides the bytes of a workspace.
"""

import re
from collections.abc import Container, Iterator
from typing import Literal, NamedTuple

from harness.leaneval.text import (
    SPACE,
    WHITESPACE,
    comments,
    keyword,
    skip_space,
    skip_trivia,
    trim,
    uncommented,
    words,
)
from harness.text.brackets import group_end
from harness.text.lexer import block_comment_end

_SYNTAX = re.compile(
    f"(local |scoped )?{keyword('notation infix infixl infixr prefix postfix syntax')}"
    f"|{keyword('macro macro_rules')}"
)
_SCOPE = re.compile(
    f"(?:(?:noncomputable|private|protected|scoped){SPACE}++)*+({keyword('namespace section')})"
    f"|({keyword('mutual end')})"
)
_COLLECTED = re.compile(f"open |{keyword('universe variable set_option include omit')}")
_OF_INTEREST = re.compile("|".join([r"@\[", _SCOPE.pattern, _COLLECTED.pattern, _SYNTAX.pattern]))
_COMMAND_START = re.compile(
    r"@\[|#[A-Za-z]|"
    + keyword("""
    def theorem lemma instance abbrev opaque axiom class structure inductive namespace section end variable
    universe open example noncomputable private protected scoped attribute set_option export include omit
    mutual local unsafe partial nonrec initialize
    """)
)


class Command(NamedTuple):
    keyword: str
    """For every syntax command, `syntax` or `local syntax`."""
    line: int
    """Counted from 0."""
    text: str
    rest: str
    """What follows the keyword."""
    after_comment: bool = False
    one_shot: bool = False


class _CodeLines:
    """Each line as it is classified: trimmed, and without the block comments at its start."""

    def __init__(self, lines: list[str], opens: bool) -> None:
        self.lines = lines
        self.opens = opens
        self.code = [line.strip(WHITESPACE) for line in lines]
        self.after_comment: set[int] = set()
        self.leaves_comment_open: set[int] = set()
        in_comment = False
        for index, code in enumerate(self.code):
            if (in_comment or "/-" in code) and (in_comment := self._remove_comments(index, in_comment)):
                self.leaves_comment_open.add(index)

    def continues(self, index: int) -> bool:
        """Whether this line belongs to the command above it."""
        line = self.lines[index]
        if not trim(line) or line[0] not in WHITESPACE:
            return False
        if self.opens and (index - 1 in self.leaves_comment_open or trim(line).startswith(("--", "/-"))):
            return False
        return not (_COMMAND_START.match(self.code[index]) or syntax_kind(self.code[index]))

    def in_comes_next(self, start: int) -> bool:
        for index in range(start, len(self.lines)):
            text = trim(self.lines[index])
            if text and not text.startswith("--"):
                return text == "in" or text.startswith("in ")
        return False

    def _remove_comments(self, index: int, in_comment: bool) -> bool:
        """Whether a comment is open at the line's end. Unlike in Lean, the first `-/` closes one."""
        code, position = self.code[index], 0
        while in_comment or code.startswith("/-", position):
            self.after_comment.add(index)
            closer = code.find("-/", position if in_comment else position + 2)
            if closer < 0:
                self.code[index] = ""
                return True
            position, in_comment = skip_space(code, closer + 2), False
        self.code[index] = code = code[position:]
        return self.opens and any(
            code.startswith("/-", start) and not block_comment_end(code, start) for start, _ in comments(code)
        )


SCOPE_KEYWORDS = ("namespace", "section", "mutual", "end")


def syntax_kind(text: str) -> Literal["syntax", "local syntax"] | None:
    position = skip_trivia(text, 0)
    while text.startswith("@[", position):
        position = skip_trivia(text, group_end(text, position + 1) or len(text))
    if found := _SYNTAX.match(text, position):
        return "local syntax" if found[1] == "local " else "syntax"
    return None


def scope_command(code: str, line: int) -> Command | None:
    found = _SCOPE.match(code)
    return Command(found[1] or found[2], line, code, trim(code[found.end() :])) if found else None


def commands(lines: list[str], *, opens: bool, stops: Container[int] = ()) -> Iterator[Command]:
    """The scope commands and either the `open` commands or the other ones; the two scans differ on comments.

    No command continues onto a line in `stops`.
    """
    reading = _CodeLines(lines, opens)
    end = 0
    for start, code in enumerate(reading.code):
        if start < end or not _OF_INTEREST.match(code):
            continue
        if scope := scope_command(code, start):
            yield scope
            continue
        found = _COLLECTED.match(code)
        kind = found[0].strip() if found else syntax_kind(code)
        if kind is None or (kind == "open") != opens:
            continue
        end = start + 1
        while end < len(lines) and end not in stops and reading.continues(end):
            end += 1
        text = "\n".join(lines[start:end])
        one_shot = "in" in words(uncommented(text)) or (opens and reading.in_comes_next(end))
        rest = "\n".join([code[found.end() if found else 0 :], *lines[start + 1 : end]])
        yield Command(kind, start, text, rest, start in reading.after_comment, one_shot)
