"""Lengths that take an induction or a product."""

from harness.goals.proofs import by_induction
from harness.goals.shape import Shape

_GENERALISING = "induction xs generalizing ys <;> simp [*, -List.foldl_flip_cons_eq_append] <;> omega"

SHAPES = (
    Shape(
        "two-filters",
        "(xs : List Nat) : (xs.filter (· % K == 0)).length + (xs.filter (· % K != 0)).length = xs.length",
        "induction xs <;> grind",
    ),
    Shape(
        "narrower-filter",
        "(xs : List Nat) : (xs.filter (· < K)).length ≤ (xs.filter (· < S)).length",
        "induction xs <;> grind",
        S=lambda K: range(K + 1, K + 9),
    ),
    Shape(
        "flat-map-copies",
        "(xs : List T) : (xs.flatMap (List.replicate K)).length = K * xs.length",
        by_induction("xs", "-List.length_flatMap"),
    ),
    Shape(
        "flat-map-pairs",
        "(xs ys : List Nat) : (xs.flatMap (fun v => K :: ys.map (v+·))).length = xs.length * (ys.length + 1)",
        by_induction("xs", "-List.length_flatMap, Nat.add_mul"),
    ),
    Shape(
        "flatten-copies",
        "(xs ys : List T) (n : Nat) : (List.replicate (n + K) (xs ++ ys)).flatten.length"
        " = (n + K) * xs.length + (n + K) * ys.length",
        "simp [Nat.mul_add]",
    ),
    Shape(
        "fold-prepends",
        "(xs ys : List Nat) : (xs.foldl (fun acc v => v :: K :: acc) ys).length = 2 * xs.length + ys.length",
        _GENERALISING,
    ),
    Shape(
        "fold-doubles",
        "(xs : List Nat) (ys : List Nat) : (xs.foldr (fun _ acc => acc ++ acc) (K :: ys)).length"
        " = 2 ^ xs.length * (ys.length + 1)",
        "induction xs <;> simp [*] <;> grind",
    ),
    Shape(
        "take-while-and-drop-while",
        "(xs : List Nat) : (xs.takeWhile (· < K)).length + (xs.dropWhile (· < K)).length = xs.length",
        "rw [← List.length_append, List.takeWhile_append_dropWhile]",
    ),
    Shape(
        "count-and-filter",
        "(xs : List Nat) : xs.count K + (xs.filter (· != K)).length = xs.length",
        "induction xs <;> grind",
    ),
)
