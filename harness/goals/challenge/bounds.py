"""Monotonicity and bounds. The rare shapes multiply variables, which is beyond `omega`."""

from harness.goals.shape import Shape

_LIMITS = range(3, 40)

SHAPES = (
    Shape("scale-monotone", "(a b : Nat) (h : a ≤ b) : K * a + J ≤ K * b + J", witness="1, 2"),
    Shape(
        "strict-step",
        "(a b : Nat) (h : a < b) : K * a + J ≤ K * b",
        J=lambda K: range(1, K + 1),
        witness="1, 2",
    ),
    Shape(
        "add-monotone",
        "(a b c d : Nat) (h₁ : a ≤ b) (h₂ : c < d) : a + K * c < b + K * d",
        witness="1, 2, 3, 4",
    ),
    Shape(
        "transitive",
        "(a b c : Nat) (h₁ : a + K ≤ b) (h₂ : b + J ≤ c) : a + S < c",
        S=lambda K, J: range(1, K + J),
        witness="0, K, K + J",
    ),
    Shape(
        "bounded-sum",
        "(a b : Nat) (h₁ : a ≤ A) (h₂ : b < B) : K * a + b < S",
        A=_LIMITS,
        B=_LIMITS,
        S=lambda K, A, B: K * A + B,
        witness="A, 0",
    ),
    Shape(
        "lower-bound",
        "(a b : Nat) (h : A ≤ a) : P ≤ K * a + b",
        A=_LIMITS,
        P=lambda K, A: K * A,
        witness="A, 0",
    ),
    Shape("subtract-monotone", "(a b c : Nat) (h : a ≤ b) : c - (b + K) ≤ c - a", witness="1, 2, 20"),
    Shape("subtract-shrinks", "(a b : Nat) (h : K ≤ a) : a - K + b < a + b", K=_LIMITS, witness="K, 0"),
    Shape("divide-monotone", "(a b : Nat) (h : a ≤ b) : a / K ≤ (b + J) / K", witness="1, 2"),
    Shape("quotient-bound", "(n : Nat) (h : n < P) : n / K < J", P=lambda K, J: K * J, witness="1"),
    Shape("min-and-max", "(a b : Nat) : K * min a b ≤ K * max a b + J"),
    Shape("max-monotone", "(a b c : Nat) (h : a ≤ b) : max a c ≤ max b (c + K)", witness="1, 2, 0"),
    Shape("adding-grows", "(a b c : Nat) : K*a ≤ K*a + (J * b + c)"),
    Shape("cancel-factor", "(a b : Nat) (h : K * a + J ≤ K * b) : a < b", witness="0, J"),
    Shape(
        "multiply-monotone",
        "(a b c : Nat) (h : a ≤ b) : a * c ≤ b * c + K",
        "exact Nat.le_add_right_of_le (Nat.mul_le_mul_right c h)",
        witness="1, 2, 3",
        rare=True,
    ),
    Shape(
        "bounded-product",
        "(a b : Nat) (h₁ : a ≤ K) (h₂ : b ≤ J) : a * b ≤ P",
        "exact Nat.mul_le_mul h₁ h₂",
        P=lambda K, J: K * J,
        witness="K, J",
        rare=True,
    ),
    Shape(
        "square-monotone",
        "(a b : Nat) (h : a ≤ b) : a * a < b * b + K",
        "have := Nat.mul_le_mul h h; omega",
        witness="1, 2",
        rare=True,
    ),
)
