"""Lemmas guessed from definitions."""

import re

import pytest

from tests.prove.tester_driver import case, driver, results


@pytest.fixture(scope="module")
def guess(lean):
    """guess(job, statement, …) gives the guesses for each statement, without their quantifiers."""
    with driver(lean) as ask:

        def run(job, *statements):
            goals = [f"theorem goal{i} {text} := by sorry" for i, text in enumerate(statements)]
            found = results(ask(job, "\n".join([case("programs"), *goals]))).values()
            return [[re.sub("^∀ .*?, ", "", text) for text in texts] for texts in found]

        yield run


def test_definitions_are_recognised_after_those_that_they_call(guess):
    lists, numbers, passed = guess(
        "recognitions",
        "(xs : List α) : rev xs = xs",
        ": even n = sorted [n]",
        "[DecidableEq α] (xs : List α) : without xs xs = []",
    )
    assert lists == ["join a a_1 = a ++ a_1", "rev a = a.reverse"]
    assert numbers == [
        "even a = decide (a % 2 = 0)",
        "le a a_1 = decide (a ≤ a_1)",
        "sorted a = decide (List.Pairwise (fun a b => a ≤ b) a)",
    ]
    assert passed == ["deleteBy (fun a b => decide (a = b)) x x_1 = x_1.erase x"]


def test_other_terms_are_found_for_the_left_side(guess):
    sizes, accumulator, machine = guess(
        "equalTerms",
        "(xs ys : List α) : size (join xs ys) = plus (size ys) (size xs)",
        "(xs acc : List α) : onto xs acc = rev xs",
        "(e : Expr) : run (e.compile ++ rest) stack = [e.eval]",
    )
    assert "plus (size xs) (size ys)" in sizes
    assert "join (rev xs) acc" in accumulator
    assert machine == ["run rest (e.eval :: stack)"]


def test_conjectures_have_the_needed_lemmas_and_not_the_definitions(guess):
    sorting, machine = guess(
        "conjectures", ": sorted (sort xs) = true", "(e : Expr) : run e.compile [] = [e.eval]"
    )
    assert sorting[0] == "sorted (sort xs) = true"
    assert {"sorted (ins n xs) = sorted xs", "le n m = false → le m n = true"} <= set(sorting)
    assert "le 0 n = true" not in sorting
    assert machine[0] == "run a.compile xs = a.eval :: xs"
