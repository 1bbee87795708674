"""The page of `dmi-lean bench --html`, in Chromium with no network."""

import subprocess
import sys

import pytest
from playwright.sync_api import expect

from tests.e2e.editors.support import PATIENCE_SECONDS

TEXT = """\
theorem both : 1 = 1 := by rfl
theorem «</script><img src=x>» (n : Nat) : n < n + 1 := sorry
theorem neither : "<img src=x>" = "" := sorry
theorem broken : Nat.«<img src=x>» := sorry
"""
ALIKE = 'first | fail "the same long beginning of both" | '
TACTICS = ["--tactic", f"{ALIKE}rfl", "--tactic", f"{ALIKE}omega -- <a href=x>"]


@pytest.mark.slow
def test_the_plot_and_the_filters(lean, browser, tmp_path):
    (tmp_path / "A.lean").write_text(TEXT, encoding="utf-8")
    command = [sys.executable, "-m", "harness.cli", "bench", "A.lean", *TACTICS, "--html"]
    refused = subprocess.run([*command, "A.lean"], cwd=tmp_path, capture_output=True)
    assert (refused.returncode, (tmp_path / "A.lean").read_text("utf-8")) == (2, TEXT)
    done = subprocess.run([*command, "page.html"], cwd=tmp_path, capture_output=True, check=True)
    assert done.stdout.startswith(b"2 of 3 theorems closed")

    page, troubles, requests = browser.new_page(), [], []
    page.set_default_timeout(PATIENCE_SECONDS * 1000)
    page.on("pageerror", lambda error: troubles.append(error))
    page.on("console", lambda message: troubles.append(message.text))
    page.on("request", lambda request: requests.append(request.url))
    page.goto((tmp_path / "page.html").as_uri())
    page.locator("#cactus .legendtext").last.wait_for()
    first, second, *others = page.locator("#cactus .legendtext").all_text_contents()
    assert (first[-3:], second[-10:], others) == ("rfl", "<a href=x>", ["union", "own proofs"])
    assert [it.locator(".point").count() for it in page.locator("#cactus .scatter").all()] == [1, 2, 2, 1]
    names = page.locator("#goals td:first-child")
    page.select_option("#which", f"Closed only by {second}")
    assert names.all_inner_texts() == ["«</script><img src=x>»"]
    page.select_option("#which", "All theorems")
    page.fill("#search", "NEI")
    assert (names.all_inner_texts(), page.inner_text("#count")) == (["neither"], "1 of 3")
    assert "broken" in page.text_content("#skipped")
    assert (troubles, len(requests), page.locator("img, #cactus .legend a").count()) == ([], 1, 0)

    page.select_option("#which", "Closed by some tactic")
    page.fill("#search", "both")
    page.goto("about:blank")
    page.go_back()
    expect(page.locator("#search")).to_have_value("both", timeout=PATIENCE_SECONDS * 1000)
    expect(names).to_have_text(["both"], timeout=PATIENCE_SECONDS * 1000)
