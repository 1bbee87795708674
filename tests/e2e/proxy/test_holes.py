"""A LeanEval workspace in the editor."""

from tests.e2e.proxy.raw_client import eventually, is_running
from tests.leaneval.solving import workspace

HELPER = "theorem help : 2 = 2 := sorry\n"
SUBMISSION = """macro "dmi_auto" : tactic => `(tactic| rfl)
theorem one : 1 = 1 := by dmi_auto
theorem two : 2 = 2 := help"""


def test_holes_get_lenses_a_total_and_findings_that_follow_each_save(start, tmp_path):
    root = workspace(tmp_path, ["theorem one : 1 = 1", "theorem two : 2 = 2"], SUBMISSION, helpers=HELPER)
    client = start("--companion")
    client.initialize(root, options={"status": True})
    main = client.open(root / "Submission.lean", (root / "Submission.lean").read_text())
    helper = client.open(root / "Submission" / "Helpers.lean", HELPER)

    def status():
        return [it["text"] for it in client.received("dmi/status") if it["uri"] == main][-1:]

    client.wait(lambda: status() == ["1/2 holes proved"])
    lenses = client.request("textDocument/codeLens", {"textDocument": {"uri": main}})
    assert [(it["range"]["start"]["line"], it["command"]["title"]) for it in lenses] == [
        (0, "1/2 holes proved"),
        (3, "✓ proved"),
        (4, "✗ unfinished: It rests on sorry. It comes through help (Submission/Helpers.lean:1)."),
    ]
    assert (client.codes(main), client.codes(helper)) == ([], ["sorry"])

    client.change(helper, HELPER.replace("sorry", "by native_decide"))
    assert client.lenses(main)[:2] == ["1/2 holes proved (stale)", "✓ proved (stale)"]
    assert client.codes(helper) == ["axiom"]

    client.change(helper, proved := HELPER.replace("sorry", "rfl"))
    (root / "Submission" / "Helpers.lean").write_text(proved)
    client.save(helper)
    client.save(helper)
    client.wait(lambda: status() == ["2/2 holes proved"])
    assert client.command("dmi.holes", uri=helper)["complete"]
    assert (client.codes(helper), client.told()) == ([], [])

    client.close_document(helper)
    client.lenses(main)
    client.messages.clear()
    (root / "Submission" / "Helpers.lean").write_text(HELPER)
    client.wait(lambda: status() == ["1/2 holes proved"])
    assert client.received("dmi/status")[0]["text"] == "2/2 holes proved (stale)"

    started = [it for it in client.descendants() if it.name() == "lean"]
    assert started
    client.close_document(main)
    eventually(lambda: not any(map(is_running, started)))
