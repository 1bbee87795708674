"""The tether and the memory limit, on Python children, so that these also run where there is no Lean."""

import os
import subprocess
import sys
import time

import psutil
import pytest

from harness.lean.one_shot import run_once
from harness.processes.memory import private_bytes
from harness.processes.tether import tethered

PYTHON = os.path.realpath(sys.executable)
# The grandchild is an orphan, and on Linux it also leaves the session, as Lean's file workers do.
FAMILY = """
import os, subprocess, sys, time
def start(code):
    return subprocess.Popen([sys.executable, "-c", code], start_new_session=sys.platform == "linux")
if len(sys.argv) == 1:
    start("import os, time; os.write(1, b'%d\\\\n' % os.getpid()); time.sleep(100)")
else:
    subprocess.run([sys.executable, __file__])
    os.write(1, b"%d\\n" % os.getpid())
    while not os.path.exists(sys.argv[1]):
        time.sleep(0.02)
    sys.exit(7)
"""


def is_gone(process):
    try:
        return not process.is_running() or process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def wait_until_gone(processes):
    deadline = time.monotonic() + 30
    while not all(map(is_gone, processes)):
        assert time.monotonic() < deadline
        time.sleep(0.02)


@pytest.mark.parametrize("ending", ["input closes", "command exits", "tether is terminated"])
def test_no_descendant_is_left(tmp_path, ending):
    (tmp_path / "family.py").write_text(FAMILY)
    command = tethered([sys.executable, str(tmp_path / "family.py"), str(tmp_path / "exit")])
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as tether:
        family = [psutil.Process(int(tether.stdout.readline())) for _ in range(2)]
        assert not any(map(is_gone, family))
        endings = {
            "input closes": tether.stdin.close,
            "command exits": (tmp_path / "exit").touch,
            "tether is terminated": tether.terminate,
        }
        endings[ending]()
        assert (tether.wait() == 7) == (ending == "command exits")
    wait_until_gone(family)


async def test_memory_counts_what_is_allocated_and_not_mapped_files(tmp_path):
    (tmp_path / "library").write_bytes(bytes(150 << 20))
    reader = """
import mmap, os
with open("library", "rb") as file, mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ) as mapped:
    print(os.getpid() + sum(mapped[::4096]), flush=True)
    input()
"""
    pipe = subprocess.PIPE
    with subprocess.Popen([sys.executable, "-c", reader], cwd=tmp_path, stdin=pipe, stdout=pipe) as process:
        assert 0 < private_bytes(int(process.stdout.readline())) < 100 << 20
        process.stdin.write(b"\n")
    (tmp_path / "library").unlink()

    hog = "import time; held = b'x' * (150 << 20); time.sleep(100)"
    parent = [PYTHON, "-c", f"import subprocess, sys; subprocess.run([sys.executable, '-c', {hog!r}])"]
    assert (
        await run_once(parent, tmp_path, memory_mb=100, seconds=60)
    ).stopped_for == "using more than 100 MB"


OWNER = """
import asyncio, pathlib, sys
from harness.lean.access import NO_ACCESS
from harness.lean.process import ConfinedProcess
solver = "import os, time; print(os.getpid(), flush=True); time.sleep(100)"
lean = f"import subprocess, sys; subprocess.Popen([sys.executable, '-c', {solver!r}]); input()"
async def main():
    process = await ConfinedProcess.start([sys.argv[1], "-c", lean], pathlib.Path(sys.argv[2]), NO_ACCESS)
    print(int(await process.stdout.readline()), flush=True)
    input()
    process.stdin.write(b"\\n")
    await process.wait()
asyncio.run(main())
"""


@pytest.mark.parametrize("ending", ["terminate", "kill", "Lean exits"])
def test_a_solver_ends_with_us_and_with_the_lean_that_started_it(tmp_path, ending):
    command = [sys.executable, "-c", OWNER, PYTHON, tmp_path]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as owner:
        solver = psutil.Process(int(owner.stdout.readline()))
        assert not is_gone(solver)
        if ending == "Lean exits":
            owner.communicate(b"\n", timeout=60)
        else:
            getattr(owner, ending)()
            owner.wait()
    wait_until_gone([solver])
