"""Run a command that cannot outlive us, however we end.

The command runs under this script, which kills it when standard input closes. Start it with a pipe
there, and hold the pipe open for as long as the command should run.
"""

import os
import subprocess
import sys
import threading
from collections.abc import Sequence


def tethered(command: Sequence[str]) -> list[str]:
    return [sys.executable, "-I", "-S", __file__, *command]


def _kill_at_end_of_input(child: "subprocess.Popen[bytes]") -> None:
    while os.read(0, 1024):
        pass
    child.kill()


def _run(command: Sequence[str]) -> int:
    child = subprocess.Popen(command, stdin=subprocess.DEVNULL)
    threading.Thread(target=_kill_at_end_of_input, args=(child,), daemon=True).start()
    try:
        status = child.wait()
    except KeyboardInterrupt:
        child.kill()
        status = child.wait()
    return status if status >= 0 else 128 - status


if __name__ == "__main__":
    sys.exit(_run(sys.argv[1:]))
