"""A changed problems file makes a score stale. Not every editor can watch it for us, so we poll."""

import asyncio
from weakref import WeakKeyDictionary

from lsp_proxy.server.state import DmiServer
from lsp_proxy.server.submission import OpenSubmission

_WATCH_SECONDS = 1.0


def register(server: DmiServer) -> None:
    server.spawn(_watch(server))


async def _watch(server: DmiServer) -> None:
    seen: WeakKeyDictionary[OpenSubmission, object] = WeakKeyDictionary()
    while True:
        await asyncio.sleep(_WATCH_SECONDS)
        for submission in server.submissions:
            # Taken before the views are drawn, so that a write while they are is seen next time.
            if (stamps := server.problems_stamps(submission)) != seen.get(submission, []):
                seen[submission] = stamps
                submission.changed()
