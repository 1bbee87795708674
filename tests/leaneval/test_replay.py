import subprocess

import pytest

from harness.lean import replay
from harness.lean.replay import ReplayError, kernel_objection
from tests.other_lean import install_other_lean

MODULES = {
    "Honest": "theorem honest : 1 + 1 = 2 := rfl\n",
    "Forged": "set_option debug.skipKernelTC true\ntheorem forged : 1 = 2 := by decide +kernel\n",
}


@pytest.fixture(scope="module")
def built(lean, tmp_path_factory):
    folder = tmp_path_factory.mktemp("built")
    for name, text in MODULES.items():
        (folder / f"{name}.lean").write_text(text)
        subprocess.run([lean.executable, "-o", f"{name}.olean", f"{name}.lean"], cwd=folder, check=True)
    return folder


@pytest.mark.parametrize("checker", ["leanchecker", pytest.param("script", marks=pytest.mark.slow)])
async def test_the_kernel_objects_only_to_what_was_added_without_it(lean, built, checker, monkeypatch):
    if checker == "script":
        monkeypatch.setattr(replay, "find_program", lambda *_: None)
    else:
        lean = install_other_lean(lean)
    assert await kernel_objection(lean, ["Honest"], [built]) is None
    assert "forged" in await kernel_objection(lean, ["Forged"], [built])


@pytest.mark.any_lean
async def test_a_missing_module_is_no_verdict(lean, built):
    with pytest.raises(ReplayError, match="Absent"):
        await kernel_objection(lean, ["Absent"], [built])


def test_the_stand_in_lacks_the_lean_library(lean):
    other = install_other_lean(lean).executable
    said = subprocess.run([other, "--stdin"], input="import Lean", capture_output=True, text=True)
    assert "unknown module prefix 'Lean'" in said.stdout
