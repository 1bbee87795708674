"""The harness's edits, as changes to the editor's buffer."""

from collections.abc import Sequence

from lsprotocol import types

from harness.errors import UserError
from harness.text.lines import Edit
from lsp_proxy.relay import wire
from lsp_proxy.server.connection import Connection
from lsp_proxy.server.document import OpenDocument
from lsp_proxy.server.positions import range_of


def workspace_edit(server: Connection, document: OpenDocument, edits: Sequence[Edit]) -> types.WorkspaceEdit:
    """Tied to the present version where the editor can check that, so it never lands on other text."""
    changes = [types.TextEdit(range_of(document.lines, edit.span), edit.new_text) for edit in edits]
    if not server.editor.supports("workspace.workspaceEdit.documentChanges"):
        return types.WorkspaceEdit(changes={document.uri: changes})
    identifier = types.OptionalVersionedTextDocumentIdentifier(document.uri, document.version)
    return types.WorkspaceEdit(document_changes=[types.TextDocumentEdit(identifier, changes)])


async def apply_edits(server: Connection, document: OpenDocument, edits: Sequence[Edit], label: str) -> None:
    if not server.editor.supports("workspace.applyEdit"):
        raise UserError("This editor does not let a language server edit its buffer (`workspace.applyEdit`).")
    request = types.ApplyWorkspaceEditParams(workspace_edit(server, document, edits), label)
    if not wire.field(await server.ask(types.WORKSPACE_APPLY_EDIT, request), "applied"):
        raise UserError("The editor did not accept the edit, so the buffer is unchanged.")
