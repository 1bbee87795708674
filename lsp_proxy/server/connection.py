"""The features' line to the editor. It knows nothing of submissions or runs."""

import asyncio
import logging
from collections.abc import Callable, Coroutine
from types import SimpleNamespace
from typing import Any

from lsprotocol import types
from lsprotocol.converters import get_converter
from pygls.exceptions import JsonRpcException
from pygls.lsp.server import LanguageServer

from harness.render.escaping import visible
from lsp_proxy.editor import Editor
from lsp_proxy.relay.router import Relay
from lsp_proxy.server.protocol import FeatureProtocol

_log = logging.getLogger(__name__)


class Connection(LanguageServer):
    protocol: FeatureProtocol

    def __init__(self, editor: Editor, relay: Relay) -> None:
        converter = get_converter()
        super().__init__("dmi-lean", "", protocol_cls=FeatureProtocol, converter_factory=lambda: converter)
        self.protocol.set_writer(SimpleNamespace(write=relay.from_features), include_headers=False)
        self.editor = editor
        self.relay = relay
        self.initialized = asyncio.Event()
        self.to_json: Callable[[Any], Any] = converter.unstructure
        self._tasks: set[asyncio.Task[Any]] = set()

    def tell(self, message: str, kind: types.MessageType = types.MessageType.Info) -> None:
        async def once_initialized() -> None:
            await self.initialized.wait()
            self.tell(message, kind)

        if self.initialized.is_set():
            self.window_show_message(types.ShowMessageParams(kind, visible(" ".join(message.split()))))
        else:
            self.spawn(once_initialized())

    async def ask(self, method: str, params: object) -> Any:
        """The editor's answer as plain JSON, or None if it answers with an error."""
        try:
            return await self.protocol.send_request_async(method, params)
        except JsonRpcException:
            return None

    def request(self, method: str, params: object = None) -> None:
        """Send a request whose answer does not matter."""
        # Cancelling the future sends nothing. It only drops the answer.
        self.protocol.send_request(method, params).cancel()

    def spawn(self, work: Coroutine[Any, Any, Any]) -> asyncio.Task[Any]:
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)
        return task

    async def stop_work(self) -> None:
        for task in self._tasks:
            task.cancel()

    def report_server_error(self, error: Exception, source: Any) -> None:
        _log.warning("%s", error, exc_info=error)
