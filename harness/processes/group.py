"""A group of processes that ends as one: when we say so, or when we end, however that happens."""

import os
import signal
import subprocess
import sys
from contextlib import suppress
from typing import Any

if sys.platform == "win32":
    import win32api
    import win32con
    import win32job

    def job_that_ends_with_us() -> Any:
        """Windows ends a job's processes when its only holder ends."""
        create: Any = win32job.CreateJobObject
        job, kind = create(None, ""), win32job.JobObjectExtendedLimitInformation
        limits = win32job.QueryInformationJobObject(job, kind)
        limits["BasicLimitInformation"]["LimitFlags"] = win32job.JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE
        win32job.SetInformationJobObject(job, kind, limits)
        return job

    class ProcessGroup:
        """Its first process starts suspended, so that it has joined the job before it can start another."""

        def __init__(self) -> None:
            self._job = job_that_ends_with_us()
            self._first: int | None = None
            self.start_options: dict[str, Any] = {
                "creationflags": subprocess.CREATE_NEW_PROCESS_GROUP | win32con.CREATE_SUSPENDED
            }

        def admit(self, pid: int) -> None:
            import psutil

            rights = win32con.PROCESS_SET_QUOTA | win32con.PROCESS_TERMINATE
            win32job.AssignProcessToJobObject(self._job, win32api.OpenProcess(rights, False, pid))
            self._first = pid
            psutil.Process(pid).resume()

        def members(self) -> list[int]:
            import psutil

            with suppress(psutil.Error):
                if self._first is not None:
                    return [self._first, *(it.pid for it in psutil.Process(self._first).children(True))]
            return []

        def kill(self) -> None:
            win32job.TerminateJobObject(self._job, 1)

else:

    class ProcessGroup:
        """Its leader is a shell that kills the group once a pipe from us closes. Ctrl-C does not reach it."""

        def __init__(self) -> None:
            command = ["/bin/sh", "-c", "trap '' HUP INT TERM; read -r _; kill -s KILL 0"]
            nowhere = subprocess.DEVNULL
            self._leader = subprocess.Popen(
                command, stdin=subprocess.PIPE, stdout=nowhere, stderr=nowhere, env={}, process_group=0
            )
            self.start_options: dict[str, Any] = {"process_group": self._leader.pid}
            """For `subprocess.Popen`. Call `admit` with the process that it starts."""

        def admit(self, pid: int) -> None:
            pass

        def members(self) -> list[int]:
            import psutil

            found = []
            # macOS lists its kernel as process 0, which `getpgid` would take to mean us.
            for pid in filter(None, psutil.pids()):
                with suppress(OSError):
                    if os.getpgid(pid) == self._leader.pid:
                        found.append(pid)
            return found

        def kill(self) -> None:
            # Once the leader has been waited for, its number can be another group's.
            if self._leader.returncode is None:
                with suppress(ProcessLookupError, PermissionError):
                    os.killpg(self._leader.pid, signal.SIGKILL)
                self._leader.communicate()
