"""One statement of a shape, with its constants, names, operand order, sides and binders drawn."""

from collections.abc import Iterable
from itertools import groupby
from textwrap import dedent, indent
from typing import NamedTuple

from harness.goals.dice import Dice
from harness.goals.notation import rename, shuffle_operands, swap_sides
from harness.goals.preamble import Preamble
from harness.goals.shape import Shape, draw_constants, fill_constants
from harness.text.brackets import split_outside_brackets

# `v` is in none of these: shapes use it as a bound variable.
_VALUE_NAMES = ("a b c d", "x y z w", "m n k j", "n m i j", "p q r s", "i j k n", "k n m r", "b c d e")
_LIST_NAMES = ("xs ys zs ws", "l₁ l₂ l₃ l₄", "as bs cs ds", "us vs ws ts", "l l' l'' l₀", "ps qs rs ss")
_FUNCTION_NAMES = ("f g", "φ ψ", "f₁ f₂")
_OTHER_NAMES = ("t u o", "t₁ t₂ t₃", "u₁ u₂ u₃", "e₁ e₂ e₃", "t t' t''", "e e' e''", "t1 t2 t3")
_HYPOTHESIS_NAMES = ("h h' h''", "h₁ h₂ h₃", "h1 h2 h3", "hp hq hr", "h₀ h₁ h₂")


class Binder(NamedTuple):
    name: str
    type: str


class Statement(NamedTuple):
    sig: str
    proof: str
    variables: list[Binder]
    hypotheses: list[Binder]
    conclusion: str
    witness: str | None
    """Lean terms for the variables, at which the hypotheses hold."""


def draw_statement(shape: Shape, preamble: Preamble, dice: Dice) -> Statement:
    constants = draw_constants(shape.sig, shape.constants, dice, preamble.constants)

    def as_written(text: str) -> str:
        return preamble.to_lean(fill_constants(text, constants))

    variables, hypotheses, conclusion = _parse(fill_constants(shape.sig, constants))
    names = _draw_names(variables, dice)

    def restated(text: str) -> str:
        return rename(preamble.to_lean(text), names)

    variables = [Binder(names[name], preamble.to_lean(type_)) for name, type_ in variables]
    placed = dict(zip(dice.shuffled(hypotheses), dice.choose(_HYPOTHESIS_NAMES).split(), strict=False))
    arguments = [*(name for name, _ in variables), *(placed[hypothesis] for hypothesis in hypotheses)]
    hypotheses = [Binder(name, _vary_inequality(restated(old.type), dice)) for old, name in placed.items()]

    shuffled = restated(shuffle_operands(conclusion, dice))
    stated, swapped_relation = (swap_sides(shuffled) if dice.one_in(3) else None) or (shuffled, None)
    sig, to_introduce = _draw_binders(variables, hypotheses, stated, dice)

    steps = [f"intro {' '.join(name for name, _ in to_introduce)}"] if to_introduce else []
    if shape.proof == "omega":
        steps.append("omega")
    else:
        # The shape's own proof sees the shape's own statement; the variation is undone around it.
        steps.append(f"have as_written {as_written(shape.sig)} := by")
        steps.append(indent(as_written(dedent(shape.proof).strip()), "  "))
        if swapped_relation == "=":
            steps.append("apply Eq.symm")
        instance = " ".join(["as_written", *arguments])
        same_order = shuffled == restated(conclusion)
        steps.append(f"exact {instance}" if same_order else f"refine cast ?_ ({instance})\nac_rfl")
    witness = shape.witness and as_written(shape.witness)
    return Statement(sig, "\n".join(steps), variables, hypotheses, stated, witness)


def _parse(sig: str) -> tuple[list[Binder], list[Binder], str]:
    binders, conclusion = split_outside_brackets(sig, " : ")
    variables: list[Binder] = []
    hypotheses: list[Binder] = []
    for group in split_outside_brackets(binders, " "):
        names, type_ = group[1:-1].split(" : ", 1)
        (hypotheses if names.startswith("h") else variables).extend(Binder(n, type_) for n in names.split())
    return variables, hypotheses, conclusion


def _draw_names(variables: list[Binder], dice: Dice) -> dict[str, str]:
    unused: dict[tuple[str, ...], list[str]] = {}
    names = {}
    for name, type_ in variables:
        pool = _name_pool(type_)
        if pool not in unused:
            in_order = dice.choose(pool).split()
            unused[pool] = dice.shuffled(in_order) if dice.one_in(3) else in_order
        names[name] = unused[pool].pop(0)
    return names


def _name_pool(type_: str) -> tuple[str, ...]:
    if "→" in type_:
        return _FUNCTION_NAMES
    if type_.startswith("List"):
        return _LIST_NAMES
    return _VALUE_NAMES if type_ in ("Nat", "Int", "Bool", "α") else _OTHER_NAMES


def _vary_inequality(hypothesis: str, dice: Dice) -> str:
    swapped = swap_sides(hypothesis)
    return swapped[0] if swapped and swapped[1] != "=" and dice.one_in(4) else hypothesis


def _draw_binders(
    variables: list[Binder], hypotheses: list[Binder], conclusion: str, dice: Dice
) -> tuple[str, list[Binder]]:
    """The signature, and the binders that it leaves after the colon."""
    generic = ["{α : Type}"] if any("α" in type_ for _, type_ in variables) else []
    named = _separate(hypotheses)
    implication = " → ".join(
        [*(f"({type_})" if "∀" in type_ else type_ for _, type_ in hypotheses), conclusion]
    )
    groups = _grouped(variables)
    bare = groups[0][1:-1] if len(groups) == 1 else " ".join(groups)
    styles: list[tuple[list[str], str, list[Binder]]] = [
        *[([*groups, *named], conclusion, [])] * 3,
        ([*_separate(variables), *named], conclusion, []),
        ([*(f"{{{group[1:-1]}}}" for group in groups), *named], conclusion, []),
        (groups, implication, hypotheses),
        ([], f"∀ {dice.choose((bare, ' '.join(groups)))}, {implication}", [*variables, *hypotheses]),
    ]
    before, after, to_introduce = dice.choose(styles)
    return " ".join([*generic, *before, ":", after]), to_introduce


def _separate(binders: Iterable[Binder]) -> list[str]:
    return [f"({name} : {type_})" for name, type_ in binders]


def _grouped(binders: Iterable[Binder]) -> list[str]:
    runs = groupby(binders, key=lambda binder: binder.type)
    return [f"({' '.join(name for name, _ in run)} : {type_})" for type_, run in runs]
