"""Remainders of polynomials and powers."""

from harness.goals.shape import Shape

SHAPES = (
    Shape(
        "consecutive-product",
        "(n : Nat) : (n * (n + K)) % 2 = 0",
        "rcases Nat.mod_two_eq_zero_or_one n with h | h <;> simp [Nat.mul_mod, Nat.add_mod, h]",
        K=range(1, 20, 2),
    ),
    Shape(
        "never-a-square",
        "(n : Nat) : (n * n) % M ≠ R",
        "rw [Nat.mul_mod]\nexact (by decide : ∀ r < M, r * r % M ≠ R) _ (by omega)",
        M=range(3, 9),
        R=lambda M: [r for r in range(M) if all(n * n % M != r for n in range(M))],
    ),
    Shape(
        "power-keeps-remainder",
        "(n : Nat) : n ^ E % M = n % M",
        "rw [Nat.pow_mod]\nexact (by decide : ∀ r < M, r ^ E % M = r) _ (by omega)",
        M=(2, 3, 6),
        E=(3, 5),
    ),
    Shape(
        "power-of-one-more",
        "(n : Nat) : B ^ n % M = 1",
        "induction n <;> omega",
        M=range(2, 10),
        B=lambda M: (M + 1, 2 * M + 1),
    ),
    Shape(
        "divides-power-sum",
        "(n : Nat) : M ∣ B ^ n + S",
        "induction n <;> omega",
        M=range(3, 10),
        B=lambda M: M + 1,
        S=lambda M: (M - 1, 2 * M - 1),
    ),
    Shape(
        "congruent-powers",
        "(n : Nat) : B ^ n % M = K ^ n % M",
        "rw [Nat.pow_mod, Nat.pow_mod K]",
        M=range(3, 10),
        K=lambda M: range(2, M),
        B=lambda M, K: M + K,
    ),
    Shape(
        "quadratic-remainder",
        "(a b : Nat) (ha : a % M = R) (hb : b % M = Q) : (a * a + a * b) % M = S",
        "rw [Nat.add_mod, Nat.mul_mod a a, Nat.mul_mod a b, ha, hb]",
        M=range(3, 12),
        R=lambda M: range(1, M),
        Q=lambda M: range(M),
        S=lambda M, R, Q: R * (R + Q) % M,
        witness="R, Q",
    ),
    Shape(
        "int-product-remainder",
        "(a b : Int) (ha : a % M = R) (hb : b % M = Q) : (a * b) % M = S",
        "rw [Int.mul_emod, ha, hb]; rfl",
        M=range(3, 12),
        R=lambda M: range(1, M),
        Q=lambda M: range(1, M),
        S=lambda M, R, Q: R * Q % M,
        witness="R - M, Q",
    ),
    Shape(
        "variable-modulus",
        "(a b m : Nat) (h : a % m = b % m) : (K * a + J) % m = (K * b + J) % m",
        "rw [Nat.add_mod, Nat.mul_mod, h, ← Nat.mul_mod, ← Nat.add_mod]",
        witness="1, 4, 3",
    ),
    Shape(
        "divides-combination",
        "(d a b : Nat) (ha : d ∣ a) (hb : d ∣ b) : d ∣ K * a + J * b",
        "exact Nat.dvd_add (Nat.dvd_mul_left_of_dvd ha K) (Nat.dvd_mul_left_of_dvd hb J)",
        witness="2, 4, 6",
    ),
)
