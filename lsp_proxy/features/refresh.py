"""Ask the editor to fetch lenses or hints again, when what it would get has changed."""

from collections.abc import Callable, Sequence
from weakref import WeakKeyDictionary

from lsp_proxy.server import DmiServer
from lsp_proxy.submission import Submission


def refresh_on_change(
    server: DmiServer, feature: str, summary: Callable[[Submission], Sequence[object]]
) -> None:
    shown: WeakKeyDictionary[Submission, Sequence[object]] = WeakKeyDictionary()

    def refresh(submission: Submission) -> None:
        now = summary(submission) if submission.is_open else []
        if now != shown.get(submission, []):
            shown[submission] = now
            if server.editor.supports(f"workspace.{feature}.refreshSupport"):
                # Cancelling only stops us from keeping a place for the answer.
                server.protocol.send_request(f"workspace/{feature}/refresh").cancel()

    server.observe(refresh)
