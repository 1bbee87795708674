"""Our features, each an ordinary pygls module with a `register` function."""

from lsp_proxy.editor import Editor
from lsp_proxy.features import (
    actions,
    bench,
    diagnostics,
    documents,
    hints,
    history,
    holes,
    hover,
    insight,
    lean_state,
    lenses,
    marks,
    open_goals,
    parts,
    problems_files,
    prove,
    scoring,
    settings,
    source_profile,
    status,
    tactic_profile,
)
from lsp_proxy.relay.router import Relay
from lsp_proxy.server.state import DmiServer


def create_server(editor: Editor, relay: Relay) -> DmiServer:
    server = DmiServer(editor, relay)
    for feature in (
        documents,
        problems_files,
        settings,
        diagnostics,
        lenses,
        hints,
        hover,
        actions,
        status,
        holes,
        scoring,
        parts,
        insight,
        open_goals,
        marks,
        bench,
        prove,
        source_profile,
        history,
        tactic_profile,
        lean_state,
    ):
        feature.register(server)
    return server
