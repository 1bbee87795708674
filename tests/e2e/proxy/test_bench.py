"""Trying a tactic on any Lean file, and taking it as a proof."""

import pytest

from lsp_proxy.uris import path_of
from tests.e2e.proxy.buffers import CAPABILITIES, Buffer
from tests.e2e.proxy.samples import build

TEXT = """\
import Init.Data.Nat.Basic
/-- 𝔸 comment. -/
theorem first𝔸 : ∀ n : Nat, n ≤ n + 1
  | 0 => sorry
  | _ + 1 => sorry
theorem hard (n : Nat) : n * n ≥ n := Nat.le_mul_self n
example (a b : Nat) : a + b = b + a := sorry
""".replace("\n", "\r\n")
RELIED_ON = """\
def size (n : Nat) := n + 1
theorem size_eq (n : Nat) : size n = n + 1 := rfl
example (n : Nat) : size n = n + 1 := by dsimp only [size_eq]
theorem helped (n : Nat) : n ≤ n + 1 := aux n
  where aux (n : Nat) : n ≤ n + 1 := Nat.le_succ n
example : 1 ≤ 2 := helped.aux 1
"""
SUBMISSION = """\
namespace Mine
macro "dmi_auto" : tactic => `(tactic| (intros; omega))
"""


def test_closed_theorems_are_marked_and_their_proofs_can_be_taken(start, tmp_path):
    (tmp_path / "tactic.lean").write_text(SUBMISSION, "utf-8")
    client = start()
    client.initialize(tmp_path, CAPABILITIES)
    file = Buffer(client, tmp_path / "Unsaved.lean", TEXT)
    assert file.marks() == {}

    report = client.command("dmi.bench", uri=file.uri)
    assert (report["total"], report["union"], report["stale"]) == (3, 2, False)
    assert list(file.marks()) == [2, 6]
    assert "`dmi_auto` closes 2 of 3 theorems in Unsaved.lean." in client.told()

    first, last = file.lenses().values()
    assert first["title"] == "✓ dmi_auto closes this: use it"
    assert file.click(first, times=2) + file.click(first) == []
    assert len(client.received("workspace/applyEdit")) == 1
    [line] = file.marks()
    [action] = [it for it in file.actions(line) if it["title"].startswith("Prove example")]
    assert file.click(action["command"]) + file.click(last) == []
    assert (file.text.count("macro"), file.text.count("theorem")) == (1, 2)
    assert file.text.endswith("a + b = b + a := by dmi_auto\r\n")
    client.elaborated(file.uri)
    assert (client.diagnostics(file.uri), file.lenses()) == ([], {})

    file.type(TEXT)
    client.command("dmi.bench", uri=file.uri, tactic="intros\nomega")
    first, last = file.lenses().values()
    file.click(last)
    assert file.text.endswith(":= by\r\n  intros\r\n  omega\r\n")
    assert list(file.marks()) == [2]
    client.save((tmp_path / "Imported.lean").as_uri())
    assert file.lenses()[2]["title"].endswith("(stale)")
    file.type("-- Typed.\r\n" + file.text)
    assert file.marks() == {}
    assert "has changed" in file.click(first)[0]

    # Other code needs the first to be `rfl`, and the second's helper.
    file.type(RELIED_ON)
    client.command("dmi.bench", uri=file.uri, tactic="first | omega | simp [size]")
    assert [line for line, it in file.lenses().items() if it["command"]] == [2, 3, 5]
    file.click(file.lenses()[3])
    assert ("aux n\n" in file.text, "where aux" in file.text) == (False, True)
    client.elaborated(file.uri)
    assert [it for it in client.diagnostics(file.uri) if it["severity"] == 1] == []

    refusal = client.reply(client.start_command("dmi.bench", uri=file.uri, tactic="omeg")).json["error"]
    assert "`omeg`" in refusal["message"]


def test_a_macro_of_the_project_is_found_and_profiled_on_a_buffer(start, tmp_path):
    (tmp_path / "Tactics.lean").write_text(
        'macro "crush" : tactic => `(tactic| first | contradiction | omega)\n'
    )
    client = start("--companion")
    client.initialize(tmp_path, CAPABILITIES)
    file = Buffer(client, tmp_path / "Unsaved.lean", TEXT)
    profile = client.command("dmi.profileTactic", uri=file.uri, tactic="intros; crush")
    assert [node["wins"] for node in profile["nodes"]] == [0, 2]
    assert "Stuck in `omega`" in profile["text"]
    assert "Profile of Tactics.lean" in path_of(profile["page"]).read_text("utf-8")
    error = client.reply(client.start_command("dmi.profileTactic", uri=file.uri, tactic="simp")).json["error"]
    assert "No file of this project declares" in error["message"]


@pytest.mark.slow
def test_a_project_gets_one_copy_of_the_tactic_and_runs_its_newest_text(start, tmp_path, lean):
    (tmp_path / "lakefile.toml").write_text(
        'name = "demo"\ndefaultTargets = ["All"]\n[[lean_lib]]\nname = "All"\n'
    )
    (tmp_path / "All").mkdir()
    (tmp_path / "All.lean").write_text("import All.A\nimport All.B\n")
    texts = {
        tmp_path / f"All/{it}.lean": f"theorem of{it} (a b : Nat) : a + b = b + a := sorry\n" for it in "AB"
    }
    for path, text in texts.items():
        path.write_text(text)
    build(lean, tmp_path)
    client = start("--companion")
    client.initialize(tmp_path, CAPABILITIES)
    elsewhere = {"uri": "file:///another/project/tactic.lean", "text": SUBMISSION}
    files = {path: Buffer(client, path, text) for path, text in texts.items()}
    for file in files.values():
        client.command("dmi.bench", uri=file.uri, submission=elsewhere)
    a, b = files.values()
    assert a.click(a.lenses()[0]) == []
    assert "A.lean has the project's one copy" in b.click(b.lenses()[0])[0]

    weaker = elsewhere | {"text": SUBMISSION.replace("omega", "rfl")}
    assert client.command("dmi.bench", uri=a.uri, submission=weaker)["union"] == 0
    for path, file in files.items():
        path.write_text(file.text)
    build(lean, tmp_path)
