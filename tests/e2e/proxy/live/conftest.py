"""A companion that a module's tests share."""

import json

import pytest

from tests.e2e.proxy.live.support import GOALS, configure
from tests.e2e.proxy.samples import BASELINE, LITERALS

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
