"""Lengths across repeated appends: a rewrite, then arithmetic."""

from harness.goals.shape import Shape

_PROOF = "simp <;> omega"


def _copies(name: str, times: int) -> tuple[str]:
    return (" ++ ".join([name] * times),)


def _mixed(first: int, second: int) -> list[str]:
    """The appends of `first` copies of `xs` and `second` of `ys`, as rotations of one word."""
    word = ["xs"] * first + ["ys"] * second
    return [" ++ ".join(word[turn:] + word[:turn]) for turn in range(len(word))]


SHAPES = (
    Shape(
        "self-append",
        "(xs : List T) : (E).length = K * xs.length",
        _PROOF,
        K=range(2, 7),
        E=lambda K: _copies("xs", K),
    ),
    Shape(
        "two-lists",
        "(xs ys : List T) : (E).length = K * xs.length + J * ys.length",
        _PROOF,
        K=range(2, 4),
        J=range(2, 4),
        E=lambda K, J: _mixed(K, J),
    ),
    Shape(
        "sandwich",
        "(xs ys : List T) : (E).length = K * xs.length + ys.length",
        _PROOF,
        K=range(2, 5),
        E=lambda K: _mixed(K, 1),
    ),
    Shape(
        "nested-appends",
        "(xs ys zs : List T) : ((xs ++ ys) ++ (zs ++ (ys ++ xs))).length"
        " = 2 * (xs.length + ys.length) + zs.length",
        _PROOF,
    ),
    Shape(
        "with-reverse",
        "(xs ys : List T) : (xs.reverse ++ (E).reverse).length = S * xs.length + ys.length",
        _PROOF,
        K=range(1, 4),
        S=lambda K: K + 1,
        E=lambda K: _mixed(K, 1),
    ),
    Shape(
        "with-literals",
        "(xs ys : List Nat) : (xs ++ [K, J] ++ ys ++ I :: xs).length = 2 * xs.length + ys.length + 3",
        _PROOF,
    ),
    Shape(
        "with-replicate",
        "(xs : List T) (a : T) (n : Nat) : (xs ++ List.replicate (n + K) a ++ xs).length"
        " = 2 * xs.length + n + K",
        _PROOF,
    ),
    Shape(
        "with-map",
        "(xs ys : List Nat) : (xs.map (·+K) ++ ys ++ xs ++ ys.map (·*J)).length = 2 * (xs ++ ys).length",
        _PROOF,
    ),
    Shape(
        "known-length",
        "(xs ys : List T) (h : xs.length = N) : (E).length = ys.length + P",
        _PROOF,
        K=range(2, 5),
        E=lambda K: _mixed(K, 1),
        P=lambda K, N: K * N,
        witness="List.replicate N 0, []",
    ),
    Shape(
        "related-lengths",
        "(xs ys : List T) (h : xs.length = ys.length + K) : (xs ++ ys ++ xs).length = 3 * ys.length + P",
        _PROOF,
        P=lambda K: 2 * K,
        witness="List.replicate K 0, []",
    ),
    Shape(
        "longer-than-part",
        "(xs ys : List T) : K * xs.length ≤ (E).length",
        _PROOF,
        K=range(2, 5),
        J=range(1, 3),
        E=lambda K, J: _mixed(K, J),
    ),
    Shape(
        "sum-of-parts",
        "(xs ys : List Nat) : (xs.reverse ++ (ys.map (·+K) ++ xs)).length = xs.length+(ys.length+xs.length)",
        "simp",
    ),
    Shape(
        "take-and-drop",
        "(xs ys : List T) : (xs.drop K ++ ys ++ xs.take K).length = xs.length + ys.length",
        _PROOF,
    ),
)
