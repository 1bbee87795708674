"""Our features, each an ordinary pygls module with a `register` function."""

from lsp_proxy.features import (
    actions,
    diagnostics,
    documents,
    hints,
    hover,
    insight,
    lean_trouble,
    lenses,
    scoring,
    settings,
    status,
)
from lsp_proxy.server import DmiServer


def create_server() -> DmiServer:
    server = DmiServer()
    for feature in (
        documents,
        settings,
        diagnostics,
        lenses,
        hints,
        hover,
        actions,
        status,
        scoring,
        insight,
        lean_trouble,
    ):
        feature.register(server)
    return server
