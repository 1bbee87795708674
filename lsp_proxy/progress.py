"""Cancellable progress in the editor, which never waits for the editor."""

import asyncio
import uuid
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from lsprotocol import types

if TYPE_CHECKING:
    from lsp_proxy.server import DmiServer

ShowProgress = Callable[[str, int | None], None]
"""Takes a message and a percentage."""


@contextmanager
def progress(server: "DmiServer", title: str, token: types.ProgressToken | None) -> Iterator[ShowProgress]:
    """The editor's cancel button cancels the current task."""
    bar = _Bar(server, title, f"dmi-{uuid.uuid4()}" if token is None else token)
    if token is not None:
        bar.begin()
    elif server.editor.supports("window.workDoneProgress"):
        created = server.window_work_done_progress_create(types.WorkDoneProgressCreateParams(bar.token))
        created.add_done_callback(lambda answer: None if answer.cancelled() else bar.begin())
    try:
        yield bar.show
    finally:
        bar.end()


class _Bar:
    def __init__(self, server: "DmiServer", title: str, token: types.ProgressToken) -> None:
        self.token = token
        self._progress = server.work_done_progress
        self._title = title
        self._task = asyncio.current_task()
        self._begun = False
        self._ended = False
        self._percentage: int | None = None

    def begin(self) -> None:
        self._begun = True
        self._progress.begin(
            self.token, types.WorkDoneProgressBegin(self._title, cancellable=True, percentage=0)
        )
        self._progress.tokens[self.token].add_done_callback(lambda _: self._task and self._task.cancel())
        if self._ended:
            # The editor holds a created token until it sees the end.
            self.end()

    def show(self, message: str, percentage: int | None) -> None:
        if self._begun and not self._ended and (percentage is None or percentage != self._percentage):
            self._percentage = percentage
            report = types.WorkDoneProgressReport(message=message, percentage=percentage, cancellable=True)
            self._progress.report(self.token, report)

    def end(self) -> None:
        self._ended = True
        if self._begun:
            self._progress.end(self.token, types.WorkDoneProgressEnd())
