"""`dmi-lean export`, and its workspaces under real Lake."""

import json
import re
import subprocess
import sys
import tomllib

import pytest

from harness.errors import UserError
from harness.goals.generator import generate
from harness.leaneval.export.folder import write_workspaces
from harness.leaneval.export.naming import folder_names
from harness.leaneval.export.preambles import Preambles
from harness.tactics import shipped_tactic
from tests.oracle.reference import STANDARD_AXIOMS

DOUBLE = "private def double : Nat → Nat\n  | 0 => 0\n  | n + 1 => double n + 2"
GOALS = [
    {"id": "../recursive", "sig": ": ∀ n, double n = 2 * n", "preamble": DOUBLE},
    {"id": "theorem", "sig": "{α} {a b : Nat} (xs : List α) (_ : a < b) : a ≤ b + xs.length"},
]
# The judge carries on past the broken helper, and shows `double` to `+locals`; a workspace must as well.
INDUCTION = """theorem broken : False := rfl
macro "dmi_auto" : tactic => `(tactic| first | omega | (intro n; induction n <;> grind +locals))
"""


def export(folder, *arguments):
    command = [sys.executable, "-m", "harness.cli", "export", "out", *arguments]
    return subprocess.run(command, cwd=folder, capture_output=True, encoding="utf-8", check=False)


def lake(lean, workspace, *arguments, stdin=""):
    return subprocess.run(
        [lean.executable.with_name("lake"), *arguments],
        cwd=workspace,
        input=stdin,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
        check=False,
    )


def solution_axioms(lean, workspace):
    built = lake(lean, workspace, "build")
    assert built.returncode == 0, built.stdout
    [name] = json.loads((workspace / "config.json").read_bytes())["theorem_names"]
    printed = lake(lean, workspace, "env", "lean", "--stdin", stdin=f"import Solution\n#print axioms {name}")
    listed = re.fullmatch(rf"'{name}' depends on axioms: \[(.*)\]\n", printed.stdout, re.DOTALL)
    assert listed, printed.stdout
    return set(re.findall(r"[\w.]+", listed[1]))


def test_goals_that_the_tactic_closes_build_on_the_standard_axioms(lean, tmp_path):
    (tmp_path / "goals.json").write_text(json.dumps(GOALS), "utf-8")
    (tmp_path / "tactic.lean").write_text(INDUCTION, "utf-8")
    done = export(tmp_path, "goals.json", "--tactic", "tactic.lean")
    assert done.returncode == 0, done.stderr
    workspaces = sorted((tmp_path / "out").iterdir())
    assert [workspace.name for workspace in workspaces] == ["recursive", "theorem"]
    for workspace in workspaces:
        assert "require" not in tomllib.loads((workspace / "lakefile.toml").read_text("utf-8"))
        assert solution_axioms(lean, workspace) <= STANDARD_AXIOMS


@pytest.mark.slow
@pytest.mark.soundness
def test_goals_left_open_are_exported_alone_and_do_not_build(lean, judge, tmp_path):
    chain, goals = shipped_tactic("chain"), generate(1, 6).goals
    (tmp_path / "tactic.lean").write_text(chain, "utf-8")
    done = export(tmp_path, "--count", "6", "--open", "tactic.lean", "--tactic", "tactic.lean")
    assert done.returncode == 0, done.stderr
    left_open = {goal.id for goal in goals} - set(judge(chain, goals)["counted"])
    assert {workspace.name for workspace in (tmp_path / "out").iterdir()} == left_open

    built = lake(lean, tmp_path / "out" / "recursive_1", "build", "Challenge", "Solution")
    assert built.returncode != 0
    assert built.stdout.partition("logged failures:\n")[2].startswith("- Submission\nerror: build failed")


@pytest.mark.slow
def test_without_a_tactic_the_proof_is_left_to_do(lean, tmp_path):
    (tmp_path / "goals.json").write_text(json.dumps(GOALS[:1]), "utf-8")
    (tmp_path / "out").mkdir()
    assert export(tmp_path, "goals.json").returncode == 0
    assert "sorryAx" in solution_axioms(lean, tmp_path / "out" / "recursive")


def test_a_goal_that_does_not_elaborate_is_named_and_nothing_is_written(lean, tmp_path):
    (tmp_path / "goals.json").write_text(json.dumps([GOALS[1], {"id": "bad", "sig": ": 1 ="}]), "utf-8")
    done = export(tmp_path, "goals.json")
    assert done.returncode == 2
    assert "'bad' does not elaborate" in done.stderr
    assert [path.name for path in tmp_path.iterdir()] == ["goals.json"]


def test_a_statement_keeps_the_meaning_that_the_other_preambles_give_it(lean, tmp_path):
    preambles = [
        "namespace Inner\ndef deep := 4\nend Inner\nopen Inner",
        "instance (priority := high) : Sub Nat := ⟨Nat.add⟩",
        'notation "five" => 5',
    ]
    sigs = {"opened": ": deep = 4", "overloaded": ": 1 - 1 = 2", "noted": ": 5 = five", "plain": ": 2 = 2"}
    goals = [{"id": f"g{n}", "sig": ": True", "preamble": it} for n, it in enumerate(preambles)]
    goals += [{"id": name, "sig": sig} for name, sig in sigs.items()]
    (tmp_path / "goals.json").write_text(json.dumps(goals), "utf-8")
    done = export(tmp_path, "goals.json")
    assert done.returncode == 0, done.stderr
    for name in sigs:
        texts = "".join(file.read_text("utf-8") for file in (tmp_path / "out" / name).glob("Challenge*.lean"))
        assert all(part in texts for part in ("def deep", "Sub Nat", "five")) == (name != "plain"), texts


@pytest.mark.parametrize(("path", "cause"), [("out/mine", "not empty"), ("out", "not a folder")])
def test_nothing_is_overwritten(tmp_path, path, cause):
    (tmp_path / path).parent.mkdir(exist_ok=True)
    (tmp_path / path).write_text("mine")
    done = export(tmp_path)
    assert (done.returncode, done.stdout) == (2, "")
    assert cause in done.stderr
    assert [file.read_text() for file in tmp_path.rglob("*") if file.is_file()] == ["mine"]


def test_a_failure_half_way_leaves_no_folder(tmp_path):
    def workspaces():
        yield "first", {"Submission/Helpers.lean": ""}
        raise OSError(28, "No space left on device")

    with pytest.raises(UserError, match="No space left"):
        write_workspaces(tmp_path / "new" / "out", workspaces())
    assert list(tmp_path.iterdir()) == []


def test_any_ids_give_safe_and_distinct_folders():
    ids = ["a b", "a_b", "A_B", "../é", "∀", "NUL", "-rf", "x" * 300]
    assert folder_names(ids) == ["a_b_3", "a_b", "A_B_2", "e", "goal", "goal_NUL", "rf", "x" * 64]


def test_a_goal_gets_the_other_preambles_that_it_names():
    preambles = Preambles(["def a := 1", "def unused := 2", "def b := a -- unused", "def c := 3"])
    needed = preambles.needed({"b"}, own="def c := 3")
    assert preambles.text(needed) == "def a := 1\n\ndef b := a -- unused\n\ndef c := 3\n\n"
