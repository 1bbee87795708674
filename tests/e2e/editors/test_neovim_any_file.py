"""Trying a tactic, proving and checking holes, in real Neovim."""

import pytest

from tests.e2e.editors.neovim import ALONE
from tests.e2e.editors.support import (
    NOTES,
    tactic,
    two_holes,
)


def test_other_lean_files_get_nothing_from_us_until_a_tactic_is_tried(start_neovim, project):
    (project / "Notes.lean").write_text(NOTES)
    (project / "tactic.lean").write_text(tactic("omega"))
    nvim = start_neovim("0.11")
    nvim.setup()
    nvim.run("edit Notes.lean")
    nvim.wait(nvim.diagnostics)
    assert {d["source"] for d in nvim.diagnostics()} == {"Lean 4"}
    assert not nvim.lua("return vim.lsp.inlay_hint.is_enabled({ bufnr = 0 })")
    nvim.see("Notes.lean []")

    nvim.run("DmiTry first | rfl | omega")
    nvim.see("✓ first | rfl | omega closes this")
    assert nvim.marked_text("bench-closes") == ["swap"]
    nvim.run("DmiClear")
    nvim.wait(lambda: "✓" not in nvim.screen() and not nvim.marked_text("bench-closes"))
    nvim.run("DmiTry")
    nvim.see("✓ dmi_auto closes this")
    copying = "function(it) return it.title:find('copy tactic.lean') end"
    nvim.run(f"lua vim.lsp.buf.code_action({{ apply = true, filter = {copying} }})")
    nvim.wait(lambda: "b + a := by dmi_auto" in nvim.text() and "✓" not in nvim.screen())
    nvim.wait(lambda: [d["source"] for d in nvim.diagnostics()] == ["Lean 4"])
    nvim.see("Notes.lean []")


@pytest.mark.slow
def test_sorries_are_proved_or_refuted_and_the_proofs_put_in(start_neovim, project):
    (project / "Notes.lean").write_text(NOTES + "theorem next (a : Nat) : a < a + 1 := sorry\n")
    nvim = start_neovim()
    nvim.setup(cmd=ALONE)
    nvim.run("edit Notes.lean")
    nvim.run("DmiProve")
    nvim.hear("2 of 3 proved, 1 false")
    nvim.see("✓ Use all 2 proofs", "✗ The statement is false")
    assert nvim.marked_text("sorry-false") == ["wrong : 1 = 2"]
    nvim.run("DmiUse")
    nvim.wait(lambda: nvim.text().count("sorry") == 1 and "✓" not in nvim.screen())
    nvim.type("u")
    nvim.wait(lambda: nvim.text().count("sorry") == 3)


@pytest.mark.slow
def test_a_workspace_shows_its_holes_and_follows_each_write(start_neovim, project):
    two_holes(project / "puzzle")
    nvim = start_neovim()
    nvim.setup(cmd=ALONE)
    nvim.run("edit puzzle/Submission.lean")
    nvim.see("[1/2 holes proved]", "✓ proved", "✗ unfinished")
    assert nvim.diagnostics() == []
    nvim.run("DmiScore")
    nvim.hear("Check its holes instead")

    nvim.run("split puzzle/Submission/Helpers.lean")
    nvim.wait(lambda: nvim.marked_text("sorry") == ["sorry"])
    nvim.run("s/sorry/by native_decide/")
    nvim.see("[1/2 holes proved (stale)]")
    nvim.run("DmiHoles")
    nvim.wait(lambda: nvim.quickfix_goals() == ["two"])
    nvim.see("✗ rejected")
    nvim.run("s/by native_decide/rfl/ | write")
    nvim.see("Submission.lean [2/2 holes proved]")
    nvim.wait(lambda: nvim.quickfix_goals() == [] and "✗" not in nvim.screen())
