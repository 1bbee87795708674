"""Inlay hints on the alternatives of `first`: what each earns and costs."""

from lsprotocol import types

from harness.render.escaping import visible
from harness.scoring.explanation import Branch, Explanation
from harness.service.generated import described
from lsp_proxy.features import profile_marks
from lsp_proxy.features.refresh import Refreshed
from lsp_proxy.server.positions import position_at
from lsp_proxy.server.state import DmiServer
from lsp_proxy.server.submission import OpenSubmission


def register(server: DmiServer) -> None:
    # If Neovim redraws between a refresh and our answer, it keeps the old hints until the next refresh.
    refreshed = Refreshed(
        server, server.submissions, "inlayHint", lambda it: _hints(it) + profile_marks.hints(it), twice=True
    )

    @server.feature(types.TEXT_DOCUMENT_INLAY_HINT)
    def hints(params: types.InlayHintParams) -> list[types.InlayHint]:
        everywhere = refreshed.fetch(params.text_document.uri)
        return [hint for hint in everywhere if params.range.start <= hint.position <= params.range.end]


def _hints(submission: OpenSubmission) -> list[types.InlayHint]:
    if (explanation := submission.current_explanation) is None:
        return []
    lines = submission.judged_lines
    return [
        types.InlayHint(
            position=position_at(lines, lines.past_closers(lines.offsets(branch.span)[1])),
            label=_label(branch),
            tooltip=visible(_tooltip(branch, explanation)),
            padding_left=True,
        )
        for branch in explanation.branches
    ]


def _label(branch: Branch) -> str:
    return f"▸ closes {branch.closes}, only it {branch.only_it_closes}, {branch.heartbeats} heartbeats"


def _tooltip(branch: Branch, explanation: Explanation) -> str:
    return (
        f"Of the {explanation.total} goals in {described(explanation.goal_set)}, this branch closes "
        f"{branch.closes} where it stands and {branch.can_close} when run alone; "
        f"{branch.only_it_closes} need it. "
        f"It takes {branch.heartbeats} heartbeats and {branch.ms} ms, failed attempts included."
    )
