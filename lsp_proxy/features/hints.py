"""Inlay hints on the alternatives of `first`: what each earns and costs."""

from typing import TYPE_CHECKING

from lsprotocol import types

from lsp_proxy.features.refresh import refresh_on_change
from lsp_proxy.server import DmiServer
from lsp_proxy.submission import Submission

if TYPE_CHECKING:
    from harness.scoring.explanation import Branch, Explanation


def register(server: DmiServer) -> None:
    @server.feature(types.TEXT_DOCUMENT_INLAY_HINT)
    def hints(params: types.InlayHintParams) -> list[types.InlayHint]:
        submission = server.find(params.text_document.uri)
        everywhere = _hints(submission) if submission else []
        return [hint for hint in everywhere if params.range.start <= hint.position <= params.range.end]

    refresh_on_change(server, "inlayHint", _hints, remind=True)


def _hints(submission: Submission) -> list[types.InlayHint]:
    if (explanation := submission.current_explanation) is None:
        return []
    lines = submission.judged_lines
    return [
        types.InlayHint(
            position=lines.past_closers(lines.range(branch.span).end),
            label=_label(branch),
            tooltip=_tooltip(branch, explanation),
            padding_left=True,
        )
        for branch in explanation.branches
    ]


def _label(branch: "Branch") -> str:
    return f"▸ closes {branch.closes}, only it {branch.only_it_closes}, {branch.heartbeats} heartbeats"


def _tooltip(branch: "Branch", explanation: "Explanation") -> str:
    return (
        f"Of the {explanation.total} goals in {explanation.goal_set}, this branch closes {branch.closes} "
        f"where it stands and {branch.can_close} when run alone; {branch.only_it_closes} need it. "
        f"It takes {branch.heartbeats} heartbeats and {branch.ms} ms, failed attempts included."
    )
