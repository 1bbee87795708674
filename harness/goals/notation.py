"""The notation in which shapes are written: Lean, with three additions.

- A capital letter on its own is a constant, drawn for each goal.
- The operands of `a + b` and `a * b` are shuffled. Written tight, as `a+b`, they keep their order.
- `f(a, b)` calls a definition whose arguments come in an order drawn for each set.
"""

import re
from collections.abc import Mapping, Sequence

from harness.goals.dice import Dice
from harness.text.brackets import outside_brackets, split_outside_brackets

CONSTANT = re.compile(r"\b[A-Z]\b")
_NAME = re.compile(r"(?<![\w.])[^\W\d]\w*")
_TIGHT_OPERATOR = re.compile(r"(?<=[\w)\]·])([+*])(?=[\w(\[·])")
_CALL = re.compile(r"(\w+)\(")
_TOKEN = re.compile(r"([()\[\]]|, | [-+*/%=≠≤<≥>∣∧∨↔→:] | => |\bif | then | else )")
_RELATIONS = {" = ", " ≠ ", " ≤ ", " < ", " ≥ ", " > ", " ∣ "}
_CONNECTIVES = {", ", " ∧ ", " ∨ ", " ↔ ", " → ", " : ", " => ", "if ", " then ", " else "}
_LOOSEST_FIRST = (_CONNECTIVES | _RELATIONS, {" + ", " - "}, {" * ", " / ", " % "})
_MIRRORED = {" = ": " = ", " ≤ ": " ≥ ", " < ": " > "}
# Lean reads `!a = b` as `!(a = b)`.
_TAKE_IN_A_RELATION = ("!", "¬", "fun ")


def rename(text: str, names: Mapping[str, str]) -> str:
    """Replace whole names, all at once. What follows a dot is a field or a lemma, and stays."""
    return _NAME.sub(lambda name: names.get(name[0], name[0]), text) if names else text


def shuffle_operands(text: str, dice: Dice) -> str:
    groups: list[list[str]] = [[]]
    for token in _TOKEN.split(text):
        if token in ("(", "["):
            groups.append([token])
        elif token in (")", "]"):
            opening, *inside = groups.pop()
            groups[-1].append(opening + _shuffle_chain(inside, dice) + token)
        else:
            groups[-1].append(token)
    return _shuffle_chain(groups[0], dice)


def _shuffle_chain(tokens: list[str], dice: Dice, level: int = 0) -> str:
    if len(tokens) == 1 or level == len(_LOOSEST_FIRST):
        return "".join(tokens)
    chain: list[list[str]] = [[]]
    operators = []
    for token in tokens:
        if token in _LOOSEST_FIRST[level]:
            operators.append(token)
            chain.append([])
        else:
            chain[-1].append(token)
    operands = [_shuffle_chain(operand, dice, level + 1) for operand in chain]
    if set(operators) in ({" + "}, {" * "}) and dice.one_in(2):
        operands = dice.shuffled(operands)
    return "".join(operand + operator for operand, operator in zip(operands, [*operators, ""], strict=True))


def swap_sides(proposition: str) -> tuple[str, str] | None:
    """`b ≥ a` for `a ≤ b`, and so on, with the relation found; None unless it is a single such relation."""
    found = [token for token in _TOKEN.findall(outside_brackets(proposition)) if token in _LOOSEST_FIRST[0]]
    if len(found) != 1 or found[0] not in _MIRRORED:
        return None
    left, right = split_outside_brackets(proposition, found[0])
    if right.startswith(_TAKE_IN_A_RELATION):
        right = f"({right})"
    return right + _MIRRORED[found[0]] + left, found[0].strip()


def to_lean(text: str, argument_orders: Mapping[str, Sequence[int]]) -> str:
    """Space the tight operators, and turn each `f(a, b)` into an application."""
    text = _TIGHT_OPERATOR.sub(r" \1 ", text)
    for call in reversed(list(_CALL.finditer(text))):
        rest = text[call.end() - 1 :]
        length = outside_brackets(rest).index(")")
        arguments = split_outside_brackets(rest[1:length], ", ")
        applied = [call[1], *(_as_argument(arguments[place]) for place in argument_orders[call[1]])]
        text = text[: call.start()] + " ".join(applied) + rest[length + 1 :]
    return text


def _as_argument(term: str) -> str:
    return f"({term})" if " " in outside_brackets(term) or term.startswith("-") else term
