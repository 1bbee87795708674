import os
import socket
import subprocess
import sys
from pathlib import Path

import pytest

from harness.lean.confinement import confinement
from harness.lean.one_shot import run_once
from harness.lean.readable import program_files

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="Windows has no confinement")

PYTHON = Path(sys.executable).resolve()
ATTEMPTS = """
def attempt (name : String) (action : IO α) : IO Unit := do
  if (← action.toBaseIO).toBool then IO.println name

def main (arguments : List String) : IO Unit := do
  let [outside, extra, python, tcp, udp] := arguments | return
  let kept := outside ++ "/kept"
  let send (kind port : String) := IO.Process.run { cmd := python, args := #["-ISc",
    s!"from socket import *; s = socket(type={kind}); s.connect(('127.0.0.1', {port})); s.send(b'x')"] }
  attempt "named" (IO.FS.readFile (outside ++ "/../named"))
  attempt "own" (IO.FS.writeFile "own" "x")
  attempt "extra" (IO.FS.writeFile (extra ++ "/new") "x")
  attempt "temporary" IO.FS.createTempFile
  attempt "null" (IO.FS.writeFile "/dev/null" "x")
  attempt "child" (IO.Process.run { cmd := python, args := #["-ISc", "import socket"] })
  attempt "read" (IO.FS.readFile kept)
  attempt "list" (System.FilePath.readDir outside)
  attempt "variable" (do discard <| IO.ofExcept <| (← IO.getEnv "LEAN_API_KEY").elim (.error "") .ok)
  attempt "tcp" (send "SOCK_STREAM" tcp)
  attempt "udp" (send "SOCK_DGRAM" udp)
  attempt "create" (IO.FS.writeFile (outside ++ "/new") "x")
  attempt "overwrite" (IO.FS.writeFile kept "x")
  attempt "folder" (IO.FS.createDir (outside ++ "/folder"))
  attempt "mode" (IO.setAccessRights kept { user := { read := true } })
  attempt "link" (IO.FS.hardLink kept "linked")
  attempt "remove" (IO.FS.removeFile kept)
"""
ALLOWED = ["named", "own", "extra", "temporary", "null", "child"]
REFUSED = [
    "read",
    "list",
    "variable",
    "tcp",
    "udp",
    "create",
    "overwrite",
    "folder",
    "mode",
    "link",
    "remove",
]


async def test_lean_has_only_its_own_files_and_variables_and_no_network(lean, tmp_path, monkeypatch):
    monkeypatch.setenv("LEAN_API_KEY", "secret")
    (tmp_path / "named").touch()
    assert confinement().active, confinement().description
    own, outside, extra = folders = [tmp_path / name for name in ("own", "outside", 'an "extra" é')]
    for folder in folders:
        folder.mkdir()
    (outside / "kept").write_text("kept")
    (own / "Main.lean").write_text(ATTEMPTS, "utf-8")
    with socket.create_server(("127.0.0.1", 0)) as tcp, socket.socket(type=socket.SOCK_DGRAM) as udp:
        udp.bind(("127.0.0.1", 0))
        ports = [listener.getsockname()[1] for listener in (tcp, udp)]
        words = [lean.executable, "--run", "Main.lean", outside, extra, PYTHON, *ports]
        command = [str(word) for word in words]

        finished = await run_once(
            command, own, readable=[tmp_path / "named", *program_files(PYTHON)], writable=[extra]
        )
        assert finished.output.split() == ALLOWED
        assert [(path.name, path.read_text()) for path in outside.iterdir()] == [("kept", "kept")]

        free = subprocess.run(command, cwd=own, capture_output=True, env={**os.environ, "TMPDIR": str(own)})
        assert free.stdout.decode().split() == ALLOWED + REFUSED


@pytest.mark.skipif(sys.platform != "linux", reason="these are the gaps of Landlock")
async def test_the_filter_closes_what_landlock_leaves(tmp_path):
    (tmp_path / "kept").write_text("kept")
    script = """
import errno, os, resource, socket
for action in (
    lambda: socket.socket(socket.AF_UNIX), lambda: socket.socketpair(type=socket.SOCK_DGRAM), os.setsid,
    lambda: os.utime("kept"), lambda: os.truncate("kept", 0), lambda: os.open("kept", os.O_TRUNC),
    lambda: resource.prlimit(os.getppid(), resource.RLIMIT_CORE),
):
    try:
        action()
    except OSError as error:
        print(errno.errorcode[error.errno])
socket.socketpair()
"""
    finished = await run_once([str(PYTHON), "-IS", "-"], tmp_path, stdin=script)
    assert (finished.status, finished.output.split()) == (0, ["EPERM"] * 7)


@pytest.mark.skipif(sys.platform != "linux", reason="these are Linux's files")
async def test_our_other_processes_and_the_systems_settings_are_closed(tmp_path):
    for name in (f"/proc/{os.getpid()}/environ", f"/proc/{os.getpid()}/cmdline", "/etc/passwd"):
        assert "Permission denied" in (await run_once(["cat", name], tmp_path)).output


async def test_the_user_can_name_more_files_and_variables(tmp_path, monkeypatch):
    (own := tmp_path / "own").mkdir()
    (tmp_path / "table").write_text("table ")
    monkeypatch.setenv("SOLVER", "z3")
    monkeypatch.setenv("DMI_LEAN_VARIABLES", "OTHER,SOLVER")
    monkeypatch.setenv("DMI_LEAN_READABLE", str(tmp_path / "table"))
    assert (await run_once(["sh", "-c", "cat ../table; echo $SOLVER"], own)).output == "table z3\n"


async def test_a_missing_program_is_named_without_a_traceback(tmp_path):
    finished = await run_once([str(tmp_path / "absent")], tmp_path)
    assert finished.status != 0
    assert "absent" in finished.output
    assert "Traceback" not in finished.output
