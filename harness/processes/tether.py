"""Run a command that cannot outlive us, however we end, and that leaves no descendant behind."""

import sys
from collections.abc import Sequence
from pathlib import Path


def tethered(command: Sequence[str]) -> list[str]:
    """Start this with a pipe as its standard input, and hold the pipe open while `command` should run."""
    return [sys.executable, "-P", str(Path(__file__).with_name("tether_process.py")), *command]
