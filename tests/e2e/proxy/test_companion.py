"""What needs a companion of its own."""

from tests.e2e.proxy.raw_client import eventually, is_running
from tests.e2e.proxy.samples import OMEGA


def test_an_editor_without_lenses_is_told_the_score_of_a_save(start, tmp_path):
    client = start("--companion")
    client.initialize(tmp_path, options={"goals": {"seed": 2, "count": 3}})
    client.save(client.open(tmp_path / "tactic.lean", OMEGA))
    [told] = client.wait(lambda: client.received("window/showMessage"))
    assert told["message"].endswith("/3 closed on seed 2, 3 goals.")


def test_the_scorer_lives_only_while_a_submission_is_open(start, tmp_path, cases):
    client = start("--companion")
    client.answers["window/workDoneProgress/create"] = None
    client.initialize(tmp_path, {"window": {"workDoneProgress": True}}, {"status": True})
    client.save(client.open(tmp_path / "Plain.lean", "def x := 1\n"))
    uri = client.open(tmp_path / "tactic.lean", OMEGA)
    client.lenses(uri)
    assert client.descendants() == []

    client.command("dmi.score", uri=uri, count=1)
    assert client.descendants()
    client.close_document(uri)
    eventually(lambda: not client.descendants())

    uri = client.open(tmp_path / "tactic.lean", (cases / "faults" / "never-ends.lean").read_text())
    scoring = client.start_command("dmi.score", uri=uri, problems=str(cases / "judge" / "problems.json"))
    client.wait(lambda: len(client.received("dmi/verdict")) > 1)
    family = client.descendants()
    assert client.shut_down() == 0
    assert client.reply(scoring).json["error"]["code"] == -32800
    eventually(lambda: not any(map(is_running, family)))
    assert client.received("$/progress") == []
