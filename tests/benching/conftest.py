import subprocess
import sys

import pytest

from harness import Workbench

COMMAND = [sys.executable, "-m", "harness.cli", "bench"]


@pytest.fixture
def write(tmp_path):
    def write_file(name, text):
        (path := tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(text if isinstance(text, bytes) else text.encode())
        return path

    return write_file


@pytest.fixture(scope="package")
def workbench(lean):
    with Workbench(trusted=True) as workbench:
        yield workbench


@pytest.fixture
def benched(workbench):
    """benched(sources, tactics, ...) gives the report, and then each theorem's statuses by its id."""

    def run(sources, tactics, **options):
        report = workbench.bench(sources, tactics, goal_timeout=600, **options)
        return report, {goal.id: [it.status for it in goal.results] for goal in report.goals}

    return run


@pytest.fixture
def command(lean, tmp_path):
    def run(*arguments):
        return subprocess.run([*COMMAND, *arguments], cwd=tmp_path, capture_output=True, encoding="utf-8")

    return run
