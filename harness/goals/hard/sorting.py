"""Insertion sort, and merging."""

from harness.goals.proofs import by_induction, with_lemmas
from harness.goals.shape import Shape, Theory

_INSERTION = Theory(
    """
    def put : Nat → List Nat → List Nat
      | a, [] => [a]
      | a, x :: xs => if a R x then a :: x :: xs else x :: put(a, xs)
    def order : List Nat → List Nat
      | [] => []
      | x :: xs => put(x, order xs)
    """,
    {"put": "slotIn placeItem putInOrder", "order": "sortItems slotSort arrangeAll"},
    R=("≤", "<", "≥"),
)
_ORDERED = Theory(
    """
    def put : Nat → List Nat → List Nat
      | a, [] => [a]
      | a, x :: xs => if a R x then a :: x :: xs else x :: put(a, xs)
    def order : List Nat → List Nat
      | [] => []
      | x :: xs => put(x, order xs)
    def ordered : List Nat → Bool
      | [] => true
      | [_] => true
      | x :: y :: xs => decide (x R y) && ordered (y :: xs)
    """,
    {
        "put": "rankIn fileItem wedgeIn",
        "order": "rankAll lineUp sortByRank",
        "ordered": "isRanked wellOrdered inLine",
    },
    R=("≤", "≥"),
)
_MERGE = Theory(
    """
    def weave : List Nat → List Nat → List Nat
      | [], ys => ys
      | x :: xs, [] => x :: xs
      | x :: xs, y :: ys => if x R y then x :: weave(xs, y :: ys) else y :: weave(x :: xs, ys)
    """,
    {"weave": "mergeRuns weaveLists blendSorted"},
    R=("≤", "<"),
)

_FOLLOW_PUT = "fun_induction put(a, xs) <;> simp_all <;> omega"
_FOLLOW_MERGE = "fun_induction weave(xs, ys) <;> simp_all <;> omega"
_PUT_LENGTH = "(a : Nat) (xs : List Nat) : (put(a, xs)).length = xs.length + 1"
_PUT_SUM = "(a : Nat) (xs : List Nat) : (put(a, xs)).sum = a + xs.sum"
_PUT_MEMBER = "(b a : Nat) (xs : List Nat) : b ∈ put(a, xs) ↔ b = a ∨ b ∈ xs"
_PUT_COUNT = "(b a : Nat) (xs : List Nat) : (put(a, xs)).count b = (a :: xs).count b"
_PUT_ORDERED = "(a : Nat) (xs : List Nat) (h : ordered xs = true) : ordered (put(a, xs)) = true"
_BY_GRIND = "induction xs <;> grind [put]"
_KEEPS_ORDER = "induction xs using ordered.induct <;> grind [put, ordered]"


def _through(lemma: str, proof: str, lemmas: str = "order") -> str:
    """Prove of the sort what `lemma` says of one insertion."""
    return with_lemmas((f"step {lemma}", proof), then=by_induction("xs", lemmas))


SHAPES = (
    Shape("sort-insert-length", _PUT_LENGTH, _FOLLOW_PUT, over=_INSERTION),
    Shape("sort-insert-member", _PUT_MEMBER, _BY_GRIND, over=_INSERTION),
    Shape(
        "sort-length",
        "(xs : List Nat) : (order xs).length = xs.length",
        _through(_PUT_LENGTH, _FOLLOW_PUT),
        over=_INSERTION,
    ),
    Shape(
        "sort-sum",
        "(xs : List Nat) : (order xs).sum = xs.sum",
        _through(_PUT_SUM, _FOLLOW_PUT),
        over=_INSERTION,
    ),
    Shape(
        "sort-member",
        "(a : Nat) (xs : List Nat) : a ∈ order xs ↔ a ∈ xs",
        _through(_PUT_MEMBER, _BY_GRIND),
        over=_INSERTION,
    ),
    Shape(
        "sort-count",
        "(a : Nat) (xs : List Nat) : (order xs).count a = xs.count a",
        _through(_PUT_COUNT, _BY_GRIND, "order, List.count_cons"),
        over=_INSERTION,
    ),
    Shape("sort-insert-ordered", _PUT_ORDERED, _KEEPS_ORDER, over=_ORDERED, witness="1, [2, 2]"),
    Shape(
        "sort-ordered",
        "(xs : List Nat) : ordered (order xs) = true",
        _through(_PUT_ORDERED, _KEEPS_ORDER, "order, ordered"),
        over=_ORDERED,
    ),
    Shape(
        "sort-merge-length",
        "(xs ys : List Nat) : (weave(xs, ys)).length = xs.length + ys.length",
        _FOLLOW_MERGE,
        over=_MERGE,
    ),
    Shape(
        "sort-merge-sum",
        "(xs ys : List Nat) : (weave(xs, ys)).sum = xs.sum + ys.sum",
        _FOLLOW_MERGE,
        over=_MERGE,
    ),
)
