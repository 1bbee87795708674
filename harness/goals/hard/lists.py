"""Core Lean's list functions where the simp set ends: folds, filters and `flatMap`."""

from harness.goals.proofs import by_induction
from harness.goals.shape import Shape

SHAPES = (
    Shape(
        "fold-from-start",
        "(xs : List Nat) (a : Nat) : xs.foldl (fun acc v => acc+K*v) a = a + K * xs.sum",
        "induction xs generalizing a <;> simp [*] <;> omega",
    ),
    Shape(
        "fold-counts",
        "(xs : List Nat) (a : Nat) : xs.foldl (fun acc v => acc+v+K) a = a + xs.sum + K * xs.length",
        "induction xs generalizing a <;> simp [*] <;> omega",
    ),
    Shape(
        "fold-right-sum",
        "(xs : List Nat) : xs.foldr (fun v acc => K*v+acc) J = K * xs.sum + J",
        by_induction("xs", "List.foldr"),
    ),
    Shape(
        "sum-of-affine-map",
        "(xs : List Nat) : (xs.map (fun v => K*v+J)).sum = K * xs.sum + J * xs.length",
        by_induction("xs", "List.map"),
    ),
    Shape(
        "sum-of-pointwise-sum",
        "(f g : Nat → Nat) (xs : List Nat) : (xs.map (fun v => f v+K*g v)).sum"
        " = (xs.map f).sum + K * (xs.map g).sum",
        by_induction("xs", "List.map"),
    ),
    Shape(
        "sum-of-flat-map",
        "(xs : List Nat) : (xs.flatMap (fun v => [v, K, v])).sum = 2 * xs.sum + K * xs.length",
        by_induction("xs", "List.flatMap_cons"),
    ),
    Shape(
        "sum-of-two-filters",
        "(xs : List Nat) : (xs.filter (· < K)).sum + (xs.filter (K ≤ ·)).sum = xs.sum",
        "induction xs <;> grind",
    ),
    Shape(
        "sum-of-take-and-drop",
        "(xs : List Nat) (n : Nat) : (xs.take (n+K)).sum + (xs.drop (n+K)).sum = xs.sum",
        "rw [← List.sum_append, List.take_append_drop]",
    ),
    Shape(
        "sum-of-range",
        "(n : Nat) : 2 * (List.range (n+1)).sum = n * (n + 1)",
        "induction n with\n| zero => rfl\n| succ n ih => rw [List.range_succ]; simp; grind",
    ),
    Shape(
        "zip-with-itself",
        "(xs : List Nat) : (List.zipWith (fun v v₂ => v+K*v₂) xs xs).sum = S * xs.sum",
        by_induction("xs", "-List.zipWith_self"),
        S=lambda K: K + 1,
    ),
)
