"""Remainders under a hypothesis. The rare shapes have a product of variables under `%`."""

from harness.goals.shape import Shape

_MODULI = range(3, 13)


def _remainders(M: int) -> range:
    return range(M)


SHAPES = (
    Shape(
        "shift-remainder",
        "(n : Nat) (h : n % M = R) : (n + K) % M = S",
        M=_MODULI,
        R=_remainders,
        S=lambda M, R, K: (R + K) % M,
        witness="R",
    ),
    Shape(
        "scale-remainder",
        "(n : Nat) (h : n % M = R) : (K * n) % M = S",
        M=_MODULI,
        R=_remainders,
        S=lambda M, R, K: K * R % M,
        witness="R",
    ),
    Shape(
        "affine-remainder",
        "(n : Nat) (h : n % M = R) : (K * n + J) % M = S",
        M=_MODULI,
        R=_remainders,
        S=lambda M, R, K, J: (K * R + J) % M,
        witness="R",
    ),
    Shape(
        "sum-of-remainders",
        "(a b : Nat) (ha : a % M = R) (hb : b % M = Q) : (a + b) % M = S",
        M=_MODULI,
        R=_remainders,
        Q=_remainders,
        S=lambda M, R, Q: (R + Q) % M,
        witness="R, Q",
    ),
    Shape(
        "coarser-modulus",
        "(n : Nat) (h : n % M = R) : n % D = S",
        D=range(2, 7),
        M=lambda D: range(2 * D, 6 * D, D),
        R=_remainders,
        S=lambda D, R: R % D,
        witness="R",
    ),
    Shape(
        "same-remainder",
        "(a b : Nat) (h : a % M = b % M) : (a + K) % M = (b + S) % M",
        M=_MODULI,
        S=lambda M, K: K + M,
        witness="1, M + 1",
    ),
    Shape(
        "add-multiple",
        "(a b : Nat) (h : a % M = R) : (a + P * b) % M = R",
        M=_MODULI,
        R=_remainders,
        P=lambda M: range(M, 4 * M, M),
        witness="R, 1",
    ),
    Shape(
        "quotient-and-remainder",
        "(n : Nat) (h : n % M = R) : M * (n / M) + R = n",
        M=_MODULI,
        R=lambda M: range(1, M),
        witness="R",
    ),
    Shape(
        "two-moduli",
        "(n : Nat) (ha : n % A = R) (hb : n % B = Q) : n % P = S",
        A=(2, 3, 4),
        B=(5, 7),
        P=lambda A, B: A * B,
        S=lambda P: range(P),
        R=lambda S, A: S % A,
        Q=lambda S, B: S % B,
        witness="S",
    ),
    Shape(
        "other-remainder",
        "(n : Nat) (h : n % M = R) : (n + K) % M ≠ R",
        M=_MODULI,
        R=_remainders,
        K=lambda M: range(1, M),
        witness="R",
    ),
    Shape(
        "divides-shifted",
        "(n : Nat) (h : n % M = R) : M ∣ n + S",
        M=_MODULI,
        R=_remainders,
        S=lambda M, R: M - R,
        witness="R",
    ),
    Shape(
        "remainder-from-form",
        "(a b : Nat) (h : a = M * b + K) : a % M = S",
        M=_MODULI,
        K=range(1, 20),
        S=lambda M, K: K % M,
        witness="K, 0",
    ),
    Shape(
        "product-of-remainders",
        "(a b : Nat) (ha : a % M = R) (hb : b % M = Q) : (a * b) % M = S",
        "rw [Nat.mul_mod, ha, hb]",
        M=_MODULI,
        R=_remainders,
        Q=_remainders,
        S=lambda M, R, Q: R * Q % M,
        witness="R, Q",
        rare=True,
    ),
    Shape(
        "square-remainder",
        "(n : Nat) (h : n % M = R) : (n * n + K) % M = S",
        "rw [Nat.add_mod, Nat.mul_mod, h]",
        M=_MODULI,
        R=_remainders,
        S=lambda M, R, K: (R * R + K) % M,
        witness="R",
        rare=True,
    ),
)
