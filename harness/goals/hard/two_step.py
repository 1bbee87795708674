"""Recursion that goes down by two, where ordinary induction gives the wrong hypothesis."""

from harness.goals.proofs import by_unfolding
from harness.goals.shape import Shape, Theory

_HALF = Theory(
    """
    def f : Nat → Nat
      | 0 => 0
      | 1 => 0
      | n + 2 => f n + K
    """,
    {"f": "pairValue perPair halfSteps"},
)
_PARITY = Theory(
    """
    def f : Nat → Bool
      | 0 => true
      | 1 => false
      | n + 2 => f n
    """,
    {"f": "evenNum pairsUp splitsEvenly"},
)
_FIBONACCI = Theory(
    """
    def f : Nat → Nat
      | 0 => A
      | 1 => B
      | n + 2 => f (n+1) + f n
    def g : Nat → Nat
      | 0 => 0
      | n + 1 => g n + f n
    """,
    {"f": "fibLike rabbitsAt lucasLike", "g": "fibSeries rabbitTotal sumFibs"},
    A=range(1, 4),
    B=range(1, 5),
)
_RECURRENCE = Theory(
    """
    def f : Nat → Nat
      | 0 => 1
      | 1 => K
      | n + 2 => D * f (n+1) + K * f n
    """,
    {"f": "twoBack linearRecur secondOrder"},
    K=range(3, 8),
    D=lambda K: K - 1,
)
_ALTERNATE = Theory(
    """
    def f : List Nat → List Nat
      | [] => []
      | [x] => [x]
      | x :: _ :: xs => x :: f xs
    def g : List Nat → List Nat
      | [] => []
      | [x] => [x]
      | x :: y :: xs => y :: x :: g xs
    """,
    {"f": "everyOther oddPlaces skipAlternate", "g": "swapPairs flipPairs tradePlaces"},
)


def _following(function: str, variable: str) -> str:
    return f"induction {variable} using {function}.induct <;> simp_all [{function}] <;> omega"


SHAPES = (
    Shape("two-step-half", "(n : Nat) : f n = K * (n / 2)", "fun_induction f n <;> omega", over=_HALF),
    Shape("two-step-half-bound", "(n : Nat) : 2 * f n ≤ K * n", "fun_induction f n <;> omega", over=_HALF),
    Shape("two-step-parity", "(n : Nat) : f n = true ↔ n % 2 = 0", _following("f", "n"), over=_PARITY),
    Shape("two-step-parity-flips", "(n : Nat) : f (n+1) = !f n", _following("f", "n"), over=_PARITY),
    Shape("two-step-positive", "(n : Nat) : 0 < f n", "fun_induction f n <;> omega", over=_FIBONACCI),
    Shape(
        "two-step-growth",
        "(n : Nat) : f n ≤ C * 2 ^ n",
        "fun_induction f n <;> (try simp only [Nat.pow_succ] at *) <;> omega",
        over=_FIBONACCI,
        C=range(3, 9),
    ),
    Shape("two-step-series", "(n : Nat) : g n + B = f (n+1)", by_unfolding("n", "f, g"), over=_FIBONACCI),
    Shape(
        "two-step-power",
        "(n : Nat) : f n = K ^ n",
        "fun_induction f n <;> simp only [Nat.pow_succ] at * <;> omega",
        over=_RECURRENCE,
    ),
    Shape(
        "two-step-skip-length",
        "(xs : List Nat) : (f xs).length = (xs.length + 1) / 2",
        _following("f", "xs"),
        over=_ALTERNATE,
    ),
    Shape("two-step-swap-twice", "(xs : List Nat) : g (g xs) = xs", _following("g", "xs"), over=_ALTERNATE),
)
