"""The commands that run the tactic."""

from typing import TYPE_CHECKING, Any
from urllib.parse import unquote

import msgspec
from lsprotocol import types

from harness.rules.findings import CheckResult
from lsp_proxy.features import documents, lean_trouble
from lsp_proxy.options import Goals
from lsp_proxy.protocol import Call
from lsp_proxy.runs import Cause
from lsp_proxy.server import DmiServer
from lsp_proxy.submission import Submission

if TYPE_CHECKING:
    from harness.scoring.report import Report


class OnDocument(msgspec.Struct, forbid_unknown_fields=True):
    uri: str


class OnGoals(Goals, frozen=True, kw_only=True):
    uri: str


def register(server: DmiServer) -> None:
    async def score(uri: str, goals: Goals | None, call: Call, *, again: bool, as_judge: bool = False) -> Any:
        if refusal := _refusal(server, uri):
            return refusal
        submission = server.submission(uri)
        goals = goals or (submission.goals if again else None)
        with lean_trouble.offering_install(server):
            report = await server.runs.score(
                submission, goals, Cause.COMMAND, call.progress_token, as_judge=as_judge
            )
        _announce(server, submission, report)
        return msgspec.to_builtins(report)

    @server.dmi_command("dmi.score", OnGoals)
    async def score_on_goals(arguments: OnGoals, call: Call) -> Any:
        return await score(arguments.uri, arguments.chosen(), call, again=False)

    @server.dmi_command("dmi.scoreAgain", OnDocument)
    async def score_again(arguments: OnDocument, call: Call) -> Any:
        return await score(arguments.uri, None, call, again=True)

    @server.dmi_command("dmi.scoreAsJudge", OnGoals)
    async def score_as_judge(arguments: OnGoals, call: Call) -> Any:
        return await score(arguments.uri, arguments.chosen(), call, again=True, as_judge=True)

    @server.dmi_command("dmi.explain", OnGoals)
    async def explain(arguments: OnGoals, call: Call) -> Any:
        if refusal := _refusal(server, arguments.uri):
            return refusal
        submission = server.submission(arguments.uri)
        goals = arguments.chosen() or submission.goals
        with lean_trouble.offering_install(server):
            explanation = await server.runs.explain(submission, goals, Cause.COMMAND, call.progress_token)
        return msgspec.to_builtins(explanation)

    @server.dmi_command("dmi.cancel", OnDocument)
    async def cancel(arguments: OnDocument, call: Call) -> None:
        server.runs.cancel(server.submission(arguments.uri))


def _refusal(server: DmiServer, uri: str) -> Any:
    """The answer for a text that breaks a rule, which needs no Lean."""
    from harness.rules import check
    from harness.service.scorer import InvalidSubmissionError

    checked: CheckResult
    if submission := server.find(uri):
        documents.look_at_saved_file(server, submission)
        checked = submission.checked
    elif document := server.workspace.text_documents.get(unquote(uri)):
        checked = check(document.source)
    else:
        return None
    if checked.valid:
        return None
    server.tell(str(InvalidSubmissionError(checked)), types.MessageType.Error)
    return msgspec.to_builtins(checked)


def _announce(server: DmiServer, submission: Submission, report: "Report") -> None:
    mark = " The text has changed since, so this is stale." if submission.is_stale else ""
    if judged := report.as_judge:
        server.tell(
            judged.summary + mark, types.MessageType.Info if judged.agrees else types.MessageType.Warning
        )
    elif not server.editor.wants_status:
        server.tell(f"{report.headline} on {report.goal_set}.{mark}")
    for warning in report.estimate.overfit if report.estimate else []:
        server.tell(warning, types.MessageType.Warning)
