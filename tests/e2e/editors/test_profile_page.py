"""The page of `dmi-lean profile --html`, in Chromium with no network."""

import json
import subprocess
import sys

import pytest

from tests.e2e.editors.support import PATIENCE_SECONDS

TACTIC = """\
macro "close" : tactic => `(tactic| first | contradiction | omega | fail "</script><img src=x>")
macro "dmi_auto" : tactic => `(tactic| first | close | (induction ‹Nat› <;> close))
"""
GOALS = [{"id": "easy", "sig": "(n : Nat) : n < n + 1"}, {"id": "<b>", "sig": "(n : Nat) : n * n < 2"}]


@pytest.mark.slow
def test_the_flame_graph_leads_to_the_source_and_the_stuck_states(lean, browser, tmp_path):
    (tmp_path / "tactic.lean").write_text(TACTIC, encoding="utf-8")
    (tmp_path / "goals.json").write_text(json.dumps(GOALS))
    command = [
        sys.executable,
        "-m",
        "harness.cli",
        "profile",
        "tactic.lean",
        "goals.json",
        "--json",
        "--html",
    ]
    refused = subprocess.run([*command, "tactic.lean"], cwd=tmp_path, capture_output=True)
    assert (refused.returncode, (tmp_path / "tactic.lean").read_text("utf-8")) == (2, TACTIC)
    done = subprocess.run([*command, "page.html"], cwd=tmp_path, capture_output=True, check=True)
    assert json.loads(done.stdout)["solved"] == 1

    page, troubles, requests = browser.new_page(), [], []
    page.set_default_timeout(PATIENCE_SECONDS * 1000)
    page.on("pageerror", lambda error: troubles.append(error))
    page.on("console", lambda message: troubles.append(message.text))
    page.on("request", lambda request: requests.append(request.url))
    page.goto((tmp_path / "page.html").as_uri())
    page.locator("#flames .slice", has_text="induction").click()
    assert page.locator("#source .chosen").inner_text() == "(induction ‹Nat› <;> close)"
    assert "case succ" in page.locator(".stuck.chosen").first.inner_text()
    page.locator(".stuck a").first.click()
    assert page.locator("#source .chosen").inner_text() == "omega"
    assert page.locator("#source").inner_text() == TACTIC
    assert page.locator("#source .dead").first.inner_text() == "contradiction"
    assert (troubles, len(requests), page.locator("img, article b").count()) == ([], 1, 0)
