"""Code actions: quick fixes, a cheaper order of the branches, proofs, and commands on the tactic's name."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any
from urllib.parse import unquote

import msgspec
from lsprotocol import types

from harness.profiles.challenge import TACTIC
from harness.prove.findings import sorry_words
from harness.render.escaping import visible
from harness.rules import Finding, fixes
from harness.text.lines import Edit, Lines
from lsp_proxy.features.diagnostics import diagnostic
from lsp_proxy.features.marks import take_command
from lsp_proxy.server.document import OpenDocument
from lsp_proxy.server.edits import digest_of
from lsp_proxy.server.marked import MarkedFile
from lsp_proxy.server.options import OnDocument
from lsp_proxy.server.positions import range_of, touches
from lsp_proxy.server.protocol import Call
from lsp_proxy.server.state import DmiServer
from lsp_proxy.server.submission import OpenSubmission

_MOST_FIXES = 30
_MOST_GOALS_OFFERED = 10


@dataclass(frozen=True)
class _Offer:
    """An action, not yet in the form that this editor understands. It has edits, a command or both."""

    title: str
    kind: str = ""
    edits: Sequence[Edit] = ()
    command: types.Command | None = None
    mends: Finding | None = None
    preferred: bool = False


class EditsToApply(OnDocument):
    digest: str
    title: str
    edits: list[Edit]


def register(server: DmiServer) -> None:
    @server.feature(types.TEXT_DOCUMENT_CODE_ACTION)
    def actions(params: types.CodeActionParams) -> list[types.CodeAction | types.Command]:
        uri = params.text_document.uri
        submission, marked = server.submissions.find(uri), server.marked.find(uri)
        if (opened := server.workspace.text_documents.get(unquote(uri))) is None:
            return []
        document = submission or marked or OpenDocument(opened.uri, None, opened.source)
        offers = list(_proofs(server, marked, params.range)) if marked else []
        if submission:
            offers += [
                it
                for find in (_quick_fixes, _reorderings, _commands)
                for it in find(submission, params.range)
            ]
        else:
            offers += _sorries(document, params.range)
        offers = [offer for offer in offers if _is_wanted(offer, params.context)]
        if server.editor.supports("textDocument.codeAction.codeActionLiteralSupport"):
            return [_literal(server, document, offer) for offer in offers]
        can_edit = server.editor.supports("workspace.applyEdit")
        return [offer.command or _editing(document, offer) for offer in offers if offer.command or can_edit]

    @server.feature(types.CODE_ACTION_RESOLVE)
    def resolve(action: types.CodeAction) -> types.CodeAction:
        return action

    @server.dmi_command("dmi.applyEdits", EditsToApply)
    async def apply(arguments: EditsToApply, call: Call) -> None:
        await server.edits.apply(arguments.uri, arguments.digest, arguments.edits, arguments.title)


def _literal(server: DmiServer, document: OpenDocument, offer: _Offer) -> types.CodeAction:
    shows_preferred = offer.mends and server.editor.supports("textDocument.codeAction.isPreferredSupport")
    edit = None
    if offer.edits and server.edits.go_in_actions:
        edit = server.edits.workspace_edit(document.uri, document.version, document.lines, offer.edits)
    return types.CodeAction(
        title=visible(offer.title),
        kind=offer.kind or None,
        diagnostics=[diagnostic(server.editor, offer.mends, document.lines)] if offer.mends else None,
        is_preferred=offer.preferred if shows_preferred else None,
        edit=edit,
        command=None if edit else offer.command or _editing(document, offer),
    )


def _editing(document: OpenDocument, offer: _Offer) -> types.Command:
    title = visible(offer.title)
    arguments = EditsToApply(document.uri, digest_of(document.text), title, list(offer.edits))
    return types.Command(title=title, command="dmi.applyEdits", arguments=[msgspec.to_builtins(arguments)])


def _quick_fixes(submission: OpenSubmission, where: types.Range) -> Iterator[_Offer]:
    """Anywhere on a finding's lines, since not every editor moves the cursor to it."""
    near = [
        finding
        for finding in submission.checked.findings
        if finding.line - 1 <= where.end.line and where.start.line <= finding.end_line - 1
    ]
    near.sort(key=lambda finding: not touches(range_of(submission.lines, finding.span), where))
    offered = []
    for finding in near[:_MOST_FIXES]:
        for rank, fix in enumerate(fixes(submission.text, finding)):
            if fix not in offered:
                offered.append(fix)
                yield _Offer(fix.title, "quickfix", fix.edits, mends=finding, preferred=rank == 0)


def _reorderings(submission: OpenSubmission, where: types.Range) -> Iterator[_Offer]:
    explanation = submission.current_explanation
    if explanation is None or (better := explanation.reordering) is None:
        return
    first = submission.tactic.start.line if submission.tactic else explanation.branches[0].span.line - 1
    lines = [first, *(n - 1 for b in explanation.branches for n in (b.span.line, b.span.end_line))]
    if where.end.line < min(lines) or max(lines) < where.start.line:
        return
    if better.edit:
        work = f"{better.heartbeats_before} to {better.heartbeats_after} heartbeats"
        yield _Offer(f"Reorder the branches: {work}, no goal lost", "refactor.rewrite", [better.edit])


def _proofs(server: DmiServer, file: MarkedFile, where: types.Range) -> Iterator[_Offer]:
    """Anywhere on the lines of a theorem for which a proof was found."""
    line_of = file.lines.line_index
    near = [
        it
        for it in file.proofs
        if line_of(it.declaration[0]) <= where.end.line and where.start.line <= line_of(it.declaration[1])
    ]
    near.sort(key=lambda it: abs(line_of(it.subject[0]) - where.start.line))
    for mark in near[:_MOST_FIXES]:
        can_check = server.editor.supports("workspace.applyEdit")
        is_ready = file.is_confirmed([mark]) and not (mark.declares and can_check)
        edits = file.spans(mark.edits) if is_ready else []
        yield _Offer(mark.action, "quickfix", edits, take_command(file, mark, mark.action))


def _sorries(document: OpenDocument, where: types.Range) -> Iterator[_Offer]:
    """The one on the cursor's line that is nearest to it."""
    lines = Lines(document.text)
    cursor = lines.from_utf16(where.start.line, where.start.character)
    first, last = lines.line_start(cursor), lines.line_end(cursor)
    # Reading the whole file for its comments and strings is too dear for each move of the cursor.
    words = sorry_words(document.text) if sorry_words(document.text[first:last]) else []
    if near := [it for it in words if first <= it[0] <= last]:
        start, _ = min(near, key=lambda it: max(it[0] - cursor, cursor - it[1]))
        position = dict(zip(("line", "character"), lines.to_utf16(start), strict=True))
        arguments = [{"uri": document.uri, "position": position, "digest": digest_of(document.text)}]
        title = "Prove or refute this `sorry`"
        yield _Offer(title, "quickfix", command=types.Command(title, "dmi.prove", arguments=arguments))


def _commands(submission: OpenSubmission, where: types.Range) -> Iterator[_Offer]:
    """The way to our commands in an editor that has neither lenses nor a client of ours."""
    if submission.tactic is None or not touches(submission.tactic, where) or not submission.checked.valid:
        return

    def offer(title: str, name: str, **arguments: Any) -> _Offer:
        arguments["uri"] = submission.uri
        return _Offer(title, command=types.Command(title=visible(title), command=name, arguments=[arguments]))

    yield offer(f"Score {TACTIC}", "dmi.scoreAgain")
    if submission.scored is None:
        return
    yield offer("Run as the judge", "dmi.scoreAsJudge")
    yield offer("Explain the branches", "dmi.explain")
    still_open = [it.goal for it in submission.verdicts if it.goal.status != "closed"]
    if still_open:
        yield offer("Run only the open goals", "dmi.scorePart", onlyOpen=True)
    yield offer("Show the profile as a flame graph", "dmi.profilePage")
    if submission.path:
        yield offer("Restore the best-scoring text", "dmi.restoreBest")
        for goal in still_open[:_MOST_GOALS_OFFERED]:
            yield offer(f"Open the goal {goal.name}", "dmi.openGoal", id=goal.id, seed=goal.seed)


def _is_wanted(offer: _Offer, context: types.CodeActionContext) -> bool:
    wanted = [kind.value if isinstance(kind, types.CodeActionKind) else kind for kind in context.only or ()]
    return not wanted or any(f"{offer.kind}.".startswith(f"{kind}.") for kind in wanted)
