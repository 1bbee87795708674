"""The packaged extension in real VS Code against real Lean."""

import json
import re
import shutil

import pytest
from playwright.sync_api import expect

from tests.e2e.editors.support import (
    NOTES,
    PROBLEMS,
    SERVER,
    WITH_HELPER,
    descendants,
    tactic,
    two_holes,
    wait_for,
    wait_until_gone,
)

pytestmark = pytest.mark.xdist_group("vscode")

BLUR_WHEN_SCORED = """status => new MutationObserver((_, observer) => {
  if (status.textContent.includes("closed")) { document.activeElement.blur(); observer.disconnect(); }
}).observe(status, {subtree: true, childList: true, characterData: true})"""


def lenses(*titles):
    return re.compile(r"\s*\|\s*".join(re.escape(title).replace(r"\ ", r"\s") for title in titles))


def score_public_problems(code):
    code.command("DMI: Score on a Goal Set…")
    code.pick("public-problems.json")


def offer_the_fix_for_sorry(code):
    code.page.locator(".codicon-lightbulb-autofix, .codicon-gutter-lightbulb-auto-fix").click()
    expect(code.page.locator(".action-widget .monaco-list-row.focused")).to_contain_text("sorry")


def mark_fix_and_score(code):
    expect(code.lenses).to_contain_text("Score")
    code.go_to(3, 17)
    code.page.keyboard.type(" | sorry")
    expect(code.page.locator(".squiggly-error")).to_have_count(1)
    expect(code.problem_count).to_have_attribute("aria-label", re.compile(r"^Errors: 1\b"))
    code.page.keyboard.press("ArrowLeft")
    offer_the_fix_for_sorry(code)
    code.page.keyboard.press("Enter")
    expect(code.editor).not_to_contain_text("sorry")
    expect(code.page.locator(".squiggly-error")).to_have_count(0)

    score_public_problems(code)
    expect(code.lenses).to_contain_text(lenses("1/4 closed", "arith 1/2", "modular 0/1", "recursive 0/1"))
    expect(code.status).to_contain_text("1/4 closed")


def see_leans_error_and_hover(code):
    code.go_to(4, 1)
    code.page.keyboard.type("example : Nat := Nat.succ true")
    expect(code.status).to_contain_text("stale")
    code.go_to(4, 24)
    code.command("Show or Focus Hover")
    expect(code.page.locator(".monaco-hover:not(.workbench-hover):visible")).to_contain_text(
        "Nat.succ (n : Nat) : Nat"
    )
    code.page.keyboard.press("Escape")
    code.command("View: Focus Problems (Errors, Warnings, Infos)")
    expect(code.page.locator(".markers-panel")).to_contain_text("type mismatch")
    expect(code.problem_count).to_have_attribute("aria-label", re.compile(r"^Errors: 1\b"))


def lean_servers(code):
    return descendants(code.process.pid, "--server")


def test_as_the_proxy_in_an_editor_started_from_the_desktop(start_vscode, project, home):
    (home / ".local").mkdir()
    (home / ".local/bin").symlink_to(SERVER.parent)
    code = start_vscode(server_on_path=False)
    code.open(project, project / "tactic.lean")
    mark_fix_and_score(code)
    see_leans_error_and_hover(code)

    before = lean_servers(code)
    code.command("DMI: Restart the Server")
    wait_until_gone(before)
    expect(code.status).to_contain_text("1/4 closed (stale)")
    assert len(before) == len(wait_for(lambda: lean_servers(code), lambda: "no Lean server")) == 1


@pytest.mark.slow
def test_as_a_companion_of_the_official_extension(start_vscode, tools, vsix, installed, project, home):
    shutil.copytree(installed, home / "extensions")
    (home / "extensions/extensions.json").unlink()
    tools.install(home, home / "extensions", tools.build_official_stand_in(vsix.parent))
    code = start_vscode(extensions=home / "extensions")
    code.open(project, project / "tactic.lean")
    expect(code.lenses).to_contain_text("Score")
    score_public_problems(code)
    expect(code.lenses).to_contain_text("1/4 closed")
    see_leans_error_and_hover(code)
    code.page.locator(".editor-group-container.active .monaco-editor").click()
    code.command("DMI: Restart File")
    expect(code.notification("The official restart ran.")).to_be_visible()
    (companion,) = descendants(code.process.pid, "--companion")
    assert len(lean_servers(code)) == 1
    assert descendants(companion.pid, "--server") == []

    code.configure({"dmi-lean.mode": "proxy"})
    wait_until_gone([companion])
    wait_for(lambda: len(lean_servers(code)) == 2, lambda: lean_servers(code))


@pytest.mark.slow
def test_the_live_loop(start_vscode, project):
    code = start_vscode({"dmi-lean.goals": {"problems": str(project / "public-problems.json")}})
    code.open(project, project / "tactic.lean")
    # VS Code drops a refresh of the lenses if the editor loses the focus just after it.
    code.status.evaluate(BLUR_WHEN_SCORED)
    code.click_lens("Score dmi_auto", code.status.filter(has_text=re.compile("scoring|closed")))
    expect(code.lenses).to_contain_text("1/4 closed")

    code.replace_text(tactic("rfl", "(simp; done)", "omega"))
    code.page.keyboard.press("Control+s")
    expect(code.lenses).to_contain_text("3/4 closed (+2, -0)")
    expect(code.editor).to_contain_text(re.compile(r"omega.*closes\s2"))

    code.replace_text(tactic("rfl", "decide"))
    code.page.keyboard.press("Shift+Alt+s")
    expect(code.status).to_contain_text("1/4 closed (+0, -2)")
    code.click_lens("modular", code.page.locator(".tab").nth(1))
    expect(code.report()).to_contain_text(re.compile(r"Lost.*parity"))

    code.command("DMI: Get the Best Text Back")
    expect(code.page.locator(".view-lines").first).to_contain_text("omega")
    code.page.locator(".editor-group-container .monaco-editor").first.click()
    code.page.get_by_role("button", name="Score Again on the Same Goals").click()
    expect(code.report()).to_contain_text("3/4 closed")

    code.command("DMI: Show the History…")
    code.pick("1/4 closed on public-problems.json")
    expect(code.editor).to_contain_text("decide")
    code.command("DMI: Compare With…")
    code.pick("3/4 closed on public-problems.json")
    expect(code.page.locator(".view-lines").last).to_contain_text(re.compile(r"Lost:\sswap,\sparity"))

    code.configure({"dmi-lean.scoreWhileTyping": True})
    code.replace_text(tactic("fail", "done"))

    def types_and_is_scored():
        # The setting may reach the server after the first edit.
        if "stale" in code.status.inner_text():
            code.page.keyboard.type(" ", delay=1500)
        return "0/4 closed" in code.status.inner_text()

    wait_for(types_and_is_scored, code.status.inner_text)

    code.configure({"dmi-lean.scoreWhileTyping": False})
    code.replace_text(tactic("fail", "sleep 500000"))
    code.command("DMI: Score")
    expect(code.status).to_contain_text("0/4 closed (forecast)")
    code.notification("Scoring").get_by_role("button", name="Cancel").click()
    expect(code.status).to_contain_text("stale")


def try_a_tactic(code, project):
    (project / "Notes.lean").write_text(NOTES)
    code.open_file(project / "Notes.lean")
    expect(code.status).to_be_hidden()
    code.command("DMI: Try a Tactic on This File…")
    code.answer("Try a tactic", "omega")
    code.click_lens("omega closes this", code.editor.filter(has_text=re.compile(r"by\somega")), times=2)
    expect(code.editor).to_contain_text(re.compile(r"a\s:=\sby\somega.*2\s:=\ssorry"))


def prove_a_file(code):
    code.replace_text(NOTES)
    code.command("DMI: Prove Every Sorry in This File")
    expect(code.lenses).to_contain_text(["Use", "false"])
    code.click_lens("✓ Use", code.editor.filter(has_not_text=re.compile(r"a\s:=\ssorry")), times=2)
    expect(code.editor).to_contain_text(re.compile(r"theorem\swrong"))


def fill_a_hole(code, project):
    code.open_file(two_holes(project / "puzzle") / "Submission.lean")
    expect(code.lenses).to_contain_text(["1/2 holes proved", "✓ proved", "✗ unfinished"])
    code.status.click()
    code.pick("two")
    expect(code.cursor).to_contain_text("Ln 4")
    code.open_file(project / "puzzle/Submission/Helpers.lean")
    expect(code.page.locator(".editor-group-container.active .squiggly-warning")).to_have_count(1)
    code.replace_text("theorem help : 2 = 2 := rfl\n")
    expect(code.status).to_contain_text("1/2 holes proved (stale)")
    code.page.keyboard.press("Shift+Alt+s")
    expect(code.status).to_contain_text("2/2 holes proved")


@pytest.mark.slow
def test_the_testing_view_the_profile_and_other_kinds_of_file(start_vscode, project):
    (project / "tactic.lean").write_text(WITH_HELPER)
    odd = "«$(zap)[x](command:workbench.action.reloadWindow)<b>»"
    (project / "odd.json").write_text(
        json.dumps([*PROBLEMS[:1], PROBLEMS[3] | {"id": odd, "family": "$(zap)"}])
    )
    code = start_vscode({"dmi-lean.explainAfterScore": False, "dmi-lean.mode": "companion"})
    code.open(project, project / "tactic.lean")
    code.command("DMI: Score on a Problems File…")
    code.choose_file("Score on a problems file", project / "odd.json")
    expect(code.status).to_contain_text("1/2 closed")
    expect(code.lenses).to_contain_text("$(zap)")

    code.command("Testing: Focus on Test Explorer View")
    rows = code.page.locator(".test-explorer .monaco-list-row")
    rows.filter(has_text="tactic.lean").locator(".monaco-tl-twistie").click(modifiers=["Alt"])
    expect(rows.filter(has_text="add_zero")).to_have_attribute("aria-label", re.compile("Passed"))
    failed = rows.filter(has_text=odd)
    expect(failed).to_have_attribute("aria-label", re.compile("Failed"))

    code.command("DMI: Profile the Tactic")
    expect(code.report().locator("#flames")).to_contain_text("finish")
    expect(code.editor).to_contain_text(re.compile(r"contradiction.*closes\s0"))
    expect(code.editor.locator(".squiggly-inline-unnecessary").first).to_contain_text("contradiction")
    code.command("Test Results: Focus on Test Results View")
    expect(code.page.locator(".part.panel")).to_contain_text("Stuck in `omega` (finish, line 3)")
    code.page.locator(".tab", has_text="Profile of").get_by_role("button").click()

    code.command("Test: Rerun Failed Tests")
    expect(code.status).to_contain_text("1/2 closed; part run of 1 in 2 goals: 0 closed")
    rows.filter(has_text="add_zero").hover()
    rows.filter(has_text="add_zero").get_by_role("button", name="Run Test").click()
    expect(code.status).to_contain_text("1/2 closed; part run of 1 in 2 goals: 1 closed")

    failed.click(button="right")
    code.choose_from_menu("Why Is This Goal Open?")
    expect(code.page.locator(".view-lines").last).to_contain_text(re.compile(r"Stuck\sin.*⊢\stwice"))
    failed.click(button="right")
    code.choose_from_menu("Open This Goal")
    expect(code.editor).to_contain_text(re.compile(r"def\stwice"))
    expect(code.status).to_be_hidden()
    expect(code.cursor).to_contain_text("Col 3")

    code.page.locator(".tab", has_text="tactic.lean").click()
    code.command("DMI: Explain the Branches")
    expect(code.report()).to_contain_text("Only it")
    expect(code.report()).to_contain_text(odd)
    expect(code.report().locator("a, b")).to_have_count(0)

    code.command("View: Close All Editor Groups")
    try_a_tactic(code, project)
    prove_a_file(code)
    fill_a_hole(code, project)


@pytest.mark.slow
def test_several_folders_each_with_its_server_and_settings(start_vscode, project, tmp_path):
    other = tmp_path / "other"
    (other / ".vscode").mkdir(parents=True)
    (other / ".vscode/settings.json").write_text(json.dumps({"dmi-lean.goals": {"count": 3}}))
    nested = shutil.copytree(project, other / "nested")
    (nested / "tactic.lean").write_text(tactic("sorry"))
    both = tmp_path / "both.code-workspace"
    both.write_text(json.dumps({"folders": [{"path": str(project)}, {"path": str(other)}]}))
    code = start_vscode({"dmi-lean.explainAfterScore": False, "workbench.editor.enablePreview": False})
    code.open(both, nested / "tactic.lean")
    expect(code.status).to_contain_text("invalid")
    code.page.get_by_role("treeitem", name="tactic.lean").first.click()
    expect(code.status).to_contain_text("not scored")

    code.command("DMI: New Submission…")
    code.pick("chain")
    code.pick("other")
    expect(code.editor).to_contain_text("omega")
    code.command("DMI: Score")
    expect(code.status).to_contain_text("/3 closed")

    code.page.locator(".tab", has_text="my entry").click()
    score_public_problems(code)
    expect(code.status).to_contain_text("1/4 closed")
    code.command("DMI: Run as the Judge")
    expect(code.notification("own file agrees")).to_contain_text("counts 1 of 4")
    code.command("DMI: Score on Another Seed…")
    code.answer("Score on another seed", "7")
    expect(code.status).to_contain_text("/40 closed")
    code.command("DMI: Score over Many Seeds…")
    code.answer("Score over many seeds", "2-3")
    expect(code.status).to_contain_text("/80 closed")

    expect(code.problem_count).to_have_attribute("aria-label", re.compile(r"^Errors: 1\b"))
    assert {server.cwd() for server in lean_servers(code)} == {str(project), str(other), str(nested)}


@pytest.mark.slow
def test_nothing_runs_until_trusted_and_what_is_missing_is_named(start_vscode, project, monkeypatch):
    monkeypatch.delenv("DMI_LEAN_BIN")
    monkeypatch.setenv("DMI_LEAN_CACHE", str(project.with_name("empty cache")))
    settings = {"security.workspace.trust.enabled": True, "security.workspace.trust.startupPrompt": "never"}
    code = start_vscode(settings, server_on_path=False)
    code.open(project)
    code.page.get_by_role("treeitem", name="tactic.lean").click()
    expect(code.page.locator('[id="status.workspaceTrust"]')).to_contain_text("Restricted Mode")
    code.page.keyboard.press("F1")
    code.page.keyboard.type("DMI: Score")
    expect(code.picker).to_contain_text("No matching commands")
    expect(code.notifications).to_have_count(0)

    code.command("Workspaces: Manage Workspace Trust")
    code.page.get_by_role("button", name="Trust", exact=True).click()
    missing = code.notification("dmi-lean-lsp, was not found")
    expect(missing).to_have_count(1)
    missing.get_by_role("button", name="Locate the Server…").click()
    code.choose_file("Where is dmi-lean-lsp?", SERVER)
    expect(code.notification("Lean was not found").get_by_role("button", name="Install Lean")).to_be_visible()


def test_a_quick_fix_works_though_lean_reports_while_its_menu_is_open(start_vscode, project):
    gate = project / "gate"
    waits = f"while !(← System.FilePath.pathExists {json.dumps(str(gate))}) do IO.sleep 50"
    (project / "tactic.lean").write_text(
        tactic("rfl", "sorry") + f"#eval show IO Unit from do {waits}\nexample : Nat := true\n"
    )
    code = start_vscode()
    code.open(project, project / "tactic.lean")
    expect(code.lenses).to_contain_text("Score")
    code.go_to(3, 7)
    offer_the_fix_for_sorry(code)
    before = code.problem_count.get_attribute("aria-label")
    gate.touch()
    expect(code.problem_count).not_to_have_attribute("aria-label", before)
    # VS Code fetches the actions again a moment later, and shows no sign of it.
    code.page.wait_for_timeout(2000)
    code.page.keyboard.press("Enter")
    expect(code.editor).not_to_contain_text("sorry")
