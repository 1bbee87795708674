"""One conversation, with and without the proxy, gets the same bytes."""

import re

import pytest

from harness.toolchain.project import server_command
from lsp_proxy.relay.handshake import USUAL_RESULT
from tests.e2e.proxy.raw_client import RawClient, at, frame, span
from tests.e2e.proxy.samples import INCREMENTAL, lake_project

TEXT = """\
/-- Twice `𝓧`. -/
def double (𝓧 : Nat) : Nat := 𝓧 + 𝓧
def same (x : α) := x
theorem grows (n : Nat) : n ≤ double n := by
  unfold double
  omega
example : 1 = 2 := by skip
example : 0 < 1 := by simp?
#check Nat.add_comm
"""
ODD_TEXTS = {
    "crlf": "def a := 1\r\ndef b : String := a\r\n",
    "lone cr": "def a := 1\rdef b := a\n",
    "bom %41": "\ufeffdef a := 1\n",
    "separators": "-- \u2028 \x85 \x0c\ndef b : String := 1\n",
}
CAPABILITIES = {**INCREMENTAL, "general": {"positionEncodings": ["utf-8", "utf-16"]}}
OURS_ALONE = {"codeLensProvider", "executeCommandProvider"}


def converse(client, folder, *, odd_texts):
    """Gives the result of `initialize`, and by name what each step got."""
    greeting = client.initialize(folder, CAPABILITIES, {"hasWidgets": True})
    uri = client.open(folder / "Plain file.lean", TEXT, dependencyBuildMode="never")
    document = {"textDocument": {"uri": uri}}
    client.elaborated(uri)
    heard = {}

    def record(method, params, name=None):
        reply = client.reply(client.ask(method, params))
        heard[name or method] = reply.body
        return reply.json.get("result")

    for method in ("hover", "definition", "documentHighlight", "signatureHelp"):
        record(f"textDocument/{method}", at(uri, 3, 32))
    for method in ("documentSymbol", "foldingRange", "semanticTokens/full"):
        record(f"textDocument/{method}", document)
    assert record("$/lean/plainGoal", at(uri, 5, 2))["goals"]
    record("$/lean/plainTermGoal", at(uri, 1, 32))
    assert record("textDocument/inlayHint", {**document, "range": span(0, 0, 2**40, 0)})
    context = {"diagnostics": client.diagnostics(uri)}
    assert record("textDocument/codeAction", {**document, "range": span(7, 22, 7, 27), "context": context})
    record("textDocument/hover", at(uri, 0, 25), "a column past the line's end")

    session = client.request("$/lean/rpc/connect", {"uri": uri})["sessionId"]

    def call(method, params):
        return record(
            "$/lean/rpc/call",
            {**at(uri, 5, 2), "sessionId": session, "method": method, "params": params},
            method,
        )

    call("Lean.Widget.getInteractiveGoals", at(uri, 5, 2))
    reference = re.search(rb'"info":\{"__rpcref":"(\d+)"', heard["Lean.Widget.getInteractiveGoals"])[
        1
    ].decode()
    client.notify("$/lean/rpc/keepAlive", {"uri": uri, "sessionId": session})
    assert call("Lean.Widget.InteractiveDiagnostics.infoToInteractive", {"__rpcref": reference})
    assert call("Lean.Widget.getInteractiveDiagnostics", {"lineRange": {"start": 6, "end": 7}})
    client.notify("$/lean/rpc/release", {"uri": uri, "sessionId": session, "refs": [{"__rpcref": reference}]})
    session = "1"
    call("an expired session", {})

    client.notify("made/up", {"class": {"jsonrpc": "2.0"}})
    record("made/up", {"class": {"jsonrpc": "2.0"}})
    record("workspace/executeCommand", {"command": "not.ours"})
    record("textDocument/hover", at(uri + "x", 0, 0), "an unopened file")
    for odd_id in (2**70, "text", -1):
        client.write(frame({"id": odd_id, "method": "$/lean/plainGoal", "params": at(uri, 5, 2)}))
        heard[odd_id] = client.reply(odd_id).body

    heard["diagnostics"] = client.diagnostics(uri)
    client.change(uri, "true", span(1, 36, 1, 38))
    client.elaborated(uri)
    heard["diagnostics after an edit"] = client.diagnostics(uri)
    client.close_document(uri)
    client.wait(lambda: not client.diagnostics(uri))

    for name, text in odd_texts.items():
        uri = client.open(folder / f"{name}.lean", text)
        client.elaborated(uri)
        heard[name] = client.diagnostics(uri)
        assert heard[name]
        client.close_document(uri)

    heard["registration"] = [m.body for m in client.messages if m.method == "client/registerCapability"]
    heard["progress"] = client.received("$/lean/fileProgress")[0]
    # Whether Lean finds the time to ask for a refresh varies from run to run.
    heard["methods"] = {m.method for m in client.messages if not str(m.method).endswith("/refresh")}
    heard["status"] = client.shut_down()
    heard["stderr"] = client.stderr
    return greeting, heard


@pytest.mark.parametrize("server", ["lean", "lake"])
def test_a_conversation_gets_the_same_bytes(start, tmp_path, server):
    odd_texts = ODD_TEXTS if server == "lean" else {}
    if server == "lake":
        # Lake writes its manifest on the first run, and says so.
        manifest = '{"version": "1.1.0", "packages": [], "name": "demo", "lakeDir": ".lake"}'
        (lake_project(tmp_path) / "lake-manifest.json").write_text(manifest)
    with RawClient(server_command(tmp_path), cwd=tmp_path) as direct:
        leans_greeting, alone = converse(direct, tmp_path, odd_texts=odd_texts)
    greeting, proxied = converse(start(), tmp_path, odd_texts=odd_texts)

    assert proxied == alone
    assert alone["status"] == 0
    assert set(greeting["capabilities"]) - set(leans_greeting["capabilities"]) == OURS_ALONE
    for name in OURS_ALONE:
        del greeting["capabilities"][name]
    assert greeting == leans_greeting == USUAL_RESULT
