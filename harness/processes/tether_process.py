"""Run a command until standard input closes, then end it and its descendants: `tether_process.py COMMAND`."""

import ctypes
import os
import signal
import subprocess
import sys
import threading
from collections.abc import Callable, Sequence
from contextlib import suppress

_PR_SET_PDEATHSIG = 1
_PR_SET_CHILD_SUBREAPER = 36


def _kill_at_end_of_input(kill: Callable[[], None]) -> None:
    def watch() -> None:
        with suppress(OSError):
            while os.read(0, 1024):
                pass
        kill()

    threading.Thread(target=watch, daemon=True).start()


if sys.platform == "win32":
    import win32api
    import win32job

    from harness.processes.group import job_that_ends_with_us

    def _run(command: Sequence[str]) -> int:
        # Descendants join our job.
        win32job.AssignProcessToJobObject(job_that_ends_with_us().Detach(), win32api.GetCurrentProcess())
        signal.signal(signal.SIGINT, signal.SIG_IGN)
        child = subprocess.Popen(command, stdin=subprocess.DEVNULL)
        _kill_at_end_of_input(child.kill)
        return child.wait()

else:

    def _run(command: Sequence[str]) -> int:
        # In a session of our own, a signal to our parent's group cannot end us before we have cleaned up.
        with suppress(PermissionError):
            os.setsid()
        child = subprocess.Popen(command, stdin=subprocess.DEVNULL, preexec_fn=_adopt_orphans())
        for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
            signal.signal(number, lambda *_: _kill_descendants())
        _kill_at_end_of_input(_kill_descendants)
        while (ended := os.wait())[0] != child.pid:
            pass
        _kill_descendants()
        status = os.waitstatus_to_exitcode(ended[1])
        return status if status >= 0 else 128 - status

    def _adopt_orphans() -> Callable[[], object] | None:
        """On Linux, orphans stay our descendants. The function returned makes a child die with us."""
        if sys.platform != "linux":
            return None
        prctl = ctypes.CDLL(None).prctl
        prctl(_PR_SET_CHILD_SUBREAPER, ctypes.c_ulong(1))
        return lambda: prctl(_PR_SET_PDEATHSIG, ctypes.c_ulong(signal.SIGKILL))

    def _kill_descendants() -> None:
        # Loading psutil first would delay the command's start.
        import psutil

        us = os.getpid()
        tried = {us}
        # A process can start another before it is killed, so the search repeats until it finds no new one.
        while True:
            found = {process.pid for process in psutil.Process().children(recursive=True)}
            # On macOS an orphan is known only by its session.
            found.update(pid for pid in psutil.pids() if _session_of(pid) == us)
            if found <= tried:
                return
            for pid in found - tried:
                with suppress(OSError):
                    os.kill(pid, signal.SIGKILL)
            tried |= found

    def _session_of(pid: int) -> int | None:
        with suppress(OSError):
            # macOS lists its kernel as process 0, which `getsid` would take to mean us.
            return os.getsid(pid) if pid else None
        return None


if __name__ == "__main__":
    try:
        sys.exit(_run(sys.argv[1:]))
    except OSError as error:
        print(f"Cannot start {sys.argv[1]}: {error.strerror}.", file=sys.stderr)
        sys.exit(127)
