"""Distribution and reassociation. The rare shapes multiply variables, which is beyond `omega`."""

from harness.goals.shape import Shape

SHAPES = (
    Shape("scale-sum", "(a b : Nat) : K * (a + b) = K * a + K * b"),
    Shape("scale-three", "(a b c : Nat) : K * (a + b + c) = K * a + K * b + K * c"),
    Shape("scale-offset", "(a : Nat) : K * (a + J) = K * a + P", P=lambda K, J: K * J),
    Shape("scale-twice", "(a b : Nat) : K * (J * a + b) = P * a + K * b", P=lambda K, J: K * J),
    Shape("collect-terms", "(a b : Nat) : K * a + b + J * a = S * a + b", S=lambda K, J: K + J),
    Shape("regroup-sum", "(a b c : Nat) : (a + K) + (b + c) = c + (a + (b + K))", K=range(1, 30)),
    Shape("regroup-constants", "(a b : Nat) : (a + K) + (b + J) = a + b + S", S=lambda K, J: K + J),
    Shape("regroup-product", "(a : Nat) : K * (J * a) = P * a", P=lambda K, J: K * J),
    Shape(
        "two-brackets", "(a b : Nat) : K * (a + b) + J * (a + 1) = S * a + K * b + J", S=lambda K, J: K + J
    ),
    Shape("add-then-subtract", "(a b : Nat) : K * (a + b) - K * b = K * a"),
    Shape("subtract-twice", "(a b : Nat) : a - b - K = a - (b + K)", K=range(1, 30)),
    Shape("neutral-elements", "(a b : Nat) : (a + 0) * 1 + K*b = a + K*b"),
    Shape(
        "substitute", "(a b : Nat) (h : a = b + J) : K * a = K * b + P", P=lambda K, J: K * J, witness="J, 0"
    ),
    Shape(
        "distribute-variable",
        "(a b c : Nat) : a * (b + c + K) = a * b + a * c + a * K",
        "simp only [Nat.mul_add]",
        rare=True,
    ),
    Shape(
        "expand-product",
        "(a b : Nat) : (a + K) * (b + J) = a * b + J * a + K * b + P",
        "simp only [Nat.mul_add, Nat.add_mul]; omega",
        P=lambda K, J: K * J,
        rare=True,
    ),
    Shape("regroup-factors", "(a b c : Nat) : (a * K) * (b * c) = c * (K * (b * a))", "ac_rfl", rare=True),
)
