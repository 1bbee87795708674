"""Settings, from the handshake and as they change."""

from typing import Any

from lsprotocol import types

from lsp_proxy.features import documents
from lsp_proxy.relay import wire
from lsp_proxy.server import DmiServer


def register(server: DmiServer) -> None:
    @server.feature(types.INITIALIZED)
    def initialized(params: types.InitializedParams) -> None:
        server.initialized.set()

    @server.feature(types.WORKSPACE_DID_CHANGE_CONFIGURATION)
    def changed(params: types.DidChangeConfigurationParams) -> None:
        before = server.settings.submission_patterns
        _apply(server, _values(params.settings))
        if server.settings.submission_patterns != before:
            for document in list(server.workspace.text_documents.values()):
                documents.review(server, document.uri)


def initialize(server: DmiServer, options: Any) -> None:
    values = _values(options)
    server.editor.wants_status = values.get("status") is True
    server.protocol.lists_commands = values.get("advertiseCommands") is not False
    if isinstance(command := values.get("reportCommand"), str):
        server.editor.report_command = command
    _apply(server, values)


def _values(settings: Any) -> dict[str, Any]:
    """Editors differ in whether they put a server's settings in a section."""
    values: dict[str, Any] = {}
    for layer in (settings, wire.field(settings, "dmi-lean"), wire.field(settings, "dmi")):
        values |= layer if isinstance(layer, dict) else {}
    return values


def _apply(server: DmiServer, values: dict[str, Any]) -> None:
    server.settings, complaints = server.settings.updated(values)
    for complaint in complaints:
        server.tell(complaint, types.MessageType.Warning)
