"""The writing end of a pipe, which never makes its caller wait."""

import os
import select
import sys
import threading
from collections import deque
from collections.abc import Callable

from lsp_proxy.relay import wire

_BACKLOG_BYTES = 8 << 20


class Outbox:
    """Sends frames in order, and owns the descriptor.

    A frame that fits in the pipe is written on the caller's thread. The rest waits for a thread of
    the outbox's own, and the reader that feeds it holds back with `wait_for_room`.
    """

    def __init__(self, descriptor: int, *, exclusive: bool, on_broken: Callable[[], object]) -> None:
        """`exclusive` says that nobody else would be upset if the descriptor became non-blocking."""
        self._descriptor = descriptor
        self._on_broken = on_broken
        self._direct = exclusive and sys.platform != "win32"
        if sys.platform != "win32" and exclusive:
            os.set_blocking(descriptor, False)
        self._backlog: deque[memoryview] = deque()
        self._backlog_bytes = 0
        self._closed = False
        self._changed = threading.Condition()
        self._drainer = threading.Thread(target=self._drain, daemon=True)
        self._drainer.start()

    def send(self, body: bytes) -> None:
        parts = (wire.header(body), body)
        with self._changed:
            if self._closed:
                return
            written = self._write_now(parts) if self._direct and not self._backlog else 0
            for part in parts:
                if written < len(part):
                    self._backlog.append(memoryview(part)[written:])
                    self._backlog_bytes += len(part) - written
                    self._changed.notify_all()
                written = max(0, written - len(part))

    def wait_for_room(self) -> None:
        if self._backlog_bytes > _BACKLOG_BYTES:
            with self._changed:
                self._changed.wait_for(lambda: self._closed or self._backlog_bytes <= _BACKLOG_BYTES)

    def close(self, wait_seconds: float = 0) -> None:
        """Close the pipe once what was sent has been written."""
        with self._changed:
            self._closed = True
            self._changed.notify_all()
        self._drainer.join(wait_seconds)

    def _write_now(self, parts: tuple[bytes, bytes]) -> int:
        if sys.platform == "win32":
            return 0
        try:
            return os.writev(self._descriptor, parts)
        except OSError:
            # Full or broken: the drainer finds out which.
            return 0

    def _drain(self) -> None:
        try:
            while part := self._next_part():
                self._write(part)
                with self._changed:
                    self._backlog_bytes -= len(self._backlog.popleft())
                    self._changed.notify_all()
        except OSError:
            with self._changed:
                self._closed = True
                self._backlog.clear()
                self._changed.notify_all()
            self._on_broken()
        finally:
            os.close(self._descriptor)

    def _next_part(self) -> memoryview | None:
        with self._changed:
            self._changed.wait_for(lambda: self._backlog or self._closed)
            return self._backlog[0] if self._backlog else None

    def _write(self, part: memoryview) -> None:
        while part:
            try:
                part = part[os.write(self._descriptor, part) :]
            except BlockingIOError:
                select.select([], [self._descriptor], [])
