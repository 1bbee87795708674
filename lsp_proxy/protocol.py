"""pygls' protocol, adjusted to run beside the relay."""

import itertools
import logging
from collections.abc import Callable, Generator
from concurrent.futures import Future
from dataclasses import dataclass
from typing import Any

from lsprotocol import types
from pygls.exceptions import JsonRpcException
from pygls.protocol import LanguageServerProtocol, lsp_method

from harness.errors import UserError
from lsp_proxy.relay.wire import OWN_ID_PREFIX

_log = logging.getLogger(__name__)
_request_numbers = itertools.count()


@dataclass(frozen=True)
class Call:
    """One use of a command."""

    arguments: list[Any]
    progress_token: types.ProgressToken | None = None


class FeatureProtocol(LanguageServerProtocol):
    lists_commands = True
    """VS Code refuses a second server that lists the same commands."""

    def send_request(
        self,
        method: str,
        params: Any | None = None,
        callback: Callable[[Any], None] | None = None,
        msg_id: int | str | None = None,
    ) -> Future[Any]:
        return super().send_request(method, params, callback, f"{OWN_ID_PREFIX}{next(_request_numbers)}")

    def get_result_type(self, method: str) -> None:
        """The editor's answers stay plain JSON, so that none can fail to parse and leave us waiting."""

    @lsp_method(types.INITIALIZE)
    def lsp_initialize(self, params: types.InitializeParams) -> Generator[Any, Any, types.InitializeResult]:
        result: types.InitializeResult = yield from super().lsp_initialize(params)
        result.capabilities.workspace = None
        if not self.lists_commands:
            result.capabilities.execute_command_provider = None
        return result

    @lsp_method(types.WORKSPACE_EXECUTE_COMMAND)
    async def lsp_workspace__execute_command(  # type: ignore[override]
        self, params: types.ExecuteCommandParams
    ) -> Any:
        """As a task of its own, which a cancellation really stops; pygls' version lets it run on."""
        if (handler := self.fm.commands.get(params.command)) is None:
            raise JsonRpcException(f"There is no command {params.command}.", types.ErrorCodes.InvalidParams)
        try:
            return await handler(Call(list(params.arguments or []), params.work_done_token))
        except Exception as error:
            raise JsonRpcException(in_words(error), types.LSPErrorCodes.RequestFailed.value) from None


def in_words(error: Exception) -> str:
    if isinstance(error, UserError | OSError):
        return str(error)
    _log.error("A feature failed", exc_info=error)
    return f"dmi-lean failed ({type(error).__name__}: {error}). Set DMI_LEAN_LOG to a file for the details."
