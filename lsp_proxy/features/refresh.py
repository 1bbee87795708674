"""Ask the editor to fetch lenses or hints again, when what it would get has changed."""

import asyncio
from collections.abc import Callable, Sequence
from typing import Generic, TypeVar
from weakref import WeakKeyDictionary, WeakSet

from lsp_proxy.server.document import OpenDocument, OpenDocuments
from lsp_proxy.server.state import DmiServer

_REMINDER_SECONDS = (1.0, 2.0, 4.0)
_Item = TypeVar("_Item")
_Kind = TypeVar("_Kind", bound=OpenDocument)


class Refreshed(Generic[_Kind, _Item]):
    """Asks again until the editor has fetched, a few times at most, since it skips a file that is hidden.

    VS Code waits a moment before it acts on a refresh. It drops a refresh of lenses if the editor loses the
    focus in that moment, as it does to the palette or the report, and one of hints while it is fetching.
    """

    def __init__(
        self,
        server: DmiServer,
        documents: OpenDocuments[_Kind],
        feature: str,
        items_of: Callable[[_Kind], Sequence[_Item]],
        look: Callable[[_Item], object] = lambda item: item,
        *,
        twice: bool = False,
    ) -> None:
        """`look` is the part of an item whose change calls for a refresh. `twice` also asks after a fetch."""
        self._twice = twice
        self._unfetched: WeakSet[_Kind] = WeakSet()
        self._server = server
        self._documents = documents
        self._feature = feature
        self._items_of = items_of
        self._look = look
        self._looks: WeakKeyDictionary[_Kind, list[object]] = WeakKeyDictionary()
        self._reminders: dict[_Kind, asyncio.TimerHandle] = {}
        documents.observe(self._on_change)

    def fetch(self, uri: str) -> Sequence[_Item]:
        if (document := self._documents.find(uri)) is None:
            return []
        if document in self._unfetched:
            self._unfetched.remove(document)
            self._remind(document, _REMINDER_SECONDS[:1] if self._twice and self._looks[document] else ())
        return self._items_of(document)

    def _on_change(self, document: _Kind) -> None:
        looks = [self._look(item) for item in self._items_of(document)] if document.is_open else []
        if looks != self._looks.get(document, []):
            self._looks[document] = looks
            self._unfetched.add(document)
            self._ask(document, _REMINDER_SECONDS if looks else ())

    def _ask(self, document: _Kind, reminders: tuple[float, ...]) -> None:
        server, feature = self._server, self._feature
        if server.editor.supports(f"workspace.{feature}.refreshSupport") and not server.relay.was_shut_down:
            server.request(f"workspace/{feature}/refresh")
        self._remind(document, reminders)

    def _remind(self, document: _Kind, delays: tuple[float, ...]) -> None:
        if earlier := self._reminders.pop(document, None):
            earlier.cancel()
        if delays:
            loop = asyncio.get_running_loop()
            self._reminders[document] = loop.call_later(delays[0], self._ask, document, delays[1:])
