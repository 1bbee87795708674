"""End every process that Lean's server started, once standard input closes. This file runs as a script.

Lean's workers lead sessions of their own and start Lake's builds, so neither a process group nor a parent
leads to them once the server is dead. They all inherit a mark in their environment, and are found by that.
The script is a process of its own so that it still acts when the proxy itself is killed.
"""

import sys
import time
from contextlib import suppress

import psutil

MARK = "DMI_LEAN_SERVER_ID"
_ROUNDS = 50
_CLOCK_SLACK_SECONDS = 60


def _marked(server_id: str, born_after: float) -> list[psutil.Process]:
    found = []
    for process in psutil.process_iter():
        with suppress(psutil.Error, OSError):
            if process.create_time() >= born_after and process.environ().get(MARK) == server_id:
                # A child may have been started with an empty environment.
                found += [process, *process.children(recursive=True)]
    return found


def _sweep(server_id: str) -> None:
    born_after = psutil.Process().create_time() - _CLOCK_SLACK_SECONDS
    sys.stdin.buffer.read()
    # A process may start another just before it is killed, so look again until none is left.
    for _ in range(_ROUNDS):
        if not (processes := _marked(server_id, born_after)):
            return
        for process in processes:
            with suppress(psutil.Error):
                process.kill()
        time.sleep(0.02)


if __name__ == "__main__":
    _sweep(sys.argv[1])
