"""Polynomials over `Nat` and `Int`, and the laws of powers."""

from harness.goals.shape import Shape

SHAPES = (
    Shape(
        "square-of-sum",
        "(a b : Nat) : (a + K * b) ^ 2 = a ^ 2 + D * a * b + Q * b ^ 2",
        "grind",
        D=lambda K: 2 * K,
        Q=lambda K: K * K,
    ),
    Shape(
        "cube-of-sum",
        "(a : Nat) : (a + K) ^ 3 = a ^ 3 + A * a ^ 2 + B * a + C",
        "grind",
        A=lambda K: 3 * K,
        B=lambda K: 3 * K**2,
        C=lambda K: K**3,
    ),
    Shape(
        "int-difference-of-squares",
        "(a b : Int) : (a + K * b) * (a - K * b) = a * a - Q * b * b",
        "grind",
        Q=lambda K: K * K,
    ),
    Shape("int-expand-product", "(a b c : Int) : (a - b) * (c - K) = a * c + K * b - b * c - K * a", "grind"),
    Shape(
        "int-sum-and-product",
        "(a b : Int) (h₁ : a + b = S) (h₂ : a * b = P) : a * a + b * b = Q",
        "grind",
        S=lambda K, J: K + J,
        P=lambda K, J: K * J,
        Q=lambda K, J: K * K + J * J,
        witness="K, J",
    ),
    Shape(
        "distribute-over-difference",
        "(a b c : Nat) : (a - b) * (c + K) = a * (c + K) - b * (c + K)",
        "exact Nat.sub_mul ..",
    ),
    Shape(
        "power-of-sum",
        "(a b : Nat) : K ^ (a + b + 1) = K * K ^ a * K ^ b",
        "simp only [Nat.pow_add, Nat.pow_one]; ac_rfl",
    ),
    Shape(
        "power-of-product", "(n : Nat) : K ^ n * J ^ n = P ^ n", "rw [← Nat.mul_pow]", P=lambda K, J: K * J
    ),
    Shape(
        "power-of-power", "(n : Nat) : K ^ (J * n) = P ^ n", "rw [Nat.pow_mul]", J=(2, 3), P=lambda K, J: K**J
    ),
    Shape(
        "divide-out-factor",
        "(a b : Nat) (h : 0 < b) : (a * b + K * b) / b = a + K",
        "rw [← Nat.add_mul, Nat.mul_div_cancel _ h]",
        witness="1, 2",
    ),
)
