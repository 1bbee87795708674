"""The commands on parts, seeds and the history."""

import shutil

import pytest

from lsp_proxy.uris import path_of
from tests.e2e.proxy.live.support import BRANCHY, settles, statuses
from tests.e2e.proxy.raw_client import at
from tests.e2e.proxy.samples import BASELINE, OMEGA, applied

pytestmark = pytest.mark.xdist_group("live-commands")


def test_the_best_text_comes_back_as_an_edit(client, tmp_path):
    uri = client.open(tmp_path / "tactic.lean", BRANCHY)
    assert client.command("dmi.restoreBest", uri=uri) is None
    client.command("dmi.score", uri=uri)
    client.change(uri, OMEGA)
    client.command("dmi.score", uri=uri)

    client.answers["workspace/applyEdit"] = lambda params: {"applied": False}
    assert (
        "did not accept"
        in client.reply(client.start_command("dmi.restoreBest", uri=uri)).json["error"]["message"]
    )
    client.answers["workspace/applyEdit"] = lambda params: {"applied": True}
    assert client.command("dmi.restoreBest", uri=uri) == {"solved": 3, "total": 4}
    assert applied(OMEGA, client.received("workspace/applyEdit")[-1]["edit"]) == BRANCHY
    client.change(uri, BRANCHY.replace("\n", "\r\n"))
    assert client.command("dmi.restoreBest", uri=uri)["unchanged"]
    assert len(client.received("workspace/applyEdit")) == 2


def test_a_part_run_stands_beside_the_score_and_stays_out_of_the_history(client, tmp_path):
    uri = client.open(tmp_path / "tactic.lean", BASELINE)
    client.command("dmi.score", uri=uri)
    client.change(uri, OMEGA)
    report = client.command("dmi.scorePart", uri=uri, onlyOpen=True)
    assert ([goal["id"] for goal in report["goals"]], report["partOf"]) == (["parity", "twice"], 4)
    assert client.lenses(uri)[:2] == ["2/4 closed (stale)", "part run of 2 in 4 goals: 1 closed (+1, -0)"]
    assert settles(client, uri, "stale")["part"]["report"] == report
    report = client.command("dmi.scorePart", uri=uri, goals=["same"], families=["list"])
    assert [goal["status"] for goal in report["goals"]] == ["closed", "open"]

    (run,) = client.command("dmi.history", uri=uri)["runs"]
    assert run["label"] == "2/4 closed on four.json"
    (tmp_path / "other.lean").write_text(BASELINE)
    for other in ({"digest": run["source_sha256"]}, {"file": "other.lean"}):
        comparison = client.command("dmi.compare", uri=uri, **other)
        assert (comparison["gained"], comparison["lost"]) == (["parity"], ["nil"])
    client.change(uri, OMEGA + "\n")
    assert not any("part run" in title for title in client.lenses(uri))


def test_the_save_that_an_editor_makes_for_a_part_run_starts_no_score(client, tmp_path):
    uri = client.open(tmp_path / "tactic.lean", BASELINE)
    client.command("dmi.score", uri=uri)
    client.change(uri, OMEGA)
    client.command("dmi.scorePart", uri=uri, goals=["parity"], saving=True)
    client.save(uri)
    client.command("dmi.report", uri=uri)
    assert [it["stale"] for it in settles(client, uri, "stale")["verdicts"]["goals"]] == [
        True,
        False,
        True,
        True,
    ]
    client.save(uri)
    assert settles(client, uri, "scored")["text"] == "2/4 closed (+1, -1)"


def test_a_cancelled_run_of_other_seeds_leaves_the_old_goals(client, tmp_path):
    uri = client.open(tmp_path / "tactic.lean", OMEGA.replace("first", "first | (sleep 100; fail)"))
    [goal] = client.command("dmi.score", uri=uri, seed=1, count=1)["goals"]
    client.messages.clear()
    scoring = client.start_command("dmi.score", uri=uri, seeds="2-200", count=1)
    live = client.wait(lambda: client.received("dmi/verdict"))[0]
    client.notify("$/cancelRequest", {"id": scoring})
    assert client.reply(scoring).json["error"]["code"] == -32800
    assert [it["sig"] for it in settles(client, uri, "scored")["verdicts"]["goals"]] == [goal["sig"]]
    assert "cancelling…" in [status["text"] for status in statuses(client, uri)]
    for other in ({"set": live["set"]}, {"seed": live["goal"]["seed"]}):
        assert (
            "error" in client.reply(client.start_command("dmi.whyOpen", uri=uri, id=goal["id"], **other)).json
        )
    assert goal["sig"] in client.command("dmi.whyOpen", uri=uri, id=goal["id"], seed=1)["text"]


def test_seeds_give_an_estimate_and_are_kept_for_the_next_run(client, tmp_path):
    uri = client.open(tmp_path / "tactic.lean", OMEGA)
    report = client.command("dmi.score", uri=uri, seeds="2-4", count=3)
    assert (report["total"], {goal["seed"] for goal in report["goals"]}) == (9, {2, 3, 4})
    assert f"{report['estimate']['meanUnsolved']:.1f} open per set" in client.lenses(uri)[-1]
    assert "seeds 2-4" in client.request("textDocument/hover", at(uri, 0, 9))["contents"]["value"]
    assert client.request("textDocument/hover", at(uri, 0, 30)) is None
    assert client.command("dmi.scoreAgain", uri=uri)["goalSet"] == report["goalSet"]
    assert client.command("dmi.score", uri=uri)["goalSet"] == "four.json"


def test_the_public_problems_are_offered_and_run_as_the_judge(client, tmp_path):
    uri = client.open(tmp_path / "tactic.lean", OMEGA)
    assert "public-problems.json" not in [offer["label"] for offer in client.command("dmi.goalSets", uri=uri)]
    shutil.copy(client.problems, tmp_path / "public-problems.json")
    offer = client.command("dmi.goalSets", uri=uri)[0]
    assert offer["label"] == "public-problems.json"
    judged = client.command("dmi.scoreAsJudge", uri=uri, **offer["goals"])["asJudge"]
    assert (judged["agrees"], judged["solved"]) == (True, 2)
    assert client.received("window/showMessage")[-1]["message"] == judged["summary"]


def test_a_new_submission_overwrites_nothing(client, tmp_path):
    created = path_of(
        client.command("dmi.newSubmission", folder=str(tmp_path / "new"), **{"from": "chain"})["uri"]
    )
    assert "omega" in created.read_text(encoding="utf-8")
    assert "error" in client.reply(client.start_command("dmi.newSubmission", folder=str(created.parent))).json
    assert "omega" in created.read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("command", "arguments", "cause"),
    [
        ("dmi.score", {"seed": "one"}, "`seed`"),
        ("dmi.score", {"sead": 1}, "`sead`"),
        ("dmi.score", {"seeds": "9-1"}, "backwards"),
        ("dmi.score", {"tier": "easy"}, "easy"),
        ("dmi.score", {"problems": "absent.json"}, "absent.json"),
        ("dmi.score", {"uri": "file:///elsewhere.lean"}, "elsewhere.lean is not open"),
        ("dmi.score", {"uri": None}, "`uri`"),
        ("dmi.openGoal", {"id": "absent"}, "absent"),
        ("dmi.whyOpen", {"id": "same"}, "no score yet"),
        ("dmi.guess", {}, "no command dmi.guess"),
    ],
)
def test_bad_arguments_get_an_error_that_names_the_cause(client, tmp_path, command, arguments, cause):
    uri = client.open(tmp_path / "tactic.lean", OMEGA)
    error = client.reply(client.start_command(command, **{"uri": uri, **arguments})).json["error"]
    assert cause in error["message"]
    assert "data" not in error
    assert settles(client, uri, "unscored")
