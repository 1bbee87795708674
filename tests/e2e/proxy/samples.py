"""Texts and helpers that the proxy's tests share."""

import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

import psutil

from tests.e2e.proxy.raw_client import eventually, is_running

SCRIPT = str(Path(__file__).with_name("scripted_server.py"))
SCRIPTED = ["--", sys.executable, SCRIPT]
INCREMENTAL = {"lean": {"incrementalDiagnosticSupport": True, "rpcWireFormat": "v1"}}
LITERALS = {
    "codeAction": {
        "codeActionLiteralSupport": {"codeActionKind": {"valueSet": []}},
        "isPreferredSupport": True,
    }
}

PROOF = "theorem one (n : Nat) : n + 0 = n := by\n  skip\n  rfl\n"
BASELINE = 'macro "dmi_auto" : tactic => `(tactic| first | rfl | simp)\n'
OMEGA = 'macro "dmi_auto" : tactic => `(tactic| first | rfl | omega)\n'
WITH_SORRY = 'macro "dmi_auto" : tactic => `(tactic| first | rfl | sorry)\n'
NEVER_ELABORATES = "set_option maxHeartbeats 0\nexample : True := by\n  sleep 1000000\n  trivial\n"
STARTS_A_CHILD = '#eval do let _ ← IO.Process.spawn {cmd := "sleep", args := #["300"]}\n'


def running(client, word):
    """The client's descendants that have this word in their command line."""
    found = []
    for process in psutil.Process(client.process.pid).children(recursive=True):
        with suppress(psutil.Error):
            if word in process.cmdline() and is_running(process):
                found.append(process)
    return found


class Busy:
    """The processes that are scoring, found by their using the processor."""

    def __init__(self, client):
        self._client = client
        eventually(self._is_working)

    def assert_stops(self):
        eventually(lambda: not self._is_working())

    def _is_working(self):
        before = self._seconds()
        time.sleep(0.5)
        return any(seconds - before.get(process, 0) > 0.02 for process, seconds in self._seconds().items())

    def _seconds(self):
        seconds = {}
        for process in running(self._client, "--run"):
            with suppress(psutil.Error):
                seconds[process] = sum(process.cpu_times()[:2])
        return seconds


def lake_project(folder):
    """One library, `Shared`, that only Lake knows how to find."""
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "lakefile.toml").write_text('name = "demo"\n[[lean_lib]]\nname = "Shared"\n')
    (folder / "Shared.lean").write_text("def answer := 42\n")
    return folder


def build(lean, project):
    done = subprocess.run(
        [lean.executable.with_name("lake"), "build"], cwd=project, capture_output=True, check=False
    )
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout.decode()


def edit_of(client, action):
    """What the code action does to the text. It holds the edit, or a command that sends it."""
    if "edit" in action:
        return action["edit"]
    client.answers["workspace/applyEdit"] = lambda params: {"applied": True}
    client.command(action["command"]["command"], **action["command"]["arguments"][0])
    return client.received("workspace/applyEdit")[-1]["edit"]


def applied(text, edit):
    """A workspace edit on ASCII text of one document."""
    edits = (
        edit["documentChanges"][0]["edits"]
        if "documentChanges" in edit
        else next(iter(edit["changes"].values()))
    )
    starts = [0, *(index + 1 for index, character in enumerate(text) if character == "\n")]

    def offset(position):
        return starts[position["line"]] + position["character"]

    for change in sorted(edits, key=lambda change: -offset(change["range"]["start"])):
        text = (
            text[: offset(change["range"]["start"])]
            + change["newText"]
            + text[offset(change["range"]["end"]) :]
        )
    return text
