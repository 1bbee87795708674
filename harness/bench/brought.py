"""The proof that a row brings: a tactic block, a term, or a whole file that restates the theorem.

Only its proof and its lemmas are taken. They are tried under the row's own statement, and Lean says whether
that still means the same. So a wrong guess here can fail a good proof, but never pass a bad one.
"""

import re
import textwrap
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from harness.attempts.model import Candidate, Result, Theorem
from harness.attempts.outline import KEYWORDS, outline
from harness.attempts.rows import Row, unfenced
from harness.text.header import header_of
from harness.text.lines import Replacement
from harness.text.phrases import some_of
from harness.text.tokens import Tokens

# A failure says more about the proof the further Lean got with it.
_FURTHEST_FIRST = ("closed", "rejected", "altered", "timeout", "crashed", "open")
_ONLY_ASKING = ("#print", "#check", "#eval", "#guard", "#reduce")


@dataclass(frozen=True)
class Brought:
    candidates: Sequence[Candidate]
    """Each way to read it."""
    restates_otherwise: bool = False
    other_imports: Sequence[str] = ()

    def chosen(self, results: Sequence[Result]) -> tuple[Result, str]:
        """The result that counts, and the text that it is for."""
        result, candidate = min(
            zip(results, self.candidates, strict=True),
            key=lambda it: (_FURTHEST_FIRST.index(it[0].status), it[0].syntax_error),
        )
        message = result.message.replace("The tactic does not parse here", "The proof does not parse", 1)
        if result.status == "open" and self.restates_otherwise:
            opening = "The proof is of another statement, and fails on the row's."
            result, message = replace(result, status="altered"), f"{opening}\n{message}"
        if result.status != "closed" and self.other_imports:
            message += f"\n\nOnly the row's imports count, so the proof lacks {some_of(self.other_imports)}."
        proof = candidate.replacements[0].new_text
        return replace(result, message=message), f"{proof} {candidate.lemmas.removeprefix('section')}"


def brought_by(row: Row, theorem: Theorem) -> Brought:
    text = unfenced(row.proof)
    tokens = Tokens(text, KEYWORDS)
    is_file = header_of(text).end or tokens.is_command(tokens.after_modifiers(0))
    if is_file and (restated := _restatement(theorem, outline(text))):
        return _from_file(row, theorem, text, restated)
    last = next((it for it in tokens.commands if it and tokens.tokens[it] in _ONLY_ASKING), None)
    text = text if last is None else text[: tokens.starts[last]]
    return Brought([_with_value(theorem, it) for it in dict.fromkeys(_readings(text, tokens.token(0)))])


def _readings(text: str, first_token: str) -> list[str]:
    """As what follows a statement."""
    body = textwrap.dedent(text).strip("\n").rstrip()
    first, _, rest = body.partition("\n")
    if first_token in (":=", "|", "where"):
        return [body]
    if first_token == "by":
        return [f":= {body}", f":=\n{textwrap.indent(body, '  ')}"] if rest else [f":= {body}"]
    # A block that was stripped has lost the indentation of its first line alone.
    blocks = [body, f"{first.lstrip()}\n{textwrap.dedent(rest)}".rstrip()]
    return [*(f":= by\n{textwrap.indent(it, '  ')}" for it in blocks), f":=\n{textwrap.indent(body, '  ')}"]


def _with_value(theorem: Theorem, value: str, lemmas: str = "") -> Candidate:
    start, end = theorem.proof
    if re.match(r"\s*where\b", theorem.command[end:]) and re.search(r"\bwhere\b", value):
        end = len(theorem.command)
    if not value.lstrip().startswith(":="):
        # A bar can go on with the statement. Drivers compare the statement of whatever has lemmas.
        lemmas = lemmas or "section"
    return Candidate.of(theorem, [Replacement(start, end, f"\n{value}")], lemmas)


def _restatement(theorem: Theorem, found: Sequence[Theorem]) -> Theorem | None:
    """The declaration of the same name, or else of the same statement, or else the last."""
    written = theorem.command[slice(*theorem.name_stretch)]
    named = [it for it in found if it.name == theorem.name or it.command[slice(*it.name_stretch)] == written]
    alike = named or [it for it in found if _statement(it) == _statement(theorem)] or found
    return alike[-1] if alike else None


def _statement(theorem: Theorem) -> str:
    return "".join(Tokens(theorem.command[theorem.head[1] : theorem.proof[0]]).tokens)


def _from_file(row: Row, theorem: Theorem, text: str, restated: Theorem) -> Brought:
    present = Counter(gist for gist, _ in _commands(row.text[: theorem.start]))
    lemmas = []
    for gist, command in _commands(text[: restated.start]):
        present[gist] -= 1
        lemmas += [command] if present[gist] < 0 else []
    start = restated.offset + restated.proof[0]
    # The other declarations of a `mutual` block are no part of it, but `where` helpers are.
    is_mutual = "mutual" in Tokens(restated.command[: restated.head[0]]).vocabulary
    end = restated.offset + (restated.proof[1] if is_mutual else len(restated.command))
    value = " " * (start - text.rfind("\n", 0, start) - 1) + text[start:end]
    imports = header_of(row.text).modules
    return Brought(
        [_with_value(theorem, value, "".join(lemmas).strip("\n").rstrip())],
        _statement(restated) != _statement(theorem),
        [f"`import {it}`" for it in header_of(text).modules if it not in imports],
    )


def _commands(text: str) -> list[tuple[tuple[str, ...], str]]:
    """Those below the header, each with its tokens. An `open … in` belongs to the command after it."""
    tokens = Tokens(text[header_of(text).end :], KEYWORDS)
    starts = {tokens.modifiers_start(it) for it in tokens.commands}
    starts = {it for it in starts if tokens.token(tokens.index_at(it) - 1) != "in"}
    found = []
    for start, end in pairwise(sorted({0, *starts, len(tokens.text)})):
        words = tuple(map(tokens.written, range(tokens.index_at(start), tokens.index_at(end))))
        found += [(words, tokens.text[start:end])] if words else []
    return found
