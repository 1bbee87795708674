"""A problems file that is written at the worst moment: just after a score on it has been drawn."""

import json
import sys

from tests.e2e.proxy.raw_client import RawClient
from tests.e2e.proxy.samples import OMEGA

SERVER_THAT_ALSO_WRITES = """
import pathlib
from lsp_proxy import features, main

def create_server(editor, relay, create=features.create_server):
    server, new = create(editor, relay), pathlib.Path("new.json")

    def write(submission):
        if submission.scored and new.exists() and not server.runs.visible(submission):
            new.replace("goals.json")

    server.submissions.observe(write)
    return server

features.create_server = create_server
main.main()
"""


def test_the_score_goes_stale(lean, tmp_path):
    for name, sig in [("goals.json", ": 1 = 1"), ("new.json", ": 1 = 2")]:
        (tmp_path / name).write_text(json.dumps([{"id": "a", "family": "f", "sig": sig}]))
    with RawClient([sys.executable, "-c", SERVER_THAT_ALSO_WRITES, "--companion"], cwd=tmp_path) as client:
        client.initialize(tmp_path, options={"status": True, "explainAfterScore": False})
        uri = client.open(tmp_path / "tactic.lean", OMEGA)
        assert client.command("dmi.score", uri=uri, problems="goals.json")["solved"] == 1
        client.wait(lambda: client.received("dmi/status")[-1]["state"] == "stale")
        assert [it["state"] for it in client.received("dmi/status")][-2:] == ["scored", "stale"]
