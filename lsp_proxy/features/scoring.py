"""The commands that run the tactic."""

from typing import Any
from urllib.parse import unquote

import msgspec
from lsprotocol import types

from harness.render import wording
from harness.rules import check
from harness.rules.findings import CheckResult
from harness.scoring.report import Report
from harness.service.checking import InvalidSubmissionError
from lsp_proxy.features import lean_state, tactic_runs
from lsp_proxy.server.options import Goals
from lsp_proxy.server.protocol import Call
from lsp_proxy.server.runs import Cause, RunKind
from lsp_proxy.server.state import DmiServer
from lsp_proxy.server.submission import OpenSubmission


class OnDocument(msgspec.Struct, forbid_unknown_fields=True):
    uri: str


class OnGoals(Goals, frozen=True, kw_only=True):
    uri: str


def register(server: DmiServer) -> None:
    async def score(
        uri: str, goals: Goals | None, call: Call, *, again: bool, kind: RunKind = tactic_runs.SCORE
    ) -> Any:
        if refusal := refusal_of(server, uri):
            return refusal
        submission = server.submission(uri)
        goals = goals or (submission.goals if again else None)
        with lean_state.offering_install(server):
            report = await tactic_runs.score(
                server, submission, goals, Cause.COMMAND, call.progress_token, kind
            )
        announce_score(server, submission, report)
        return msgspec.to_builtins(report)

    @server.dmi_command("dmi.score", OnGoals)
    async def score_on_goals(arguments: OnGoals, call: Call) -> Any:
        return await score(arguments.uri, arguments.chosen(), call, again=False)

    @server.dmi_command("dmi.scoreAgain", OnDocument)
    async def score_again(arguments: OnDocument, call: Call) -> Any:
        return await score(arguments.uri, None, call, again=True)

    @server.dmi_command("dmi.scoreAsJudge", OnGoals)
    async def score_as_judge(arguments: OnGoals, call: Call) -> Any:
        return await score(
            arguments.uri, arguments.chosen(), call, again=True, kind=tactic_runs.SCORE_AS_JUDGE
        )

    @server.dmi_command("dmi.explain", OnGoals)
    async def explain(arguments: OnGoals, call: Call) -> Any:
        if refusal := refusal_of(server, arguments.uri):
            return refusal
        submission = server.submission(arguments.uri)
        goals = arguments.chosen() or submission.goals
        with lean_state.offering_install(server):
            explanation = await tactic_runs.explain(
                server, submission, goals, Cause.COMMAND, call.progress_token
            )
        return msgspec.to_builtins(explanation)

    @server.dmi_command("dmi.cancel", OnDocument)
    async def cancel(arguments: OnDocument, call: Call) -> None:
        server.runs.cancel(server.submission(arguments.uri))


def refusal_of(server: DmiServer, uri: str) -> Any:
    """The answer for a text that breaks a rule, which needs no Lean."""
    checked: CheckResult
    if submission := server.submissions.find(uri):
        submission.look_at_saved_file()
        checked = submission.checked
    elif (document := server.workspace.text_documents.get(unquote(uri))) and not server.solver_files.find(
        uri
    ):
        checked = check(document.source)
    else:
        return None
    if checked.valid:
        return None
    server.tell(str(InvalidSubmissionError(checked)), types.MessageType.Error)
    return msgspec.to_builtins(checked)


def announce_score(server: DmiServer, submission: OpenSubmission, report: Report) -> None:
    mark = f" {submission.why_stale}".rstrip()
    if judged := report.as_judge:
        server.tell(
            judged.summary + mark, types.MessageType.Info if judged.agrees else types.MessageType.Warning
        )
    elif not server.editor.wants_status:
        server.tell(f"{report.headline} on {wording.goals_of(report)}.{mark}")
    for warning in [*wording.judge_alarms(report), *(report.estimate.overfit if report.estimate else [])]:
        server.tell(warning, types.MessageType.Warning)
