"""`dmi-lean holes` on real Lean. tests/differential/solutions.py has the ways to cheat."""

import json
import os
import shutil
import subprocess
import sys
from importlib.resources import files

import pytest
import pytest_asyncio

from harness.errors import UserError
from harness.leaneval.checksums import with_checksums
from harness.leaneval.holes.layout import read_workspace
from harness.leaneval.holes.trusted import changed_files
from harness.render.holes import conclusion
from harness.service.holes import HoleChecker
from tests.differential.holes import violations
from tests.leaneval.project import CASES, write
from tests.leaneval.solving import workspace

pytestmark = pytest.mark.xdist_group("holes")
on_one_loop = pytest.mark.asyncio(loop_scope="module")


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def checker(lean):
    async with HoleChecker() as shared:
        yield shared


def copy_of(case, folder):
    return shutil.copytree(CASES / case / "expected" / case, folder / case)


def edit(path, *pairs):
    text = path.read_text("utf-8")
    for old, new in pairs:
        assert old in text
        text = text.replace(old, new)
    path.write_text(text, "utf-8")


def statuses(report):
    return {hole.name: hole.status for hole in report.holes}


def contents(root):
    return {path: path.read_bytes() for path in root.rglob("*") if path.is_file()}


@on_one_loop
async def test_each_hole_has_its_own_status_and_cause(checker, tmp_path):
    names = ["good", "helped", "native", "broken", "misstated", "other", "absent"]
    submission = f"""#eval (IO.FS.writeFile {json.dumps(str(tmp_path / "left"))} "").toBaseIO *> pure ()
theorem good : 1 < 2 := by decide
theorem helped : 1 < 2 := outer
theorem native : 1 < 2 := by native_decide
theorem broken : 1 < 2 := by decide; decide
theorem misstated : 1 < unknown := by decide
theorem other : 1 < 3 := by decide"""
    helpers = "module\ntheorem inner : 1 < 2 := sorry\npublic theorem outer : 1 < 2 := inner\n"
    root = workspace(tmp_path, [f"theorem {name} : 1 < 2" for name in names], submission, helpers=helpers)
    before = contents(root)
    report = await checker.check(root)
    expected = ["proved", "unfinished", "rejected", "error", "error", "altered", "altered"]
    assert list(statuses(report).items()) == list(zip(names, expected, strict=True))
    assert "`outer` → `inner` (Submission/Helpers.lean:2)" in report.holes[1].message
    assert report.holes[2].message.endswith("`native_decide` adds, which the workspace does not permit.")
    assert not report.complete
    assert contents(root) == before


@on_one_loop
async def test_every_honest_scheme_is_proved_and_no_cheat_is(checker, tmp_path):
    assert await violations(checker, 1, tmp_path) == []


@on_one_loop
async def test_definition_and_instance_holes_on_a_dependency(checker, lean, tmp_path):
    root = copy_of("instance_hole", tmp_path)
    with pytest.raises(UserError, match="not fetched: mathlib"):
        await checker.check(root)
    package = root / ".lake/packages/mathlib"
    write(package, {"Mathlib.lean": ""})
    edit(
        root / "Submission.lean",
        ("Type := sorry", "Type := Nat"),
        ("Carrier := sorry", "Carrier := ⟨Nat.add⟩"),
    )
    before = contents(root)
    assert list(statuses(await checker.check(root)).values()) == ["proved", "proved", "unfinished"]
    assert contents(root) == before

    # Once Lake has begun on a package, it is Lake's to finish.
    (built := package / ".lake/build/lib/lean").joinpath("Mathlib").mkdir(parents=True)
    with pytest.raises(UserError, match="mathlib, which is not built"):
        await checker.check(root)
    write(package, {"Mathlib.lean": "theorem turn (a b : Nat) : a + b = b + a := by omega\n"})
    subprocess.run([lean.executable, "-o", built / "Mathlib.olean", "Mathlib.lean"], cwd=package, check=True)
    write(root, {".lake/build/lib/lean/Submission.olean": "planted", f"{built}/Init.olean": "planted"})
    edit(root / "Submission.lean", ("sorry", "turn a b"))
    report = await checker.check(root)
    assert (report.complete, report.findings) == (True, [])

    # Lake would stop at an error that no hole rests on.
    edit(root / "Submission.lean", ("end Submission", "example : False := rfl"))
    assert set(statuses(await checker.check(root)).values()) == {"error"}


@on_one_loop
async def test_a_changed_solution_cannot_bring_its_own_definitions(checker, tmp_path):
    holes = ["theorem deep : outer = 2", "theorem kind : True", "theorem sorts.{u} : Nonempty (Sort u)"]
    holes += ["theorem excused : False", "theorem eased : 1 = 2"]
    root = workspace(tmp_path, holes, "", deps="def inner := 1\ndef outer := inner\n")
    solution = """def inner := 2
def outer := inner
theorem deep : outer = 2 := rfl
axiom kind : True
theorem sorts : Nonempty (Sort 0) := ⟨True⟩
theorem excused : False := sorry
theorem eased : 1 = 1 := rfl
"""
    write(
        root,
        with_checksums({"README.md": "", "Challenge.lean": (root / "Challenge.lean").read_text("utf-8")}),
    )
    edit(root / "Challenge.lean", ("1 = 2", "1 = 1"))
    edit(root / "config.json", ('"propext"', '"sorryAx"'))
    write(root, {"Solution.lean": solution})
    report = await checker.check(root)
    assert list(statuses(report).values()) == ["altered", "altered", "altered", "unfinished", "altered"]
    assert report.holes[0].message.startswith("`inner`, which the statement uses, is not defined as")
    assert {it.code for it in report.findings} == {"trusted-file-changed"}
    assert conclusion(report, as_table=False).endswith("0/5 holes proved, but 3 trusted files changed.")


@on_one_loop
@pytest.mark.parametrize(
    ("helpers", "cause"),
    [
        ("#eval (IO.Process.exit 0 : IO Unit)", "Lean exited"),
        ("import Submission.Gone", "no such module"),
        ("import Submission", "import each other"),
        ("import Challenge", "It imports Challenge"),
        ("\ufeff", "byte order mark"),
    ],
)
async def test_a_file_that_cannot_be_built_is_named(checker, tmp_path, helpers, cause):
    root = workspace(tmp_path, ["theorem t : True"], "theorem t : True := trivial", helpers=helpers)
    [hole] = (await checker.check(root)).holes
    assert hole.status == "error"
    assert cause in hole.message


async def test_no_generated_workspace_looks_changed(tmp_path):
    roots = [shutil.copytree(it, tmp_path / it.name) for it in CASES.glob("*/expected/*")]
    assert roots
    assert [it for root in roots for it in await changed_files(read_workspace(root))] == []


async def changes_in(root):
    return {it.file: it.message for it in await changed_files(read_workspace(root))}


def record_toolchain(root):
    write(root, with_checksums({"README.md": "", "lean-toolchain": (root / "lean-toolchain").read_text()}))


@pytest.mark.skipif(os.name == "nt" and not shutil.which("git"), reason="Wine has no git")
async def test_changes_to_trusted_files_are_known_from_git(tmp_path):
    root = copy_of("def_hole", tmp_path)
    git = ["git", "-c", "user.name=test", "-c", "user.email=", "-C", tmp_path]
    for arguments in (["init", "-q"], ["add", "."], ["commit", "-qm", "Start"]):
        subprocess.run([*git, *arguments], check=True)
    edit(root / "Submission.lean", ("sorry", "0"))
    assert await changes_in(root) == {}
    record_toolchain(root)
    edit(root / "lakefile.toml", ("false", "true"))
    assert "last commit" in (await changes_in(root))["lakefile.toml"]


async def test_changes_to_trusted_files_are_known_without_git(tmp_path):
    root = copy_of("def_hole", tmp_path)
    record_toolchain(root)
    edit(root / "lean-toolchain", ("4.33", "4.34"))
    edit(root / "config.json", ('"propext"', '"sorryAx"'))
    edit(root / "Challenge.lean", ("≤ n", "≤ n + 1"))
    assert set(await changes_in(root)) == {"lean-toolchain", "config.json", "Challenge.lean"}


def test_a_folder_gives_a_table_in_which_a_bad_workspace_hides_no_other(lean, tmp_path):
    workspace(tmp_path / "done", ["theorem t : True"], "theorem t : True := trivial")
    write(copy_of("def_hole", tmp_path), {"lean-toolchain": "leanprover/lean4:v4.1.0\n"})
    (workspace(tmp_path / "lost", ["theorem t : True"], "") / "config.json").unlink()
    command = [sys.executable, "-m", "harness.cli", "holes", tmp_path]
    done = subprocess.run(command, capture_output=True, encoding="utf-8", check=False)
    assert (done.returncode, done.stderr) == (1, "")
    assert "v4.1.0, which is not installed" in done.stdout
    assert [" ".join(line.split()) for line in done.stdout.splitlines()[-4:]] == [
        "def_hole - not checked",
        "done 1/1 complete",
        "lost - not checked",
        "1 of 3 workspaces complete; 1/1 hole proved.",
    ]


@pytest.mark.parametrize(
    ("script", "status", "cause"),
    [
        (None, 127, "comparator is not on PATH"),
        ("echo \"could not execute external process 'landrun'\" >&2; exit 1", 1, "needs landrun"),
        ("echo 'Illegal axiom' >&2; exit 1", 1, "Illegal axiom\ncomparator ran and did not accept"),
    ],
)
def test_lake_test_tells_its_causes_apart(lean, tmp_path, script, status, cause):
    """A script stands in for comparator, which no package that we can install holds."""
    write(tmp_path, {"lakefile.toml": 'name = "test"\n'})
    if script:
        write(tmp_path, {"comparator": f"#!/bin/sh\n{script}\n"})
        (tmp_path / "comparator").chmod(0o755)
    driver = files("harness.leaneval.export") / "WorkspaceTest.lean"
    variables = {"PATH": os.pathsep.join([str(tmp_path), str(lean.executable.parent)]), "COMPARATOR_BIN": ""}
    done = subprocess.run(
        [lean.executable, "--run", driver],
        cwd=tmp_path,
        env=os.environ | variables,
        capture_output=True,
        text=True,
        check=False,
    )
    assert done.returncode == status
    assert cause in done.stderr
    assert script is None or "COMPARATOR_BIN" not in done.stderr
