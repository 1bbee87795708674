"""Inequalities with products, powers and sums of lists."""

from harness.goals.shape import Shape

SHAPES = (
    Shape(
        "power-beats-linear",
        "(n : Nat) : J * n + 1 ≤ K ^ n",
        "induction n <;> omega",
        K=range(3, 10),
        J=lambda K: range(2, K),
    ),
    Shape(
        "exponent-monotone",
        "(a b : Nat) (h : a ≤ b) : K ^ a ≤ K ^ (b + J)",
        "exact Nat.pow_le_pow_right (by omega) (by omega)",
        witness="1, 2",
    ),
    Shape(
        "base-monotone",
        "(a b n : Nat) (h : a ≤ b) : a ^ n ≤ (b + K) ^ n",
        "exact Nat.pow_le_pow_left (by omega) n",
        witness="1, 2, 3",
    ),
    Shape(
        "sum-of-powers",
        "(n : Nat) : K ^ (n+1) + J ^ (n+1) ≤ S ^ (n+1)",
        "have := Nat.pow_le_pow_left (show K ≤ S by omega) n\n"
        "have := Nat.pow_le_pow_left (show J ≤ S by omega) n\n"
        "omega",
        S=lambda K, J: K + J,
    ),
    Shape(
        "product-monotone",
        "(a b c d : Nat) (h₁ : a ≤ b) (h₂ : c ≤ d) : a * (c + K) ≤ b * (d + K)",
        "exact Nat.mul_le_mul h₁ (by omega)",
        witness="1, 2, 3, 4",
    ),
    Shape(
        "product-beats-sum",
        "(a b : Nat) (h₁ : K ≤ a) (h₂ : J ≤ b) : J * a + K * b ≤ 2 * (a * b)",
        "have := Nat.mul_le_mul_right b h₁\nhave := Nat.mul_le_mul_left a h₂\nomega",
        witness="K, J",
    ),
    Shape(
        "square-beats-linear",
        "(n : Nat) (h : K < n) : K * n < n * n",
        "exact Nat.mul_lt_mul_of_pos_right h (by omega)",
        K=range(2, 30),
        witness="K + 1",
    ),
    Shape(
        "int-square-above",
        "(a : Int) : 0 < a * a + K",
        "have := @Int.natAbs_mul_self a\nomega",
        K=range(1, 30),
    ),
    Shape(
        "quotient-times-divisor",
        "(a b : Nat) : (a / b) * b < a + K",
        "have := Nat.div_mul_le_self a b\nomega",
    ),
    Shape(
        "sum-of-bounded",
        "(xs : List Nat) (h : ∀ v ∈ xs, v ≤ K) : xs.sum ≤ K * xs.length",
        "induction xs <;> simp_all <;> omega",
        witness="[1, K]",
    ),
    Shape(
        "member-below-sum",
        "(xs : List Nat) (a : Nat) (h : a ∈ xs) : a < xs.sum + K",
        "induction xs <;> grind",
        witness="[1, 2], 2",
    ),
)
