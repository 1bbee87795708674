"""`profile` on any source: the macros' file is copied in, is the source itself, or is imported."""

import json
import subprocess
import sys

import pytest

from harness.bench.plan import Plan
from harness.errors import UserError
from harness.profiling.macros import Macros
from harness.render.profile_page import profile_page
from harness.service.source_profile import ProfileRequest, profile_sources, profile_text
from harness.text.lines import Lines

MACROS = """\
-- 𝓧 A comment, so that bytes and characters differ.
namespace Mine
scoped macro "close" : tactic => `(tactic| first | rfl | omega)
end Mine
open Mine
macro "crush" : tactic => `(tactic| first | close | (constructor <;> close) | fail)
"""
THEOREMS = """\
def twice (n : Nat) := n + n
theorem easy (n : Nat) : n < n + 1 := by omega
section
variable (n : Nat)
open Nat in
example : n = n ∧ True = True := by simp
theorem stuck : n < n + 1 ∧ twice n = 2 * n := by simp [twice]; omega
end
theorem refused : nothing.here := sorry
"""


def request(text, path=None, tactic="crush"):
    return ProfileRequest(Macros("Macros.lean", text, path), Plan((tactic,)))


def assert_counts(measured, text):
    assert (measured.solved, measured.total, measured.unmeasured) == (2, 3, [])
    assert [(it.macro, it.text, it.tried, it.wins) for it in measured.nodes] == [
        ("close", "rfl", 7, 1),
        ("close", "omega", 5, 1),
        ("crush", "close", 3, 1),
        ("crush", "(constructor <;> close)", 2, 1),
        ("crush", "fail", 1, 0),
    ]
    assert [Lines(text).text_at(it.span) for it in measured.nodes] == [it.text for it in measured.nodes]
    [goal] = measured.open_goals
    assert (goal.id, goal.sig) == ("stuck", ": n < n + 1 ∧ twice n = 2 * n")
    assert goal.stuck[0].state.endswith("⊢ twice n = 2 * n")
    assert measured.node(goal.stuck[0].node).text == "omega"
    assert goal.definitions == ["def twice (n : Nat) := n + n"]
    assert [it.id for it in measured.skipped] == ["refused"]


async def test_macros_are_profiled_on_another_files_theorems(lean, tmp_path):
    measured = await profile_text(request(MACROS), THEOREMS, tmp_path / "Lemmas.lean")
    assert_counts(measured, MACROS)
    assert "at Lemmas.lean:7" in profile_page("Macros.lean", MACROS, measured)


async def test_macros_are_profiled_on_their_own_files_theorems(lean, tmp_path):
    (path := tmp_path / "Both.lean").write_bytes((text := MACROS + THEOREMS).encode())
    assert_counts(await profile_sources(request(text, path), [path]), text)


@pytest.mark.slow
async def test_macros_are_profiled_in_the_project_that_imports_them(lean, tmp_path):
    (tmp_path / "lakefile.toml").write_text('name = "lib"\n[[lean_lib]]\nname = "Lib"\nglobs = ["Lib.+"]\n')
    (tmp_path / "Lib").mkdir()
    (path := tmp_path / "Lib" / "Macros.lean").write_bytes(MACROS.encode())
    (tmp_path / "Lib" / "Lemmas.lean").write_bytes(f"import Lib.Macros\n{THEOREMS}".encode())
    subprocess.run([lean.executable.with_stem("lake"), "build", "Lib.Macros"], cwd=tmp_path, check=True)
    assert_counts(await profile_sources(request(MACROS, path), [tmp_path / "Lib"]), MACROS)
    with pytest.raises(UserError, match="has changed"):
        await profile_sources(request(f"{MACROS}-- Unsaved.", path), [tmp_path / "Lib"])


async def test_rows_are_profiled_and_a_misspelt_tactic_is_refused(lean, tmp_path):
    rows = [
        {"name": "same", "header": f"def k := {n}\n", "formal_statement": "theorem t : k = 1 := by"}
        for n in (1, 2)
    ]
    (path := tmp_path / "rows.jsonl").write_text("\n".join(map(json.dumps, rows)))
    measured = await profile_sources(request(MACROS), [path])
    assert (measured.solved, measured.nodes[0].wins, measured.unmeasured) == (1, 1, [])
    assert [(it.id, it.line, bool(it.stuck)) for it in measured.open_goals] == [("same", 2, True)]
    with pytest.raises(UserError, match="cannot read the tactic `crash`"):
        await profile_sources(request(MACROS, tactic="crash"), [path])


def test_the_command_profiles_the_named_theorems_and_writes_the_page(lean, tmp_path):
    (tmp_path / "Macros.lean").write_bytes(f"\ufeff{MACROS}".replace("\n", "\r\n").encode())
    (tmp_path / "Lemmas.lean").write_bytes(THEOREMS.encode())
    options = ["--tactic", "crush", "--theorem", "stuck", "--json", "--html", "page.html"]
    command = [sys.executable, "-m", "harness.cli", "profile", "Macros.lean", ".", *options]
    printed = json.loads(subprocess.check_output(command, cwd=tmp_path))
    assert (printed["total"], printed["nodes"][1]["text"], printed["nodes"][1]["tried"]) == (1, "omega", 3)
    assert [(it["id"], it["file"], it["line"]) for it in printed["openGoals"]] == [
        ("stuck", "Lemmas.lean", 7)
    ]
    assert "⊢ twice n = 2 * n" in (tmp_path / "page.html").read_text("utf-8")
