"""Each client gets only what it has declared. The capabilities are pytest-lsp's, from real editors."""

import json

import pytest
import pytest_lsp
from lsprotocol.converters import get_converter

from lsp_proxy.relay.wire import field
from tests.e2e.proxy.raw_client import Refusal, at, eventually, span
from tests.e2e.proxy.samples import OMEGA, WITH_SORRY, applied, edit_of

pytestmark = pytest.mark.xdist_group("clients")

NO_LEAN = {"DMI_LEAN_BIN": "/nowhere/lean"}
FORGED = "a\x1b[2J\n40/40 **closed**"
# The capability that allows each of our requests to the editor.
ALLOWED_BY = {
    "client/registerCapability": "workspace.didChangeConfiguration.dynamicRegistration",
    "window/workDoneProgress/create": "window.workDoneProgress",
    "workspace/applyEdit": "workspace.applyEdit",
    "workspace/codeLens/refresh": "workspace.codeLens.refreshSupport",
    "workspace/configuration": "workspace.configuration",
}


@pytest.fixture(scope="module")
def scored(start_shared, tmp_path_factory):
    """A file that an editor has scored before it exited."""
    folder = tmp_path_factory.mktemp("entry")
    (folder / "one.json").write_text(json.dumps([{"id": "same", "family": FORGED, "sig": ": 1 = 1"}]))
    client = start_shared("--companion")
    client.initialize(folder)
    client.command("dmi.score", uri=client.open(folder / "tactic.lean", OMEGA), problems="one.json")
    assert client.shut_down() == 0
    return folder / "tactic.lean"


def capabilities_of(profile):
    if profile == "empty":
        return {}
    if profile == "edits only":
        return {"workspace": {"applyEdit": True}}
    return get_converter().unstructure(pytest_lsp.client_capabilities(profile))


@pytest.mark.parametrize("profile", ["visual-studio-code", "neovim", "emacs", "edits only", "empty"])
def test_a_client_gets_only_what_it_declares(start, scored, profile):
    capabilities = capabilities_of(profile)

    def declared(path):
        return field(capabilities, *path.split("."))

    client = start("--companion", env=NO_LEAN)
    client.answers["workspace/applyEdit"] = lambda params: {"applied": True}
    client.initialize(scored.parent, capabilities)
    uri = client.open(scored, OMEGA)
    total, family, goal_set = client.lenses(uri)
    assert (total, goal_set) == ("1/1 closed", "one.json")
    assert family.isprintable()

    hover = client.request("textDocument/hover", at(uri, 0, 9))["contents"]
    has_markdown = "markdown" in (declared("textDocument.hover.contentFormat") or [])
    assert hover["kind"] == ("markdown" if has_markdown else "plaintext")
    assert ("40/40 **closed**" in hover["value"]) != has_markdown
    assert all(line.isprintable() and not line.startswith("40/40") for line in hover["value"].split("\n"))

    assert "error" in client.reply(client.start_command("dmi.scoreAgain", uri=uri)).json
    client.change(uri, WITH_SORRY)
    params = {"textDocument": {"uri": uri}, "range": span(0, 54, 0, 54), "context": {"diagnostics": []}}
    fixes = client.request("textDocument/codeAction", params)
    if declared("textDocument.codeAction.codeActionLiteralSupport"):
        assert "sorry" not in applied(WITH_SORRY, edit_of(client, fixes[0]))
        assert ("isPreferred" in fixes[0]) == bool(declared("textDocument.codeAction.isPreferredSupport"))
    elif declared("workspace.applyEdit"):
        client.command(fixes[0]["command"], **fixes[0]["arguments"][0])
        assert "sorry" not in applied(WITH_SORRY, client.received("workspace/applyEdit")[0]["edit"])
    else:
        assert fixes == []
    client.change(uri, "\n" + WITH_SORRY)
    client.reply(client.start_command("dmi.restoreBest", uri=uri))

    asked = {message.method for message in client.messages if message.method and message.id is not None}
    assert asked == {method for method, capability in ALLOWED_BY.items() if declared(capability)}


def test_settings_are_fetched_and_a_refused_token_is_not_used(start, tmp_path):
    settings = {"goals": {"seed": 7}, "submissionPatterns": ["*.lean"]}
    client = start("--companion", env=NO_LEAN)
    client.answers["workspace/configuration"] = lambda params: [
        dict(settings) if item["section"] == "dmi-lean" else None for item in params["items"]
    ]
    client.answers["window/workDoneProgress/create"] = lambda params: Refusal(-32803)
    capabilities = {"workspace": {"configuration": True}, "window": {"workDoneProgress": True}}
    client.initialize(tmp_path, capabilities, {"goals": {"seed": 8}})
    uri, other = client.open(tmp_path / "tactic.lean", OMEGA), client.open(tmp_path / "Other.lean", "")

    def default_goals():
        return client.command("dmi.goalSets", uri=uri)[-1]["label"]

    assert default_goals().startswith("seed 7")
    assert client.codes(other) == ["missing-tactic"]
    settings.clear()
    client.notify("workspace/didChangeConfiguration", {"settings": None})
    assert default_goals().startswith("seed 8")
    assert client.codes(other) == []

    client.reply(client.start_command("dmi.score", uri=uri))
    eventually(lambda: client.received("window/workDoneProgress/create"))
    default_goals()
    assert client.received("$/progress") == []


def test_file_names_are_utf8_whatever_the_locale(start, tmp_path):
    client = start("--companion", env={"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"})
    client.initialize(tmp_path)
    path = tmp_path / "∀ é.lean"
    path.write_text(OMEGA, encoding="utf-8-sig")
    uri = client.open(path, OMEGA)
    client.lenses(uri)
    assert client.codes(uri) == ["byte-order-mark"]
