"""Tell an editor what a server can do when that server started after the handshake."""

from typing import Any

from lsp_proxy.relay import wire
from lsp_proxy.relay.wire import Json

# The server's capability, the editor's capability, and the method that registers it.
_FEATURES = [
    ("completionProvider", "textDocument/completion", "textDocument/completion"),
    ("signatureHelpProvider", "textDocument/signatureHelp", "textDocument/signatureHelp"),
    ("declarationProvider", "textDocument/declaration", "textDocument/declaration"),
    ("definitionProvider", "textDocument/definition", "textDocument/definition"),
    ("typeDefinitionProvider", "textDocument/typeDefinition", "textDocument/typeDefinition"),
    ("referencesProvider", "textDocument/references", "textDocument/references"),
    ("documentHighlightProvider", "textDocument/documentHighlight", "textDocument/documentHighlight"),
    ("documentSymbolProvider", "textDocument/documentSymbol", "textDocument/documentSymbol"),
    ("foldingRangeProvider", "textDocument/foldingRange", "textDocument/foldingRange"),
    ("renameProvider", "textDocument/rename", "textDocument/rename"),
    ("semanticTokensProvider", "textDocument/semanticTokens", "textDocument/semanticTokens"),
    ("callHierarchyProvider", "textDocument/callHierarchy", "textDocument/prepareCallHierarchy"),
    ("workspaceSymbolProvider", "workspace/symbol", "workspace/symbol"),
]


def late_registrations(editors: Any, servers: Any) -> list[Json]:
    """Takes the capabilities of both sides."""
    registrations = []
    for provider, capability, method in _FEATURES:
        offered = wire.field(servers, provider)
        if offered and wire.field(editors, *capability.split("/"), "dynamicRegistration"):
            options = {"documentSelector": None, **(offered if isinstance(offered, dict) else {})}
            registrations.append({"id": provider, "method": method, "registerOptions": options})
    return registrations
