"""A score follows edits, saves and changes on disk."""

import json
import shutil

import pytest

from harness.goals.problems import read_problems
from tests.e2e.proxy.live.support import BRANCHY, GOALS, configure, hints, settles, statuses
from tests.e2e.proxy.raw_client import at, span
from tests.e2e.proxy.samples import BASELINE, OMEGA, Busy, running

pytestmark = pytest.mark.xdist_group("live-scores")


def test_the_companion_offers_our_features_and_starts_no_server(client):
    providers = {name for name in client.greeting["capabilities"] if name.endswith("Provider")}
    assert providers == {"codeActionProvider", "codeLensProvider", "hoverProvider", "inlayHintProvider"}
    assert client.greeting["capabilities"]["positionEncoding"] == "utf-16"
    assert running(client, "--server") == []


def test_saving_scores_and_shows_what_was_gained_and_lost(client, tmp_path):
    uri = client.open(tmp_path / "tactic.lean", BASELINE)
    client.save(uri)
    assert settles(client, uri, "scored")["text"] == "2/4 closed"
    assert [status["state"] for status in statuses(client, uri)] == ["unscored", "running", "scored"]
    assert [verdict["done"] for verdict in client.received("dmi/verdict")] == [1, 2, 3, 4]

    client.change(uri, OMEGA)
    assert settles(client, uri, "stale")["text"] == "2/4 closed (stale)"
    client.change(uri, BASELINE)
    assert client.lenses(uri)[0] == "2/4 closed"

    refreshes = len(client.received("workspace/codeLens/refresh"))
    client.change(uri, OMEGA)
    client.save(uri)
    assert settles(client, uri, "scored")["report"]["change"] == {"gained": ["parity"], "lost": ["nil"]}
    total, *others = client.request("textDocument/codeLens", {"textDocument": {"uri": uri}})
    assert (total["command"]["title"], total["command"]["command"]) == (
        "2/4 closed (+1, -1)",
        "dmi.scoreAgain",
    )
    assert {lens["command"]["command"] for lens in others} == {"editor.report"}
    assert len(client.received("workspace/codeLens/refresh")) >= refreshes + 2

    configure(client, scoreOnSave=False)
    client.change(uri, BASELINE)
    client.save(uri)
    client.lenses(uri)
    assert client.command("dmi.report", uri=uri)["stale"]
    assert statuses(client, uri)[-1]["state"] == "stale"
    client.close_document(uri)
    settles(client, uri, "closed")


def test_a_newer_edit_cancels_an_older_run(client, tmp_path, cases):
    configure(client, scoreWhileTyping=True, goalTimeout=300)
    uri = client.open(tmp_path / "tactic.lean", "")
    client.change(uri, (cases / "faults" / "never-ends.lean").read_text())
    client.wait(lambda: len(client.received("dmi/verdict")) == 3)
    busy = Busy(client)
    client.change(uri, BASELINE)
    assert settles(client, uri, "scored")["text"] == "2/4 closed"
    busy.assert_stops()
    assert [status["state"] for status in statuses(client, uri)].count("scored") == 1


def test_a_command_on_text_that_is_edited_meanwhile_ends_stale(client, tmp_path):
    uri = client.open(tmp_path / "tactic.lean", BASELINE.replace("first", "first | (sleep 300; fail)"))
    scoring = client.start_command("dmi.score", uri=uri)
    client.change(uri, OMEGA)
    closed = [goal["id"] for goal in client.result(scoring)["goals"] if goal["status"] == "closed"]
    assert closed == ["same", "nil"]
    assert client.lenses(uri)[0] == "2/4 closed (stale)"
    assert "scored" not in [status["state"] for status in statuses(client, uri)]
    assert client.received("dmi/verdict") == []


def test_a_goal_that_never_ends_is_bounded_by_the_setting_or_cancelled(client, tmp_path, cases):
    uri = client.open(tmp_path / "tactic.lean", (cases / "faults" / "never-ends.lean").read_text())
    params = {"command": "dmi.score", "arguments": [{"uri": uri}], "workDoneToken": "mine"}
    scoring = client.ask("workspace/executeCommand", params)
    client.wait(lambda: client.received("dmi/verdict"))
    client.command("dmi.cancel", uri=uri)
    assert "cancelling…" in [status["text"] for status in statuses(client, uri)]
    assert client.reply(scoring).json["error"]["code"] == -32800
    assert {step["token"] for step in client.received("$/progress")} == {"mine"}
    assert client.received("$/progress")[-1]["value"]["kind"] == "end"

    configure(client, goalTimeout=2)
    assert client.command("dmi.score", uri=uri)["goals"][-1]["status"] == "timeout"


def test_a_total_that_the_judge_would_not_give_is_marked_wherever_it_shows(client, tmp_path):
    uri = client.open(
        tmp_path / "tactic.lean", BASELINE + "".join(f"def d{n} : Nat := true\n" for n in range(101))
    )
    client.command("dmi.score", uri=uri)
    assert "judge-aborts" in client.codes(uri)
    assert "⚠ judge-aborts" in client.lenses(uri)
    assert "⚠ judge-aborts" in settles(client, uri, "scored")["text"]
    assert any("judge-aborts" in message for message in client.told())
    assert "judge-aborts" in client.request("textDocument/hover", at(uri, 0, 9))["contents"]["value"]


def test_a_score_outlasts_closing_and_goes_stale_with_its_problems_file(client, tmp_path):
    path, problems = tmp_path / "tactic.lean", tmp_path / "mine.json"
    problems.write_text(json.dumps(GOALS[:2]))
    uri = client.open(path, BRANCHY)
    client.command("dmi.score", uri=uri, problems="mine.json")
    client.command("dmi.explain", uri=uri)
    for text, total, hinted in [(OMEGA, "2/2 closed (stale)", False), (BRANCHY, "2/2 closed", True)]:
        client.close_document(uri)
        client.open(path, text)
        assert (client.lenses(uri)[0], bool(hints(client, uri))) == (total, hinted)

    problems.write_text(json.dumps(GOALS[:3]))
    client.wait(lambda: statuses(client, uri)[-1]["state"] == "stale")
    assert "problems file has changed" in client.command("dmi.report", uri=uri)["markdown"]
    assert hints(client, uri) == []
    assert client.command("dmi.scoreAgain", uri=uri)["total"] == 3
    assert client.lenses(uri)[0] == "3/3 closed"


def test_a_folder_that_was_moved_is_scored_on_its_own_problems(start, tmp_path):
    text = f"-- {tmp_path.name}\n{OMEGA}"
    (folder := tmp_path / "old").mkdir()
    (folder / "tactic.lean").write_text(text)
    (folder / "mine.json").write_text(json.dumps(GOALS))
    for name in ("here", "there"):
        folder = folder.rename(tmp_path / name)
        client = start("--companion")
        client.initialize(folder, options={"goals": {"problems": "mine.json"}})
        uri = client.open(folder / "tactic.lean", text)
        assert client.command("dmi.scoreAgain", uri=uri)["goalSet"] == "mine.json"


def test_a_refresh_that_the_editor_drops_is_asked_for_again(client, tmp_path):
    client.open(tmp_path / "tactic.lean", BASELINE)
    client.wait(lambda: len(client.received("workspace/codeLens/refresh")) >= 3)


def test_the_public_problems_beside_the_file_are_the_default(client, tmp_path):
    configure(client, goals=None)
    shutil.copy(client.problems, tmp_path / "public-problems.json")
    uri = client.open(tmp_path / "tactic.lean", OMEGA)
    client.save(uri)
    assert settles(client, uri, "scored")["report"]["goalSet"] == "public-problems.json"


def test_errors_of_the_judges_context_show_on_their_line_until_an_edit(client, tmp_path):
    uri = client.open(tmp_path / "tactic.lean", BASELINE + "/- 𝓧 -/ def dbl := 2\n")
    client.command("dmi.score", uri=uri)
    [found] = [item for item in client.diagnostics(uri) if item["code"] == "judge-context"]
    assert found["range"] == span(1, 13, 1, 16)
    assert len(set(client.codes(uri))) == len(client.codes(uri))
    client.change(uri, "\n", span(0, 0, 0, 0))
    client.lenses(uri)
    assert "judge-context" not in client.codes(uri)


def test_a_saved_byte_order_mark_scores_as_it_would_at_the_judge(client, tmp_path, judge):
    path = tmp_path / "tactic.lean"
    uri = client.open(path, BASELINE)
    client.lenses(uri)
    path.write_text(BASELINE, encoding="utf-8-sig")
    verdict = judge(path.read_text(encoding="utf-8"), read_problems(client.problems).goals)
    assert client.command("dmi.score", uri=uri)["fingerprint"] == verdict["fingerprint"]
    assert client.codes(uri).count("byte-order-mark") == 1
