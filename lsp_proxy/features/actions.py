"""Code actions: quick fixes, a cheaper order of the branches, and commands on the tactic's name."""

from collections.abc import Iterator
from typing import Any

from lsprotocol import types

from harness.rules.findings import Edit
from lsp_proxy.features.diagnostics import diagnostic
from lsp_proxy.positions import touches
from lsp_proxy.server import ACTION_MARK, DmiServer
from lsp_proxy.submission import Submission

_QUICK_FIX = types.CodeActionKind.QuickFix
_REWRITE = types.CodeActionKind.RefactorRewrite
_MOST_FIXES = 30
_MOST_GOALS_OFFERED = 10


def register(server: DmiServer) -> None:
    @server.feature(types.TEXT_DOCUMENT_CODE_ACTION)
    def actions(params: types.CodeActionParams) -> list[types.CodeAction]:
        if (submission := server.find(params.text_document.uri)) is None:
            return []
        found = [
            *_quick_fixes(server, submission, params.range),
            *_reorderings(server, submission, params.range),
            *_commands(submission, params.range),
        ]
        return [action for action in found if _is_wanted(action, params.context)]

    @server.feature(types.CODE_ACTION_RESOLVE)
    def resolve(action: types.CodeAction) -> types.CodeAction:
        return action


def workspace_edit(
    server: DmiServer, submission: Submission, edits: list[types.TextEdit]
) -> types.WorkspaceEdit:
    """Tied to the present version where the editor can check that, so it never lands on other text."""
    if not server.editor.supports("workspace.workspaceEdit.documentChanges"):
        return types.WorkspaceEdit(changes={submission.uri: edits})
    document = types.OptionalVersionedTextDocumentIdentifier(submission.uri, submission.version)
    return types.WorkspaceEdit(document_changes=[types.TextDocumentEdit(document, edits)])


def _edit(server: DmiServer, submission: Submission, edits: list[Edit]) -> types.WorkspaceEdit:
    changes = [types.TextEdit(submission.lines.range(edit.span), edit.new_text) for edit in edits]
    return workspace_edit(server, submission, changes)


def _quick_fixes(server: DmiServer, submission: Submission, where: types.Range) -> Iterator[types.CodeAction]:
    """Anywhere on a finding's lines, since not every editor moves the cursor to it."""
    from harness.rules import fixes

    near = [
        finding
        for finding in submission.checked.findings
        if finding.line - 1 <= where.end.line and where.start.line <= finding.end_line - 1
    ]
    near.sort(key=lambda finding: not touches(submission.lines.range(finding.span), where))
    offered = []
    for finding in near[:_MOST_FIXES]:
        for rank, fix in enumerate(fixes(submission.text, finding)):
            if fix not in offered:
                offered.append(fix)
                yield types.CodeAction(
                    title=fix.title,
                    kind=_QUICK_FIX,
                    diagnostics=[diagnostic(finding, submission.lines)],
                    is_preferred=rank == 0,
                    edit=_edit(server, submission, fix.edits),
                    data=ACTION_MARK,
                )


def _reorderings(server: DmiServer, submission: Submission, where: types.Range) -> Iterator[types.CodeAction]:
    explanation = submission.current_explanation
    if explanation is None or (better := explanation.reordering) is None:
        return
    first = submission.tactic.start.line if submission.tactic else explanation.branches[0].span.line - 1
    lines = [first, *(n - 1 for b in explanation.branches for n in (b.span.line, b.span.end_line))]
    if where.end.line < min(lines) or max(lines) < where.start.line:
        return
    from harness.rules.branches import find_branches

    if branches := find_branches(submission.text):
        work = f"{better.heartbeats_before} to {better.heartbeats_after} heartbeats"
        yield types.CodeAction(
            title=f"Reorder the branches: {work}, no goal lost",
            kind=_REWRITE,
            edit=_edit(server, submission, [branches.reordered([index - 1 for index in better.order])]),
            data=ACTION_MARK,
        )


def _commands(submission: Submission, where: types.Range) -> Iterator[types.CodeAction]:
    """The way to our commands in an editor that has neither lenses nor a client of ours."""
    if submission.tactic is None or not touches(submission.tactic, where) or not submission.checked.valid:
        return

    def action(title: str, name: str, **arguments: Any) -> types.CodeAction:
        command = types.Command(title=title, command=name, arguments=[{"uri": submission.uri, **arguments}])
        return types.CodeAction(title=title, command=command, data=ACTION_MARK)

    yield action("Score dmi_auto", "dmi.scoreAgain")
    if submission.scored is None:
        return
    yield action("Run as the judge", "dmi.scoreAsJudge")
    yield action("Explain the branches", "dmi.explain")
    if submission.path:
        yield action("Restore the best-scoring text", "dmi.restoreBest")
        still_open = [goal for goal in submission.scored.result.goals if goal.status != "closed"]
        for goal in still_open[:_MOST_GOALS_OFFERED]:
            yield action(f"Open the goal {goal.name}", "dmi.openGoal", id=goal.id, seed=goal.seed)


def _is_wanted(action: types.CodeAction, context: types.CodeActionContext) -> bool:
    kind = _name(action.kind or "")
    return not context.only or any(f"{kind}.".startswith(f"{_name(wanted)}.") for wanted in context.only)


def _name(kind: types.CodeActionKind | str) -> str:
    return kind.value if isinstance(kind, types.CodeActionKind) else kind
