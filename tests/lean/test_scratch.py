import subprocess
import sys
import tempfile

import psutil
import pytest

from harness.errors import UserError
from harness.processes.scratch import scratch_folder

HOLDER = """
import os, pathlib, sys
from harness.processes.scratch import scratch_folder
with scratch_folder(pathlib.Path(sys.argv[1])) as folder:
    (folder / "work").touch()
    print(os.getpid(), folder.name, flush=True)
    input()
"""


def test_the_next_run_removes_a_killed_runs_folder_and_no_live_one(tmp_path, monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    (tmp_path / "unrelated").mkdir()
    pipe = subprocess.PIPE
    with subprocess.Popen([sys.executable, "-c", HOLDER, tmp_path], stdin=pipe, stdout=pipe) as holder:
        pid, name = holder.stdout.readline().decode().split()
        with scratch_folder() as first, scratch_folder() as second:
            assert list(first.iterdir()) == list(second.iterdir()) == []
            assert (tmp_path / name / "work").exists()
        psutil.Process(int(pid)).kill()
    assert (tmp_path / name / "work").exists()
    with pytest.raises(KeyError), scratch_folder():
        raise KeyError
    assert [path.name for path in tmp_path.iterdir()] == ["unrelated"]


def test_a_place_that_cannot_be_written_is_named(tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(UserError, match=r"temporary folder in .*file"), scratch_folder(tmp_path / "file"):
        pass
