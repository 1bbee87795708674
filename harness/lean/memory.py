"""Watch a process's memory. Lean's own cap misses most of what its allocator hands out."""

import asyncio

_POLL_SECONDS = 0.1


async def until_over(pid: int, megabytes: int, *, children: bool = False) -> None:
    """Return once the process holds more than `megabytes`; never, if it does not."""
    await asyncio.sleep(_POLL_SECONDS)
    import psutil

    while True:
        try:
            process = psutil.Process(pid)
            watched = process.children(recursive=True) if children else [process]
            usages = [each.memory_info() for each in watched]
            # Lean maps a gigabyte of library files, which are not its to pay for.
            if sum(usage.rss - getattr(usage, "shared", 0) for usage in usages) > megabytes << 20:
                return
        except psutil.Error:
            pass
        await asyncio.sleep(_POLL_SECONDS)
