"""Lean text that people paste into a problems file, and that the judge's file cannot hold."""

from harness.text.phrases import one_line
from harness.text.tokens import NOTATION_COMMANDS, Tokens

_THEOREM_KEYWORDS = ("theorem", "lemma", "example", "def")
# In a statement, each of these has a `:=` of its own.
_LOCAL_DEFINITIONS = frozenset(["let", "have", "letI", "haveI", "let_fun", "let_delayed", "let_tmp"])
# After one of these, a statement can have any number of them.
_BLOCKS = frozenset(["do", "by", "calc", "rec"])
_PLACEHOLDER_PROOFS: tuple[list[str], ...] = ([], ["by"], ["sorry"], ["by", "sorry"])


def has_import(text: str) -> bool:
    return "import" in text and next(Tokens(text).find_commands(["import"]), None) is not None


def declares_notation(preamble: str) -> bool:
    return '"' in preamble and not Tokens(preamble).vocabulary.isdisjoint(NOTATION_COMMANDS)


def surplus_in(sig: str, *, own_notation: bool) -> list[str]:
    """What a `sig` has of the theorem around it, which the judge writes itself: its name, and its proof.

    With `own_notation` a `:=` may be part of the statement, so only a proof that is a placeholder counts.
    """
    if ":=" not in sig and sig.lstrip().startswith(("(", "{", "[", "⦃", ":")):
        return []
    tokens = Tokens(sig)
    surplus = []
    keyword = tokens.after_modifiers(0)
    # A binder needs no brackets, so these words could also be the names of variables.
    if tokens.token(keyword) in _THEOREM_KEYWORDS and (
        keyword in tokens.commands or tokens.is_name(keyword + 1)
    ):
        last = keyword + 1 if tokens.is_name(keyword + 1) else keyword
        surplus.append(f"the leading `{one_line(sig[: tokens.end(last)])}`")
    if (proof := _proof_start(tokens, own_notation)) is not None:
        surplus.append(f"the final `{one_line(sig[tokens.starts[proof] :])}`")
    return surplus


def _proof_start(tokens: Tokens, own_notation: bool) -> int | None:
    definitions, ambiguous = 0, own_notation
    for index in tokens.outside_brackets(range(len(tokens.tokens))):
        token = tokens.tokens[index]
        definitions += token in _LOCAL_DEFINITIONS
        ambiguous |= token in _BLOCKS
        if token == ":=":
            if tokens.tokens[index + 1 : index + 4] in _PLACEHOLDER_PROOFS or not (definitions or ambiguous):
                return index
            definitions = max(definitions - 1, 0)
    return None
