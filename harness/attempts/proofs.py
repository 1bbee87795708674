"""The text of a theorem with a tactic for its proof, laid out as its author would have it."""

import textwrap
from collections.abc import Sequence

from harness.attempts.model import Candidate, Theorem
from harness.errors import UserError
from harness.text import lexer
from harness.text.lines import Replacement
from harness.text.phrases import one_line
from harness.text.tokens import Tokens

COLUMNS = 100
MAX_TACTICS = 64
_MAX_TACTIC_LENGTH = 100_000


def require_tactics(tactics: Sequence[str]) -> None:
    """Refuse, before Lean starts, what can be no tactic anywhere."""
    if len(tactics) > MAX_TACTICS:
        raise UserError(f"Name at most {MAX_TACTICS} tactics.")
    for tactic in tactics:
        if not tactic.strip() or len(tactic) > _MAX_TACTIC_LENGTH:
            raise UserError(f"A tactic cannot be empty, or longer than {_MAX_TACTIC_LENGTH} characters.")
        if tactic.encode(errors="replace").decode() != tactic:
            raise UserError("A tactic is not UTF-8 text.")
        tokens = Tokens(tactic, frozenset(["theorem", "example", "def", "axiom", "#exit", "#print", "#eval"]))
        if tokens.unclosed or tokens.commands:
            cause = "a comment or a string in it never ends" if tokens.unclosed else "it holds a command"
            raise UserError(f"Lean cannot read the tactic `{one_line(tactic)}`: {cause}.")


def unindented(tactic: str) -> str:
    return textwrap.dedent(tactic.replace("\r\n", "\n")).strip()


def with_tactic(theorem: Theorem, tactic: str, lemmas: str = "") -> Candidate:
    """The old proof's comments stay, above the tactic."""
    start, end = theorem.proof
    before, old, after = theorem.command[:start], theorem.command[start:end], theorem.command[end:]
    opening = theorem.opening
    if opening == ":= by" and not old.startswith(":=") and not ends_in_comment(before.rstrip()):
        before, opening = before.rstrip(), " := by"
    elif opening == "by" or before[-1:].isspace():
        opening = opening.strip()
    margin = " " * (_indent_at(theorem, theorem.head[1]) + 2)
    comments = [old[it.start : it.end] for it in lexer.regions(old) if it.kind == "comment"]
    line = (" " * theorem.indent + before).rpartition("\n")[2]
    if not opening:
        text = textwrap.indent(tactic, " " * len(line)).lstrip()
    elif comments or "\n" in tactic or "\n" in old or len(f"{line}{opening} {tactic}") > COLUMNS:
        margin = " " * len(line) + "  " if not line.strip() and len(line) > len(margin) else margin
        lines = [margin + it.strip() for it in comments] + [textwrap.indent(tactic, margin)]
        text = "\n".join([opening, *lines])
    else:
        text = f"{opening} {tactic}"
    if ends_in_comment(tactic) and after.partition("\n")[0].strip():
        text += f"\n{margin}"
    return Candidate.of(theorem, [Replacement(len(before), end, text)], lemmas)


def ends_in_comment(text: str) -> bool:
    last = [*lexer.regions(text)][-1:]
    return bool(last) and text.startswith("--", last[0].start) and last[0].end >= len(text)


def _indent_at(theorem: Theorem, offset: int) -> int:
    line = (" " * theorem.indent + theorem.command[:offset]).rpartition("\n")[2]
    return len(line) - len(line.lstrip())
