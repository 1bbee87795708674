"""The tester and `refute`, called from outside on files that import only `Init`."""

import re

import pytest

from tests.prove.tester_driver import case, driver, environment, plain_lean, results


@pytest.fixture(scope="module")
def ask(lean):
    with driver(lean) as shared:
        yield shared


@pytest.fixture(scope="module")
def counterexamples(ask):
    return results(ask("refute", case("false")))


def test_each_kind_of_false_statement_is_refuted(counterexamples):
    assert list(counterexamples) == re.findall(r"^theorem (\S+)", case("false"), re.MULTILINE)
    assert [name for name, found in counterexamples.items() if not found] == []


def test_the_values_are_lean_text_for_their_variables(lean, counterexamples):
    uses = [
        f"#check @{name} " + " ".join(f"({x} := {text})" for x, text in found["values"] if "✝" not in x)
        for name, found in counterexamples.items()
    ]
    assert plain_lean(lean, "\n".join([case("false"), *uses])) == []


def test_the_values_are_shrunk_and_both_sides_are_shown(counterexamples):
    assert counterexamples["integers"] == {
        "values": [["a", "-1"], ["b", "2"]],
        "explanation": "`a.tdiv b` is `0`, but `a / b` is `-1`",
    }
    assert counterexamples["invariant_and_threshold"]["values"] == [
        ["a", '{ owner := "", balance := 1001, limit := 1001, within := by decide }']
    ]


def test_what_the_kernel_cannot_refute_has_no_counterexample(ask):
    found = results(ask("refute", case("unrefutable"), milliseconds=300))
    assert len(found) > 10
    assert [name for name, counterexample in found.items() if counterexample] == []


def test_a_goal_inside_a_proof_is_refuted_in_its_own_names(ask):
    found = {name: dict(it["values"]) for name, it in results(ask("refute", case("steps"))).items()}
    assert found == {
        "inaccessible": {"α": "Nat", "head✝": "1", "tail✝": "[0]"},
        "local_definition": {"a": "0", "b": "1"},
        "recursive": {"n": "0"},
        "sideCondition": {"a": "#[]", "i": "0"},
    }


def test_a_changed_definition_is_not_read_from_the_cache(ask):
    text = "def f (n : Nat) := n + {}\ndef g (n : Nat) := f n\ntheorem t : g n = n := by sorry"
    assert [results(ask("check", text.format(step)))["t"] for step in (0, 1, 0)] == [60, "failed", 60]


def test_check_tells_its_outcomes_apart_and_repeats_them(ask):
    text = """
inductive Sorted : List Nat → Prop
  | nil : Sorted [] | one : Sorted [x] | cons : x ≤ y → Sorted (y :: l) → Sorted (x :: y :: l)
opaque secret : Nat
theorem rare (h : Sorted (a ++ b)) (k : c = b ++ a) : Sorted b := by sorry
theorem wrong (h : Sorted a) (k : Sorted b) : Sorted (a ++ b) := by sorry
theorem never (n : Nat) (h : n < n) : n = 7 := by sorry
theorem hidden : secret = 0 := by sorry
theorem doubtful (n m k : Nat) : ∃ x, n < x ∧ x % m = k := by sorry
"""
    outcomes = results(ask("check", text))
    assert outcomes == results(ask("check", text))
    assert outcomes.pop("rare") > 20
    assert outcomes == {
        "wrong": "failed",
        "never": 0,
        "hidden": "it depends on `secret`, whose value Lean's kernel cannot see",
        "doubtful": "it depends on a quantifier over too many values",
    }


def test_the_tactic(lean):
    assert plain_lean(lean, case("tactic"), environment(lean, "Dmi.Tactic.Refute")) == []
