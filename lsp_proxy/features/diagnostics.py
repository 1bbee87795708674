"""Findings as diagnostics: those of the text as it is typed, and those of a run while it is current."""

from lsprotocol import types

from harness.rules.findings import Finding
from harness.text.lines import Lines
from lsp_proxy.editor import Editor
from lsp_proxy.features.marks import mark_diagnostics
from lsp_proxy.first_findings import SEVERITIES
from lsp_proxy.relay.merging import WAIT_FOR_DIAGNOSTICS
from lsp_proxy.server.document import OpenDocument
from lsp_proxy.server.positions import range_of
from lsp_proxy.server.state import DmiServer
from lsp_proxy.server.submission import OpenSubmission

_SHOWN_BY_LEAN = "lean-error"


def register(server: DmiServer) -> None:
    def publish(document: OpenDocument) -> None:
        submission, marked = server.submissions.find(document.uri), server.marked.find(document.uri)
        shown = _diagnostics(server.editor, submission) if submission else []
        shown += mark_diagnostics(marked) if marked else []
        if file := server.solver_files.find(document.uri):
            shown += [diagnostic(server.editor, it, file.lines) for it in file.findings]
        server.relay.set_diagnostics(document.uri, [server.to_json(item) for item in shown])

    server.submissions.observe(publish)
    server.marked.observe(publish)
    server.solver_files.observe(publish)

    @server.feature(WAIT_FOR_DIAGNOSTICS)
    def checked(params: None) -> None:
        """Messages are handled in order, so Lean's answer is passed on only after our findings."""


def diagnostic(editor: Editor, finding: Finding, lines: Lines) -> types.Diagnostic:
    faded = finding.code == "branch-unused"
    can_fade = editor.lists(
        "textDocument.publishDiagnostics.tagSupport.valueSet", types.DiagnosticTag.Unnecessary
    )
    return types.Diagnostic(
        range=range_of(lines, finding.span),
        message=finding.message,
        severity=types.DiagnosticSeverity.Hint
        if faded
        else types.DiagnosticSeverity(SEVERITIES[finding.severity]),
        code=finding.code,
        source="dmi",
        tags=[types.DiagnosticTag.Unnecessary] if faded and can_fade else None,
    )


def _diagnostics(editor: Editor, submission: OpenSubmission) -> list[types.Diagnostic]:
    shown = [diagnostic(editor, finding, submission.lines) for finding in submission.checked.findings]
    # A run repeats the findings of the text.
    seen = {(item.code, item.range.start.line, item.range.start.character) for item in shown}
    lines = submission.judged_lines
    results = submission.current_report, submission.current_part, submission.current_explanation
    for findings in (*(it.findings for it in results if it), submission.advice):
        found = [diagnostic(editor, finding, lines) for finding in findings if finding.code != _SHOWN_BY_LEAN]
        places = [(item.code, item.range.start.line, item.range.start.character) for item in found]
        shown += [item for item, place in zip(found, places, strict=True) if place not in seen]
        seen.update(places)
    return shown
