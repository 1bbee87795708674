"""Recursion on `Nat`."""

from harness.goals.proofs import by_induction, by_unfolding
from harness.goals.shape import Shape, Theory

_MULTIPLE = Theory(
    """
    def f : Nat → Nat
      | 0 => 0
      | n + 1 => f n + K
    """,
    {"f": "stepUp countBy scaleUp"},
)
_PROGRESSION = Theory(
    """
    def f : Nat → Nat
      | 0 => B
      | n + 1 => f n + K
    """,
    {"f": "nthTerm rampUp ladderAt"},
)
_ADDITION = Theory(
    """
    def f : Nat → Nat → Nat
      | 0, m => m
      | n + 1, m => f(n, m) + 1
    """,
    {"f": "slowAdd plusNat addUp"},
)
_MULTIPLICATION = Theory(
    """
    def f : Nat → Nat → Nat
      | 0, _ => 0
      | n + 1, m => f(n, m) + m
    """,
    {"f": "slowMul timesNat repeatAdd"},
)
_TRIANGLE = Theory(
    """
    def f : Nat → Nat
      | 0 => 0
      | n + 1 => f n + (n + 1)
    """,
    {"f": "sumTo triangleNum gaussSum"},
)
_ODD_SUM = Theory(
    """
    def f : Nat → Nat
      | 0 => 0
      | n + 1 => f n + (2 * n + 1)
    """,
    {"f": "sumOdds oddTotal squareUp"},
)
_POWER = Theory(
    """
    def f : Nat → Nat
      | 0 => 1
      | n + 1 => K * f n
    """,
    {"f": "powerOf growBy raiseTo"},
    K=range(2, 8),
)
_COUNTDOWN = Theory(
    """
    def f : Nat → Nat → Nat
      | 0, m => m
      | n + 1, m => f(n, m) - K
    """,
    {"f": "stepDown takeAway drainBy"},
)

SHAPES = (
    Shape("multiple-closed", "(n : Nat) : f n = K * n", by_unfolding("n", "f"), over=_MULTIPLE),
    Shape(
        "multiple-additive",
        "(a b : Nat) : f (a + b) = f a + f b",
        by_induction("b", "f"),
        over=_MULTIPLE,
    ),
    Shape("multiple-remainder", "(n : Nat) : f n % K = 0", by_unfolding("n", "f"), over=_MULTIPLE),
    Shape("progression-closed", "(n : Nat) : f n = K * n + B", by_unfolding("n", "f"), over=_PROGRESSION),
    Shape("progression-bound", "(n : Nat) : n + B ≤ f n", by_unfolding("n", "f"), over=_PROGRESSION),
    Shape("addition-closed", "(a b : Nat) : f(a, b) = a + b", by_unfolding("a", "f"), over=_ADDITION),
    Shape("addition-shift", "(a b : Nat) : f(a, b+K) = f(a, b) + K", by_unfolding("a", "f"), over=_ADDITION),
    Shape(
        "multiplication-closed",
        "(a b : Nat) : f(a, b) = a * b",
        by_unfolding("a", "f, Nat.add_mul"),
        over=_MULTIPLICATION,
    ),
    Shape(
        "multiplication-constant", "(n : Nat) : f(n, K) = K * n", by_unfolding("n", "f"), over=_MULTIPLICATION
    ),
    Shape(
        "triangle-closed",
        "(n : Nat) : 2 * f n = n * (n + 1)",
        by_unfolding("n", "f", "grind"),
        over=_TRIANGLE,
    ),
    Shape("triangle-bound", "(n : Nat) : n < f n + K", by_unfolding("n", "f"), over=_TRIANGLE),
    Shape(
        "odd-sum-closed",
        "(n : Nat) : f n = n * n",
        by_unfolding("n", "f, Nat.add_mul, Nat.mul_add"),
        over=_ODD_SUM,
    ),
    Shape("power-closed", "(n : Nat) : f n = K ^ n", by_induction("n", "f, Nat.pow_succ"), over=_POWER),
    Shape("power-positive", "(n : Nat) : 0 < f n", by_unfolding("n", "f"), over=_POWER),
    Shape("countdown-closed", "(a b : Nat) : f(a, b) = b - K * a", by_unfolding("a", "f"), over=_COUNTDOWN),
)
