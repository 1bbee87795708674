"""A proof that goes into a module breaks none of those that import it, however many they are."""

import asyncio

import pytest

from harness.attempts import dependants
from harness.attempts.edits import edited
from harness.prove.plan import ProvePlan
from harness.scoring.limits import Limits
from harness.service.prove_buffer import prove_text
from harness.service.reconfirm import refusal_of
from harness.text.lines import Edit, Span
from tests.attempts.trying import built, write_project

NEEDS_A_LEMMA = """\
def sum : List Nat → Nat → Nat
  | [], acc => acc
  | x :: xs, acc => sum xs (acc + x)
theorem sum_zero (xs : List Nat) : sum xs 0 = xs.sum := sorry
"""
WAITS_FOR_A_PROOF = """\
import P.B
/-- info: 'b' depends on axioms: [sorryAx] -/
#guard_msgs in #print axioms b
"""


def in_the_editor(file):
    text = file.read_text("utf-8")
    report = asyncio.run(prove_text(text, file, ProvePlan(60)))
    file.write_text(edited(text, [it for each in report.edits for it in each.edits]), "utf-8")
    return report.sorries


def test_a_lemma_takes_no_name_that_the_project_uses_further_on(lean, tmp_path):
    (alone := tmp_path / "Alone.lean").write_text(NEEDS_A_LEMMA, "utf-8")
    name = in_the_editor(alone)[0].lemmas[0].split()[1]
    modules = {
        "A": NEEDS_A_LEMMA,
        "B": f"theorem {name} : True := trivial\n",
        "C": "import P.A\nimport P.B\n",
    }
    root = built(write_project(tmp_path / "project", **modules))
    [found] = in_the_editor(root / "P/A.lean")
    assert found.status == "proved"
    assert found.lemmas
    built(root)


@pytest.mark.slow
def test_lemmas_stay_inside_the_proof_if_the_dependants_are_too_many(proved, tmp_path, monkeypatch):
    monkeypatch.setattr(dependants, "MOST_DEPENDANTS", 0)
    root = built(write_project(tmp_path, A=NEEDS_A_LEMMA, B="import P.A\n"))
    [found] = proved(root / "P/A.lean", write=True, seconds=60).sorries
    assert (found.status, found.lemmas, "have" in found.proof) == ("proved", (), True)
    built(root)


@pytest.mark.parametrize("most", [40, 0])
def test_a_declaration_is_not_taken_if_it_may_clash(lean, tmp_path, monkeypatch, most):
    monkeypatch.setattr(dependants, "MOST_DEPENDANTS", most)
    root = built(write_project(tmp_path, A="\n", B="import P.A\ndef taken := 1\n"))
    edits = [Edit(Span(1, 1, 1, 1), "def taken := 2")]
    why = asyncio.run(refusal_of("\n", root / "P/A.lean", edits, Limits(), {}, declares=True))
    assert ("already been declared" if most else "too many") in why


@pytest.mark.slow
def test_an_import_that_was_added_since_is_seen(lean, tmp_path):
    root = built(write_project(tmp_path, A="\n", B="def taken := 1\n"))
    edits = [Edit(Span(1, 1, 1, 1), "def taken := 2")]

    def refusal():
        return asyncio.run(refusal_of("\n", root / "P/A.lean", edits, Limits(), {}, declares=True))

    assert refusal() == ""
    (root / "P/B.lean").write_text("import P.A\ndef taken := 1\n", "utf-8")
    assert "already been declared" in refusal()


def test_a_test_of_axioms_further_on_is_compiled(lean, tmp_path):
    first, second = "theorem a : 1 < 2 := sorry\n", "import P.A\ntheorem b : 1 < 2 := a\n"
    root = built(write_project(tmp_path, A=first, B=second, C=WAITS_FOR_A_PROOF))
    [found] = in_the_editor(root / "P/A.lean")
    assert (found.status, "C.lean" in found.message) == ("open", True)


@pytest.mark.parametrize("driver", ["worker", "plain"])
def test_a_definition_gains_no_argument_from_a_proof_in_it(lean, tmp_path, monkeypatch, driver):
    if driver == "plain":
        monkeypatch.setenv("DMI_LEAN_DRIVER", driver)
    first = "variable (n : Nat) (h : 3 < n)\n"
    first += "def pick : Fin n := ⟨2, sorry⟩\ndef fine : Fin (n + 3) := ⟨2, sorry⟩\n"
    first += "instance : Inhabited (Fin n) := ⟨⟨2, sorry⟩⟩\n"
    (file := tmp_path / "A.lean").write_text(first, "utf-8")
    pick, fine, instance = in_the_editor(file)
    assert (pick.status, fine.status, instance.status) == ("open", "proved", "open")
    assert driver == "plain" or ("new argument of `pick`" in pick.message and "clear h" in fine.proof)


def test_a_proof_in_a_definition_is_checked_with_the_importers_whenever_it_is_taken(lean, tmp_path):
    text = "variable (n : Nat)\ndef fine : Fin (n + 3) := ⟨2, sorry⟩\ntheorem plain : n ≤ n := sorry\n"
    placed = []
    asyncio.run(prove_text(text, tmp_path / "A.lean", ProvePlan(60), placed.append))
    assert [(it.sorry.status, it.declares) for it in placed] == [("proved", True), ("proved", False)]
