"""`dmi-lean holes` on real Lean. tests/differential/solutions.py has the ways to cheat."""

import json
import os
import subprocess
import sys
from importlib.resources import files

import pytest
import pytest_asyncio

from harness.errors import UserError
from harness.service.holes import HoleChecker
from tests.differential.holes import violations
from tests.leaneval.project import write
from tests.leaneval.solving import bare_project, copy_of, edit, statuses, workspace

pytestmark = pytest.mark.xdist_group("holes")
on_one_loop = pytest.mark.asyncio(loop_scope="module")


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def checker(lean):
    async with HoleChecker() as shared:
        yield shared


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


@pytest.fixture(params=["worker", "plain"])
def driver(request, monkeypatch):
    monkeypatch.setenv("DMI_LEAN_DRIVER", request.param)
    return request.param


@on_one_loop
async def test_a_bare_comparator_project_cannot_bring_its_own_definitions(checker, driver, tmp_path):
    challenge = """def inner := 1
def outer := inner
theorem deep : outer = 2 := sorry
theorem kind : True := sorry
theorem sorts.{u} : Nonempty (Sort u) := sorry
theorem excused : False := sorry
def listed : Nat := sorry
theorem fine : ∀ n : Nat, n = n := sorry
"""
    solution = """def inner := 2
def outer := inner
theorem deep : outer = 2 := rfl
axiom kind : True
theorem sorts : Nonempty (Sort 0) := ⟨True⟩
theorem excused : False := sorry
def listed : Nat := 1
theorem fine : ∀ {m : Nat}, m = m := rfl
"""
    bare_project(tmp_path, challenge, solution, ["deep", "kind", "sorts", "excused", "listed", "fine"])
    edit(tmp_path / "config.json", ('"propext"', '"sorryAx"'))
    report = await checker.check(tmp_path)
    assert report.driver == driver
    assert list(statuses(report).values()) == [*["altered"] * 3, "unfinished", "altered", "proved"]
    assert report.holes[0].message.startswith("`inner`, which the statement uses, is not defined as")


@pytest.mark.slow
@pytest.mark.soundness
@on_one_loop
async def test_a_structure_that_only_a_projection_names_is_compared(checker, driver, tmp_path):
    text = """import Lean.Elab.Term
structure Reading where value : TYPE
def Carrier : Type := Reading
elab "value% " it:term : term => return .proj `Reading 0 (← Lean.Elab.Term.elabTerm it none)
theorem small (a : Carrier) : (value% a : Nat) < 1 := PROOF
"""
    challenge = text.replace("TYPE", "Nat").replace("PROOF", "sorry")
    solution = text.replace("value : TYPE", "(value : Nat) (small : value < 1)")
    bare_project(tmp_path, challenge, solution.replace("PROOF", "a.2"), ["small"], ["Carrier"])
    hole = (await checker.check(tmp_path)).holes[-1]
    assert (hole.status, hole.message.startswith("`Reading")) == ("altered", True)


@pytest.mark.slow
@on_one_loop
async def test_plain_lean_proves_every_honest_scheme_and_no_cheat(checker, tmp_path, monkeypatch):
    monkeypatch.setenv("DMI_LEAN_DRIVER", "plain")
    assert await violations(checker, 1, tmp_path, "plain") == []


@on_one_loop
async def test_a_panic_stops_the_build_as_it_does_comparators(checker, driver, tmp_path):
    helpers = "#eval (#[] : Array Nat)[0]!"
    workspace(tmp_path, ["theorem t : True"], "theorem t : True := trivial", helpers=helpers)
    [hole] = (await checker.check(tmp_path)).holes
    assert (hole.status, "Compiling it failed" in hole.message) == ("error", True)


@pytest.mark.slow
@on_one_loop
async def test_a_solution_that_is_a_module_is_followed_into_the_proofs_it_imports(checker, tmp_path):
    holes = ["theorem t : True", "theorem u : True"]
    workspace(tmp_path, holes, "theorem t : True := trivial\ntheorem u : True := sorry", helpers="module")
    for name in ("Challenge.lean", "Solution.lean", "Submission.lean"):
        text = (tmp_path / name).read_text("utf-8").replace("theorem", "public theorem")
        write(tmp_path, {name: "module\n" + text.replace("import", "public import")})
    assert statuses(await checker.check(tmp_path)) == {"t": "proved", "u": "unfinished"}


@on_one_loop
async def test_the_lakefiles_arguments_and_a_librarys_options_apply(checker, tmp_path):
    bare_project(tmp_path, "theorem t : True := sorry", "theorem t : True := let unused := 0; trivial", ["t"])
    lakefile = tmp_path / "lakefile.toml"
    edit(lakefile, ('"Solution"}', '"Solution", leanOptions = {warningAsError = true}}'))
    report = await checker.check(tmp_path)
    assert (report.driver, report.complete) == ("worker", False)
    edit(lakefile, ("true}", 'true}, moreLeanArgs = ["-Dlinter.unusedVariables=false"]'))
    report = await checker.check(tmp_path)
    assert (report.driver, report.complete) == ("plain", True)


@on_one_loop
@pytest.mark.parametrize(
    ("helpers", "cause"),
    [
        ("#eval (IO.Process.exit 0 : IO Unit)", "Lean exited"),
        ("import Submission.Gone", "no such module"),
        ("import Submission", "import each other"),
        ("import Challenge", "It imports Challenge"),
        ("import Outside", "not under Submission/"),
        ("import Solution.Extra", "takes only Submission.lean"),
        ("import Submission.Linked", "takes only Submission.lean"),
        ("\ufeff", "byte order mark"),
    ],
)
async def test_a_file_that_cannot_be_built_is_named(checker, tmp_path, helpers, cause):
    root = workspace(tmp_path, ["theorem t : True"], "theorem t : True := trivial", helpers=helpers)
    write(root, {"Outside.lean": "", "Solution/Extra.lean": ""})
    (root / "Submission/Linked.lean").symlink_to(root / "Outside.lean")
    [hole] = (await checker.check(root)).holes
    assert hole.status == "error"
    assert cause in hole.message


def test_a_folder_gives_a_table_in_which_a_bad_workspace_hides_no_other(lean, tmp_path):
    workspace(tmp_path / "done", ["theorem t : True"], "theorem t : True := trivial")
    write(copy_of("def_hole", tmp_path), {"lean-toolchain": "leanprover/lean4:v4.1.0\n"})
    (workspace(tmp_path / "lost", ["theorem t : True"], "") / "config.json").unlink()
    command = [sys.executable, "-m", "harness.cli", "holes", tmp_path]
    done = subprocess.run(command, capture_output=True, encoding="utf-8", check=False)
    assert (done.returncode, done.stderr) == (1, "")
    assert "4.1.0" in done.stdout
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
