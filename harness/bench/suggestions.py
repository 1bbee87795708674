"""The proofs that a search such as `exact?` or `try?` suggests. Lean has yet to try them."""

import re
import textwrap
from collections.abc import Sequence

from harness.bench.costs import without_comments
from harness.text.lines import Replacement, replaced
from harness.text.tokens import CLOSERS, Tokens

_MOST_ALTERNATIVES = 3
_OPENING = re.compile(r"Try (?:this|these):")
# Lean 4.20 has a bullet, or no mark at all.
_MARK = re.compile(r"^ *(?:\[apply\]|•) ", re.M)
_BEFORE_A_TACTIC = {
    "",
    ";",
    "<;>",
    "|",
    "(",
    "·",
    "=>",
    "by",
    "try",
    "repeat",
    "all_goals",
    "any_goals",
    "in",
}
_AFTER_A_TACTIC = {";", "<;>", "|", *CLOSERS}


def searches_in(tactic: str) -> list[tuple[int, int]]:
    """The stretch of each step whose name ends in a question mark."""
    if "?" not in tactic:
        return []
    tokens, found = Tokens(tactic), []
    for index, token in enumerate(tokens.tokens):
        is_step = tokens.begins_line(index) or tokens.token(index - 1) in _BEFORE_A_TACTIC
        if is_step and re.fullmatch(r"\w+!?\?!?", token):
            rest = tokens.outside_brackets(range(index + 1, len(tokens.tokens)))
            ends = (it for it in rest if tokens.tokens[it] in _AFTER_A_TACTIC or tokens.begins_line(it))
            found.append((tokens.starts[index], tokens.end(next(ends, len(tokens.tokens)) - 1)))
    return found


def suggested_proofs(tactic: str, notes: Sequence[str]) -> list[str]:
    """Texts to try in the stead of `tactic`, the likeliest first, given what Lean said when it ran."""
    said = [found for it in notes if (found := _alternatives(it))]
    searches, firsts = searches_in(tactic), [it[0] for it in said]
    # One search can run on several goals.
    any_of = "first" + "".join(f" | {it}" for it in dict.fromkeys(firsts))
    steps = said[0][:_MOST_ALTERNATIVES] if len(said) == 1 else [any_of] if said else []
    proofs = [*steps] if len(said) == 1 else ["\n".join(firsts)] if said else []
    if len(searches) == len(said) > 1:
        proofs.append(_with_steps(tactic, searches, firsts))
    elif searches:
        proofs += [_with_steps(tactic, searches, [it] * len(searches)) for it in steps]
    return list(dict.fromkeys(proofs))


def _alternatives(note: str) -> list[str]:
    if not (opening := _OPENING.match(note)):
        return []
    rest = note[opening.end() :]
    found = []
    for item in _MARK.split(rest)[1:] or [rest.lstrip()]:
        first, _, later = item.partition("\n")
        # Later lines are indented as the mark is.
        later = re.sub(r"(?m)^  ", "", later) if "[apply]" in rest else later
        lines = without_comments(f"{first}\n{later}").split("\n")
        found.append("\n".join(it.rstrip() for it in lines if it.strip()))
    return list(filter(None, found))


def _with_steps(tactic: str, searches: Sequence[tuple[int, int]], steps: Sequence[str]) -> str:
    replacements = []
    for (start, end), step in zip(searches, steps, strict=True):
        column = start - tactic.rfind("\n", 0, start) - 1
        goes_on = tactic[end:].partition("\n")[0].strip()
        if (start or goes_on) and (re.search(r"[;\n]", step) or (goes_on and step.startswith("first"))):
            step, column = step if step.startswith("(") and step.endswith(")") else f"({step})", column + 1
        replacements.append(Replacement(start, end, textwrap.indent(step, " " * column).lstrip()))
    return replaced(tactic, replacements)
