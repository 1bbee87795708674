"""Append, reverse and length, with a little `map` and `replicate`."""

from harness.goals.shape import Shape

_SIMP_THEN_OMEGA = "simp <;> omega"

SHAPES = (
    Shape(
        "append-regroup",
        "(xs ys zs : List T) (a : T) : (xs ++ a :: ys) ++ zs = xs ++ ([a] ++ (ys ++ zs))",
        "simp",
    ),
    Shape(
        "reverse-append",
        "(xs ys : List Nat) : (xs ++ K :: ys).reverse = ys.reverse ++ [K] ++ xs.reverse",
        "simp",
        K=range(30),
    ),
    Shape("reverse-twice", "(xs ys : List T) : (xs.reverse ++ ys).reverse = ys.reverse ++ xs", "simp"),
    Shape(
        "map-reverse-append",
        "(xs ys : List Nat) : (xs ++ ys).reverse.map (·+K)"
        " = (ys.map (·+K)).reverse ++ (xs.map (·+K)).reverse",
        "simp",
    ),
    Shape(
        "swap-length",
        "(xs ys : List T) : (xs ++ ys).length + K = (ys.reverse ++ xs).length + K",
        _SIMP_THEN_OMEGA,
    ),
    Shape(
        "reverse-cons-length",
        "(xs ys : List T) (a : T) : (a :: xs ++ ys).reverse.length = ys.length + 1 + xs.length",
        _SIMP_THEN_OMEGA,
    ),
    Shape(
        "rotate-length",
        "(xs ys zs : List T) : (xs ++ ys ++ zs).reverse.length = (zs ++ xs.reverse ++ ys).length",
        _SIMP_THEN_OMEGA,
    ),
    Shape(
        "map-length",
        "(xs ys : List Nat) : ((xs ++ ys).map (·*K)).length = (ys ++ xs.reverse).length",
        _SIMP_THEN_OMEGA,
    ),
    Shape(
        "replicate-length",
        "(xs : List Nat) (n : Nat) : (List.replicate n K ++ J :: xs).reverse.length = xs.length + 1 + n",
        _SIMP_THEN_OMEGA,
    ),
    Shape(
        "reverse-given",
        "(xs ys : List Nat) (h : xs = ys.reverse) : (K :: xs).reverse = ys ++ [K]",
        "simp [h]",
        witness="[1, 2], [2, 1]",
    ),
    Shape(
        "append-given",
        "(xs ys zs : List Nat) (h : zs = xs ++ K :: ys) : zs.reverse = ys.reverse ++ K :: xs.reverse",
        "simp [h]",
        witness="[], [], [K]",
    ),
    Shape(
        "palindrome",
        "(xs : List Nat) (h : xs.reverse = xs) : (xs ++ K :: xs).reverse = xs ++ K :: xs",
        "simp [h]",
        witness="[1, 2, 1]",
    ),
    Shape(
        "sum-append",
        "(xs ys : List Nat) : (xs ++ K :: ys).sum = ys.sum + xs.sum + K",
        _SIMP_THEN_OMEGA,
    ),
)
