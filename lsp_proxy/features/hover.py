"""The table of the last score, on the tactic's name wherever it stands, and the counts of an alternative."""

import re

from lsprotocol import types

from harness.profiles.challenge import TACTIC
from harness.render import wording
from harness.render.escaping import visible, word
from harness.render.markdown import family_table
from harness.scoring.report import Report
from lsp_proxy.server.positions import range_between, range_of
from lsp_proxy.server.state import DmiServer
from lsp_proxy.server.submission import OpenSubmission

_NAME = re.compile(rf"(?<![\w.'!?]){TACTIC}(?![\w'!?])")


def register(server: DmiServer) -> None:
    @server.feature(types.TEXT_DOCUMENT_HOVER)
    def hover(params: types.HoverParams) -> types.Hover | None:
        submission = server.submissions.find(params.text_document.uri)
        if submission is None:
            return None
        reads_markdown = server.editor.lists("textDocument.hover.contentFormat", "markdown")
        if submission.scored is None or (name := _name_at(submission, params.position)) is None:
            kind = types.MarkupKind.Markdown if reads_markdown else types.MarkupKind.PlainText
            return _counts_at(submission, params.position, kind)
        report, stale = submission.scored.value, submission.why_stale
        if reads_markdown:
            kind, blocks = types.MarkupKind.Markdown, [stale and f"**{stale}**", family_table(report)]
        else:
            kind, blocks = types.MarkupKind.PlainText, [stale, _plain_table(report)]
        return types.Hover(types.MarkupContent(kind, "\n\n".join(filter(None, blocks))), name)


def _counts_at(
    submission: OpenSubmission, position: types.Position, kind: types.MarkupKind
) -> types.Hover | None:
    """Of the innermost alternative at this place."""
    lines = submission.judged_lines
    for hint in reversed(submission.hints):
        place = range_of(lines, hint.span)
        if place.start <= position <= place.end:
            return types.Hover(types.MarkupContent(kind, hint.detail), place)
    return None


def _plain_table(report: Report) -> str:
    lines = [
        f"{report.headline} on {wording.goals_of(report)}",
        *wording.judge_alarms(report),
        *(f"- {word(family)}: {tally.closed}/{tally.total}" for family, tally in report.families.items()),
        *wording.remarks(report),
    ]
    return "\n".join(map(visible, lines))


def _name_at(submission: OpenSubmission, position: types.Position) -> types.Range | None:
    lines = submission.lines
    offset = lines.from_utf16(position.line, position.character)
    uses = _NAME.finditer(submission.text, lines.line_start(offset), lines.line_end(offset))
    places = (submission.tactic, *(range_between(lines, *use.span()) for use in uses))
    return next((it for it in places if it and it.start <= position <= it.end), None)
