"""The Lean proof search. Every proof is put in place and must compile in plain Lean without a message."""

import json
import re
import shutil

import pytest

from harness.lean.build import SOURCES
from tests.attempts.trying import lake
from tests.prove.search_driver import complaints, searcher, written

DEFINITIONS = """
def backwards : List α → List α → List α
  | [], acc => acc
  | x :: xs, acc => backwards xs (x :: acc)

def place (a : Nat) : List Nat → List Nat
  | [] => [a]
  | x :: xs => if a ≤ x then a :: x :: xs else x :: place a xs

def arrange : List Nat → List Nat
  | [] => []
  | x :: xs => place x (arrange xs)

inductive Even : Nat → Prop where
  | zero : Even 0
  | step {n} : Even n → Even (n + 2)

opaque secret : Nat → Nat
"""
LENGTH = "theorem goal (xs : List Nat) : (arrange xs).length = xs.length := by\n  sorry"


@pytest.fixture(scope="module")
def search(lean):
    with searcher(lean) as found:
        yield lambda declaration, above="", **config: found([DEFINITIONS, above], declaration, **config)


@pytest.fixture
def prove(lean, search):
    def checked(declaration, above="", **config):
        result = search(declaration, above, **config)
        assert result["proof"], result
        assert complaints(lean, f"{DEFINITIONS}{above}\n{written(declaration, result)}") == []
        return result

    return checked


@pytest.mark.parametrize(
    ("statement", "proof"),
    [
        ("(a b : Nat) (h : a < b) : a + 1 ≤ b", "assumption"),
        ("(a : Nat) : place a [] = [a]", "rfl"),
        (
            "(a : Nat) (xs : List Nat) : (place a xs).length = xs.length + 1",
            "induction xs <;> grind [place]",
        ),
        ("(n : Nat) (h : Even n) : n % 2 = 0", "induction h <;> simp_all"),
    ],
)
def test_a_proof_has_only_the_steps_and_rules_that_it_needs(prove, statement, proof):
    result = prove(f"theorem goal {statement} := by\n  sorry")
    assert (result["proof"], result["lemmas"]) == (proof, [])


def test_a_condition_is_generalised_and_implicit_fields_are_named(prove):
    above = """
inductive Every (p : Nat → Prop) : List Nat → Prop where
  | nil : Every p []
  | cons {x xs} : p x → Every p xs → Every p (x :: xs)
inductive Rising : List Nat → Prop where
  | nil : Rising []
  | cons {x xs} : Every (x ≤ ·) xs → Rising xs → Rising (x :: xs)
"""
    result = prove("theorem goal (xs) (h : Rising xs) : xs.Pairwise (· ≤ ·) := by\n  sorry", above)
    assert "(p : Nat → Prop)" in result["lemmas"][0]


def test_a_missing_lemma_is_written_with_a_library_name(prove):
    (lemma,) = prove(LENGTH)["lemmas"]
    assert lemma.startswith("theorem length_place (")


def test_a_lemma_takes_no_name_that_the_file_uses(prove):
    above = "theorem length_place : True := trivial\n"
    (lemma,) = prove(LENGTH, above, reserved=["length_place_eq_length", "length_place_eq_succ"])["lemmas"]
    assert lemma.startswith("theorem length_place' (")


def test_lemmas_become_haves_where_none_can_be_written_above(prove):
    result = prove(LENGTH, lemmas=False)
    assert result["lemmas"] == []
    assert result["proof"].startswith("have length_place ")


def test_a_lemma_suits_the_section_and_the_namespace(prove):
    above = "namespace Inner\nuniverse u\nvariable {α : Type u} [Inhabited α] (xs : List α)\n"
    goal = "omit [Inhabited α] in\ntheorem goal : backwards (backwards xs []) [] = xs := by\n  sorry"
    assert prove(goal, above)["lemmas"]


def test_a_lemma_of_the_file_is_used_and_not_proved_again(prove):
    above = "theorem mine (a xs) : (place a xs).length = xs.length + 1 := by induction xs <;> grind [place]\n"
    result = prove(LENGTH, above)
    assert result["lemmas"] == []
    assert "mine" in result["proof"]


def test_inaccessible_variables_in_mid_proof_get_names(prove):
    statement = "∀ (a : Nat) (xs : List Nat), a ∈ place a xs"
    assert prove(f"theorem goal : {statement} := by\n  intros\n  sorry")["proof"].startswith("rename_i ")


@pytest.mark.parametrize(
    ("tactics", "proof"),
    [
        ([], "exact Nat.gcd_mul_right a c b"),
        (["rw [Nat.gcd_mul_right]"], "rw [Nat.gcd_mul_right]"),
        (["simp? [Nat.gcd_mul_right]"], "simp only [Nat.gcd_mul_right]"),
    ],
)
def test_a_users_tactic_is_kept_and_a_search_leaves_what_it_found(prove, tactics, proof):
    goal = "theorem goal (a b c : Nat) : (a * c).gcd (b * c) = a.gcd b * c := by\n  sorry"
    assert prove(goal, tactics=tactics)["proof"] == proof


@pytest.mark.parametrize("tactic", ["sorry", "native_decide", "exact cheat", "(not a tactic"])
def test_a_tactic_that_needs_an_axiom_or_does_not_parse_proves_nothing(search, tactic):
    above = "@[implemented_by Nat.succ] opaque next (n : Nat) : Nat\naxiom cheat : next 0 = 1\n"
    result = search("theorem goal : next 0 = 1 := by\n  sorry", above, tactics=[tactic])
    assert result["proof"] is None


@pytest.mark.slow
def test_an_unproved_simp_lemma_blocks_a_goal_and_does_not_prove_it(search):
    above = "@[simp] theorem hard (n : Nat) : secret n = n := sorry\n"
    result = search("theorem goal (n : Nat) : secret (secret n) = n := by\n  sorry", above, avoid=["hard"])
    assert (result["proof"], result["blockedBy"]) == (None, ["hard"])


@pytest.mark.slow
def test_a_false_lemma_blocks_nothing(search):
    above = "theorem wrong (m n : Nat) : m = n := sorry\ntheorem hard (n : Nat) : secret n = n := sorry\n"
    result = search("theorem goal : secret 1 = 1 := by\n  sorry", above, avoid=["wrong", "hard"])
    assert result["blockedBy"] == ["hard"]
    result = search("theorem goal : secret 1 = 2 := by\n  sorry", above, avoid=["wrong"], milliseconds=3000)
    assert (result["proof"], result["blockedBy"]) == (None, [])


def test_a_proof_goes_round_an_unproved_simp_lemma(lean, search):
    above = "@[simp] theorem hard (a xs) : (place a xs).length = xs.length + 1 := sorry\n"
    result = search(LENGTH, above, avoid=["hard"])
    said = complaints(lean, f"{DEFINITIONS}{above}{written(LENGTH, result)}#print axioms goal")
    assert "depends on axioms" in said[-1][1]
    assert [message for _, message in said if "sorry" in message] == ["declaration uses `sorry`"]


def test_a_false_goal_stays_open_and_shows_where_it_stuck(search):
    goal = "theorem goal (xs : List Nat) : arrange xs = xs := by\n  sorry"
    result = search(goal, milliseconds=3000)
    assert (result["proof"], result["hints"]) == (None, [])
    assert "ih : arrange xs = xs" in result["stuck"]


@pytest.mark.slow
def test_a_project_that_requires_the_package_gets_a_tactic_that_also_serves_try(lean, tmp_path):
    shutil.copytree(SOURCES, tmp_path / "dmi", ignore=shutil.ignore_patterns(".lake"))
    (tmp_path / "lakefile.toml").write_text('name = "mine"\n[[require]]\nname = "dmi"\npath = "dmi"\n')
    assert lake(tmp_path, "build", "dmi").returncode == 0
    goal = LENGTH.replace("sorry", "{}")
    text = f"import Dmi.Tactic\n{DEFINITIONS}{goal.format('prove? (milliseconds := 300000)')}\n"
    easy = "example (a : Nat) : place a [] = [a] := by try?"
    only_ours = "set_option debug.tactic.try.onlyUserSuggestions true in"
    (tmp_path / "Mine.lean").write_text(f"{text}{only_ours}\n{easy}", "utf-8")
    said = lake(tmp_path, "env", "lean", "--json", "Mine.lean").stdout
    offer, tried = (json.loads(line)["data"] for line in said.splitlines())
    proof = re.sub(r"^Try this:\n  \[apply\] ", "", offer)
    assert proof.startswith("have length_place")
    assert complaints(lean, DEFINITIONS + goal.format(proof)) == []
    assert tried.endswith("[apply] rfl")
