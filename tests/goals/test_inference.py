import pytest

from harness.goals.definitions import names_declared_in
from harness.goals.generator import generate
from harness.goals.inference import identifying_names, infer_family

PREAMBLES = [
    "def twice : Nat → Nat\n  | 0 => 0\n  | n + 1 => twice n + 2",
    "def List.total : List Nat → Nat\n  | [] => 0\n  | x :: xs => x + xs.total",
    "inductive Rope | nil | join (l r : Rope)\ndef Rope.length : Rope → Nat := fun _ => 0",
]
# Model-written, in styles that the generator does not use.
STATEMENTS = {
    "arith": [
        "(a b c : Nat) : a * (b + c) = a * b + a * c",
        ": 12 * 12 = 144",
        ": ∀ a b : Nat, (a + b) * (a + b) = a*a + 2*a*b + b*b",
        "(f : Nat -> Nat) (a : Nat) : (fun x => x + 0) (f a) = f a",
        "(a : Int) /- a < 3 -/ : -(-a) = id <| a",
    ],
    "list": [
        "(xs : List Nat) : xs.reverse.reverse = xs",
        "{α} (xs ys : List α) : (xs ++ ys).length = xs.length + ys.length",
        "(xs ys zs : List Nat) : xs ++ ys ++ zs = xs ++ (ys ++ zs)",
        "(l : List Nat) : List.length (List.map (· * 2) l) = List.length l",
        "(xs : List Nat) : (xs.filter (· % 2 = 0)).reverse = xs.reverse.filter (· % 2 = 0)",
        ": [1, 2].reverse = [2, 1]",
    ],
    "length": [
        "(xs : List Nat) : (xs ++ xs).length = 2 * xs.length",
        "(xs ys : List Nat) : (xs ++ ys ++ xs).length = xs.length + ys.length + xs.length",
        ": ∀ (l : List Bool), List.length (l ++ l ++ l) = List.length l * 3",
        "(xs ys : List Nat) : xs.length <= (xs ++ ys).length",
        "(xs : List Nat) (h : xs.length = 4) : (xs ++ xs).length = 8",
    ],
    "modular": [
        "(n : Nat) (h : n % 6 = 1) : (n + 2) % 3 = 0",
        ": ∀ n : Nat, n % 4 = 2 -> n % 2 = 0",
        "(n : Nat) (h : n < 7) : n % 7 = n",
        "(n : Nat) (h : n % 5 = 3) : 3 ≤ n",
        "(a b : Nat) (h : 3 ∣ a) : 3 ∣ a * b",
        "(n : Nat) : (2 * n + 1) % 2 = 1",
    ],
    "bounds": [
        "(a b : Nat) (h : a <= b) : a * 3 <= b * 3",
        "{a b : Nat} : a < b → a + 1 ≤ b",
        "(n : Nat) : n % 7 < 7",
        "(a b : Nat) (h : b ≤ a) : a - b + b = a",
        "(a b : Nat) : min a b + max a b = a + b",
        "(a : Nat) : ∃ b, b > a",
    ],
    "recursive": [
        "(n : Nat) : twice n % 2 = 0",
        "(xs ys : List Nat) : (xs ++ ys).total = xs.total + ys.total",
        "(r : Rope) : r.length ≤ 0",
    ],
}


@pytest.mark.parametrize(("family", "sig"), [(f, sig) for f, sigs in STATEMENTS.items() for sig in sigs])
def test_statements_in_other_styles(family, sig):
    assert infer_family(sig, identifying_names(PREAMBLES)) == family


def test_generated_goals_come_back_to_their_family_but_for_the_overlap_of_list_and_length():
    goal_set = generate(1, 400)
    defined = identifying_names(goal_set.preambles)
    strays = [
        {goal.family, family}
        for goal in goal_set.goals
        if (family := infer_family(goal.sig, defined)) != goal.family
    ]
    assert all(stray == {"list", "length"} for stray in strays)
    assert len(strays) <= 20


@pytest.mark.parametrize(
    ("preamble", "names"),
    [
        ("@[simp] private def f' (n : Nat) := n\nabbrev N := Nat", "f' N"),
        ('-- def no\n/- /- -/ def nor -/ def s := "def neither"\ndef undef := 1', "s undef"),
        (
            "inductive T | a | b (t : T)\nderiving Repr\ndef g : T → Nat\n  | a => 0\n  | b _ => 1",
            "T T.a T.b g",
        ),
        ("namespace A.B\nsection\ndef f := 1\nend\ndef _root_.g := 2\nend A.B\ndef h := 3", "A.B.f g h"),
        ("namespace A\nmutual\ndef e := 1\ndef o := 2\nend\ntheorem t : e = 1 := rfl\nend A", "A.e A.o A.t"),
        (
            "structure P where\n  x : Nat\ninstance : Add P := ⟨fun a _ => a⟩\nderiving instance Repr for P",
            "P",
        ),
        ("class inductive C | mk\ndef «end» := 1", "C C.mk end"),
    ],
)
def test_the_names_that_a_preamble_declares(preamble, names):
    assert names_declared_in([preamble]) == set(names.split())
