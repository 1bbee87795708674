"""Trying a tactic on any Lean file, through the real Lean's server."""

from tests.e2e.proxy.raw_client import span

LITERALS = {"codeActionLiteralSupport": {"codeActionKind": {"valueSet": ["quickfix"]}}}
TEXT = """\
import Init.Data.Nat.Basic
/-- 𝔸 comment. -/
theorem first𝔸 : ∀ n : Nat, n ≤ n + 1
  | 0 => sorry
  | _ + 1 => sorry
theorem hard (n : Nat) : n * n ≥ n := Nat.le_mul_self n
example (a b : Nat) : a + b = b + a := sorry
""".replace("\n", "\r\n")
SUBMISSION = """\
namespace Mine
macro "dmi_auto" : tactic => `(tactic| (intros; omega))
"""


def marked(client, uri):
    client.elaborated(uri)
    return [
        it["range"]["start"]["line"] for it in client.diagnostics(uri) if it.get("code") == "bench-closes"
    ]


def take_proof(client, uri, text, line):
    asked = {"textDocument": {"uri": uri}, "range": span(line, 0, line, 0), "context": {"diagnostics": []}}
    [action] = [
        it for it in client.request("textDocument/codeAction", asked) if it["title"].startswith("Prove")
    ]
    lines = [it.encode("utf-16-le") for it in text.splitlines(keepends=True)]
    offset = lambda at: sum(map(len, lines[: at["line"]])) + 2 * at["character"]  # noqa: E731
    units = b"".join(lines)
    for edit in reversed(action["edit"]["changes"][uri]):
        start, end = offset(edit["range"]["start"]), offset(edit["range"]["end"])
        units = units[:start] + edit["newText"].encode("utf-16-le") + units[end:]
    client.change(uri, units.decode("utf-16-le"))
    return units.decode("utf-16-le")


def test_closed_theorems_are_marked_and_their_proofs_can_be_taken(start, tmp_path):
    (tmp_path / "tactic.lean").write_text(SUBMISSION, "utf-8")
    client = start()
    client.initialize(tmp_path, {"textDocument": {"codeAction": LITERALS}})
    uri = client.open(tmp_path / "Unsaved.lean", TEXT)
    assert marked(client, uri) == []

    report = client.command("dmi.bench", uri=uri)
    assert (report["total"], report["union"], report["stale"]) == (3, 2, False)
    assert marked(client, uri) == [2, 6]
    assert "`dmi_auto` closes 2 of 3 theorems in Unsaved.lean." in client.told()

    assert client.lenses(uri) == ["✓ dmi_auto closes this: use it"] * 2
    outdated = client.reply(client.start_command("dmi.takeProof", uri=uri, version=99, mark=0)).json["error"]
    assert "has changed" in outdated["message"]

    text = take_proof(client, uri, TEXT, 4)
    [line] = marked(client, uri)
    text = take_proof(client, uri, text, line)
    assert text.count("macro") == 1
    assert text.endswith("a + b = b + a := by dmi_auto\r\n")
    assert marked(client, uri) == []
    assert client.diagnostics(uri) == []
    assert client.lenses(uri) == []

    client.change(uri, TEXT)
    client.command("dmi.bench", uri=uri, tactic="intros\nomega")
    text = take_proof(client, uri, TEXT, 6)
    assert text.endswith(":= by\r\n  intros\r\n  omega\r\n")
    assert marked(client, uri) == [2]
    client.change(uri, "-- Typed.\n" + text)
    assert marked(client, uri) == []

    refusal = client.reply(client.start_command("dmi.bench", uri=uri, tactic="omeg")).json["error"]
    assert "cannot read the tactic `omeg`" in refusal["message"]
