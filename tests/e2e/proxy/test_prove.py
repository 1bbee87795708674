"""Proving and refuting the `sorry`s of a buffer."""

import pytest

from tests.e2e.proxy.buffers import CAPABILITIES, Buffer
from tests.e2e.proxy.raw_client import span

pytestmark = pytest.mark.xdist_group("prove-in-the-editor")

TEXT = """\
-- 𝓧 sorry
theorem swap (a b : Nat) : a + b = b + a := sorry
theorem wrong (n : Nat) : n + n = n := by sorry
def size : Nat := sorry
theorem both (a : Nat) : /- 𝓧 -/ 0 + a = a ∧ a ≤ a + 1 := ⟨sorry, sorry⟩
theorem last (a : Nat) (h : 1 < a) : a ≠ 0 := by
  sorry
""".replace("\n", "\r\n")


@pytest.fixture(scope="module")
def client(start_shared, tmp_path_factory):
    client = start_shared()
    client.initialize(tmp_path_factory.mktemp("root"), CAPABILITIES | {"window": {"workDoneProgress": True}})
    return client


def errors_of_lean(file):
    file.client.elaborated(file.uri)
    found = file.client.diagnostics(file.uri)
    return [it["message"] for it in found if it["source"] != "dmi" and it["severity"] == 1]


def test_a_file_gets_proofs_and_a_counterexample_that_outlast_each_other(client, tmp_path):
    file = Buffer(client, tmp_path / "Notes.lean", TEXT)
    report = client.command("dmi.prove", uri=file.uri)
    assert [it["status"] for it in report["sorries"]] == [
        "proved",
        "false",
        "open",
        "proved",
        "proved",
        "proved",
    ]
    refuted = file.marks()[2]
    assert (refuted["code"], refuted["range"]) == ("sorry-false", span(2, 8, 2, 35))
    assert "false for n = 1" in refuted["message"]
    assert list(file.lenses()) == [0, 1, 2, 4, 6]

    assert file.click(file.lenses()[4], times=2) == []
    assert file.text.split("\n")[4].count("sorry") == 1
    assert file.marks()[2] == refuted

    file.type(file.text.replace("n + n = n :=", "n + n = 2 * n :="))
    assert ["(stale)" in it["title"] for it in file.lenses().values()] == [False, False, True, True]
    assert file.lenses()[0]["title"] == "✓ Use all 3 proofs"
    assert file.click(file.lenses()[0]) == []
    assert (file.text.count("sorry"), file.text.count("\n"), file.lenses()) == (
        3,
        file.text.count("\r\n"),
        {},
    )
    assert errors_of_lean(file) == []


def test_the_action_proves_one_sorry_and_an_outdated_proof_is_not_put_in(client, tmp_path):
    text = "def limit := 3\ntheorem small : limit < 4 := sorry\ntheorem other : 1 = 1 := sorry -- sorry\n"
    file = Buffer(client, tmp_path / "One.lean", text)
    assert file.actions(0) == []
    [action] = file.actions(1)
    assert file.click(action["command"]) == []
    assert list(file.marks()) == [1]

    file.type(changed := text.replace("3", "5"))
    assert "has changed" in file.click(action["command"])[0]
    assert "Lean refuses line 2" in file.click(file.lenses()[1])[0]
    assert file.text == changed


def test_results_stream_and_stay_after_a_cancel(client, tmp_path):
    text = "theorem quick : 1 = 1 := sorry\n#eval IO.sleep 100000\ntheorem late : 2 = 2 := sorry\n"
    file = Buffer(client, tmp_path / "Slow.lean", text)
    proving = client.start_command("dmi.prove", uri=file.uri)
    client.wait(lambda: client.codes(file.uri) == ["sorry-proved"])
    client.command("dmi.cancel", uri=file.uri)
    assert client.reply(proving).json["error"]["code"] == -32800
    assert list(file.lenses()) == [0]
    client.close_document(file.uri)
