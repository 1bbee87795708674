"""The runs that are under way, and which of them gives way to which. What a run does is up to its caller."""

import asyncio
import enum
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from typing import Any

from lsprotocol import types

from lsp_proxy.server.connection import Connection
from lsp_proxy.server.document import OpenDocument
from lsp_proxy.server.progress import ProgressBar


class Cause(enum.Enum):
    COMMAND = enum.auto()
    """The user asked. It goes on after an edit, until a run of the newer text starts."""
    EDIT = enum.auto()
    """Saving or typing started it. An edit cancels it."""
    IDLE = enum.auto()
    """It runs unseen in the background, and gives way to any other run."""


@dataclass(frozen=True)
class RunKind:
    title: str
    """What the progress bar and the status say, such as `Scoring`."""
    gives_score: bool = False
    stands_aside: bool = False
    """It cancels no other run."""


@dataclass(eq=False)
class ActiveRun:
    kind: RunKind
    document: OpenDocument
    text: str
    subject: object
    """What it runs on, such as a selection of goals. Runs of one kind, text and subject give one result."""
    cause: Cause
    task: "asyncio.Task[Any]"
    bar: ProgressBar | None = None
    cancelled: bool = False
    stopped_by_user: bool = False
    forecast: str = ""
    """The total that it is expected to give, in words that mark it as a forecast."""

    def show(self, message: str, done: int = 0, total: int = 0) -> None:
        if self.bar:
            self.bar.show(message, 100 * done // total if total else None)

    def cancel(self) -> None:
        # A second cancellation would interrupt the scorer while it stops Lean.
        if not self.cancelled and not self.task.cancelling():
            self.task.cancel()
        self.cancelled = True


class Runs:
    def __init__(self, connection: Connection) -> None:
        self._connection = connection
        self._active: list[ActiveRun] = []

    @property
    def is_idle(self) -> bool:
        return all(run.cancelled for run in self._active)

    def visible(self, document: OpenDocument) -> ActiveRun | None:
        ours = (run for run in self._active if run.document is document and run.cause is not Cause.IDLE)
        return next((run for run in ours if not run.cancelled), None)

    def is_stopping(self, document: OpenDocument) -> bool:
        """The user has cancelled a run, and Lean has yet to stop."""
        return any(run.document is document and run.stopped_by_user for run in self._active)

    def forecast(self, document: OpenDocument) -> str:
        run = self.visible(document)
        return run.forecast if run and run.text == document.judged_text else ""

    @contextmanager
    def start(
        self,
        kind: RunKind,
        document: OpenDocument,
        subject: object,
        label: str,
        cause: Cause,
        token: types.ProgressToken | None,
    ) -> Iterator[ActiveRun]:
        """Make the current task a run of the document's present text. `label` names the subject."""
        task = asyncio.current_task()
        assert task
        run = ActiveRun(kind, document, document.judged_text, subject, cause, task)
        self._cancel(lambda older: not kind.stands_aside and _gives_way(older, run))
        self._active.append(run)
        try:
            with ExitStack() as stack:
                if cause is not Cause.IDLE:
                    document.changed()
                    bar = ProgressBar(self._connection, f"{kind.title} ({label})", token)
                    run.bar = stack.enter_context(bar)
                yield run
        finally:
            self._active.remove(run)
            if document.is_open:
                document.changed()

    def cancel(self, document: OpenDocument) -> None:
        self._cancel(lambda run: run.document is document)

    def cancel_for_user(self, document: OpenDocument) -> None:
        for run in self._active:
            if run.document is document:
                run.stopped_by_user = run.cause is not Cause.IDLE
                run.cancel()
        document.changed()

    def notice_cancellations(self) -> None:
        """The editor cancels a request or a progress bar by way of its task."""
        for run in list(self._active):
            if run.task.cancelling() and not run.cancelled:
                run.cancelled = run.stopped_by_user = True
                run.document.changed()

    def cancel_outdated(self, document: OpenDocument) -> None:
        text = document.judged_text
        self._cancel(
            lambda run: run.document is document and run.cause is not Cause.COMMAND and run.text != text
        )

    def cancel_all(self, kind: type[OpenDocument]) -> list["asyncio.Task[Any]"]:
        """Gives the tasks, which take a moment to stop Lean."""
        self._cancel(lambda run: isinstance(run.document, kind))
        return [run.task for run in self._active if isinstance(run.document, kind)]

    def _cancel(self, is_unwanted: Callable[[ActiveRun], bool]) -> None:
        for run in self._active:
            if is_unwanted(run):
                run.cancel()


def _gives_way(older: ActiveRun, newer: ActiveRun) -> bool:
    """If not, the newer run queues behind the older, and may be answered from its results."""
    same_input = (older.text, older.subject) == (newer.text, newer.subject)
    if older.cause is Cause.IDLE:
        return newer.cause is not Cause.IDLE and not (same_input and older.kind == newer.kind)
    if older.document is not newer.document or newer.cause is Cause.IDLE:
        return False
    return older.text != newer.text or (older.cause is Cause.EDIT and not same_input)
