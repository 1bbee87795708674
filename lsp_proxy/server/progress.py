"""A progress bar in the editor, which never makes the work wait for the editor."""

import asyncio
import uuid
from concurrent.futures import Future
from typing import Any, Self

from lsprotocol import types

from harness.render.escaping import visible
from lsp_proxy.server.connection import Connection


class ProgressBar:
    """Shown while it is entered. Its cancel button cancels the task that made it."""

    def __init__(
        self,
        connection: Connection,
        title: str,
        token: types.ProgressToken | None = None,
        *,
        cancellable: bool = True,
    ) -> None:
        """`token` is one that the editor sent with its request. Without it, the editor is asked for one."""
        self._connection = connection
        self._progress = connection.work_done_progress
        self._title = visible(title)
        self._has_token = token is not None
        self._token = f"dmi-{uuid.uuid4()}" if token is None else token
        self._task = asyncio.current_task() if cancellable else None
        self._begun = False
        self._ended = False
        self._shown: int | str | None = None

    def __enter__(self) -> Self:
        if self._has_token:
            self._begin()
        elif self._connection.editor.supports("window.workDoneProgress"):
            params = types.WorkDoneProgressCreateParams(self._token)
            self._connection.window_work_done_progress_create(params).add_done_callback(self._on_created)
        return self

    def __exit__(self, *_: object) -> None:
        self._ended = True
        if self._begun:
            self._progress.end(self._token, types.WorkDoneProgressEnd())

    def show(self, message: str, percentage: int | None = None) -> None:
        news = message if percentage is None else percentage
        if self._begun and not self._ended and news != self._shown:
            self._shown = news
            report = types.WorkDoneProgressReport(
                message=visible(message), percentage=percentage, cancellable=bool(self._task)
            )
            self._progress.report(self._token, report)

    def _on_created(self, answer: Future[Any]) -> None:
        if not answer.cancelled() and answer.exception() is None:
            self._begin()
            if self._ended:
                # The editor holds a created token until it sees the end.
                self.__exit__()

    def _begin(self) -> None:
        self._begun = True
        percentage = 0 if self._task else None
        begin = types.WorkDoneProgressBegin(self._title, cancellable=bool(self._task), percentage=percentage)
        self._progress.begin(self._token, begin)
        self._progress.tokens[self._token].add_done_callback(lambda _: self._task and self._task.cancel())
