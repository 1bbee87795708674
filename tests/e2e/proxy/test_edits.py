"""Every edit that we send lands on one version of the text, once."""

import pytest

from tests.e2e.proxy.raw_client import span
from tests.e2e.proxy.samples import LITERALS, WITH_SORRY, applied

EDITS = {"textDocument": LITERALS, "workspace": {"applyEdit": True}}
CHECKS_VERSIONS = EDITS | {"workspace": {"applyEdit": True, "workspaceEdit": {"documentChanges": True}}}


def quick_fix(client, uri):
    params = {"textDocument": {"uri": uri}, "range": span(0, 54, 0, 54), "context": {"diagnostics": []}}
    return client.request("textDocument/codeAction", params)[0]


@pytest.mark.parametrize(("capabilities", "options"), [(EDITS, {}), (CHECKS_VERSIONS, {"guardsEdits": True})])
def test_a_fix_is_applied_once_and_only_to_its_own_text(start, tmp_path, capabilities, options):
    client = start("--companion")
    client.initialize(tmp_path, capabilities, options)
    uri = client.open(tmp_path / "tactic.lean", WITH_SORRY)
    fix = quick_fix(client, uri)
    assert "edit" not in fix

    def click():
        return client.start_command(fix["command"]["command"], **fix["command"]["arguments"][0])

    client.answers["workspace/applyEdit"] = lambda params: {"applied": False}
    assert "did not accept" in client.reply(click()).json["error"]["message"]

    client.messages.clear()
    client.answers["workspace/applyEdit"] = lambda params: {"applied": True}
    for request in [click(), click()]:
        client.result(request)
    # The editor has answered, and has yet to tell us of the change.
    client.result(click())
    [sent] = client.received("workspace/applyEdit")
    assert ("documentChanges" in sent["edit"]) == bool(options)
    client.change(uri, mended := applied(WITH_SORRY, sent["edit"]))
    client.result(click())
    assert "sorry" not in mended
    assert len(client.received("workspace/applyEdit")) == 1

    client.change(uri, WITH_SORRY)
    client.result(click())
    assert len(client.received("workspace/applyEdit")) == 2

    # Opened again, another text has the version for which the fix was offered.
    client.close_document(uri)
    client.open(tmp_path / "tactic.lean", "\n" + WITH_SORRY)
    assert "has changed" in client.reply(click()).json["error"]["message"]
    assert len(client.received("workspace/applyEdit")) == 2
