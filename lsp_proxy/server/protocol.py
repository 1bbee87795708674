"""pygls' protocol, adjusted to run beside the relay."""

import itertools
import logging
from collections.abc import Callable
from concurrent.futures import Future
from dataclasses import dataclass
from typing import Any

from lsprotocol import types
from pygls.exceptions import JsonRpcException
from pygls.protocol import JsonRPCNotification, LanguageServerProtocol, lsp_method

from harness.errors import UserError
from lsp_proxy.relay import wire
from lsp_proxy.relay.merging import WAIT_FOR_DIAGNOSTICS
from lsp_proxy.relay.wire import Json

_LARGEST_POSITION = 2**31 - 1
_log = logging.getLogger(__name__)
_request_numbers = itertools.count()


@dataclass(frozen=True)
class Call:
    """One use of a command."""

    arguments: list[Any]
    progress_token: types.ProgressToken | None = None


class FeatureProtocol(LanguageServerProtocol):
    def receive(self, message: Json) -> None:
        method = message.get("method")
        if method == types.INITIALIZE:
            # The relay has answered. pygls is told of no capability, as it would agree to UTF-8 positions.
            params = types.InitializeParams(types.ClientCapabilities())
            self.handle_message(JsonRPCNotification(method, "2.0", params))
            return
        try:
            self.handle_message(self.structure_message(_readable(message)))
        except Exception:
            _log.warning("The features cannot read a %s message", method)
            if self.writer and method and "id" in message:
                reason = f"The parameters of {method} are not as the protocol describes."
                self.writer.write(wire.error(message["id"], wire.INVALID_PARAMS, reason))

    def send_request(
        self,
        method: str,
        params: Any | None = None,
        callback: Callable[[Any], None] | None = None,
        msg_id: int | str | None = None,
    ) -> Future[Any]:
        own_id = f"{wire.OWN_ID_PREFIX}{next(_request_numbers)}"
        return super().send_request(method, params, callback, own_id)

    def get_result_type(self, method: str) -> None:
        """The editor's answers stay plain JSON, so that none can fail to parse and leave us waiting."""

    @lsp_method(types.WORKSPACE_EXECUTE_COMMAND)
    async def lsp_workspace__execute_command(  # type: ignore[override]
        self, params: types.ExecuteCommandParams
    ) -> Any:
        """As a task of its own, which a cancellation really stops; pygls' version lets it run on."""
        if (handler := self.fm.commands.get(params.command)) is None:
            raise JsonRpcException(f"There is no command {params.command}.", wire.INVALID_PARAMS)
        try:
            return await handler(Call(list(params.arguments or []), params.work_done_token))
        except Exception as error:
            raise JsonRpcException(in_words(error), types.LSPErrorCodes.RequestFailed.value) from None


def in_words(error: Exception) -> str:
    if isinstance(error, UserError | OSError):
        return str(error)
    _log.error("A feature failed", exc_info=error)
    return f"dmi-lean failed ({type(error).__name__}: {error}). Set DMI_LEAN_LOG to a file for the details."


def _readable(message: Json) -> Json:
    """The message without the parts that the features do not need and pygls may fail to parse."""
    method = message.get("method")
    envelope = {"jsonrpc": "2.0"} | ({} if message.get("id") is None else {"id": message["id"]})
    params: Any = message.get("params")
    match method:
        case None if message.get("error") is None:
            return {**envelope, "result": message.get("result")}
        case None:
            return {**envelope, "error": {"code": wire.INTERNAL_ERROR, "message": "The editor refused."}}
        case types.INITIALIZED:
            params = {}
        case types.WORKSPACE_DID_CHANGE_CONFIGURATION:
            params = {"settings": wire.field(params, "settings")}
        case types.TEXT_DOCUMENT_HOVER | types.TEXT_DOCUMENT_INLAY_HINT:
            params = _clamped(params)
        case types.TEXT_DOCUMENT_CODE_ACTION:
            context = {"diagnostics": [], "only": wire.field(params, "context", "only")}
            params = _clamped({**params, "context": context})
        case _ if method in (types.SHUTDOWN, WAIT_FOR_DIAGNOSTICS):
            params = None
    return {**envelope, "method": method, "params": params}


def _clamped(value: Any) -> Any:
    """Editors write "the end of the line" as a number larger than pygls accepts."""
    if isinstance(value, dict):
        return {key: _clamped(item) for key, item in value.items()}
    return min(value, _LARGEST_POSITION) if isinstance(value, int) else value
