"""What a solver's file shows: a lens on each hole, the workspace's total, and the command behind them."""

from typing import Any
from weakref import WeakKeyDictionary

import msgspec
from lsprotocol import types

from harness.errors import UserError
from harness.leaneval.holes.report import FILE_START, Hole, HolesReport
from harness.render.escaping import visible
from harness.text.lines import Span
from harness.text.phrases import one_line
from lsp_proxy.features.workspaces import check
from lsp_proxy.server.options import OnDocument
from lsp_proxy.server.positions import range_of
from lsp_proxy.server.protocol import Call
from lsp_proxy.server.solver_file import OpenWorkspace, SolverFile
from lsp_proxy.server.state import DmiServer

_LONGEST_CAUSE = 110


def register(server: DmiServer) -> None:
    sent: WeakKeyDictionary[SolverFile, object] = WeakKeyDictionary()

    def notify(file: SolverFile) -> None:
        workspace = file.workspace
        state, text = _state(workspace) if file.is_open else ("closed", "")
        news = state, text, workspace.report, workspace.refusal
        if not server.editor.wants_status or sent.get(file) == news:
            return
        sent[file] = news
        status: dict[str, Any] = {"uri": file.uri, "state": state, "text": text}
        status["workspace"] = workspace.root.as_uri()
        if workspace.report and state in ("scored", "stale"):
            status["holes"] = _as_json(workspace.report)
        if state == "invalid":
            status["message"] = workspace.refusal
        server.protocol.notify("dmi/status", status)

    server.solver_files.observe(notify)

    @server.dmi_command("dmi.holes", OnDocument)
    async def holes(arguments: OnDocument, call: Call) -> Any:
        if (file := server.solver_files.find(arguments.uri)) is None:
            raise UserError("Open the Submission.lean of a LeanEval workspace, or one of its helpers.")
        report = await check(server, file.workspace)
        if not server.editor.wants_status:
            server.tell(f"{report.headline}{' in the saved files' if file.workspace.is_stale else ''}.")
        return _as_json(report)


def hole_lenses(file: SolverFile) -> list[types.CodeLens]:
    """The total is on the first line."""
    workspace = file.workspace

    def lens(span: Span, title: str, tooltip: str) -> types.CodeLens:
        arguments = [{"uri": file.uri}]
        command = types.Command(
            title=visible(title), command="dmi.holes", tooltip=visible(tooltip), arguments=arguments
        )
        return types.CodeLens(range_of(file.lines, span), command)

    again = "Check the saved files"
    if (report := workspace.report) is None:
        waiting = "checking…" if workspace.checking else "not checked"
        total = (
            f"Holes not checked: {one_line(workspace.refusal, 300)}"
            if workspace.refusal
            else "Check the holes"
        )
        names = workspace.config.holes if workspace.config else []
        placed = [(span, waiting, again) for name in names if (span := file.place_of(name))]
    else:
        mark = " (stale)" if workspace.is_stale else " (checking…)" if workspace.checking else ""
        total = report.headline + mark
        placed = [
            (span, _title(hole, named=span == FILE_START) + mark, one_line(hole.message, 600) or again)
            for hole in report.holes
            if (span := file.place_of(hole.name))
        ]
    return [lens(*it) for it in [(FILE_START, total, again), *placed]]


def _title(hole: Hole, *, named: bool) -> str:
    cause = one_line(hole.message.partition("\n")[0].replace("`", ""), _LONGEST_CAUSE)
    status = "✓ proved" if hole.status == "proved" else f"✗ {hole.status}: {cause}"
    return f"{hole.name} {status}" if named else status


def _state(workspace: OpenWorkspace) -> tuple[str, str]:
    if workspace.checking:
        return "running", "checking holes…"
    if workspace.report is None:
        return "invalid" if workspace.refusal else "unscored", "holes not checked"
    headline = workspace.report.headline
    return ("stale", f"{headline} (stale)") if workspace.is_stale else ("scored", headline)


def _as_json(report: HolesReport) -> Any:
    return msgspec.to_builtins(msgspec.structs.replace(report, texts=msgspec.UNSET))
