"""Read a module line by line into scopes and the commands that set a context."""

import re
from collections.abc import Container, Iterator
from typing import Literal, NamedTuple

from harness.leaneval.signature import group_end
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
from harness.lexer import block_comment_end

_SYNTAX = re.compile(
    f"(local |scoped )?{keyword('notation infix infixl infixr prefix postfix syntax')}"
    f"|{keyword('macro macro_rules')}"
)
_SCOPE = re.compile(
    f"(?:(?:noncomputable|private|protected|scoped){SPACE}++)*+({keyword('namespace section')})"
    f"|({keyword('mutual end')})"
)
_COLLECTED = re.compile(f"open |{keyword('universe variable set_option include omit')}")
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


class _Line(NamedTuple):
    raw: str
    code: str
    """Trimmed, and without the block comments at its start."""
    after_comment: bool
    leaves_comment_open: bool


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


def commands(source_lines: list[str], *, opens: bool, stops: Container[int] = ()) -> Iterator[Command]:
    """The scope commands and either the `open` commands or the other ones; the two scans differ on comments.

    No command continues onto a line in `stops`.
    """
    lines = list(_classified(source_lines, opens))
    index = 0
    while index < len(lines):
        first, start = lines[index], index
        index += 1
        if not first.code:
            continue
        if scope := scope_command(first.code, start):
            yield scope
            continue
        found = _COLLECTED.match(first.code)
        kind = found[0].strip() if found else None if opens else syntax_kind(first.code)
        if kind is None or (kind == "open") != opens:
            continue
        while index < len(lines) and index not in stops and _continues(lines[index - 1], lines[index], opens):
            index += 1
        copied = [line.raw for line in lines[start:index]]
        text = "\n".join(copied)
        one_shot = "in" in words(uncommented(text)) or (opens and _in_comes_next(lines, index))
        rest = "\n".join([first.code[found.end() if found else 0 :], *copied[1:]])
        yield Command(kind, start, text, rest, first.after_comment, one_shot)


def _classified(lines: list[str], opens: bool) -> Iterator[_Line]:
    in_comment = False
    for raw in lines:
        position = indent = 0 if in_comment else skip_space(raw, 0)
        while in_comment or raw.startswith("/-", position):
            closer = raw.find("-/", position if in_comment else position + 2)
            in_comment = closer < 0
            position = len(raw) if in_comment else skip_space(raw, closer + 2)
            if in_comment:
                break
        code = trim(raw[position:])
        if opens and "/-" in code:
            in_comment = any(
                code.startswith("/-", start) and not block_comment_end(code, start)
                for start, _ in comments(code)
            )
        yield _Line(raw, code, position != indent, in_comment)


def _continues(previous: _Line, line: _Line, is_open: bool) -> bool:
    if not trim(line.raw) or line.raw[0] not in WHITESPACE:
        return False
    if is_open and (previous.leaves_comment_open or trim(line.raw).startswith(("--", "/-"))):
        return False
    return not (_COMMAND_START.match(line.code) or syntax_kind(line.code))


def _in_comes_next(lines: list[_Line], start: int) -> bool:
    for index in range(start, len(lines)):
        text = trim(lines[index].raw)
        if text and not text.startswith("--"):
            return text == "in" or text.startswith("in ")
    return False
