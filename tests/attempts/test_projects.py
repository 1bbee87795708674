"""A file of a Lake project is read as Lake has it read."""

import shutil

import pytest

from harness.errors import UserError
from tests.attempts.trying import CLOSED, OPEN, REJECTED, built, try_tactics, write_project


@pytest.mark.parametrize(
    ("project", "file", "tactic", "expected"),
    [
        pytest.param("more-lean-args", "A", "decide", {"all_small": [CLOSED]}, marks=pytest.mark.any_lean),
        pytest.param("relative-files", "A", "decide", {"s_eq": [CLOSED]}, marks=pytest.mark.slow),
        ("relative-files", "B", "decide", {"seven": [CLOSED]}),
        ("precompiled", "B", "guess", {"seven": [CLOSED], "other": [OPEN]}),
    ],
)
def test_lakes_whole_setup_applies(lean, cases, tmp_path, project, file, tactic, expected):
    root = built(shutil.copytree(cases / "attempts/projects" / project, tmp_path / "a project"))
    for driver in ("worker", "plain"):
        assert try_tactics(root / f"P/{file}.lean", [tactic], driver).statuses == expected


def test_imports_come_from_lakes_artifact_cache(lean, tmp_path, monkeypatch):
    monkeypatch.setenv("LAKE_ARTIFACT_CACHE", "true")
    monkeypatch.setenv("LAKE_CACHE_DIR", str(tmp_path / "cache"))
    root = built(write_project(tmp_path / "p", A="def k := 3", B="import P.A\ntheorem it : k = 3 := sorry"))
    for driver in ("worker", "plain"):
        trial = try_tactics(root / "P/B.lean", ["decide"], driver)
        assert trial.task.setup.artifacts["P.A"][0].is_relative_to(tmp_path / "cache")
        assert trial.statuses == {"it": [CLOSED]}


def test_a_proof_that_another_module_relies_on_is_not_closed(lean, tmp_path):
    first = "def size (n : Nat) := n + 0\ntheorem used (n : Nat) : size n = n := rfl\n"
    first += "theorem spare : size 0 = 0 := rfl"
    user = "import P.B\ntheorem user (n : Nat) (h : n < 3) : size n < 3 := by dsimp only [used]; exact h"
    root = built(write_project(tmp_path, A=first, B="import P.A", C=user))
    for driver in ("worker", "plain"):
        trial = try_tactics(root / "P/A.lean", ["simp [size]"], driver)
        assert trial.statuses == {"used": [REJECTED], "spare": [CLOSED]}
        assert "C.lean" in trial.tried["used"].results[0].message


def test_imports_must_be_built(lean, tmp_path):
    root = write_project(tmp_path, A="def k := 3", B="import P.A\ntheorem it : k = 3 := sorry")
    with pytest.raises(UserError, match="Run `lake build`"):
        try_tactics(root / "P/B.lean", ["decide"])
