"""Sums, recurrences and powers with a closed form."""

from harness.goals.proofs import by_induction, by_unfolding
from harness.goals.shape import Shape, Theory


def _series(term: str, words: str) -> Theory:
    """The sum of `term` for `n` below the argument."""
    return Theory(f"def f : Nat → Nat\n  | 0 => 0\n  | n + 1 => f n + {term}", {"f": words})


_SQUARES = _series("(n + 1) * (n + 1)", "sumSquares squareTotal pyramidNum")
_CUBES = _series("(n + 1) ^ 3", "sumCubes cubeTotal stackedCubes")
_OBLONGS = _series("(n + 1) * (n + 2)", "sumOblongs oblongTotal pronicSum")
_ARITHMETIC = _series("(K * n + J)", "arithSeries linearTotal rampSum")
_GEOMETRIC = Theory(
    """
    def f : Nat → Nat
      | 0 => 0
      | n + 1 => f n + K ^ n
    """,
    {"f": "geomSeries sumPowers powerTotal"},
    K=range(3, 10),
)
_TOWERS = Theory(
    """
    def f : Nat → Nat
      | 0 => 0
      | n + 1 => K * f n + D
    """,
    {"f": "towerMoves hanoiSteps compoundUp"},
    D=lambda K: K - 1,
)
_POWER = Theory(
    """
    def f : Nat → Nat → Nat
      | _, 0 => 1
      | b, n + 1 => b * f(b, n)
    """,
    {"f": "slowPow powNat repeatMul"},
)
_FACTORIAL = Theory(
    """
    def f : Nat → Nat
      | 0 => 1
      | n + 1 => (n + 1) * f n
    def g : Nat → Nat
      | 0 => 0
      | n + 1 => g n + n * f n
    """,
    {"f": "factNum orderingsOf permCount", "g": "factSeries weightedFacts sumFacts"},
)

_RING = by_unfolding("n", "f", "grind")

SHAPES = (
    Shape("closed-squares", "(n : Nat) : 6 * f n = n * (n + 1) * (2 * n + 1)", _RING, over=_SQUARES),
    Shape("closed-cubes", "(n : Nat) : 4 * f n = (n * (n + 1)) ^ 2", _RING, over=_CUBES),
    Shape("closed-oblongs", "(n : Nat) : 3 * f n = n * (n + 1) * (n + 2)", _RING, over=_OBLONGS),
    Shape(
        "closed-arithmetic",
        "(n : Nat) : 2 * f n + K * n = n * (K * n + D)",
        _RING,
        over=_ARITHMETIC,
        D=lambda J: 2 * J,
    ),
    Shape(
        "closed-geometric",
        "(n : Nat) : D * f n + 1 = K ^ n",
        by_unfolding("n", "f"),
        over=_GEOMETRIC,
        D=lambda K: K - 1,
    ),
    Shape(
        "closed-towers",
        "(n : Nat) : f n = K ^ n - 1",
        "have : f n + 1 = K ^ n := by\n  " + by_unfolding("n", "f") + "\nomega",
        over=_TOWERS,
    ),
    Shape(
        "closed-power-of-sum",
        "(b m n : Nat) : f(b, m + n) = f(b, m) * f(b, n)",
        by_induction("n", "f, ← Nat.add_assoc", "ac_rfl"),
        over=_POWER,
    ),
    Shape(
        "closed-power-of-product",
        "(a b n : Nat) : f(a * b, n) = f(a, n) * f(b, n)",
        by_induction("n", "f", "ac_rfl"),
        over=_POWER,
    ),
    Shape(
        "closed-factorial-series",
        "(n : Nat) : g n + 1 = f n",
        by_unfolding("n", "f, g", "grind"),
        over=_FACTORIAL,
    ),
    Shape("closed-factorial-positive", "(n : Nat) : 0 < f n", by_induction("n", "f"), over=_FACTORIAL),
)
