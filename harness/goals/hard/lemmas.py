"""Goals whose induction step needs a lemma that is not stated."""

from harness.goals.proofs import by_induction, with_lemmas
from harness.goals.shape import Shape, Theory

_REVERSE = Theory(
    """
    def snoc : List Nat → Nat → List Nat
      | [], a => [a]
      | x :: xs, a => x :: snoc(xs, a)
    def rev : List Nat → List Nat
      | [] => []
      | x :: xs => snoc(rev xs, x)
    """,
    {"snoc": "putLast addAtEnd tackOn", "rev": "backwardsOf revByEnd invertOrder"},
)
_OWN_APPEND = Theory(
    """
    def app : List Nat → List Nat → List Nat
      | [], ys => ys
      | x :: xs, ys => x :: app(xs, ys)
    def rev : List Nat → List Nat
      | [] => []
      | x :: xs => app(rev xs, [x])
    def weight : List Nat → Nat
      | [] => 0
      | x :: xs => x + K + weight xs
    """,
    {
        "app": "linkLists spliceOn followedBy",
        "rev": "naiveRev revByLink upsideDown",
        "weight": "listWeight costOf loadOf",
    },
)
_PRODUCT = Theory(
    """
    def f : List Nat → Nat
      | [] => 1
      | x :: xs => x * f xs
    """,
    {"f": "productOf multiplyAll prodList"},
)
_LARGEST = Theory(
    """
    def f : List Nat → Nat
      | [] => K
      | x :: xs => max x (f xs)
    """,
    {"f": "largestOf peakOf highestIn"},
)
_ARITHMETIC = Theory(
    """
    def add : Nat → Nat → Nat
      | 0, m => m
      | n + 1, m => add(n, m) + 1
    def mul : Nat → Nat → Nat
      | 0, _ => 0
      | n + 1, m => add(m, mul(n, m))
    """,
    {"add": "ownAdd sumByOnes countOn", "mul": "ownMul productBySums addRepeatedly"},
)

_SNOC = ("last (xs : List Nat) (a : Nat) : snoc(xs, a) = xs ++ [a]", by_induction("xs", "snoc"))
_APPEND = ("joined (xs ys : List Nat) : app(xs, ys) = xs ++ ys", by_induction("xs", "app"))
_REV = ("reversed (xs : List Nat) : rev xs = xs.reverse", by_induction("xs", "rev"))
_ADD = ("added (a b : Nat) : add(a, b) = a + b", by_induction("a", "add"))
_MUL = ("multiplied (a b : Nat) : mul(a, b) = a * b", by_induction("a", "mul, Nat.add_mul"))

SHAPES = (
    Shape(
        "lemma-reverse-twice",
        "(xs : List Nat) : rev (rev xs) = xs",
        with_lemmas(_SNOC, _REV, then="simp [*]"),
        over=_REVERSE,
    ),
    Shape(
        "lemma-reverse-length",
        "(xs : List Nat) : (rev xs).length = xs.length",
        with_lemmas(_SNOC, _REV, then="simp [*]"),
        over=_REVERSE,
    ),
    Shape(
        "lemma-reverse-map",
        "(xs : List Nat) : rev (xs.map (·+K)) = (rev xs).map (·+K)",
        with_lemmas(_SNOC, _REV, then="simp [*]"),
        over=_REVERSE,
    ),
    Shape(
        "lemma-reverse-append",
        "(xs ys : List Nat) : rev (app(xs, ys)) = app(rev ys, rev xs)",
        with_lemmas(_APPEND, _REV, then="simp [*]"),
        over=_OWN_APPEND,
    ),
    Shape(
        "lemma-reverse-weight",
        "(xs : List Nat) : weight (rev xs) = weight xs",
        with_lemmas(
            (
                "step (xs ys : List Nat) : weight (app(xs, ys)) = weight xs + weight ys",
                by_induction("xs", "app, weight"),
            ),
            then=by_induction("xs", "rev, weight"),
        ),
        over=_OWN_APPEND,
    ),
    Shape(
        "lemma-reverse-product",
        "(xs : List Nat) : f xs.reverse = f xs",
        with_lemmas(
            ("step (xs ys : List Nat) : f (xs ++ ys) = f xs * f ys", by_induction("xs", "f", "ac_rfl")),
            then=by_induction("xs", "f", "ac_rfl"),
        ),
        over=_PRODUCT,
    ),
    Shape(
        "lemma-reverse-largest",
        "(xs : List Nat) : f xs.reverse = f xs",
        with_lemmas(
            ("step (xs : List Nat) (a : Nat) : f (xs ++ [a]) = max a (f xs)", by_induction("xs", "f")),
            then=by_induction("xs", "f"),
        ),
        over=_LARGEST,
    ),
    Shape(
        "lemma-product-closed",
        "(a b : Nat) : mul(a, b) = a * b",
        with_lemmas(_ADD, _MUL, then="simp [*]"),
        over=_ARITHMETIC,
    ),
    Shape(
        "lemma-product-commutes",
        "(a b : Nat) : mul(a, b) = mul(b, a)",
        with_lemmas(_ADD, _MUL, then="simp [*, Nat.mul_comm]"),
        over=_ARITHMETIC,
    ),
    Shape(
        "lemma-product-distributes",
        "(a b c : Nat) : mul(add(a, b), c) = add(mul(a, c), mul(b, c))",
        with_lemmas(_ADD, _MUL, then="simp [*, Nat.add_mul]"),
        over=_ARITHMETIC,
    ),
)
