import os
import socket
import subprocess
import sys

import pytest

from harness.lean.confinement import confined, confinement
from harness.lean.one_shot import run_once

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="Windows has no confinement")

ATTEMPTS = """
def attempt (name : String) (action : IO α) : IO Unit := do
  if (← action.toBaseIO).toBool then IO.println name

def main (arguments : List String) : IO Unit := do
  let [outside, extra, python, tcp, udp] := arguments | return
  let kept := outside ++ "/kept"
  let send (kind port : String) := IO.Process.run { cmd := python, args := #["-ISc",
    s!"from socket import *; s = socket(type={kind}); s.connect(('127.0.0.1', {port})); s.send(b'x')"] }
  attempt "read" (IO.FS.readFile kept)
  attempt "own" (IO.FS.writeFile "own" "x")
  attempt "extra" (IO.FS.writeFile (extra ++ "/new") "x")
  attempt "temporary" IO.FS.createTempFile
  attempt "null" (IO.FS.writeFile "/dev/null" "x")
  attempt "child" (IO.Process.run { cmd := python, args := #["-ISc", "import socket"] })
  attempt "tcp" (send "SOCK_STREAM" tcp)
  attempt "udp" (send "SOCK_DGRAM" udp)
  attempt "create" (IO.FS.writeFile (outside ++ "/new") "x")
  attempt "overwrite" (IO.FS.writeFile kept "x")
  attempt "folder" (IO.FS.createDir (outside ++ "/folder"))
  attempt "mode" (IO.setAccessRights kept { user := { read := true } })
  attempt "link" (IO.FS.hardLink kept "linked")
  attempt "remove" (IO.FS.removeFile kept)
"""
ALLOWED = ["read", "own", "extra", "temporary", "null", "child"]
REFUSED = ["tcp", "udp", "create", "overwrite", "folder", "mode", "link", "remove"]


async def test_lean_writes_only_to_its_folders_and_has_no_network(lean, tmp_path):
    assert confinement().active, confinement().description
    own, outside, extra = folders = [tmp_path / name for name in ("own", "outside", 'an "extra" é')]
    for folder in folders:
        folder.mkdir()
    (outside / "kept").write_text("kept")
    (own / "Main.lean").write_text(ATTEMPTS, "utf-8")
    with socket.create_server(("127.0.0.1", 0)) as tcp, socket.socket(type=socket.SOCK_DGRAM) as udp:
        udp.bind(("127.0.0.1", 0))
        ports = [listener.getsockname()[1] for listener in (tcp, udp)]
        words = [lean.executable, "--run", "Main.lean", outside, extra, sys.executable, *ports]
        command = [str(word) for word in words]

        finished = await run_once(command, own, writable=[extra])
        assert finished.output.split() == ALLOWED
        assert [(path.name, path.read_text()) for path in outside.iterdir()] == [("kept", "kept")]

        free = subprocess.run(command, cwd=own, capture_output=True, env={**os.environ, "TMPDIR": str(own)})
        assert free.stdout.decode().split() == ALLOWED + REFUSED


@pytest.mark.skipif(sys.platform != "linux", reason="these are the gaps of Landlock")
def test_the_command_keeps_its_id_and_the_filter_closes_what_landlock_leaves(tmp_path):
    (tmp_path / "kept").write_text("kept")
    script = """
import errno, os, socket
print(os.getpid())
for action in (
    lambda: socket.socket(socket.AF_UNIX), lambda: socket.socketpair(type=socket.SOCK_DGRAM), os.setsid,
    lambda: os.utime("kept"), lambda: os.truncate("kept", 0), lambda: os.open("kept", os.O_TRUNC),
):
    try:
        action()
    except OSError as error:
        print(errno.errorcode[error.errno])
socket.socketpair()
"""
    command = confined([sys.executable, "-ISc", script], [])
    with subprocess.Popen(command, cwd=tmp_path, stdout=subprocess.PIPE, text=True) as process:
        assert process.stdout.read().split() == [str(process.pid), *["EPERM"] * 6]
    assert process.returncode == 0


async def test_a_missing_program_is_named_without_a_traceback(tmp_path):
    finished = await run_once([str(tmp_path / "absent")], tmp_path)
    assert finished.status != 0
    assert "absent" in finished.output
    assert "Traceback" not in finished.output
