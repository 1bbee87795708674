"""What a family's module is written with: shapes of statement, and the definitions they are about."""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from harness.goals.dice import Dice
from harness.goals.notation import CONSTANT

Choices = Sequence[int | str]
Constant = Choices | Callable[..., int | Choices]
"""What to draw from, or a function of other constants that gives that or the value itself."""

_USUAL: Mapping[str, Choices] = {"T": ("Nat", "Nat", "Int", "α")}
_SMALL_NUMBERS = range(2, 10)


class Theory:
    """Definitions that make one preamble together.

    `names` gives, for each name declared in `text`, the words that it may go by. No word serves in two
    theories, which is why no two preambles of a set collide.
    """

    def __init__(self, text: str, names: Mapping[str, str], **constants: Constant) -> None:
        self.text = text
        self.names = names
        self.constants = constants


class Shape:
    """A form of statement and its proof, in the notation of `harness.goals.notation`.

    `sig` has explicit binders only, and those whose names begin with `h` are hypotheses. A shape with any
    needs a `witness`: a value for each variable, at which they all hold. `proof` is for the statement as
    written here, whatever is varied afterwards. A constant that is not given is a number from 2 to 9,
    except `T`, a type of elements. A `rare` shape comes up less often than the rest of its family.
    """

    def __init__(
        self,
        name: str,
        sig: str,
        proof: str = "omega",
        *,
        over: Theory | None = None,
        witness: str | None = None,
        rare: bool = False,
        **constants: Constant,
    ) -> None:
        self.name = name
        self.sig = sig
        self.proof = proof
        self.theory = over
        self.witness = witness
        self.rare = rare
        self.constants = constants


class Deck(NamedTuple):
    """Shapes that a set draws a fixed share from. The decks of one family stand together in their tier."""

    family: str
    per_set: int
    """How many of forty goals."""
    hard: bool
    shapes: Sequence[Shape]


def draw_constants(
    text: str, declared: Mapping[str, Constant], dice: Dice, known: Mapping[str, int | str]
) -> dict[str, int | str]:
    """The `known` values, and one for every other constant that `text` depends on."""
    values = dict(known)

    def value(letter: str) -> int | str:
        if letter not in values:
            source = declared.get(letter) or _USUAL.get(letter, _SMALL_NUMBERS)
            drawn = source(*map(value, _parameters(source))) if callable(source) else source
            values[letter] = drawn if isinstance(drawn, int) else dice.choose(drawn)
        return values[letter]

    for letter in CONSTANT.findall(text):
        value(letter)
    return values


def fill_constants(text: str, values: Mapping[str, int | str]) -> str:
    return CONSTANT.sub(lambda letter: str(values[letter[0]]), text)


def _parameters(function: Callable[..., object]) -> tuple[str, ...]:
    return function.__code__.co_varnames[: function.__code__.co_argcount]
