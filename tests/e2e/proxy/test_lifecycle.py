"""Real Lean when it is missing, dies or is left."""

import os
import signal
import subprocess
import sys

import pytest

from harness.toolchain import cache_folder
from lsp_proxy.relay.handshake import USUAL_RESULT
from lsp_proxy.relay.supervisor import MAX_RESTARTS
from tests.e2e.proxy.raw_client import PROXY, RawClient, at, eventually, frame, is_running, span
from tests.e2e.proxy.samples import (
    BASELINE,
    LITERALS,
    NEVER_ELABORATES,
    PROOF,
    STARTS_A_CHILD,
    WITH_SORRY,
    lake_project,
    running,
)


def wait_for_lean(client, uri):
    return client.ask("textDocument/waitForDiagnostics", {"uri": uri, "version": client.versions[uri]})


def family_with_a_grandchild(client, folder):
    client.initialize(folder)
    client.elaborated(client.open(folder / "Child.lean", STARTS_A_CHILD))
    eventually(lambda: running(client, "300"))
    return client.descendants()


def assert_all_end(processes):
    eventually(lambda: not any(map(is_running, processes)))


@pytest.mark.parametrize(
    ("way", "server"),
    [
        ("exit", "lean"),
        ("exit unannounced", "lean"),
        ("pipe", "lake"),
        ("SIGTERM", "lean"),
        ("SIGKILL", "lake"),
    ],
)
def test_no_process_remains_when_the_editor_leaves(start, tmp_path, way, server):
    client = start()
    family = family_with_a_grandchild(client, lake_project(tmp_path) if server == "lake" else tmp_path)
    assert bool(running(client, "serve")) == (server == "lake")
    if way == "exit":
        assert client.shut_down() == 0
    elif way == "exit unannounced":
        client.write(frame({"method": "exit"}))
        assert client.process.wait(60) == 1
    elif way == "pipe":
        client.process.stdin.close()
    else:
        client.process.send_signal(getattr(signal, way))
    client.process.wait(60)
    assert_all_end(family)
    assert server == "lake" or way == "exit unannounced" or client.stderr == ""


@pytest.mark.parametrize("named_by", ["processId", "--clientProcessId"])
def test_a_killed_editor_is_noticed_although_the_pipe_stays_open(tmp_path, named_by):
    script = f"import os, subprocess; subprocess.run({PROXY!r} + ['--companion'] + %s)"
    flags = "['--clientProcessId', str(os.getpid())]" if named_by == "--clientProcessId" else "[]"
    with RawClient([sys.executable, "-c", script % flags]) as editor:
        pid = editor.process.pid if named_by == "processId" else None
        editor.request("initialize", {"processId": pid, "capabilities": {}})
        editor.lenses("file:///once/the/features/are/loaded.lean")
        [proxy] = editor.descendants()
        editor.process.kill()
        assert_all_end([proxy])


def test_a_lake_build_ends_with_a_server_that_is_killed(start, tmp_path):
    (lake_project(tmp_path) / "Shared.lean").write_text(STARTS_A_CHILD + NEVER_ELABORATES)
    client = start()
    client.initialize(tmp_path)
    client.open(tmp_path / "Uses.lean", "import Shared\n")
    eventually(lambda: running(client, "300"))
    assert running(client, "setup-file")
    family = client.descendants()
    # The proxy goes too, so that no clean-up of its own or of Lean's can run.
    client.process.send_signal(signal.SIGSTOP)
    running(client, "--server")[0].kill()
    client.process.kill()
    assert_all_end(family)


def test_a_slow_lean_joins_when_it_is_up(start, lean, tmp_path):
    gate = tmp_path / "downloaded"
    script = 'echo "downloading lean" >&2; until [ -e "$0" ]; do sleep 0.1; done; exec "$1" --server'
    client = start("--", "sh", "-c", script, str(gate), str(lean.executable))
    completion = {"completion": {"dynamicRegistration": True}}
    capabilities = {"window": {"workDoneProgress": True}, "textDocument": completion}
    promised = client.initialize(tmp_path, capabilities)["capabilities"]
    assert "completionProvider" not in promised
    assert promised["definitionProvider"]

    uri = client.open(tmp_path / "tactic.lean", BASELINE + PROOF)
    client.change(uri, "sorry", span(0, 53, 0, 57))
    goals = client.ask("$/lean/plainGoal", at(uri, 2, 2))
    client.wait(lambda: client.codes(uri) == ["sorry"])
    client.wait(lambda: any("downloading lean" in str(step) for step in client.received("$/progress")))
    assert client.request("textDocument/hover", at(uri, 1, 18)) is None

    gate.touch()
    assert client.result(goals)["goals"] == ["n : Nat\n⊢ n + 0 = n"]
    assert "Nat" in client.request("textDocument/hover", at(uri, 1, 18))["contents"]["value"]
    client.wait(lambda: client.received("$/progress")[-1]["value"]["kind"] == "end")
    [late] = client.received("client/registerCapability")[0]["registrations"]
    assert late["registerOptions"] == {"documentSelector": None, **USUAL_RESULT["capabilities"][late["id"]]}
    assert late["method"] == "textDocument/completion"


def test_a_lean_that_never_starts_does_not_outlive_the_editor(start, tmp_path):
    client = start("--", "sh", "-c", "sleep 300 & sleep 301")
    client.ask("initialize", {"rootUri": tmp_path.as_uri(), "capabilities": {}})
    eventually(lambda: running(client, "300") and running(client, "301"))
    family = client.descendants()
    assert client.shut_down() == 0
    assert_all_end(family)


def test_exit_with_parameters_ends_us_although_lean_ignores_it(start, tmp_path):
    client = start()
    client.initialize(tmp_path)
    family = client.descendants()
    assert client.request("shutdown", None) is None
    assert client.reply(client.ask("textDocument/codeLens", {})).json["error"]["code"] == -32600
    client.notify("exit", {})
    assert client.process.wait(60) == 0
    assert_all_end(family)


@pytest.mark.parametrize("victim", ["--server", "serve"])
def test_a_dead_server_comes_back_with_the_current_text(start, tmp_path, victim):
    client = start()
    client.initialize(lake_project(tmp_path) if victim == "serve" else tmp_path)
    busy = client.open(tmp_path / "Busy.lean", STARTS_A_CHILD + NEVER_ELABORATES)
    uri = client.open(tmp_path / "tactic.lean", WITH_SORRY + PROOF)
    client.change(uri, "𝓧 + 0 = 𝓧", span(1, 24, 1, 33))
    client.change(uri, "𝓧", span(1, 13, 1, 14))
    session = client.request("$/lean/rpc/connect", {"uri": uri})["sessionId"]
    waiting = wait_for_lean(client, busy)
    eventually(lambda: running(client, "300"))
    client.close_document(client.open(tmp_path / "Closed.lean", ""))
    family = client.descendants()
    running(client, victim)[0].kill()

    assert client.reply(waiting).json["error"]["code"] in (-32902, -32801)
    client.wait(lambda: any("signal 9" in message and "Restarting" in message for message in client.told()))
    assert_all_end(family)
    assert client.request("$/lean/plainGoal", at(uri, 2, 2))["goals"] == ["𝓧 : Nat\n⊢ 𝓧 + 0 = 𝓧"]
    call = {**at(uri, 2, 2), "sessionId": session, "method": "Lean.Widget.getInteractiveGoals", "params": {}}
    assert client.reply(client.ask("$/lean/rpc/call", call)).json["error"]["code"] == -32900
    assert client.codes(uri) == ["sorry"]
    assert len(running(client, "--worker")) == 2
    assert len(client.received("client/registerCapability")) == 1


@pytest.mark.slow
def test_restarts_are_bounded_and_the_rules_go_on(start, tmp_path):
    client = start()
    client.initialize(tmp_path)
    uri = client.open(tmp_path / "tactic.lean", BASELINE + "def x : Nat := true\n")
    for count in range(1, MAX_RESTARTS + 2):
        client.elaborated(uri)
        assert len(client.diagnostics(uri)) == 1
        running(client, "--server")[0].kill()
        client.wait(lambda count=count: len(client.told()) == count)
    assert "keeps stopping (signal 9" in client.told()[-1]
    assert client.descendants() == []

    client.change(uri, WITH_SORRY)
    client.wait(lambda: client.codes(uri) == ["sorry"])
    assert len(client.diagnostics(uri)) == 1
    assert (
        "not running" in client.reply(client.ask("$/lean/plainGoal", at(uri, 0, 0))).json["error"]["message"]
    )
    assert client.request("textDocument/hover", at(uri, 0, 0)) is None
    assert client.shut_down() == 0


@pytest.mark.slow
def test_an_editor_that_skips_initialized_still_gets_lean(start, tmp_path):
    client = start()
    client.request("initialize", {"rootUri": tmp_path.as_uri(), "capabilities": {}})
    uri = client.open(tmp_path / "Plain.lean", "def x : Nat := true\n")
    assert "Type mismatch" in client.wait(lambda: client.diagnostics(uri))[0]["message"]


@pytest.mark.slow
def test_a_killed_worker_is_left_to_lean(start, tmp_path):
    client = start()
    client.initialize(tmp_path, {"textDocument": LITERALS})
    uri = client.open(tmp_path / "tactic.lean", WITH_SORRY + NEVER_ELABORATES)
    waiting = wait_for_lean(client, uri)
    client.request("$/lean/rpc/connect", {"uri": uri})
    running(client, "--worker")[0].kill()
    assert client.reply(waiting).json["error"]["code"] == -32902

    held = client.ask("textDocument/documentSymbol", {"textDocument": {"uri": uri}})
    params = {"textDocument": {"uri": uri}, "range": span(0, 54, 0, 54), "context": {"diagnostics": []}}
    actions = client.ask("textDocument/codeAction", params)
    assert [action["title"] for action in client.result(actions)] == [
        "Remove the `sorry` alternative",
        "Replace `sorry` with `done`",
    ]
    assert not client.is_answered(held)

    client.change(uri, WITH_SORRY + "def x : Nat := true\n")
    client.reply(held)
    client.elaborated(uri)
    assert [item["source"] for item in client.diagnostics(uri)] == ["dmi", "Lean 4"]
    assert [message.id for message in client.messages if message.method is None].count(actions) == 1
    assert client.told() == []


@pytest.mark.parametrize(
    ("arguments", "environment", "cause"),
    [
        ([], {"DMI_LEAN_BIN": None, "PATH": ""}, "dmi-lean setup"),
        ([], {"DMI_LEAN_BIN": "/nowhere/lean", "PATH": ""}, "/nowhere/lean"),
        (["--", "no-such-server"], {}, "`no-such-server` was not found"),
        (["--", sys.executable, "-c", "exit('bad lakefile')"], {}, "exit status 1: bad lakefile"),
    ],
    ids=["not installed", "wrong path", "wrong command", "dies at once"],
)
def test_without_lean_the_editor_is_told_once_and_rules_work(start, tmp_path, arguments, environment, cause):
    client = start(
        *arguments, env={**environment, "DMI_LEAN_CACHE": str(tmp_path), "ELAN_HOME": str(tmp_path)}
    )
    assert "codeLensProvider" in client.initialize(tmp_path)["capabilities"]
    uri = client.open(tmp_path / "tactic.lean", WITH_SORRY)
    assert "error" in client.reply(client.ask("$/lean/plainGoal", at(uri, 0, 0))).json
    assert client.lenses(uri) == ["Score dmi_auto"]
    assert client.codes(uri) == ["sorry"]
    client.wait(client.told)
    client.close_document(uri)
    assert client.shut_down() == 0
    assert client.diagnostics(uri) == []
    [message] = client.told()
    assert cause in message


@pytest.mark.slow
def test_lean_that_arrives_later_is_started_and_registered(start, lean, tmp_path):
    programs = tmp_path / "bin"
    # The install then finds the worker compiled, if any test before has compiled it.
    (cache_folder() / "compiled").mkdir(parents=True, exist_ok=True)
    (tmp_path / "compiled").symlink_to(cache_folder() / "compiled")
    client = start(
        env={
            "DMI_LEAN_BIN": None,
            "PATH": str(programs),
            "DMI_LEAN_CACHE": str(tmp_path),
            "ELAN_HOME": str(tmp_path),
        }
    )

    def accept(question):
        # With Lean on PATH by then, the install has nothing to fetch.
        programs.symlink_to(lean.executable.parent)
        return question["actions"][0]

    client.answers["window/showMessageRequest"] = accept
    completion = {"completion": {"dynamicRegistration": True}}
    client.initialize(tmp_path, {"window": {"showMessage": {}}, "textDocument": completion})
    uri = client.open(tmp_path / "Plain.lean", "def x : Nat := true\n")
    client.wait(lambda: client.diagnostics(uri))
    [question] = client.received("window/showMessageRequest")
    assert question["actions"] == [{"title": "Install Lean"}]
    methods = [
        r["method"] for batch in client.received("client/registerCapability") for r in batch["registrations"]
    ]
    assert sorted(methods) == ["textDocument/completion", "workspace/didChangeWatchedFiles"]


@pytest.mark.parametrize("root", ["repository", "repository/project/inside"])
@pytest.mark.slow
def test_lean_runs_in_the_project_whatever_the_editor_calls_the_root(start, tmp_path, root):
    project = lake_project(tmp_path / "repository" / "project")
    (project / "inside").mkdir()
    client = start(cwd=tmp_path)
    client.initialize(tmp_path / root)
    uri = client.open(project / "inside" / "Uses.lean", "#eval IO.currentDir\n")
    client.elaborated(uri)
    assert str(project) + '"' in client.diagnostics(uri)[0]["message"]
    eventually(lambda: len(running(client, "--server")) == 1)
    assert running(client, "serve")
    assert client.told() == []


def test_a_folder_without_a_toolchain_gets_the_scoring_lean(start, lean, tmp_path):
    """The editor was started in a project, with another Lean on its PATH, and names no root."""
    other = lake_project(tmp_path / "project") / "lean"
    other.write_text("#!/bin/sh\necho 'Lean (version 4.9.0, x)'\n")
    other.chmod(0o755)
    (tmp_path / "task").mkdir()
    client = start(cwd=other.parent, env={"PATH": f"{other.parent}{os.pathsep}{os.environ['PATH']}"})
    client.initialize(None)
    uri = client.open(tmp_path / "task" / "Version.lean", "#eval Lean.versionString\n#eval IO.currentDir\n")
    client.elaborated(uri)
    version, folder = (item["message"] for item in client.diagnostics(uri))
    assert lean.version in version
    assert f'{tmp_path / "task"}"' in folder


def test_bad_usage_is_refused():
    done = subprocess.run([*PROXY, "--companion", "--", "lean"], capture_output=True, text=True, check=False)
    assert (done.returncode, done.stdout) == (2, "")
    assert "takes no server command" in done.stderr
