"""Definitions with values in `Int`."""

from harness.goals.proofs import by_induction, by_unfolding
from harness.goals.shape import Shape, Theory

_DESCENT = Theory(
    """
    def f : Int → Nat → Int
      | a, 0 => a
      | a, n + 1 => f(a, n) - K
    """,
    {"f": "sinkBy belowZero driftDown"},
)
_SIGN = Theory(
    """
    def f : Nat → Int
      | 0 => K
      | n + 1 => -f n
    """,
    {"f": "flipSign seeSaw signedAt"},
)
_TOTAL = Theory(
    """
    def f : List Int → Int
      | [] => 0
      | x :: xs => x + f xs
    def g : List Int → List Int
      | [] => []
      | x :: xs => (K - x) :: g xs
    """,
    {"f": "intTotal netSum balanceOf", "g": "reflectAll takeFromEach opposeAll"},
)
_ALTERNATING = Theory(
    """
    def f : List Int → Int
      | [] => 0
      | x :: xs => x - f xs
    """,
    {"f": "altSum zigzagSum plusMinus"},
)
_PARABOLA = Theory(
    """
    def f : Nat → Int
      | 0 => 0
      | n + 1 => f n + K - 2 * (n : Int)
    """,
    {"f": "arcHeight riseAndFall thrownUp"},
)

SHAPES = (
    Shape(
        "int-descent",
        "(a : Int) (n : Nat) : f(a, n) = a - K * (n : Int)",
        by_unfolding("n", "f"),
        over=_DESCENT,
    ),
    Shape(
        "int-sign-square",
        "(n : Nat) : f n * f n = Q",
        by_induction("n", "f, Int.neg_mul_neg"),
        over=_SIGN,
        Q=lambda K: K * K,
    ),
    Shape(
        "int-sign-power", "(n : Nat) : f n = K * (-1) ^ n", by_induction("n", "f, Int.pow_succ"), over=_SIGN
    ),
    Shape(
        "int-total-append",
        "(xs ys : List Int) : f (xs ++ ys) = f xs + f ys",
        by_induction("xs", "f"),
        over=_TOTAL,
    ),
    Shape(
        "int-total-reflected",
        "(xs : List Int) : f (g xs) = K * (xs.length : Int) - f xs",
        by_induction("xs", "f, g"),
        over=_TOTAL,
    ),
    Shape("int-reflect-twice", "(xs : List Int) : g (g xs) = xs", by_induction("xs", "g"), over=_TOTAL),
    Shape(
        "int-alternating-scaled",
        "(a : Int) (xs : List Int) : f (xs.map (a*·)) = a * f xs",
        by_induction("xs", "f, Int.mul_sub"),
        over=_ALTERNATING,
    ),
    Shape(
        "int-alternating-append",
        "(xs ys : List Int) : f (xs ++ ys) = f xs + (-1) ^ xs.length * f ys",
        by_induction("xs", "f, Int.pow_succ, Int.neg_mul"),
        over=_ALTERNATING,
    ),
    Shape(
        "int-parabola",
        "(n : Nat) : f n = (n : Int) * (S - (n : Int))",
        by_unfolding("n", "f", "grind"),
        over=_PARABOLA,
        S=lambda K: K + 1,
    ),
)
