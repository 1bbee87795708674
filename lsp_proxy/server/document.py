"""An open document that our features follow. Each kind of document is a subclass."""

import logging
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Generic, TypeVar
from urllib.parse import unquote

from harness.text.lines import Lines

_log = logging.getLogger(__name__)


@dataclass(eq=False)
class OpenDocument:
    uri: str
    path: Path | None
    text: str = ""
    version: int | None = None
    is_open: bool = True
    lines: Lines = field(default_factory=lambda: Lines(""))
    changed: Callable[[], None] = lambda: None
    """Call it when anything about the document has changed, to bring the editor's view up to date."""

    @property
    def judged_text(self) -> str:
        """The text that a run is given."""
        return self.text


_Kind = TypeVar("_Kind", bound=OpenDocument)


class OpenDocuments(Generic[_Kind]):
    """Those of one kind, and the features that observe them."""

    def __init__(self) -> None:
        # The keys are unquoted, as clients do not all quote a URI alike.
        self._by_uri: dict[str, _Kind] = {}
        self._observers: list[Callable[[_Kind], None]] = []

    def __iter__(self) -> Iterator[_Kind]:
        return iter(list(self._by_uri.values()))

    def __len__(self) -> int:
        return len(self._by_uri)

    def find(self, uri: str) -> _Kind | None:
        return self._by_uri.get(unquote(uri))

    def add(self, document: _Kind) -> None:
        self._by_uri[unquote(document.uri)] = document
        document.changed = lambda: self._notify(document)

    def remove(self, document: _Kind) -> None:
        del self._by_uri[unquote(document.uri)]
        document.is_open = False
        document.changed()

    def observe(self, observer: Callable[[_Kind], None]) -> None:
        self._observers.append(observer)

    def _notify(self, document: _Kind) -> None:
        for observer in self._observers:
            try:
                observer(document)
            except Exception:
                _log.exception("A feature failed")
