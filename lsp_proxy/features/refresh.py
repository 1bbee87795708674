"""Ask the editor to fetch lenses or hints again, when what it would get has changed."""

import asyncio
from collections.abc import Callable, Sequence
from typing import Generic, TypeVar
from weakref import WeakKeyDictionary, WeakSet

from lsp_proxy.server.state import DmiServer
from lsp_proxy.server.submission import OpenSubmission

_REMINDER_SECONDS = (1.0, 2.0, 4.0)
_Item = TypeVar("_Item")


class Refreshed(Generic[_Item]):
    """Asks again until the editor has fetched, a few times at most, since it skips a file that is hidden.

    VS Code waits a moment before it acts on a refresh. It drops a refresh of lenses if the editor loses the
    focus in that moment, as it does to the palette or the report, and one of hints while it is fetching.
    """

    def __init__(
        self,
        server: DmiServer,
        feature: str,
        items_of: Callable[[OpenSubmission], Sequence[_Item]],
        look: Callable[[_Item], object] = lambda item: item,
        *,
        twice: bool = False,
    ) -> None:
        """`look` is the part of an item whose change calls for a refresh. `twice` also asks after a fetch."""
        self._twice = twice
        self._unfetched: WeakSet[OpenSubmission] = WeakSet()
        self._server = server
        self._feature = feature
        self._items_of = items_of
        self._look = look
        self._looks: WeakKeyDictionary[OpenSubmission, list[object]] = WeakKeyDictionary()
        self._reminders: dict[OpenSubmission, asyncio.TimerHandle] = {}
        server.submissions.observe(self._on_change)

    def fetch(self, uri: str) -> Sequence[_Item]:
        if (submission := self._server.submissions.find(uri)) is None:
            return []
        if submission in self._unfetched:
            self._unfetched.remove(submission)
            self._remind(submission, _REMINDER_SECONDS[:1] if self._twice and self._looks[submission] else ())
        return self._items_of(submission)

    def _on_change(self, submission: OpenSubmission) -> None:
        looks = [self._look(item) for item in self._items_of(submission)] if submission.is_open else []
        if looks != self._looks.get(submission, []):
            self._looks[submission] = looks
            self._unfetched.add(submission)
            self._ask(submission, _REMINDER_SECONDS if looks else ())

    def _ask(self, submission: OpenSubmission, reminders: tuple[float, ...]) -> None:
        server, feature = self._server, self._feature
        if server.editor.supports(f"workspace.{feature}.refreshSupport") and not server.relay.was_shut_down:
            server.request(f"workspace/{feature}/refresh")
        self._remind(submission, reminders)

    def _remind(self, submission: OpenSubmission, delays: tuple[float, ...]) -> None:
        if earlier := self._reminders.pop(submission, None):
            earlier.cancel()
        if delays:
            loop = asyncio.get_running_loop()
            self._reminders[submission] = loop.call_later(delays[0], self._ask, submission, delays[1:])
