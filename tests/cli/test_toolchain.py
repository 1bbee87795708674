"""Finding and installing Lean. Scripts stand in for the versions and managers that are not at hand."""

import os
import shutil
import signal
import socket
import subprocess
import sys

import psutil
import pytest

from harness.toolchain import conda
from tests.scoring.support import is_gone, until

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="the stand-ins are shell scripts")
SMALL_PACKAGE = "tzdata"


def script(path, body):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(f"#!/bin/sh\n{body}\n")
    path.chmod(0o755)
    return path


def other_lean(path, version="4.32.0"):
    return script(path, f'echo "Lean (version {version}, commit 0, Release)"')


def only_through(proxy):
    """The environment in which every download goes to this socket."""
    url = f"http://127.0.0.1:{proxy.getsockname()[1]}"
    return {"HTTPS_PROXY": url, "https_proxy": url, "NO_PROXY": None, "no_proxy": None}


@pytest.fixture
def bare(tmp_path):
    """The environment of a machine with no Lean but what a test puts in bin/ or cache/."""
    folders = {"PATH": "bin", "DMI_LEAN_CACHE": "cache", "ELAN_HOME": "elan"}
    return {"DMI_LEAN_BIN": None} | {name: tmp_path / folder for name, folder in folders.items()}


def test_the_variable_comes_first_then_the_path_then_our_own_copy(run, bare, tmp_path):
    other_lean(tmp_path / "cache/lean-4.33/bin/lean", "4.33.2")
    (tmp_path / "cache/lean-4.33/.install-finished").touch()
    assert "Lean 4.33.2" in (said := run("setup", "--no-install", env=bare).stdout)
    assert "The judge runs 4.33.1" in said
    assert "The Lean that we run" in said
    other_lean(tmp_path / "bin/lean", "4.33.1")
    assert "Lean 4.33.1" in (said := run("setup", "--no-install", env=bare).stdout)
    assert "The judge runs" not in said
    chosen = other_lean(tmp_path / "chosen", "4.33.4")
    assert "Lean 4.33.4" in run("setup", "--no-install", env=bare | {"DMI_LEAN_BIN": chosen}).stdout


def test_a_project_is_set_up_with_its_own_lean_and_needs_no_other(run, bare, tmp_path):
    (tmp_path / "lean-toolchain").write_text("leanprover/lean4:v4.35.0\n")
    assert "`elan toolchain install leanprover/lean4:v4.35.0`" in run("setup", ".", env=bare, status=2).stderr
    other_lean(tmp_path / "elan/toolchains/leanprover--lean4---v4.35.0/bin/lean", "4.35.0")
    assert "Lean 4.35.0" in (said := run("setup", ".", env=bare | {"DMI_LEAN_DRIVER": "plain"}).stdout)
    assert "bench runs on plain Lean, because DMI_LEAN_DRIVER" in said
    assert "Missing: " in said
    assert "prove runs on plain Lean" in said
    # This one only prints its version, so it fails the self-test.
    assert "holes cannot run" in said
    assert not (tmp_path / "cache/lean-4.33").exists()


def test_a_file_is_allowed_without_any_lean(run, bare, tmp_path):
    (tmp_path / "rows.jsonl").write_text("{}")
    run("setup", "--allow", "rows.jsonl", env=bare | {"DMI_LEAN_DATA": tmp_path / "data"})
    assert len(list(tmp_path.glob("data/allowed-v1/*"))) == 1


def test_another_version_is_named_and_never_used(run, bare, tmp_path):
    old = other_lean(tmp_path / "bin/lean")
    assert "is 4.32.0" in run("setup", "--no-install", env=bare, status=2).stderr
    assert "Lean 4.32.0" in run("setup", env=bare | {"DMI_LEAN_BIN": old}, status=2).stderr


def test_a_half_installed_copy_is_not_used(run, bare, tmp_path):
    other_lean(tmp_path / "cache/lean-4.33/bin/lean", "4.33.0")
    assert "not found" in run("setup", "--no-install", env=bare, status=2).stderr


def test_with_no_lean_and_no_network_the_message_says_what_to_do(run, bare, tmp_path):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        offline = bare | only_through(deaf)
        assert "elan-init" in run("setup", "--from", "elan", env=offline, status=2).stderr
        (tmp_path / "bin").mkdir()
        (tmp_path / "bin/elan").symlink_to(shutil.which("elan"))
        assert "conda-forge" not in run("setup", "--from", "elan", env=offline, status=2).stderr
        said = run("setup", env=offline, status=2).stderr
    for advice in ("v4.33.1` failed (error:", "780 MB", "error sending", "Check the network", "DMI_LEAN_BIN"):
        assert advice in said


@pytest.mark.parametrize(("stop", "status"), [(signal.SIGINT, 130), (signal.SIGKILL, -signal.SIGKILL)])
async def test_a_stopped_install_leaves_no_download_running(start, bare, tmp_path, stop, status):
    with socket.create_server(("127.0.0.1", 0)) as stalled:
        setup = start("setup", env=bare | only_through(stalled), start_new_session=True)
        with stalled.accept()[0]:
            installers = psutil.Process(setup.pid).children(recursive=True)
            os.killpg(setup.pid, stop)
            assert "Traceback" not in setup.communicate()[1]
            assert setup.returncode == status
            assert installers
            await until(lambda: all(map(is_gone, installers)))
    assert not conda.is_installed(tmp_path / "cache/lean-4.33")


def test_concurrent_installs_give_one_whole_prefix_over_an_interrupted_one(tmp_path):
    prefix = tmp_path / "prefix"
    leftover = script(prefix / "bin/half", "")
    call = f"install([{SMALL_PACKAGE!r}], Path({str(prefix)!r}))"
    code = f"from pathlib import Path; from harness.toolchain.conda import install; {call}"
    installs = [subprocess.Popen([sys.executable, "-c", code]) for _ in range(2)]
    assert [install.wait() for install in installs] == [0, 0]
    assert conda.is_installed(prefix)
    assert (prefix / "share/zoneinfo/UTC").is_file()
    assert not leftover.exists()

    with pytest.raises(conda.NoBuildError):
        conda.install([f"{SMALL_PACKAGE}=0.0"], tmp_path / "impossible")
    assert not conda.is_installed(tmp_path / "impossible")
    assert "rattler" not in sys.modules, "its threads can crash the Python that loads it, on exit"
