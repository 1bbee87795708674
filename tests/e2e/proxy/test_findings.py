"""Diagnostics and code actions, beside a real Lean that the tests share."""

import pytest

from tests.e2e.proxy.raw_client import at, frame, span
from tests.e2e.proxy.samples import BASELINE, INCREMENTAL, LITERALS, NEVER_ELABORATES, WITH_SORRY, applied

pytestmark = pytest.mark.xdist_group("findings")

CAPABILITIES = {
    **INCREMENTAL,
    "textDocument": LITERALS,
    "workspace": {"workspaceEdit": {"documentChanges": True}},
}


@pytest.fixture(scope="module")
def session(start_shared, tmp_path_factory):
    client = start_shared()
    client.initialize(tmp_path_factory.mktemp("root"), CAPABILITIES, {"scoreOnSave": False})
    yield client
    assert client.stderr == ""


@pytest.fixture
def client(session):
    yield session
    while session.versions:
        session.close_document(session.versions.popitem()[0])


def codes(client, uri):
    client.lenses(uri)
    return client.codes(uri)


def actions(client, uri, where, **context):
    params = {"textDocument": {"uri": uri}, "range": where, "context": {"diagnostics": [], **context}}
    return client.request("textDocument/codeAction", params)


def test_quick_fixes_mend_each_finding(client, tmp_path):
    uri = client.open(tmp_path / "tactic.lean", "")
    for code, text in {
        "sorry": WITH_SORRY,
        "import-position": "import Init\n" + BASELINE,
        "exit": BASELINE + "#exit\n",
        "native-decide": BASELINE.replace("simp", "native_decide"),
        "open-namespace": "namespace Mine\n" + BASELINE,
        "missing-tactic": "-- nothing yet\n",
    }.items():
        client.change(uri, text)
        assert codes(client, uri) == [code]
        [found] = [item for item in client.diagnostics(uri) if item["source"] == "dmi"]
        offered = actions(client, uri, found["range"], only=["quickfix"], diagnostics=[found])
        [fix] = [
            action for action in offered if action.get("isPreferred") and action["diagnostics"] == [found]
        ]
        assert fix["edit"]["documentChanges"][0]["textDocument"]["version"] == client.versions[uri]
        assert client.request("codeAction/resolve", fix) == fix
        client.change(uri, applied(text, fix["edit"]))
        assert codes(client, uri) == []


def test_our_actions_and_hints_come_with_leans(client, tmp_path):
    text = BASELINE + "def same (x : α) := x\nexample : 0 < 1 := by first | simp? | sorry -- 𝓧\n"
    uri = client.open(tmp_path / "both.lean", text)
    client.elaborated(uri)
    odd = {"range": span(0, 0, 0, 2**40), "message": "𝓧", "data": {"jsonrpc": "2.0", "__rpcref": "1"}}
    found = actions(client, uri, span(2, 31, 2, 33), diagnostics=[*client.diagnostics(uri), odd])
    assert [action["title"][:8] for action in found] == ["Try this", "Remove t", "Replace "]
    hints = client.request(
        "textDocument/inlayHint", {"textDocument": {"uri": uri}, "range": span(0, 0, 2**40, 0)}
    )
    assert [hint["label"] for hint in hints] == [" {α}"]


def test_the_infoview_gets_our_findings_too(client, tmp_path):
    uri = client.open(tmp_path / "infoview.lean", WITH_SORRY + "def x : Nat := true\n")
    client.elaborated(uri)
    assert codes(client, uri) == ["sorry"]
    session = client.request("$/lean/rpc/connect", {"uri": uri})["sessionId"]

    def sources(params):
        call = {"sessionId": session, "method": "Lean.Widget.getInteractiveDiagnostics", "params": params}
        found = client.request("$/lean/rpc/call", {**at(uri, 0, 0), **call})
        assert all(isinstance(item["message"], dict) and "fullRange" in item for item in found)
        return [item["source"] for item in found]

    assert sources({}) == ["Lean 4", "dmi"]
    assert sources({"lineRange": {"start": 0, "end": 1}}) == ["dmi"]
    assert sources({"lineRange": {"start": 1, "end": 2}}) == ["Lean 4"]


def test_nothing_that_the_editor_sends_ends_lean(client, tmp_path):
    """Most of these end Lean's server when they reach it unchanged."""
    uri = client.open(tmp_path / "tactic.lean", BASELINE)
    item = {"uri": (tmp_path / "Old.lean").as_uri(), "languageId": "lean4", "version": -5, "text": ""}
    for message in [
        {"method": "no/params"},
        {"method": "$/null/params", "params": None},
        {"id": 0, "error": {"code": -32803, "message": "a code that Lean does not list"}},
        {"id": None, "error": {"code": -32700, "message": "an answer to no request"}},
        {"id": 0},
        {"method": "$/lean/rpc/keepAlive", "params": {"uri": uri, "sessionId": 1}},
        {"method": "$/cancelRequest", "params": {}},
        {"method": "workspace/didChangeWatchedFiles", "params": {"changes": [{"uri": uri, "type": 9}]}},
        {"method": "textDocument/didOpen", "params": {"textDocument": item}},
        {
            "method": "textDocument/didChange",
            "params": {"textDocument": item, "contentChanges": [{"text": ""}]},
        },
        {"method": "textDocument/didClose", "params": {"textDocument": item}},
        {"method": "textDocument/didClose", "params": {"textDocument": item}},
        {"method": "textDocument/didSave", "params": {}},
    ]:
        client.write(frame(message))
    for method in ("textDocument/waitForDiagnostics", "$/lean/rpc/connect", "made/up"):
        for params in (None, [], {}, {"uri": 7}):
            assert client.reply(client.ask(method, params)).json["error"]["code"] in (-32700, -32601, -32602)
    assert "error" in client.reply(client.ask("textDocument/waitForDiagnostics", {"uri": uri})).json
    client.elaborated(uri)
    assert not any("stopped" in message for message in client.told())


def test_a_cancel_reaches_lean(client, tmp_path):
    uri = client.open(tmp_path / "cancel.lean", BASELINE + NEVER_ELABORATES.replace("1000000", "1500"))
    client.request("$/lean/rpc/connect", {"uri": uri})
    waiting = client.ask("textDocument/hover", at(uri, 4, 4))
    client.notify("$/cancelRequest", {"id": waiting})
    assert client.reply(waiting).json["error"]["code"] == -32800


def test_the_saved_files_byte_order_mark_is_found(client, tmp_path):
    path = tmp_path / "my tactic ü.lean"
    path.write_text(BASELINE, encoding="utf-8-sig")
    uri = client.open(path, BASELINE)
    assert codes(client, uri) == ["byte-order-mark"]
    path.write_text(BASELINE, encoding="utf-8")
    client.save(uri)
    assert codes(client, uri) == []
    path.write_text(BASELINE, encoding="utf-8-sig")
    client.notify("workspace/didChangeWatchedFiles", {"changes": [{"uri": uri, "type": 2}]})
    assert codes(client, uri) == ["byte-order-mark"]


def test_a_submission_stays_one_through_a_half_typed_edit(client, tmp_path):
    uri = client.open(tmp_path / "Growing.lean", "-- dmi_auto will go here\naxiom a : True\n")
    assert (codes(client, uri), client.lenses(uri)) == ([], [])
    client.change(uri, BASELINE, span(2, 0, 2, 0))
    assert codes(client, uri) == ["axiom"]
    client.change(uri, "", span(2, 13, 2, 15))
    assert sorted(codes(client, uri)) == ["axiom", "missing-tactic"]
    assert client.lenses(uri) == ["Score dmi_auto"]

    client.close_document(uri)
    client.open(tmp_path / "Growing.lean", "axiom a : True\n")
    client.elaborated(uri)
    assert (codes(client, uri), client.diagnostics(uri)) == ([], [])


def test_patterns_apply_to_files_that_are_already_open(client, tmp_path):
    def set_patterns(patterns):
        client.notify(
            "workspace/didChangeConfiguration", {"settings": {"dmi": {"submissionPatterns": patterns}}}
        )

    uri = client.open(tmp_path / "entries" / "old" / "first.lean", "")
    for patterns, matches in [
        (["entries/**/*.lean"], True),
        (["entries/*.lean"], False),
        ([r".\entries\**\*.lean"], True),
        ([r"entries\*.lean"], False),
        (["{first,second}.lean"], True),
        ([], False),
        ([f"{tmp_path}/**"], True),
        (None, False),
    ]:
        set_patterns(patterns)
        assert codes(client, uri) == (["missing-tactic"] if matches else []), patterns

    for settings in ({"submissionPatterns": ["first.*"]}, {"dmi-lean": {"submissionPatterns": []}}):
        before = codes(client, uri)
        client.notify("workspace/didChangeConfiguration", {"settings": settings})
        assert codes(client, uri) != before

    set_patterns("*.lean")
    client.lenses(uri)
    assert "submissionPatterns was ignored" in client.received("window/showMessage")[-1]["message"]
