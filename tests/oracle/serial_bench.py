"""Run SerialBench.lean, the oracle and the baseline of `dmi-lean bench`."""

import json
import subprocess
from pathlib import Path

PROGRAM = Path(__file__).with_name("SerialBench.lean")


def own_source(lean):
    return lean.executable.resolve().parent.parent / "src" / "lean"


def serial_bench(lean, file, tactic):
    """Whether the tactic closes the theorem on each line, and the seconds that the program's `main` took."""
    command = [lean.executable, "--run", PROGRAM, file, tactic]
    finished = subprocess.run(command, capture_output=True, encoding="utf-8")
    assert finished.returncode == 0, finished.stdout + finished.stderr
    *rows, milliseconds = map(json.loads, finished.stdout.splitlines())
    return {row["line"]: row["closed"] for row in rows}, milliseconds / 1000
