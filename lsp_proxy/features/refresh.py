"""Ask the editor to fetch lenses or hints again, when what it would get has changed."""

import asyncio
from collections.abc import Callable, Sequence
from weakref import WeakKeyDictionary

from lsp_proxy.server import DmiServer
from lsp_proxy.submission import Submission

_REMINDER_SECONDS = 1.0


def refresh_on_change(
    server: DmiServer,
    feature: str,
    summary: Callable[[Submission], Sequence[object]],
    *,
    remind: bool = False,
) -> None:
    """`remind` asks a second time, for an editor that misses the first while it is fetching."""
    shown: WeakKeyDictionary[Submission, Sequence[object]] = WeakKeyDictionary()

    def ask() -> None:
        if server.editor.supports(f"workspace.{feature}.refreshSupport") and not server.relay.was_shut_down:
            # Cancelling only stops us from keeping a place for the answer.
            server.protocol.send_request(f"workspace/{feature}/refresh").cancel()

    def refresh(submission: Submission) -> None:
        now = summary(submission) if submission.is_open else []
        if now != shown.get(submission, []):
            shown[submission] = now
            ask()
            if remind and now:
                asyncio.get_running_loop().call_later(_REMINDER_SECONDS, ask)

    server.observe(refresh)
