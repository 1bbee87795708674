"""The one way by which we change a buffer: an edit lands on the text that it was made for, once."""

import hashlib
from collections.abc import Sequence
from typing import NamedTuple

from lsprotocol import types

from harness.errors import UserError
from harness.text.lines import Edit, Lines
from lsp_proxy.relay import wire
from lsp_proxy.server.connection import Connection
from lsp_proxy.server.positions import range_of


def digest_of(text: str) -> str:
    """Names a text. A version does not, since editors count anew when they open a file again."""
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()[:16]


class _Sent(NamedTuple):
    version: int
    digest: str
    label: str


class Edits:
    def __init__(self, connection: Connection) -> None:
        self._connection = connection
        self._last: dict[str, _Sent] = {}

    @property
    def go_in_actions(self) -> bool:
        """Whether a code action holds its edit. If not, it holds a command, so that we can check the text."""
        editor = self._connection.editor
        is_checked = editor.supports("workspace.workspaceEdit.documentChanges") and not editor.guards_edits
        return is_checked or not editor.supports("workspace.applyEdit")

    def workspace_edit(
        self, uri: str, version: int | None, lines: Lines, edits: Sequence[Edit]
    ) -> types.WorkspaceEdit:
        editor = self._connection.editor
        changes = [types.TextEdit(range_of(lines, edit.span), edit.new_text) for edit in edits]
        if not (editor.guards_edits or editor.supports("workspace.workspaceEdit.documentChanges")):
            return types.WorkspaceEdit(changes={uri: changes})
        identifier = types.OptionalVersionedTextDocumentIdentifier(uri, version)
        return types.WorkspaceEdit(document_changes=[types.TextDocumentEdit(identifier, changes)])

    async def apply(self, uri: str, digest: str, edits: Sequence[Edit], label: str) -> None:
        """`digest` is of the text that the edits were made for. A double click's repeat does nothing."""
        connection = self._connection
        if not connection.editor.supports("workspace.applyEdit"):
            raise UserError(
                "This editor does not let a language server edit its buffer (`workspace.applyEdit`)."
            )
        # The relay hears of a change before the features do.
        document, last = connection.relay.documents.get(uri), self._last.get(uri)
        # The editor may answer before it tells us of the change, so a version takes one edit only.
        if not document or digest_of(document.text) != digest or (last and last.version == document.version):
            if last and (last.digest, last.label) == (digest, label):
                return
            raise UserError("The text has changed since this edit was offered, so nothing was done.")
        sent = self._last[uri] = _Sent(document.version, digest, label)
        edit = self.workspace_edit(uri, document.version, Lines(document.text), edits)
        answer = await connection.ask(types.WORKSPACE_APPLY_EDIT, types.ApplyWorkspaceEditParams(edit, label))
        if not wire.field(answer, "applied"):
            if self._last.get(uri) is sent:
                del self._last[uri]
            raise UserError("The editor did not accept the edit, so the buffer is unchanged.")

    def forget(self, uri: str) -> None:
        self._last.pop(uri, None)
