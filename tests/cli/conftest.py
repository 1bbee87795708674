import os
import subprocess
import sys

import pytest

COMMAND = [sys.executable, "-m", "harness.cli"]


@pytest.fixture
def start(lean, tmp_path):
    """start(*arguments, env=...) starts dmi-lean in an empty folder. A None in `env` unsets."""
    started = []

    def launch(*arguments, env=None, **streams):
        environment = {name: str(it) for name, it in (os.environ | (env or {})).items() if it is not None}
        streams = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, **streams}
        command = [*COMMAND, *map(str, arguments)]
        started.append(subprocess.Popen(command, cwd=tmp_path, env=environment, text=True, **streams))
        return started[-1]

    yield launch
    for process in started:
        with process:
            process.kill()


@pytest.fixture
def run(start):
    """Like `start`, but waits, and checks the exit status."""

    def finish(*arguments, status=0, env=None):
        process = start(*arguments, env=env)
        stdout, stderr = process.communicate()
        assert "Traceback" not in stderr
        assert process.returncode == status, stdout + stderr
        return subprocess.CompletedProcess(arguments, status, stdout, stderr)

    return finish


@pytest.fixture
def judged(cases):
    """judged(name) is the file of a known case, and then its problems file."""
    return lambda name: (cases / "judge" / f"{name}.lean", cases / "judge" / "problems.json")
