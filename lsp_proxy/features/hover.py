"""The table of the last score, on the tactic's name wherever it stands."""

import re

from lsprotocol import types

from harness.rules.findings import Span
from lsp_proxy.server import DmiServer
from lsp_proxy.submission import Submission

_NAME = re.compile(r"(?<![\w.'!?])dmi_auto(?![\w'!?])")
_STALE = "**Stale:** the text has changed since this score.\n\n"


def register(server: DmiServer) -> None:
    @server.feature(types.TEXT_DOCUMENT_HOVER)
    def hover(params: types.HoverParams) -> types.Hover | None:
        submission = server.find(params.text_document.uri)
        if submission is None or submission.scored is None:
            return None
        if (name := _name_at(submission, params.position)) is None:
            return None
        from harness.render.markdown import family_table

        text = (_STALE if submission.is_stale else "") + family_table(submission.scored.result)
        return types.Hover(types.MarkupContent(types.MarkupKind.Markdown, text), name)


def _name_at(submission: Submission, position: types.Position) -> types.Range | None:
    lines, row = submission.text.split("\n"), position.line + 1
    uses = _NAME.finditer(lines[position.line]) if row <= len(lines) else ()
    places = [submission.lines.range(Span(row, use.start() + 1, row, use.end() + 1)) for use in uses]
    return next((it for it in (submission.tactic, *places) if it and it.start <= position <= it.end), None)
