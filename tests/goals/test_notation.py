import pytest
from hypothesis import given
from hypothesis import strategies as st

from harness.goals.dice import Dice
from harness.goals.notation import rename, shuffle_operands, swap_sides, to_lean

EXPRESSIONS = st.recursive(
    st.integers(1, 50).map(str),
    lambda inner: (
        st.builds("{} {} {}".format, inner, st.sampled_from("++**-"), inner) | inner.map("({})".format)
    ),
    max_leaves=12,
)


@given(EXPRESSIONS, st.integers(0, 1000))
def test_shuffling_keeps_the_value(expression, seed):
    assert eval(shuffle_operands(expression, Dice(seed))) == eval(expression)


@pytest.mark.parametrize("text", ["a+b = c*d", "a * b % c", "a * b / c", "a - b + c", "xs ++ ys"])
def test_tight_operators_and_those_that_do_not_commute_keep_their_order(text):
    assert {shuffle_operands(text, Dice(seed)) for seed in range(30)} == {text}


@pytest.mark.parametrize(
    ("proposition", "swapped"),
    [
        ("a + 1 = b", ("b = a + 1", "=")),
        ("(xs.filter (· < 3)).length ≤ n", ("n ≥ (xs.filter (· < 3)).length", "≤")),
        ("a = !f n", ("(!f n) = a", "=")),
        ("f n = true ↔ n < 2", None),
        ("∀ v ∈ xs, v ≤ 3", None),
        ("3 ∣ n", None),
    ],
)
def test_only_a_single_relation_swaps_its_sides(proposition, swapped):
    assert swap_sides(proposition) == swapped


def test_calls_follow_the_drawn_argument_order():
    assert to_lean("f(f(a, [1, 2]), n+1) = g (x)", {"f": [1, 0]}) == "f (n + 1) (f [1, 2] a) = g (x)"


def test_renaming_is_simultaneous_and_spares_fields():
    assert rename("a + b + xs.a + ab", {"a": "b", "b": "a", "xs": "l"}) == "b + a + l.a + ab"
