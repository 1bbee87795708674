import json
import subprocess

import pytest

from harness.goals.definitions import only_defines
from harness.goals.generator import TIERS, generate
from harness.goals.selection import Selection
from harness.service.goal_file import is_goal_file, write_goal_file
from tests.service.support import tactic

PREAMBLES = {
    "base": "def base := 1",
    "unused": "@[simp] def unused := 2 -- not a theorem",
    "named": "def named := 3",
    "dotted": "def Nat.twin (n : Nat) := n + base",
    "noted": 'notation "three" => 3',
}


@pytest.fixture
def write(submission):
    goals = [{"id": name, "sig": ": True", "preamble": text} for name, text in PREAMBLES.items()]
    goals.append({"id": "../g1", "sig": "(n : Nat) : n.twin + own = n + three", "preamble": "def own := 2"})
    submission.with_name("goals.json").write_text(json.dumps(goals))
    selection = Selection(problems=str(submission.with_name("goals.json")))
    return lambda body: write_goal_file(submission, tactic(body), selection, "../g1")


def test_it_has_what_the_goal_and_the_tactic_need_and_no_more(lean, write, submission):
    path, line, column = write("(have := named; rfl)")
    text = path.read_text()
    assert path.parent == submission.parent / "dmi-goals"
    assert is_goal_file(text)
    assert [name for name, preamble in PREAMBLES.items() if preamble not in text] == ["unused"]
    assert text.split("\n")[line - 1][column - 1 :] == "dmi_auto"
    said = subprocess.run([lean.executable, path], capture_output=True, text=True)
    assert (said.returncode, said.stdout) == (0, "")
    assert PREAMBLES["named"] not in write("rfl").path.read_text()


@pytest.mark.parametrize(
    ("preambles", "sig", "proof"),
    [
        (['macro "mk" n:ident : command => `(def $n := 1)', "mk one"], ": one = 1", "rfl"),
        (['macro "mk" n:ident : command => `(def $n := 1)', "def other := 0\nmk one"], ": one = 1", "rfl"),
        (["@[reducible, instance] def plus : Add Unit := ⟨fun a _ => a⟩"], ": () + () = ()", "rfl"),
        (['section\nlocal notation "one" => 2', "def other := 0\nend", "def one := 1"], ": one = 1", "rfl"),
        (["@[irreducible] def one := 1", "unseal one"], ": one = 1", "rfl"),
        (['binder_predicate x " above " y:term => `($x > $y)'], ": ∀ n above 1, n ≠ 0", "omega"),
    ],
)
def test_a_preamble_that_acts_without_being_named_is_kept(lean, submission, preambles, sig, proof):
    goals = [{"id": f"p{n}", "sig": ": True", "preamble": it} for n, it in enumerate(preambles)]
    submission.with_name("goals.json").write_text(json.dumps([*goals, {"id": "g1", "sig": sig}]))
    selection = Selection(problems=str(submission.with_name("goals.json")))
    path = write_goal_file(submission, tactic(proof), selection, "g1").path
    said = subprocess.run([lean.executable, path], capture_output=True, text=True)
    assert (said.returncode, said.stdout) == (0, "")


@pytest.mark.parametrize("tier", TIERS)
def test_every_generated_preamble_can_be_left_out(tier):
    assert set(map(only_defines, generate(1, 400, tier).preambles)) == {True}


def test_a_file_that_the_user_has_edited_is_kept(write):
    path = write("rfl").path
    assert write("omega").path == path
    edited = path.read_text() + "-- mine\n"
    path.write_text(edited)
    assert write("simp").path != path
    assert path.read_text() == edited
