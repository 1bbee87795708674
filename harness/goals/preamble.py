"""One way of writing a theory down: its names, constants, argument orders and style of definition."""

import re
from textwrap import dedent

from harness.goals.dice import Dice
from harness.goals.notation import rename, shuffle_operands, to_lean
from harness.goals.shape import Theory, draw_constants, fill_constants
from harness.text.brackets import outside_brackets, split_outside_brackets

NAME_ENDINGS = ("", "Rec", "Def", "Alt", "2")
_MATCHED_PARAMETERS = ("p₁", "p₂", "p₃", "p₄")


class Preamble:
    def __init__(self, theory: Theory | None, ending: str, dice: Dice) -> None:
        self.names: dict[str, str] = {}
        self.constants: dict[str, int | str] = {}
        self.argument_orders: dict[str, list[int]] = {}
        self.text = ""
        if theory is not None:
            self.names = {name: dice.choose(words.split()) + ending for name, words in theory.names.items()}
            self.constants = draw_constants(theory.text, theory.constants, dice, {})
            source = fill_constants(dedent(theory.text).strip(), self.constants)
            declarations = [self._vary(declaration, dice) for declaration in re.split(r"\n(?=\S)", source)]
            self.text = self.to_lean("\n\n".join(declarations))

    def to_lean(self, text: str) -> str:
        return rename(to_lean(text, self.argument_orders), self.names)

    def _vary(self, declaration: str, dice: Dice) -> str:
        """Rewrite a `def` by cases. Parameters before the colon keep their places; the others move."""
        header, *cases = declaration.split("\n")
        if not (header.startswith("def ") and cases):
            return declaration
        head, signature = split_outside_brackets(header, " : ")
        *types, result = split_outside_brackets(signature, " → ")
        order = dice.shuffled(range(len(types)))
        fixed = outside_brackets(head).count("(")
        self.argument_orders[head.split()[1]] = [*range(fixed), *(fixed + place for place in order)]
        types = [types[place] for place in order]
        if "α" in signature:
            head += " {α : Type}"
        if dice.one_in(4):
            matched = _MATCHED_PARAMETERS[: len(types)]
            binders = " ".join(f"({name} : {type_})" for name, type_ in zip(matched, types, strict=True))
            lines = [f"{head} {binders} : {result} :=", f"  match {', '.join(matched)} with"]
        else:
            lines = [f"{head} : {' → '.join([*types, result])}"]
        for case in cases:
            left, body = case.removeprefix("  | ").split(" => ", 1)
            patterns = split_outside_brackets(left, ", ")
            lines.append(
                f"  | {', '.join(patterns[place] for place in order)} => {shuffle_operands(body, dice)}"
            )
        return "\n".join(lines)


def possible_names(theory: Theory) -> set[str]:
    """Every name that some preamble of this theory declares."""
    members = {
        name: ["", *(f".{constructor}" for constructor in re.findall(r"\| (\w+)", body))]
        for name, body in re.findall(r"^inductive (\w+).*((?:\n .*)*)", dedent(theory.text), re.MULTILINE)
    }
    return {
        word + ending + member
        for name, words in theory.names.items()
        for word in words.split()
        for ending in NAME_ENDINGS
        for member in members.get(name, [""])
    }
