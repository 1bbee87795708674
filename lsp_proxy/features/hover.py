"""The table of the last score, on the tactic's name."""

from lsprotocol import types

from lsp_proxy.server import DmiServer

_STALE = "**Stale:** the text has changed since this score.\n\n"


def register(server: DmiServer) -> None:
    @server.feature(types.TEXT_DOCUMENT_HOVER)
    def hover(params: types.HoverParams) -> types.Hover | None:
        submission = server.find(params.text_document.uri)
        if submission is None or submission.scored is None or submission.tactic is None:
            return None
        if not submission.tactic.start <= params.position <= submission.tactic.end:
            return None
        from harness.scoring.markdown import family_table

        text = (_STALE if submission.is_stale else "") + family_table(submission.scored.result)
        return types.Hover(types.MarkupContent(types.MarkupKind.Markdown, text), submission.tactic)
