"""Tail recursion, where the accumulator must be generalised before the induction goes through."""

from harness.goals.proofs import by_induction, with_lemmas
from harness.goals.shape import Shape, Theory

_SUM = Theory(
    """
    def go : List Nat → Nat → Nat
      | [], acc => acc
      | x :: xs, acc => go(xs, acc + K * x)
    """,
    {"go": "sumLoop weighOnto foldTotal"},
)
_COUNT = Theory(
    """
    def go : Nat → Nat → Nat
      | 0, acc => acc
      | n + 1, acc => go(n, acc + K)
    """,
    {"go": "tickLoop stepOnto countLoop"},
)
_REVERSE = Theory(
    """
    def go : List T → List T → List T
      | [], acc => acc
      | x :: xs, acc => go(xs, x :: acc)
    """,
    {"go": "revOnto pourInto flipLoop"},
)
_FACTORIAL = Theory(
    """
    def f : Nat → Nat
      | 0 => 1
      | n + 1 => (n + 1) * f n
    def go : Nat → Nat → Nat
      | 0, acc => acc
      | n + 1, acc => go(n, (n + 1) * acc)
    """,
    {"f": "factSlow factOf plainFact", "go": "factLoop factOnto quickFact"},
)
_POWER = Theory(
    """
    def go (b : Nat) : Nat → Nat → Nat
      | 0, acc => acc
      | n + 1, acc => go(b, n, acc * b)
    """,
    {"go": "powLoop raiseOnto powerWith"},
)
_TRIANGLE = Theory(
    """
    def f : Nat → Nat
      | 0 => 0
      | n + 1 => f n + n + K
    def go : Nat → Nat → Nat
      | 0, acc => acc
      | n + 1, acc => go(n, acc + n + K)
    """,
    {"f": "seriesSlow plainSeries seriesOf", "go": "seriesLoop quickSeries seriesOnto"},
)
_MAP = Theory(
    """
    def go : List Nat → List Nat → List Nat
      | [], acc => acc.reverse
      | x :: xs, acc => go(xs, (x+K) :: acc)
    """,
    {"go": "mapLoop bumpOnto shiftLoop"},
)

_SUM_FROM = (
    "general (xs : List Nat) (a : Nat) : go(xs, a) = a + K * xs.sum",
    by_induction("xs generalizing a", "go"),
)
_REVERSE_ONTO = (
    "general (xs ys : List T) : go(xs, ys) = xs.reverse ++ ys",
    by_induction("xs generalizing ys", "go"),
)

SHAPES = (
    Shape(
        "accumulator-sum",
        "(xs : List Nat) : go(xs, 0) = K * xs.sum",
        with_lemmas(_SUM_FROM, then="simp [general]"),
        over=_SUM,
    ),
    Shape(
        "accumulator-shift",
        "(xs : List Nat) (a : Nat) : go(xs, a + J) = go(xs, a) + J",
        with_lemmas(_SUM_FROM, then="simp only [general]; omega"),
        over=_SUM,
    ),
    Shape(
        "accumulator-count",
        "(n a : Nat) : go(n, a) = a + K * n",
        by_induction("n generalizing a", "go"),
        over=_COUNT,
    ),
    Shape(
        "accumulator-count-from",
        "(n : Nat) : go(n, J) = K * n + J",
        with_lemmas(
            ("general (n a : Nat) : go(n, a) = K * n + a", by_induction("n generalizing a", "go")),
            then="exact general ..",
        ),
        over=_COUNT,
    ),
    Shape(
        "accumulator-reverse",
        "(xs : List T) : go(xs, []) = xs.reverse",
        with_lemmas(_REVERSE_ONTO, then="simp [general]"),
        over=_REVERSE,
    ),
    Shape(
        "accumulator-length",
        "(xs ys : List T) : (go(xs, ys)).length = xs.length + ys.length",
        by_induction("xs generalizing ys", "go"),
        over=_REVERSE,
    ),
    Shape(
        "accumulator-factorial",
        "(n : Nat) : go(n, 1) = f n",
        with_lemmas(
            ("general (n a : Nat) : go(n, a) = a * f n", by_induction("n generalizing a", "go, f", "ac_rfl")),
            then="simp [general]",
        ),
        over=_FACTORIAL,
    ),
    Shape(
        "accumulator-power",
        "(b n a : Nat) : go(b, n, a) = a * b ^ n",
        by_induction("n generalizing a", "go, Nat.pow_succ", "ac_rfl"),
        over=_POWER,
    ),
    Shape(
        "accumulator-series",
        "(n : Nat) : go(n, 0) = f n",
        with_lemmas(
            ("general (n a : Nat) : go(n, a) = a + f n", by_induction("n generalizing a", "go, f")),
            then="simp [general]",
        ),
        over=_TRIANGLE,
    ),
    Shape(
        "accumulator-map",
        "(xs ys : List Nat) : go(xs, ys) = ys.reverse ++ xs.map (·+K)",
        by_induction("xs generalizing ys", "go"),
        over=_MAP,
    ),
)
