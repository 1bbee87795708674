"""Inductive types that core Lean has no lemmas for: numerals, expressions and sequences."""

from harness.goals.proofs import by_induction, with_lemmas
from harness.goals.shape import Shape, Theory

_PEANO = Theory(
    """
    inductive Num where
      | zero : Num
      | succ : Num → Num
    def add : Num → Num → Num
      | .zero, m => m
      | .succ n, m => .succ (add(n, m))
    def value : Num → Nat
      | .zero => 0
      | .succ n => value n + 1
    """,
    {
        "Num": "PeanoNum UnaryNum TallyNum",
        "add": "unaryAdd peanoPlus tallyAdd",
        "value": "unaryValue tallyValue readUnary",
    },
)
_EXPRESSIONS = Theory(
    """
    inductive Term where
      | const : Nat → Term
      | input : Term
      | plus : Term → Term → Term
      | times : Term → Term → Term
    def value : Nat → Term → Nat
      | _, .const c => c
      | x, .input => x
      | x, .plus a b => value(x, a) + value(x, b)
      | x, .times a b => value(x, a) * value(x, b)
    def swap : Term → Term
      | .const c => .const c
      | .input => .input
      | .plus a b => .plus (swap b) (swap a)
      | .times a b => .times (swap b) (swap a)
    def plug : Term → Term → Term
      | _, .const c => .const c
      | s, .input => s
      | s, .plus a b => .plus (plug(s, a)) (plug(s, b))
      | s, .times a b => .times (plug(s, a)) (plug(s, b))
    """,
    {
        "Term": "ArithTerm PolyTerm CalcTerm",
        "value": "valueAt termValue computeAt",
        "swap": "swapOperands commuteTerm turnTerm",
        "plug": "plugIn fillInput composeTerm",
    },
)
_BINARY = Theory(
    """
    inductive Bits where
      | blank : Bits
      | low : Bits → Bits
      | high : Bits → Bits
    def value : Bits → Nat
      | .blank => 0
      | .low b => 2 * value b
      | .high b => 2 * value b + 1
    def next : Bits → Bits
      | .blank => .high .blank
      | .low b => .high b
      | .high b => .low (next b)
    def encode : Nat → Bits
      | 0 => .blank
      | n + 1 => next (encode n)
    """,
    {
        "Bits": "BinaryNum BitString BaseTwo",
        "value": "bitsValue readBits binaryValue",
        "next": "bitsNext carryOne bumpBits",
        "encode": "writeBits bitsOf inBinary",
    },
)
_SEQUENCE = Theory(
    """
    inductive Row where
      | empty : Row
      | push : Row → Nat → Row
    def join : Row → Row → Row
      | s, .empty => s
      | s, .push r x => .push (join(s, r)) x
    def items : Row → List Nat
      | .empty => []
      | .push r x => items r ++ [x]
    """,
    {
        "Row": "SnocList BackList NumRow",
        "join": "joinRows rowAppend stackRows",
        "items": "rowItems listOfRow readRow",
    },
)

_NEXT_VALUE = ("step (t : Bits) : value (next t) = value t + 1", by_induction("t", "value, next"))

SHAPES = (
    Shape(
        "numeral-add-regroup",
        "(a b c : Num) : add(add(a, b), c) = add(a, add(b, c))",
        by_induction("a", "add"),
        over=_PEANO,
    ),
    Shape(
        "numeral-add-value",
        "(a b : Num) : value (add(a, b)) = value a + value b",
        by_induction("a", "add, value"),
        over=_PEANO,
    ),
    Shape(
        "numeral-add-commutes",
        "(a b : Num) : add(a, b) = add(b, a)",
        with_lemmas(
            ("base (a : Num) : add(a, .zero) = a", by_induction("a", "add")),
            ("step (a b : Num) : add(a, .succ b) = .succ (add(a, b))", by_induction("a", "add")),
            then=by_induction("a", "add"),
        ),
        over=_PEANO,
    ),
    Shape(
        "expression-swap",
        "(n : Nat) (t : Term) : value(n, swap t) = value(n, t)",
        by_induction("t", "value, swap", "ac_rfl"),
        over=_EXPRESSIONS,
    ),
    Shape(
        "expression-plug",
        "(n : Nat) (s t : Term) : value(n, plug(s, t)) = value(value(n, s), t)",
        by_induction("t", "value, plug"),
        over=_EXPRESSIONS,
    ),
    Shape(
        "expression-plug-regroup",
        "(r s t : Term) : plug(r, plug(s, t)) = plug(plug(r, s), t)",
        by_induction("t", "plug"),
        over=_EXPRESSIONS,
    ),
    Shape(
        "binary-next",
        "(t : Bits) : value (next t) = value t + 1",
        by_induction("t", "value, next"),
        over=_BINARY,
    ),
    Shape(
        "binary-round-trip",
        "(n : Nat) : value (encode n) = n",
        with_lemmas(_NEXT_VALUE, then=by_induction("n", "value, encode")),
        over=_BINARY,
    ),
    Shape(
        "sequence-join-items",
        "(s t : Row) : items (join(s, t)) = items s ++ items t",
        by_induction("t", "items, join"),
        over=_SEQUENCE,
    ),
    Shape(
        "sequence-join-empty", "(t : Row) : join(.empty, t) = t", by_induction("t", "join"), over=_SEQUENCE
    ),
)
