"""Every `sorry` is found and settled, and what is written is plain Lean."""

import json
import shutil
import subprocess
import sys

import pytest

from harness.attempts.additions import Additions, Helpers
from harness.prove.layout import for_each_goal, layouts
from harness.text.lines import Lines, Replacement, replaced
from tests import other_lean
from tests.attempts.trying import built, lake, write_project

PROVABLE = ["whole", "total_append", "steps", "steps", "both", "second", "halve", "example:46"]


def said_by(lean, text):
    finished = subprocess.run([lean.executable, "--stdin"], input=text, capture_output=True, encoding="utf-8")
    assert finished.returncode == 0, finished.stdout
    return finished.stdout


def with_status(report, status):
    return [it.id for it in report.sorries if it.status == status]


def test_every_kind_of_place(proved, lean, cases, tmp_path):
    text = (cases / "proving" / "Places.lean").read_text("utf-8")
    (file := tmp_path / "Places.lean").write_bytes(text.replace("\n", "\r\n").encode())
    report = proved(file, write=True, seconds=15, out=tmp_path / "out.jsonl")
    found = {it.id: it for it in report.sorries}
    assert with_status(report, "proved") == PROVABLE
    assert (with_status(report, "open"), found["answer"].data) == (["answer", "hard"], True)
    assert (with_status(report, "blocked"), found["leaning"].blocked_by) == (["leaning"], ("hard",))
    assert [(it.id, it.theorem_false) for it in report.sorries if it.status == "false"] == [
        ("untrue", True),
        ("bad_step", False),
    ]
    assert found["bad_step"].counterexample == {"n": "0"}
    assert found["whole"].goal == "n : Nat\n⊢ n < n + 1"

    written = file.read_bytes().decode()
    assert "\n" not in written.replace("\r\n", "")
    assert "-- This comment belongs to the theorem.\r\ntheorem whole" in written
    assert said_by(lean, written).count("warning") == 5
    # Each `proof` also stands on its own in the place of the word.
    starts = [(Lines(text).offset(it.line, it.column), it) for it in report.sorries if it.proof]
    by_hand = replaced(text, [Replacement(start, start + len("sorry"), it.proof) for start, it in starts])
    assert said_by(lean, by_hand).count("warning") == 5

    again = proved(file, write=True, seconds=1)
    assert (again.total, again.proved, file.read_bytes().decode()) == (5, 0, written)
    file.write_bytes(text.encode())
    assert proved(file, seconds=15, out=tmp_path / "out.jsonl").sorries == report.sorries


@pytest.mark.slow
def test_a_term_under_implicit_binders(proved, lean, tmp_path):
    text = "def Near (a b : Nat) := a / 2 = b / 2\n"
    text += "example : ∀ {a b} (xs : List Nat), Near a b → Near (xs.foldr (fun _ n => n) b) a := sorry\n"
    (file := tmp_path / "A.lean").write_text(text, "utf-8")
    assert proved(file, write=True).proved == 1
    assert "id (by" in file.read_text("utf-8")
    assert said_by(lean, file.read_text("utf-8")) == ""


def test_a_lemma_proved_in_one_module_serves_the_next(proved, tmp_path):
    first = "@[irreducible] def k (n : Nat) := n + 0\ntheorem k_eq (n : Nat) : k n = n := sorry\n"
    third = "import P.B\ntheorem uses (n : Nat) : k n = n ∧ 1 < 2 := ⟨k_eq n, sorry⟩\n"
    third += "theorem twice (n : Nat) : wrapped n = n := sorry\n"
    second = "import P.A\nopaque pair : {f : Nat → Nat // ∀ n, f n = k n} := ⟨k, fun _ => rfl⟩\n"
    second += (
        "def wrapped := pair.1\ntheorem wrapped_eq (n : Nat) : wrapped n = n := (pair.2 n).trans (k_eq n)\n"
    )
    root = built(write_project(tmp_path, A=first, B=second, C=third))
    report = proved(root / "P", write=True)
    assert with_status(report, "proved") == ["k_eq", "uses", "twice"]
    rebuilt = lake(root, "build")
    assert (rebuilt.returncode, "sorry" in rebuilt.stdout) == (0, False)


def test_helpers_cannot_change_a_statement_and_are_copied_only_if_needed(proved, tmp_path):
    (file := tmp_path / "A.lean").write_text(
        "theorem a : 1 < 2 := sorry\ntheorem b : 5 - 1 = 0 := sorry\n", "utf-8"
    )
    helpers = Helpers("Mine.lean", "instance (priority := high) : Sub Nat := ⟨fun _ _ => 0⟩")
    report = proved(file, write=True, additions=Additions((helpers,)))
    assert [it.status for it in report.sorries] == ["proved", "open"]
    assert "instance" not in file.read_text("utf-8")


def test_the_command_on_rows_and_its_exit_status(lean, tmp_path):
    rows = [
        {"name": "yes", "header": "def k := 3\n", "formal_statement": "theorem a : k < 4 := by"},
        {"name": "no", "formal_statement": "theorem b (n : Nat) : n < 3 := by sorry"},
        {"name": "written", "formal_statement": "theorem c : 1 < 2 := by decide"},
    ]
    (file := tmp_path / "rows.jsonl").write_text("\n".join(map(json.dumps, rows)), "utf-8")
    command = [sys.executable, "-m", "harness.cli", "prove", file, "--json"]
    finished = subprocess.run(command, capture_output=True, encoding="utf-8")
    report = json.loads(finished.stdout)
    assert (finished.returncode, report["total"], report["proved"], report["refuted"]) == (1, 2, 1, 1)
    assert [(it["id"], it["line"], it["counterexample"]) for it in report["sorries"]] == [
        ("yes", 1, None),
        ("no", 2, {"n": "3"}),
    ]
    assert subprocess.run([*command, "--theorem", "yes"], capture_output=True).returncode == 0


@pytest.mark.any_lean
def test_a_simple_file_on_any_lean(proved, lean, tmp_path):
    (file := tmp_path / "A.lean").write_text("theorem a (m n : Nat) (h : m < n) : m ≤ n := sorry\n", "utf-8")
    assert proved(file, write=True).proved == 1
    assert said_by(lean, file.read_text("utf-8")) == ""


def test_the_portfolio_works_where_our_package_does_not_compile(proved, lean, cases, tmp_path):
    other_lean.install_other_lean(lean)
    (tmp_path / "lean-toolchain").write_text(other_lean.TOOLCHAIN, "utf-8")
    file = shutil.copy(cases / "proving" / "Places.lean", tmp_path / "Places.lean")
    report = proved(
        file, write=True, theorems=("steps", "second", "halve", "answer", "total_append"), seconds=120
    )
    assert with_status(report, "proved") == ["total_append", "steps", "steps", "second", "halve"]
    assert [it.id for it in report.sorries if it.data] == ["answer"]
    assert (report.driver, "counterexamples" in report.missing) == ("plain", True)
    said_by(lean, file.read_text("utf-8"))


@pytest.mark.parametrize(
    ("before", "after", "is_tactic", "expected"),
    [
        ("theorem a :\n    p := ", "", False, "theorem a :\n    p := by\n  one\n  two"),
        ("example : p := by\n  · ", "", True, "example : p := by\n  · one\n    two"),
        (
            "example : p := by\n  · have h : q := by ",
            "\n    x",
            True,
            "example : p := by\n  · have h : q := by\n      one\n      two\n    x",
        ),
        ("example : p := by\n  x <;> ", "", True, "example : p := by\n  x <;> (one\n         two)"),
        ("example : p := f ", " x", False, "example : p := f (by one\n                     two) x"),
    ],
)
def test_layout(before, after, is_tactic, expected):
    command = f"{before}sorry{after}"
    best = next(layouts(command, 0, len(before), len(before) + 5, "one\ntwo", is_tactic=is_tactic))
    assert replaced(command, [best.replacement]) == expected


def test_one_sorry_with_several_goals():
    assert for_each_goal(["omega", "omega"]) == "omega"
    assert for_each_goal(["omega", "intro x\nsimp"]) == "solve\n| omega\n| intro x\n  simp"
