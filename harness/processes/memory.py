"""Watch a process's memory. Lean's own cap misses most of what its allocator hands out."""

import asyncio
import ctypes
import sys
from contextlib import suppress

from harness.processes.group import ProcessGroup

_POLL_SECONDS = 0.1
# The size of macOS's `rusage_info_v0`, and the place of `ri_phys_footprint` in it, in 64-bit words.
_RUSAGE_WORDS, _FOOTPRINT_WORD = 12, 9


async def until_over(group: ProcessGroup, megabytes: int) -> None:
    """Return once the group's processes hold more than `megabytes` between them; never, if not."""
    while True:
        await asyncio.sleep(_POLL_SECONDS)
        if sum(map(private_bytes, group.members())) > megabytes << 20:
            return


def private_bytes(pid: int, *, children: bool = False) -> int:
    """Memory without mapped files: Lean maps gigabytes of libraries, which are not its to pay for."""
    # It is slow to load, and not needed until Lean is under way.
    import psutil

    total = 0
    with suppress(psutil.Error):
        parent = psutil.Process(pid)
        for process in parent.children(recursive=True) if children else [parent]:
            with suppress(psutil.Error):
                if sys.platform == "darwin":
                    total += _macos_footprint(process.pid)
                elif sys.platform == "win32":
                    # The working set includes mapped files, and the commit charge untouched pages.
                    total += min((usage := process.memory_info()).rss, usage.vms)
                else:
                    total += (usage := process.memory_info()).rss - getattr(usage, "shared", 0)
    return total


def _macos_footprint(pid: int) -> int:
    """The figure that Activity Monitor shows. psutil's nearest one can be read only by root."""
    usage = (ctypes.c_uint64 * _RUSAGE_WORDS)()
    ctypes.CDLL("/usr/lib/libproc.dylib").proc_pid_rusage(pid, 0, usage)
    return int(usage[_FOOTPRINT_WORD])
