"""What comes after a first score in real VS Code: a part run after an edit, a cancel, a rename, a reload."""

import re

import pytest
from playwright.sync_api import expect

from tests.e2e.editors.support import tactic

pytestmark = [pytest.mark.xdist_group("vscode"), pytest.mark.slow]

GOOD, BAD = tactic("rfl", "omega"), tactic("rfl", "(simp; done)")
SETTINGS = {
    "dmi-lean.explainAfterScore": False,
    "dmi-lean.mode": "companion",
    "workbench.colorTheme": "Dark Modern",
    "testing.automaticallyOpenTestResults": "neverOpen",
}


class TestingView:
    __test__ = False

    def __init__(self, code):
        code.command("Testing: Focus on Test Explorer View")
        self.rows = code.page.locator(".test-explorer .monaco-list-row")
        self.expand()

    def expand(self):
        root = self.rows.first
        if root.get_attribute("aria-expanded") == "true":
            root.locator(".monaco-tl-twistie").click()
        root.locator(".monaco-tl-twistie").click(modifiers=["Alt"])

    def row(self, name):
        return self.rows.filter(has_text=name)

    def run(self, name):
        self.row(name).hover()
        self.row(name).get_by_role("button", name="Run Test").click()

    def expect(self, name, state, *, stale=False):
        expect(self.row(name)).to_have_attribute("aria-label", re.compile(state))
        expect(self.row(name).locator(".retired")).to_have_count(int(stale))
        expect(self.row(name).filter(has_text="(stale)")).to_have_count(int(stale))


def open_a_goal_and_profile(code, shots):
    code.command("DMI: Open This Goal")
    code.pick("twice_eq")
    expect(code.page.locator(".tab")).to_have_count(2)
    code.command("DMI: Profile the Tactic")
    expect(code.report().locator("#flames")).to_contain_text("omega")
    code.page.screenshot(path=shots / "profile.png")
    code.page.locator(".tab", has_text="Profile of").get_by_role("button").click()
    code.page.locator(".tab", has_text="tactic.lean").click()


def run_one_goal_after_edits(code, view, shots):
    # The second time, the scorer has kept its answer.
    for _ in range(2):
        view.expect("parity", "Passed")
        code.replace_text(BAD)
        view.expect("parity", "Passed", stale=True)
        view.run("parity")
        expect(code.active_tab).not_to_contain_class("dirty")
        expect(code.status).to_contain_text("3/4 closed (stale); part run of 1 in 4 goals: 0 closed")
        view.expect("parity", "Failed")
        view.expect("swap", "Passed", stale=True)
        code.command("Test Results: Focus on Test Results View")
        expect(code.page.locator(".part.panel")).to_contain_text("Stuck in")
        expect(code.page.locator(".part.panel .xterm-rows")).to_contain_text("⊢")
        code.page.screenshot(path=shots / "part.png")
        code.replace_text(GOOD)
        code.page.keyboard.press("Control+s")
        expect(code.status).to_have_text(re.compile(r"3/4 closed\s*$"))


def cancel_many_seeds(code, view):
    code.command("DMI: Score over Many Seeds…")
    code.answer("Score over many seeds", "2-300")
    expect(view.row("parity")).to_have_count(0)
    code.notification("Scoring").get_by_role("button", name="Cancel").click()
    expect(code.status).to_contain_text("3/4 closed")
    view.expand()
    expect(view.rows).to_have_count(8)
    view.expect("parity", "Passed")


def rename_and_reload(code, shots):
    code.command("View: Show Explorer")
    code.page.get_by_role("treeitem", name="tactic.lean").click()
    code.page.keyboard.press("F2")
    code.page.locator(".explorer-folders-view input").fill("mine.lean")
    code.page.keyboard.press("Enter")
    expect(code.active_tab).to_contain_text("mine.lean")
    expect(code.status).to_contain_text("3/4 closed")
    code.command("DMI: Get the Best Text Back")
    expect(code.notification("You already have the best text")).to_be_visible()

    code.command("DMI: Show the Report")
    expect(code.report()).to_contain_text("3/4 closed")
    code.command("View: Join All Editor Groups")
    code.page.locator(".tab", has_text="Report on").click()
    with code.page.expect_navigation():
        code.command("Developer: Reload Window")
    expect(code.report()).to_contain_text("3/4 closed")
    expect(code.status).to_contain_text("3/4 closed")
    code.page.screenshot(path=shots / "reloaded.png")


def test_every_view_follows_the_newest_verdict(start_vscode, project, tmp_path):
    (project / "tactic.lean").write_text(GOOD)
    code = start_vscode(SETTINGS)
    code.open(project)
    code.page.get_by_role("treeitem", name="tactic.lean").click()
    expect(code.status).to_contain_text("not scored")
    code.page.keyboard.press("F1")
    code.page.keyboard.type("DMI: Score")
    expect(code.picker).to_contain_text("Score Again")
    code.page.keyboard.press("Enter")
    expect(code.status).to_contain_text("3/4 closed")

    open_a_goal_and_profile(code, tmp_path)
    view = TestingView(code)
    run_one_goal_after_edits(code, view, tmp_path)
    cancel_many_seeds(code, view)
    rename_and_reload(code, tmp_path)
