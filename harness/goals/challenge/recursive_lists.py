"""Recursion that takes lists apart or builds them."""

from harness.goals.proofs import by_induction
from harness.goals.shape import Shape, Theory

_LENGTH = Theory(
    """
    def f : List T → Nat
      | [] => 0
      | _ :: xs => f xs + 1
    """,
    {"f": "countItems listLen sizeUp"},
)
_SUM = Theory(
    """
    def f : List Nat → Nat
      | [] => 0
      | x :: xs => x + f xs
    """,
    {"f": "sumList addAll totalOf"},
)
_APPEND = Theory(
    """
    def f : List T → List T → List T
      | [], ys => ys
      | x :: xs, ys => x :: f(xs, ys)
    """,
    {"f": "joinLists glueOn catLists"},
)
_REVERSE = Theory(
    """
    def f : List T → List T
      | [] => []
      | x :: xs => f xs ++ [x]
    """,
    {"f": "flipList revSlow turnAround"},
)
_REPEAT = Theory(
    """
    def f : Nat → Nat → List Nat
      | 0, _ => []
      | n + 1, x => x :: f(n, x)
    """,
    {"f": "copiesOf fillWith repeatItem"},
)
_SHIFT = Theory(
    """
    def f : Nat → List Nat → List Nat
      | _, [] => []
      | k, x :: xs => (x + k) :: f(k, xs)
    """,
    {"f": "bumpAll shiftEach raiseAll"},
)
_STUTTER = Theory(
    """
    def f : List T → List T
      | [] => []
      | x :: xs => E :: f xs
    """,
    {"f": "stutterList echoEach repeatEach"},
    K=range(2, 5),
    E=lambda K: (" :: ".join("x" * K),),
)
_OCCURRENCES = Theory(
    """
    def f : Nat → List Nat → Nat
      | _, [] => 0
      | a, x :: xs => (if x = a then 1 else 0) + f(a, xs)
    """,
    {"f": "countOf tallyOf timesSeen"},
)
_DESCENDING = Theory(
    """
    def f : Nat → List Nat
      | 0 => []
      | n + 1 => (n + K) :: f n
    """,
    {"f": "countDown downFrom fallingList"},
)

SHAPES = (
    Shape("count-is-length", "(xs : List T) : f xs = xs.length", by_induction("xs", "f"), over=_LENGTH),
    Shape(
        "count-append", "(xs ys : List T) : f (xs ++ ys) = f xs + f ys", by_induction("xs", "f"), over=_LENGTH
    ),
    Shape(
        "total-append", "(xs ys : List Nat) : f (xs ++ ys) = f xs + f ys", by_induction("xs", "f"), over=_SUM
    ),
    Shape(
        "total-scaled", "(xs : List Nat) : f (xs.map (K*·)) = K * f xs", by_induction("xs", "f"), over=_SUM
    ),
    Shape(
        "total-replicate",
        "(n : Nat) : f (List.replicate n K) = K * n",
        by_induction("n", "f, List.replicate_succ"),
        over=_SUM,
    ),
    Shape("join-is-append", "(xs ys : List T) : f(xs, ys) = xs ++ ys", by_induction("xs", "f"), over=_APPEND),
    Shape(
        "join-length",
        "(xs ys : List T) : (f(xs, ys)).length = xs.length + ys.length",
        by_induction("xs", "f"),
        over=_APPEND,
    ),
    Shape(
        "join-regroup",
        "(xs ys zs : List T) : f(f(xs, ys), zs) = f(xs, f(ys, zs))",
        by_induction("xs", "f"),
        over=_APPEND,
    ),
    Shape("flip-length", "(xs : List T) : (f xs).length = xs.length", by_induction("xs", "f"), over=_REVERSE),
    Shape("flip-is-reverse", "(xs : List T) : f xs = xs.reverse", by_induction("xs", "f"), over=_REVERSE),
    Shape("copies-length", "(n a : Nat) : (f(n, a)).length = n", by_induction("n", "f"), over=_REPEAT),
    Shape("copies-sum", "(n : Nat) : (f(n, K)).sum = K * n", by_induction("n", "f"), over=_REPEAT),
    Shape(
        "shift-length",
        "(n : Nat) (xs : List Nat) : (f(n, xs)).length = xs.length",
        by_induction("xs", "f"),
        over=_SHIFT,
    ),
    Shape(
        "shift-sum",
        "(xs : List Nat) : (f(K, xs)).sum = xs.sum + K * xs.length",
        by_induction("xs", "f"),
        over=_SHIFT,
    ),
    Shape(
        "stutter-length",
        "(xs : List T) : (f xs).length = K * xs.length",
        by_induction("xs", "f"),
        over=_STUTTER,
    ),
    Shape(
        "stutter-append",
        "(xs ys : List T) : f (xs ++ ys) = f xs ++ f ys",
        by_induction("xs", "f"),
        over=_STUTTER,
    ),
    Shape(
        "occurrences-append",
        "(a : Nat) (xs ys : List Nat) : f(a, xs ++ ys) = f(a, xs) + f(a, ys)",
        by_induction("xs", "f"),
        over=_OCCURRENCES,
    ),
    Shape("descending-length", "(n : Nat) : (f n).length = n", by_induction("n", "f"), over=_DESCENDING),
)
