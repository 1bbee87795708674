"""The family of a goal that does not name one, from the look of its statement."""

import re
from collections.abc import Collection, Iterable

from harness.goals.definitions import names_declared_in
from harness.text.brackets import outside_brackets, split_outside_brackets
from harness.text.lexer import NAME, code_of, split_name

_LISTS = re.compile(r"\b(?:List|Array)\b|\+\+|::|\[(?:\]|\w+[,\]])")
_LENGTH = re.compile(r"\.(?:length|size)\b")
_REMAINDER = re.compile(r"[%∣]|\.[et]?mod\b")
_INEQUALITY = re.compile(r"[≤≥]|<(?![-|>])|(?<![-=|<])>")
_EXTREME = re.compile(r"\b(?:min|max)\b")


def identifying_names(preambles: Iterable[str]) -> frozenset[str]:
    """The words that show a statement to be about these definitions.

    Members of a declared type are left out: `length` or `succ` would also match statements about core's.
    """
    declared = names_declared_in(preambles)
    parts = (name.rpartition(".") for name in declared)
    return frozenset(word for owner, _, word in parts if owner not in declared)


def infer_family(sig: str, defined: Collection[str]) -> str:
    """`defined` is `identifying_names` of the whole set, since a goal may use another's preamble."""
    code = code_of(sig).replace("->", "→")
    if any(word in defined for name in re.findall(NAME, code) for word in split_name(name)):
        return "recursive"
    premises, conclusion = _premises_and_conclusion(code)
    if _LISTS.search(code):
        return "length" if _is_length_arithmetic(premises, conclusion) else "list"
    if _REMAINDER.search(premises):
        return "modular"
    if _INEQUALITY.search(conclusion):
        return "bounds"
    if _REMAINDER.search(conclusion):
        return "modular"
    return "bounds" if _EXTREME.search(conclusion) or _INEQUALITY.search(premises) else "arith"


def _premises_and_conclusion(sig: str) -> tuple[str, str]:
    top_level = outside_brackets(sig)
    start = max(top_level.find(":"), top_level.rfind(","), top_level.rfind("→")) + 1
    return sig[:start], sig[start:]


def _is_length_arithmetic(premises: str, conclusion: str) -> bool:
    """One append under `length` is a fact of the simp set, and so belongs with the other list goals."""
    if not _LENGTH.search(conclusion):
        return False
    repeated_appends = any(side.count("++") > 1 for side in split_outside_brackets(conclusion, "="))
    top_level = outside_brackets(conclusion)
    return (
        repeated_appends
        or "*" in top_level
        or bool(_INEQUALITY.search(top_level) or _LENGTH.search(premises))
    )
