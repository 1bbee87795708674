"""Which texts `holes` judges with, when the solver has changed a trusted file."""

import os
import shutil
import subprocess
from pathlib import Path

import pytest

from harness.leaneval.checksums import TRUSTED_FILES, with_checksums
from harness.leaneval.holes.handout import handout_of
from harness.service.holes import check_holes
from tests.leaneval.project import CASES, write
from tests.leaneval.solving import copy_of, edit, statuses, workspace

needs_git = pytest.mark.skipif(os.name == "nt" and not shutil.which("git"), reason="Wine has no git")
CASE = "support_definitions"


def git(folder, *arguments):
    subprocess.run(["git", "-c", "user.name=test", "-c", "user.email=", "-C", folder, *arguments], check=True)


def commit(folder):
    for arguments in (["init", "-q"], ["add", "."], ["commit", "-qm", "Work"]):
        git(folder, *arguments)


def trusted(root):
    return {it: (root / it).read_bytes().decode() for it in TRUSTED_FILES if (root / it).exists()}


def add_checksums(root):
    write(root, with_checksums({**trusted(root), "README.md": ""}))


def append(file, text="\n-- mine\n"):
    file.write_bytes(file.read_bytes() + text.encode())


async def test_no_generated_workspace_looks_changed(tmp_path):
    roots = [shutil.copytree(it, tmp_path / it.name) for it in CASES.glob("*/expected/*")]
    assert roots
    assert [it for root in roots for it in (await handout_of(root)).findings] == []


@needs_git
@pytest.mark.parametrize("then", ["saved", "committed", "in a linked work tree"])
async def test_git_gives_the_files_of_the_commit_that_brought_them(tmp_path, then):
    root = copy_of(CASE, tmp_path / "main")
    write(root, {"README.md": "- Statement revision: 1\n"})
    handed_out = trusted(root)
    commit(root.parent)
    if then == "in a linked work tree":
        git(root, "worktree", "add", "-q", tmp_path / "linked")
        root = tmp_path / "linked" / CASE
    for name in ("ChallengeDeps.lean", "lakefile.toml", "Submission.lean", "README.md"):
        append(root / name)
    (root / "config.json").unlink()
    if then == "committed":
        commit(root.parent)
    handout = await handout_of(root)
    assert (handout.workspace.trusted, handout.lost) == (handed_out, {})
    assert set(handout.replaced) == {"ChallengeDeps.lean", "lakefile.toml", "config.json"}


@needs_git
async def test_a_committed_revision_of_the_problem_is_the_one_that_counts(tmp_path):
    write(root := copy_of(CASE, tmp_path), {"README.md": "- Statement revision: 1\n"})
    commit(root)
    edit(root / "README.md", ("revision: 1", "revision: 2"))
    append(root / "ChallengeDeps.lean")
    commit(root)
    handout = await handout_of(root)
    assert (handout.workspace.trusted, handout.replaced) == (trusted(root), {})


@needs_git
async def test_a_lemma_that_was_put_into_a_package_is_a_change(tmp_path):
    root = copy_of("instance_hole", tmp_path)
    write(package := root / ".lake/packages/mathlib", {"Mathlib.lean": ""})
    commit(package)
    write(package, {".lake/build/Left.lean": "", "notes.txt": ""})
    assert (await handout_of(root)).lost == {}
    write(package, {"Mathlib/Mine.lean": ""})
    assert list(map(Path, (await handout_of(root)).lost)) == [Path(".lake/packages/mathlib")]


async def test_a_workspace_in_the_benchmarks_checkout_is_judged_with_the_generated_one(tmp_path):
    original = copy_of(CASE, tmp_path / "generated")
    root = shutil.copytree(original, tmp_path / "workspaces/renamed")
    for name in ("Challenge.lean", "ChallengeDeps.lean", "Solution.lean", "lean-toolchain"):
        append(root / name)
    handout = await handout_of(root)
    assert (handout.workspace.trusted, handout.lost, len(handout.replaced)) == (trusted(original), {}, 4)


async def test_checksums_show_every_change_but_what_an_editor_does_on_saving(tmp_path):
    add_checksums(root := copy_of(CASE, tmp_path))
    for name, text in trusted(root).items():
        (root / name).write_bytes(f"\ufeff{text}\n".replace("\n", "\r\n").encode())
    assert list((await handout_of(root)).findings) == []
    for name in TRUSTED_FILES:
        append(root / name, " ")
    edit(root / "lakefile.toml", ("\ufeff", ""))
    assert set((await handout_of(root)).lost) == set(TRUSTED_FILES)


@pytest.mark.parametrize(
    ("file", "old", "new"),
    [
        ("Solution.lean", "Submission.root_spec n", "by simp [root]"),
        ("Solution.lean", "Submission.root_spec n", "Submission.root_spec n (by omega)"),
        ("Solution.lean", "Submission.root_spec n", "Submission.root_spec n Nat.le_refl"),
        ("Solution.lean", "Submission.root_spec n", "by\n  exact Submission.root_spec n\n  omega"),
        ("Solution.lean", "theorem", "theorem Submission.helper : True := trivial\ntheorem"),
        ("Solution.lean", "import Submission", "import Submission\nimport Submission.Extra"),
        ("Challenge.lean", "≤ n", "≤ n + 1"),
        ("config.json", '"propext"', '"Lean.ofReduceBool"'),
        ("config.json", '"root_spec"', '"root"'),
        ("lakefile.toml", "autoImplicit = false", ""),
        ("lakefile.toml", "autoImplicit = false", "autoImplicit = false\nmaxHeartbeats = 0"),
    ],
)
async def test_an_edit_is_known_without_any_copy(tmp_path, file, old, new):
    edit((root := copy_of("def_hole", tmp_path)) / file, (old, new))
    assert list((await handout_of(root)).lost) == [file]


@needs_git
async def test_an_eased_definition_proves_nothing(lean, tmp_path):
    holes, proof = ["theorem t : limit = 2"], "theorem t : limit = 2 := rfl"
    add_checksums(root := workspace(tmp_path / "kept", holes, proof, deps="def limit := 1\n"))
    without_git = shutil.copytree(root, tmp_path / "without-git")
    commit(root)
    for each in (root, without_git):
        edit(each / "ChallengeDeps.lean", ("1", "2"))
    assert statuses(await check_holes(root)) == {"t": "error"}
    assert statuses(await check_holes(without_git)) == {"t": "altered"}
