"""Inlay hints on the alternatives of `first`: what each earns and costs."""

from lsprotocol import types

from harness.render.escaping import visible
from lsp_proxy.features.refresh import Refreshed
from lsp_proxy.server.positions import position_at
from lsp_proxy.server.state import DmiServer
from lsp_proxy.server.submission import OpenSubmission


def register(server: DmiServer) -> None:
    # If Neovim redraws between a refresh and our answer, it keeps the old hints until the next refresh.
    refreshed = Refreshed(server, server.submissions, "inlayHint", _hints, twice=True)

    @server.feature(types.TEXT_DOCUMENT_INLAY_HINT)
    def hints(params: types.InlayHintParams) -> list[types.InlayHint]:
        everywhere = refreshed.fetch(params.text_document.uri)
        return [hint for hint in everywhere if params.range.start <= hint.position <= params.range.end]


def _hints(submission: OpenSubmission) -> list[types.InlayHint]:
    lines = submission.judged_lines
    return [
        types.InlayHint(
            position=position_at(lines, lines.past_closers(lines.offsets(hint.span)[1])),
            label=hint.label,
            tooltip=visible(hint.detail),
            padding_left=True,
        )
        for hint in submission.hints
        if hint.label
    ]
