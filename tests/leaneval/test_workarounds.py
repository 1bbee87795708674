"""Where upstream's workspace would not compile ours does, and everywhere else its bytes stay."""

import os
import subprocess

import pytest

from tests.leaneval.project import CASES, render, render_case, write

QUIRKS = sorted(path.parent.name for path in CASES.glob("*/must-compile.txt"))
CORE = {"Nat": "Init.Prelude"}
MUTUAL = "mutual\n⟦N.a|def a : Nat := 1⟧\nend"


def errors(lean, folder, workspace):
    """Lean's complaints. An empty module stands in for Mathlib, and for Lean, which is slow to import."""
    sources = {path: text.replace("import Lean\n", "import Mathlib\n") for path, text in workspace.items()}
    write(folder, {**sources, "Mathlib.lean": ""})
    for name in ["Mathlib", "ChallengeDeps", "Challenge", "Submission/Helpers", "Submission", "Solution"]:
        if (folder / f"{name}.lean").exists():
            command = [lean.executable, "-DautoImplicit=false", "-o", f"{name}.olean", f"{name}.lean"]
            environment = {**os.environ, "LEAN_PATH": str(folder)}
            done = subprocess.run(command, cwd=folder, env=environment, capture_output=True, check=False)
            if done.returncode:
                return done.stdout.decode() + done.stderr.decode()
    return None


@pytest.mark.parametrize("case", QUIRKS)
@pytest.mark.slow
def test_quirks_compile(lean, tmp_path, case):
    assert errors(lean, tmp_path, {file.path: file.content for file in render_case(case)}) is None


def test_unlisted_declarations_of_the_multi_layout_compile(lean, tmp_path):
    text = """namespace N
/-- Mentions no constant. -/
inductive Colour where
| red
| green

@[simp]
theorem spare : 1 = 1 :=
  rfl
-- stays
⟦N.pick|def pick : Colour := sorry⟧
"""
    hole = {"kind": "def", "sameModuleDependencies": ["N.Colour", "N.Colour.red"]}
    workspace = render(tmp_path / "root", text, {"N.pick": hole})
    assert workspace["ChallengeDeps.lean"].endswith("| green\n\n\n-- stays\n")
    assert "theorem spare" in workspace["Challenge.lean"]
    assert errors(lean, tmp_path / "workspace", workspace) is None


def test_the_single_layout_drops_only_the_marked_among_the_unlisted(tmp_path):
    text = "⟦a|def a := 1⟧\ntheorem plain : 1 = 1 := rfl\nopen A in\n/-- d -/\n@[eval_problem]\n"
    text += (
        "theorem other :\n  1 = 1 := sorry\n@[eval_problem] ⟦b|def b := 2⟧\n⟦t|theorem t : a = b := sorry⟧"
    )
    workspace = render(tmp_path, text, {"t": {"sameModuleDependencies": ["a", "b"]}})
    assert workspace["ChallengeDeps.lean"] == "\ndef a := 1\ntheorem plain : 1 = 1 := rfl\n\ndef b := 2\n"


@pytest.mark.parametrize(
    ("imports", "name", "references", "declared"),
    [
        ("", "Fresh", {}, True),
        ("", "Nat.Fresh", CORE, True),
        ("", "Polynomial", CORE, True),
        ("", "Std.HashMap", CORE, False),
        ("import Mathlib", "Fresh", {"Fresh.d": "Main", "Real": "Mathlib.Data.Real.Basic"}, True),
        ("import Mathlib", "Polynomial", CORE, False),
        ("import Mathlib", "Rare", {"Rare.thing": "Mathlib.Rare"}, False),
        ("import Mathlib", "Rare", {}, False),
        ("import Lib", "FromLib", CORE, False),
        ("import Lib", "Fresh", CORE, True),
    ],
)
def test_a_namespace_is_declared_only_if_it_seems_missing(tmp_path, imports, name, references, declared):
    write(tmp_path, {"Lib.lean": "structure FromLib"})
    text = f"{imports}\nnamespace {name}\n⟦{name}.d|def d : Nat := sorry⟧"
    submission = render(tmp_path, text, {f"{name}.d": {"kind": "def"}}, references=references)[
        "Submission.lean"
    ]
    head, _, body = submission.partition("namespace Submission\n\n")
    assert (f"namespace {name}\nend {name}\n" in head) == declared
    assert body.replace("_root_.", "").startswith(f"open {name}\n")


def test_prose_is_not_opened(tmp_path):
    text = "⟦d|def d : Nat := sorry⟧\n/- The\nnamespace `X`, -/"
    assert "open" not in render(tmp_path, text, {"d": {"kind": "def"}})["Submission.lean"]


@pytest.mark.parametrize(
    ("before", "statement", "context"),
    [
        (f"namespace N\n{MUTUAL}", "a = 1", "open N\n\n"),
        (f"namespace N\n{MUTUAL}", "N.a = 1", ""),
        (f"open scoped Nat\nnamespace N\n{MUTUAL}", "N.a = 1", "open scoped Nat\n\n"),
        (f"namespace N\n{MUTUAL}\nopen N", "a = 1", "open N\n\n"),
        (f"section\nvariable {{v : Nat}}\n{MUTUAL}", "N.a = v", "variable {v : Nat}\n\n"),
        (f"section\nvariable {{v : Nat}}\nuniverse u\nopen List\n{MUTUAL}", "N.a = 1", ""),
        (f"section\nopen Nat\n{MUTUAL}", "N.a = succ 0", "open Nat\n\n"),
        (f'section\nlocal notation "one" => 1\n{MUTUAL}', "N.a = one", 'local notation "one" => 1\n\n'),
        (f"universe u\n{MUTUAL}", "N.a = 1", "universe u\n\n"),
    ],
)
def test_context_lost_to_a_mutual_block_returns_only_if_needed(tmp_path, before, statement, context):
    text = f"{before}\n⟦t|theorem t : {statement} := sorry⟧"
    workspace = render(tmp_path, text, {"t": {"sameModuleDependencies": ["N.a"]}}, references=CORE)
    assert (
        workspace["Challenge.lean"]
        == f"import ChallengeDeps\n\n{context}theorem t : {statement} := by\n  sorry\n"
    )


def test_a_mutual_block_hides_no_variable_from_the_multi_layout(tmp_path):
    text = f"section\nvariable (v : Nat)\n{MUTUAL}\n⟦d|def d : Fin v := sorry⟧\nend"
    workspace = render(tmp_path, text, {"d": {"kind": "def", "explicitParameters": ["v"]}})
    assert ":= Submission.d v\n" in workspace["Solution.lean"]
