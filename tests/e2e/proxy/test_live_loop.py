"""Scores and insight, from a companion that the tests share."""

import json
import shutil

import pytest

from harness.goals.problems import read_problems
from lsp_proxy.uris import path_of
from tests.e2e.proxy.raw_client import at, eventually, span
from tests.e2e.proxy.samples import BASELINE, LITERALS, OMEGA, Busy, applied, edit_of, running

pytestmark = pytest.mark.xdist_group("live-loop")

CAPABILITIES = {
    "window": {"workDoneProgress": True, "showDocument": {"support": True}},
    "textDocument": {**LITERALS, "publishDiagnostics": {"tagSupport": {"valueSet": [1]}}},
    "workspace": {
        "applyEdit": True,
        "codeLens": {"refreshSupport": True},
        "inlayHint": {"refreshSupport": True},
    },
}
OPTIONS = {"dmi": {"status": True, "reportCommand": "editor.report", "advertiseCommands": False}}
GOALS = [
    {"id": "same", "family": "arith", "sig": "(n : Nat) : n = n"},
    {"id": "parity", "family": "modular", "sig": "(n : Nat) (h : n % 4 = 1) : n % 2 = 1"},
    {"id": "nil", "family": "list", "sig": "(xs : List Nat) : xs ++ [] = xs"},
    {
        "id": "twice",
        "family": "recursive",
        "sig": "(n : Nat) : dbl n = 2 * n",
        "preamble": "def dbl : Nat → Nat\n  | 0 => 0\n  | n + 1 => dbl n + 2",
    },
]
BRANCHY = """\
macro "dmi_auto" : tactic => `(tactic| first
  | (simp; done)
  | fail "never"
  | rfl
  | omega)
"""


@pytest.fixture(scope="module")
def session(start_shared, tmp_path_factory):
    client = start_shared("--companion")
    root = tmp_path_factory.mktemp("root")
    client.greeting = client.initialize(root, CAPABILITIES, OPTIONS)
    client.problems = root / "four.json"
    client.problems.write_text(json.dumps(GOALS))
    # While a submission is open, the scorer's Lean stays warm for the next test.
    client.open(root / "tactic.lean", BASELINE)
    client.versions.clear()
    yield client
    assert client.stderr == ""


@pytest.fixture
def client(session):
    configure(
        session,
        goals={"problems": "four.json"},
        explainAfterScore=False,
        scoreOnSave=True,
        scoreWhileTyping=False,
        goalTimeout=None,
    )
    session.lenses("file:///once/the/last/test/is/over.lean")
    session.messages.clear()
    yield session
    while session.versions:
        session.close_document(session.versions.popitem()[0])


def configure(client, **settings):
    client.notify("workspace/didChangeConfiguration", {"settings": {"dmi": settings}})


def statuses(client, uri):
    return [status for status in client.received("dmi/status") if status["uri"] == uri]


def settles(client, uri, state):
    client.lenses(uri)
    client.wait(lambda: statuses(client, uri)[-1]["state"] == state)
    return statuses(client, uri)[-1]


def hints(client, uri):
    return client.request(
        "textDocument/inlayHint", {"textDocument": {"uri": uri}, "range": span(0, 0, 99, 0)}
    )


def actions(client, uri, where):
    params = {"textDocument": {"uri": uri}, "range": where, "context": {"diagnostics": []}}
    return {action["title"]: action for action in client.request("textDocument/codeAction", params)}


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
