"""What differs between systems and needs no Lean. scripts/test-windows runs these on Windows' Python too."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest
from mcp import Client, StdioServerParameters

from harness.errors import UserError
from harness.shell import quoted, run_editor
from tests.e2e.proxy.raw_client import RawClient

WINDOWS = sys.platform == "win32"
SUBMISSION = 'theorem t : ∀ n : Nat, n = n := sorry\r\nmacro "dmi_auto" : tactic => `(tactic| omega)\r\n'


@pytest.fixture
def bare(tmp_path):
    """The environment of a machine with no Lean, whose locale cannot write Lean's symbols."""
    kept = {name: value for name, value in os.environ.items() if name not in ("DMI_LEAN_BIN", "PYTHONUTF8")}
    empty = dict.fromkeys(("PATH", "ELAN_HOME", "DMI_LEAN_CACHE"), str(tmp_path / "empty"))
    return kept | empty | {"PYTHONIOENCODING": "cp1252"}


@pytest.fixture
def run(bare, tmp_path):
    def finish(*arguments, status=0, given=b""):
        command = [sys.executable, "-m", "harness.cli", *arguments]
        done = subprocess.run(command, cwd=tmp_path, env=bare, input=given, capture_output=True)
        said = (done.stdout + done.stderr).decode("utf-8")
        assert (done.returncode, "Traceback" in said) == (status, False), said
        return said

    return finish


def test_pipes_carry_utf8(run, tmp_path):
    folder = "é ∀"
    file = Path(folder, "tactic.lean")
    assert f"dmi-lean score {quoted(file)}" in run("init", folder)
    assert "∀.lean" in run("check", "∀.lean", status=2)
    run("generate", "--out", "goals.json")
    assert (tmp_path / "goals.json").read_bytes().decode() == run("generate")
    goal = next(goal for goal in json.loads(run("generate"))["problems"] if not goal["sig"].isascii())
    written = run("open", str(file), goal["id"]).strip()
    assert goal["sig"] in (tmp_path / written).read_text("utf-8")
    [finding] = json.loads(run("check", "-", "--json", given=SUBMISSION.encode(), status=1))["findings"]
    assert finding["column"] == SUBMISSION.index("sorry") + 1


@pytest.mark.skipif(not WINDOWS, reason="elsewhere Lean would be downloaded")
def test_windows_without_elan_is_told_how_to_get_it(run):
    said = run("setup", status=2)
    assert "elan-init.ps1" in said
    assert "780 MB" not in said


def test_the_language_server_gives_findings_without_lean(bare, tmp_path):
    with RawClient(env=dict.fromkeys(os.environ) | bare) as client:
        client.initialize(tmp_path)
        uri = client.open(tmp_path / "é ∀" / "tactic.lean", SUBMISSION)
        assert client.wait(lambda: client.codes(uri)) == ["sorry"]
        assert client.shut_down() == 0


def test_the_language_server_relays_to_another_and_ends_it(bare, tmp_path):
    """A second copy stands in for Lean's server, so that the pipes and the clean-up run on every system."""
    inner = [sys.executable, "-m", "lsp_proxy", "--companion"]
    with RawClient([*inner[:-1], "--", *inner], env=dict.fromkeys(os.environ) | bare) as client:
        client.initialize(tmp_path)
        assert "error" in client.reply(client.ask("unknown/∀", {})).json
        family = client.descendants()
        assert family
        assert client.shut_down() == 0
    assert not any(process.is_running() for process in family)


@pytest.mark.parametrize("form", ['"{path}" --wait', "{path}", "edit --wait"])
def test_the_editor_is_found_and_gets_the_file(tmp_path, monkeypatch, form):
    folder = tmp_path / "Program Files"
    folder.mkdir()
    (folder / "record.py").write_text(
        "import json, os, sys; json.dump(sys.argv[1:], open(os.environ['RECORD'], 'w'))"
    )
    editor = folder / ("edit.cmd" if WINDOWS else "edit")
    start = f'"{sys.executable}" "{folder / "record.py"}"'
    editor.write_text(f"@{start} %*\n" if WINDOWS else f'#!/bin/sh\n{start} "$@"\n')
    editor.chmod(0o755)
    monkeypatch.setenv("PATH", str(folder), prepend=os.pathsep)
    monkeypatch.setenv("RECORD", str(tmp_path / "record"))
    file = tmp_path / "a&b ^é.lean"
    run_editor(form.format(path=editor), file)
    assert json.loads((tmp_path / "record").read_text()) == ["--wait"] * ("--wait" in form) + [str(file)]


@pytest.mark.parametrize("editor", ["no-such-editor", '"unclosed', " "])
def test_an_editor_that_cannot_run_is_named(editor):
    with pytest.raises(UserError, match="Cannot run the editor"):
        run_editor(editor, Path("file"))


@pytest.mark.parametrize("word", ["plain.lean", "it's a&b", "new folder\\tactic.lean", "ends in\\"])
def test_a_quoted_word_comes_through_the_shell_as_it_is(word):
    command = f'{quoted(sys.executable)} -c "import sys; print(sys.argv[1])" {quoted(word)}'
    assert subprocess.run(command, shell=True, capture_output=True, text=True).stdout == f"{word}\n"


@pytest.mark.skipif(not WINDOWS, reason="tests/mcp covers the other systems")
async def test_the_mcp_server_reads_and_writes_utf8(bare):
    server = StdioServerParameters(command=sys.executable, args=["-m", "harness.cli", "mcp"], env=bare)
    async with Client(server) as client:
        checked = await client.call_tool("check", {"source": SUBMISSION})
        missing = await client.call_tool("check", {"path": "∀.lean"})
    assert checked.structured_content["findings"][0]["column"] == SUBMISSION.index("sorry") + 1
    assert "∀.lean" in missing.content[0].text
