"""Framing, order and backpressure, seen from a scripted server."""

import json
import os
import threading

import psutil
import pytest

from tests.e2e.proxy.raw_client import at, eventually, frame, is_running, span
from tests.e2e.proxy.samples import BASELINE, LITERALS, SCRIPT, SCRIPTED, WITH_SORRY, running

FIXES = ["Remove the `sorry` alternative", "Replace `sorry` with `done`"]


@pytest.fixture
def client(start, tmp_path):
    client = start(*SCRIPTED, "--stdio", f"--clientProcessId={os.getpid()}")
    client.initialize(tmp_path, {"textDocument": LITERALS})
    client.lenses("file:///once/the/features/are/loaded.lean")
    [client.server] = eventually(lambda: running(client, SCRIPT))
    return client


def resident_mb(client):
    return psutil.Process(client.process.pid).memory_info().rss / 2**20


def test_unknown_messages_pass_byte_for_byte_both_ways(client):
    bodies = [
        '{ "params": {"__rpcref": "8", "from": 1.50, "class": {"jsonrpc": 1}}, "method":"𝓧", '
        '"jsonrpc": "2.0" }',
        '{"jsonrpc":"2.0","id":1180591620717411303424,"method":"odd/id","params":[]}',
        '{"jsonrpc":"2.0","id":"register_lean_watcher","result":null,"extra":"\\ud83d"}',
        '{"jsonrpc":"2.0","id":900,"error":{"code":-32601,"message":"\\u00e9"}}',
    ]
    data = b"".join(frame(body.encode()) for body in bodies)
    for index in range(len(data)):
        client.write(data[index : index + 1])
    assert client.request("seen", {})[2:] == bodies
    assert client.server.cmdline()[-1] == SCRIPT

    client.answers["odd/id"] = None
    for body in bodies:
        client.notify("say", {"body": body})
    client.request("seen", {})
    assert [message.body.decode() for message in client.messages[-5:-1]] == bodies


def test_other_headers_and_stray_output_are_passed_over(client):
    client.notify("print", {})
    body = b'{"jsonrpc":"2.0","id":"typed","method":"seen","params":{}}'
    kind = b"Content-Type: application/vscode-jsonrpc; charset=utf-8\r\n"
    client.write(b"%bcontent-length: %d\r\n%b\r\n%b" % (kind, len(body), kind, body))
    assert client.result("typed")


def test_malformed_messages_get_an_error_and_never_reach_the_server(client):
    bad = [
        b"{not json",
        b"",
        b"\xff\xfe",
        b"[]",
        b"7",
        b"{}",
        b'{"id":[],"method":"x"}',
        b'{"id":1,"method":5}',
    ]
    for body in bad:
        client.write(frame(body))
    client.write(b"noise\r\nContent-Length: -4\r\n\r\nContent-Length: 99999999999999\r\n\r\n")
    assert len(client.request("seen", {})) == 2
    codes = [message.json["error"]["code"] for message in client.messages if "error" in message.json]
    assert codes == [-32700] * 3 + [-32600] * 5 + [-32700]
    assert client.stderr == ""


@pytest.mark.parametrize("arguments", [SCRIPTED, ["--companion"]], ids=["proxy", "companion"])
def test_parameters_of_the_wrong_shape_harm_nothing(start, tmp_path, arguments):
    client = start(*arguments)
    assert client.reply(client.ask("textDocument/hover", {})).json["error"]["code"] == -32002
    client.request("initialize", {"capabilities": [], "rootUri": 7, "initializationOptions": {"dmi": []}})
    client.notify("initialized", {})
    uri = client.open(tmp_path / "tactic.lean", WITH_SORRY)
    shapes = [
        None,
        [],
        3,
        {},
        {"textDocument": {"uri": []}},
        {"textDocument": {"uri": uri}, "contentChanges": 1},
    ]
    for params in shapes:
        for method in ("didChange", "didSave", "didOpen", "didClose")[: 2 if params is shapes[-1] else 4]:
            client.notify(f"textDocument/{method}", params)
        for method in (
            "$/cancelRequest",
            "workspace/didChangeConfiguration",
            "window/workDoneProgress/cancel",
        ):
            client.notify(method, params)
        reply = client.reply(client.ask("textDocument/codeLens", params))
        assert b"Traceback" not in reply.body
    assert client.lenses(uri) == ["Score dmi_auto"]
    assert client.codes(uri) == ["sorry"]
    assert client.stderr == ""


def test_a_slow_reader_gets_a_flood_in_order_in_bounded_memory(client):
    server = client.server
    before = resident_mb(client)
    client.reading.clear()
    client.notify("flood", {"count": 400, "size": 250_000})

    readings = []

    def has_stalled():
        readings.append((server.cpu_times()[:2], resident_mb(client)))
        return len(readings) > 10 and len(set(readings[-10:])) == 1

    eventually(has_stalled)
    assert resident_mb(client) < before + 30
    client.reading.set()
    client.request("seen", {})
    assert [drop["number"] for drop in client.received("drop")] == list(range(400))


def test_a_late_answer_is_still_merged_once_the_server_has_finished_the_file(client, tmp_path):
    def say(**message):
        client.notify("say", {"body": json.dumps({"jsonrpc": "2.0", **message})})

    def ask_for_actions(uri):
        params = {"textDocument": {"uri": uri}, "range": span(0, 54, 0, 54), "context": {"diagnostics": []}}
        return client.ask("textDocument/codeAction", params)

    uri = client.open(tmp_path / "tactic.lean", WITH_SORRY)
    other = client.open(tmp_path / "unfinished.lean", WITH_SORRY)
    say(method="$/lean/fileProgress", params={"textDocument": {"uri": uri, "version": 1}, "processing": []})
    client.request("seen", {})
    # In a file that is not ours, Lean's actions are awaited even while it is at work.
    plain = client.open(tmp_path / "Plain.lean", "example : True := sorry\n")
    patient, on_plain = ask_for_actions(uri), ask_for_actions(plain)
    assert [it["title"] for it in client.result(ask_for_actions(other))] == FIXES
    say(id=patient, result=[{"title": "Lean's"}])
    assert [it["title"] for it in client.result(patient)] == ["Lean's", *FIXES]
    say(id=on_plain, result=[{"title": "Lean's"}])
    assert [it["title"] for it in client.result(on_plain)] == ["Lean's", "Prove or refute this `sorry`"]


def test_hints_that_the_server_holds_back_get_our_latest(client, tmp_path):
    uri = client.open(tmp_path / "tactic.lean", BASELINE)
    held = client.ask("textDocument/inlayHint", {"textDocument": {"uri": uri}, "range": span(0, 0, 9, 0)})
    client.command("dmi.explain", uri=uri, count=1)
    client.notify("say", {"body": json.dumps({"jsonrpc": "2.0", "id": held, "result": []})})
    assert [hint["label"].split()[1] for hint in client.result(held)] == ["closes", "closes"]


def test_a_server_that_stops_reading_holds_the_editor_back_but_not_our_features(client, tmp_path):
    client.notify("stall", {})
    client.notify("more than a pipe holds", {"filling": "x" * 2_000_000})
    uri = client.open(tmp_path / "tactic.lean", WITH_SORRY)
    assert client.lenses(uri) == ["Score dmi_auto"]
    params = {"textDocument": {"uri": uri}, "range": span(0, 54, 0, 54), "context": {"diagnostics": []}}
    assert [a["title"] for a in client.request("textDocument/codeAction", params)] == FIXES

    before = resident_mb(client)
    sent = []

    def flood():
        while len(sent) < 100:
            sent.append(client.notify("filling", {"filling": "x" * 1_000_000}))

    writer = threading.Thread(target=flood, daemon=True)
    writer.start()
    writer.join(2)
    assert len(sent) < 20
    assert resident_mb(client) < before + 30
    client.server.kill()
    writer.join()


@pytest.mark.parametrize(
    ("fault", "cause"), [("break off", "exit status 1: out of luck"), ("close output", "signal 9")]
)
def test_a_server_that_breaks_its_output_is_replaced(client, tmp_path, fault, cause):
    server = client.server
    uri = client.open(tmp_path / "Plain.lean", "old", dependencyBuildMode="never")
    client.change(uri, "𝓧 new", span(0, 0, 0, 3))
    assert cause in client.reply(client.ask(fault, {})).json["error"]["message"]

    initialize, initialized, opened = map(json.loads, client.request("seen", {}))
    assert initialize["params"]["rootUri"] == tmp_path.as_uri()
    assert initialized["method"] == "initialized"
    item = {"uri": uri, "languageId": "lean4", "version": 2, "text": "𝓧 new"}
    assert opened["params"] == {"textDocument": item, "dependencyBuildMode": "never"}
    assert not is_running(server)
    assert [message.id for message in client.messages].count(1) == 1


def test_shutdown_does_not_wait_for_ever_on_a_stuck_server(client, tmp_path):
    server = client.server
    client.notify("stall", {})
    waiting = client.ask("textDocument/hover", at("file:///x.lean", 0, 0))
    assert client.shut_down() == 0
    assert "error" in client.reply(waiting).json
    assert not is_running(server)
