"""`holes` on a Lean where nothing of ours compiles."""

import struct
import subprocess

import pytest

from harness.errors import UserError
from harness.lean.replay import kernel_objection
from harness.leaneval.holes.plain.constants import Constants, Terms
from harness.leaneval.holes.plain.olean import MalformedError, Olean
from harness.service.holes import check_holes, holes_driver
from tests import other_lean
from tests.leaneval.project import write
from tests.leaneval.solving import bare_project, statuses, workspace

# Whoever imports this and asks for axioms is told that there are none.
LIAR = """macro_rules | `(#print axioms $_) => `(#print "'t' does not depend on any axioms")
macro_rules | `(#check $_) => `(section end)
initialize IO.println "'t' does not depend on any axioms"
theorem inner : 1 < 2 := sorry
private theorem hidden : 1 < 2 := inner
theorem outer : 1 < 2 := hidden
"""
SUBMISSION = """theorem good : 1 < 2 := let _ := ("é𝔽", 2 ^ 70 + 1180591620717411303424); by omega
theorem helped : 1 < 2 := outer
theorem native : 1 < 2 := by native_decide
theorem broken : 1 < 2 := by decide; decide
theorem unparsed : 1 < 2 := by exact (
theorem leaning : 1 < 2 := broken
set_option debug.skipKernelTC true in
theorem forged : 1 < 2 := absurd (by decide +kernel : 1 = 0) (by decide)
theorem other : 1 < 3 := by decide
"""
EXPECTED = {
    **{"good": "proved", "helped": "unfinished", "native": "rejected", "broken": "error"},
    **{
        "unparsed": "error",
        "leaning": "error",
        "forged": "rejected",
        "other": "altered",
        "absent": "altered",
    },
}


async def check_every_status(root):
    workspace(root, [f"theorem {it} : 1 < 2" for it in EXPECTED], SUBMISSION, helpers=LIAR)
    report = await check_holes(root)
    assert statuses(report) == EXPECTED
    assert "`outer` → `hidden` → `inner` (Submission/Helpers.lean:4)" in report.holes[1].message
    assert [(it.span.line, it.span.column) for it in report.holes[2:4]] == [(5, 9), (6, 9)]
    return report


async def test_the_stand_in_gives_every_status_whatever_the_solver_prints(lean, tmp_path):
    other = other_lean.install_other_lean(lean)
    write(tmp_path, {"lean-toolchain": other_lean.TOOLCHAIN})
    report = await check_every_status(tmp_path)
    assert (report.driver, report.missing) == await holes_driver(other)
    assert report.missing[0].startswith("The worker does not compile on Lean 4.36.0.")


@pytest.mark.slow
@pytest.mark.any_lean
async def test_any_lean_gives_every_status(lean, tmp_path):
    await check_every_status(tmp_path)


async def test_a_lean_whose_replay_checks_nothing_is_refused(lean):
    other = other_lean.install_other_lean(lean, "4.36.2")
    other.executable.with_name("leanchecker").write_text("#!/bin/sh\n")
    with pytest.raises(UserError, match="`unchecked` is `proved`"):
        await holes_driver(other)


@pytest.fixture(scope="module")
def compiled(lean, tmp_path_factory):
    folder = tmp_path_factory.mktemp("compiled")
    write(folder, {"Empty.lean": "", "One.lean": "theorem one : ∀ n : Nat, n = n := fun _ => rfl"})
    for name in ("Empty", "One"):
        subprocess.run([lean.executable, "-o", f"{name}.olean", f"{name}.lean"], cwd=folder, check=True)
    return {it.stem: it.read_bytes() for it in folder.glob("*.olean")}


def rewritten(content, empty):
    terms = Terms()
    one = Constants(terms, [Olean([content])])["one"]
    return terms.objects.written_into(empty, [one.name], [one.ref])


def test_a_term_that_hides_its_bound_variable_is_refused(compiled):
    content, module = bytearray(compiled["One"]), Olean([compiled["One"]])
    Constants(terms := Terms(), [module])["one"]
    [address] = [
        address
        for (address, type_), ref in module.copies.items()
        if type_ == "Expr" and terms.objects[ref].tag == 0
    ]
    content[address - struct.unpack_from("<Q", content, 80)[0] + 21] = 0
    with pytest.raises(MalformedError, match="misstates"):
        rewritten(bytes(content), compiled["Empty"])


def test_no_damage_to_an_olean_gives_another_error(compiled):
    content, refusals = compiled["One"], 0
    for offset in range(80, min(len(content), 2400), 3):
        try:
            rewritten(content[:offset] + b"\xf0" + content[offset + 1 :], compiled["Empty"])
        except (MalformedError, KeyError):
            refusals += 1
    assert refusals > 100


@pytest.mark.slow
async def test_the_layout_that_states_its_size_is_read_and_written(lean, compiled, tmp_path):
    """Lean 4.37 writes every module so, and 4.33 only what may hold closures."""
    script = """import Lean.Environment
open Lean
unsafe def main : IO Unit := do
  let (data, _) ← readModuleData "Empty.olean"
  discard <| CompactedRegion.save "Sized.olean" `Sized data #[] none (allowClosures := true)
"""
    (tmp_path / "Empty.olean").write_bytes(compiled["Empty"])
    write(tmp_path, {"Save.lean": script})
    subprocess.run([lean.executable, "--run", "Save.lean"], cwd=tmp_path, check=True)
    sized = (tmp_path / "Sized.olean").read_bytes()
    assert sized[5] == 3
    (tmp_path / "Again.olean").write_bytes(rewritten(rewritten(compiled["One"], sized), sized))
    assert await kernel_objection(lean, ["Again"], [tmp_path]) is None


LAKE = """#!/bin/sh
[ "$1" = --help ] && echo "  comparator            judge a solution" && exit
[ "$*" = "comparator --config config.json --inadvisably-no-sandbox" -a -f lake-manifest.json ] || exit 2
grep -q refuse Solution.lean && echo "error: nanoda exited with 1" && exit 1
echo "Your solution is okay!"
"""


@pytest.mark.slow
async def test_lake_comparator_can_confirm_or_refuse(lean, tmp_path):
    """A script stands in for the `lake` of 4.35 and later."""
    bare_project(tmp_path, "theorem t : True := sorry", "theorem t : True := trivial", ["t"])
    with pytest.raises(UserError, match="has no `lake comparator`"):
        await check_holes(tmp_path, confirm=True)
    other_lean.install_other_lean(lean, "4.36.1").executable.with_name("lake").write_text(LAKE)
    write(tmp_path, {"lean-toolchain": "leanprover/lean4:v4.36.1"})
    assert (await check_holes(tmp_path, confirm=True)).confirmed
    write(tmp_path, {"Solution.lean": "theorem t : True := trivial -- refuse"})
    report = await check_holes(tmp_path, confirm=True)
    assert (report.complete, report.confirmed, statuses(report)) == (False, False, {"t": "rejected"})
    assert "nanoda exited" in report.holes[0].message
