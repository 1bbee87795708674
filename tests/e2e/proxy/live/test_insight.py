"""What the editor shows of a tactic's branches and open goals."""

import pytest

from lsp_proxy.uris import path_of
from tests.e2e.proxy.live.support import BRANCHY, GOALS, actions, configure, hints, settles, statuses
from tests.e2e.proxy.raw_client import at, eventually, span
from tests.e2e.proxy.samples import applied, edit_of

pytestmark = pytest.mark.xdist_group("live-insight")


def test_branch_hints_follow_a_score_and_go_with_an_edit(client, tmp_path):
    configure(client, explainAfterScore=True)
    uri = client.open(tmp_path / "tactic.lean", BRANCHY)
    client.command("dmi.score", uri=uri)
    eventually(lambda: "only it" in str(hints(client, uri)))
    found = hints(client, uri)
    assert client.received("workspace/inlayHint/refresh")
    assert [hint["position"] for hint in found] == [
        span(n, c, 0, 0)["start"] for n, c in [(1, 16), (2, 16), (3, 7), (4, 10)]
    ]
    assert [hint["label"].rsplit(",", 1)[0] for hint in found[::3]] == [
        "▸ closes 2, only it 1",
        "▸ closes 1, only it 1",
    ]
    faded = [item for item in client.diagnostics(uri) if item.get("tags") == [1]]
    assert span(2, 4, 2, 16) in [item["range"] for item in faded]
    assert "never" in settles(client, uri, "scored")["reasons"]["twice"]
    assert "never" in client.command("dmi.report", uri=uri)["markdown"]

    client.change(uri, "\n", span(0, 0, 0, 0))
    assert (hints(client, uri), client.codes(uri)) == ([], [])


def test_a_profile_marks_helper_macros_and_an_edit_to_a_late_stage_is_forecast(client, tmp_path):
    helper = 'macro "close" : tactic => `(tactic| first | /- 𝓧 -/ contradiction | omega)\n'
    text = helper + 'macro "dmi_auto" : tactic => `(tactic| first | close | (induction ‹Nat› <;> close))\n'
    uri = client.open(tmp_path / "tactic.lean", text)
    client.command("dmi.score", uri=uri)
    assert "case zero" in client.command("dmi.whyOpen", uri=uri, id="twice")["text"]
    assert [node["wins"] for node in client.command("dmi.profile", uri=uri)["nodes"]] == [0, 2, 2, 0]
    assert [(it["position"]["line"], it["label"].split(",")[0]) for it in hints(client, uri)][:2] == [
        (0, "▸ closes 0"),
        (0, "▸ closes 2"),
    ]
    assert span(0, 53, 0, 66) in [it["range"] for it in client.diagnostics(uri) if it.get("tags") == [1]]
    assert "proof of 2 goals" in client.request("textDocument/hover", at(uri, 0, 71))["contents"]["value"]
    assert "def dbl" in settles(client, uri, "scored")["stuck"]["twice"]
    page = client.command("dmi.profilePage", uri=uri)["uri"]
    assert "case zero" in path_of(page).read_text(encoding="utf-8")
    assert client.received("window/showDocument") == [{"uri": page, "external": True}]

    client.messages.clear()
    client.change(uri, text.replace("(induction ‹Nat› <;> close)", "(sleep 500; simp)"))
    assert (hints(client, uri), client.codes(uri)) == ([], [])
    scoring = client.start_command("dmi.score", uri=uri)
    client.wait(lambda: client.received("dmi/verdict"))
    assert client.lenses(uri)[0].endswith("closed (forecast)")
    assert client.result(scoring)["solved"] == 3
    verdicts = client.received("dmi/verdict")
    assert [it.get("provisional") for it in verdicts] == [True] * 4 + [None] * 4
    assert [it["goal"]["status"] for it in verdicts if it["goal"]["id"] == "nil"] == ["open", "closed"]
    assert client.lenses(uri)[0] == "3/4 closed (+1, -0)"


def test_reordering_is_offered_once_a_rescore_shows_it_cheaper(client, tmp_path):
    text = BRANCHY.replace("(simp; done)", "((iterate 30 (try (simp; fail))); simp; done)")
    uri = client.open(tmp_path / "tactic.lean", text)
    assert actions(client, uri, span(2, 0, 2, 0)) == {}
    before = client.command("dmi.score", uri=uri)
    assert client.command("dmi.explain", uri=uri)["reordering"]
    [action] = actions(client, uri, span(2, 0, 2, 0)).values()
    client.change(uri, applied(text, edit_of(client, action)))
    assert actions(client, uri, span(2, 0, 2, 0)) == {}
    after = client.command("dmi.scoreAgain", uri=uri)
    assert after["fingerprint"] == before["fingerprint"]
    assert sum(goal["heartbeats"] for goal in after["goals"]) < sum(
        goal["heartbeats"] for goal in before["goals"]
    )


def test_an_open_goal_is_explained_and_opened_as_a_file(client, tmp_path):
    uri = client.open(tmp_path / "tactic.lean", BRANCHY)
    client.command("dmi.score", uri=uri)
    why = client.command("dmi.whyOpen", uri=uri, id="twice")["text"]
    assert all(part in why for part in ("dbl n = 2 * n", "never", "omega could not"))

    command = actions(client, uri, span(0, 9, 0, 9))["Open the goal twice"]["command"]
    opened = client.command(command["command"], **command["arguments"][0])["uri"]
    [shown] = client.received("window/showDocument")
    text, cursor = path_of(opened).read_text(encoding="utf-8"), shown["selection"]["start"]
    assert (shown["uri"], text.split("\n")[cursor["line"]][cursor["character"] :]) == (opened, "dmi_auto")
    assert all(part in text for part in (GOALS[-1]["preamble"], BRANCHY, GOALS[-1]["sig"]))
    client.open(path_of(opened), text + "axiom a : True\n")
    assert (client.lenses(opened), client.codes(opened), statuses(client, opened)) == ([], [], [])
