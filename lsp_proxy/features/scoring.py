"""The commands that score and explain the tactic."""

from lsprotocol import types

from harness.render import wording
from harness.scoring.explanation import Explanation
from harness.scoring.report import Report
from lsp_proxy.features import tactic_runs
from lsp_proxy.features.tactic_commands import tactic_command
from lsp_proxy.server.options import Goals, OnDocument, OnGoals
from lsp_proxy.server.protocol import Call
from lsp_proxy.server.runs import Cause, RunKind
from lsp_proxy.server.state import DmiServer
from lsp_proxy.server.submission import OpenSubmission


def register(server: DmiServer) -> None:
    async def score(submission: OpenSubmission, goals: Goals | None, call: Call, kind: RunKind) -> Report:
        report = await tactic_runs.score(server, submission, goals, Cause.COMMAND, call.progress_token, kind)
        announce_score(server, submission, report)
        return report

    @tactic_command(server, "dmi.score", OnGoals)
    async def score_on_goals(submission: OpenSubmission, arguments: OnGoals, call: Call) -> Report:
        return await score(submission, arguments.chosen(), call, tactic_runs.SCORE)

    @tactic_command(server, "dmi.scoreAgain", OnDocument)
    async def score_again(submission: OpenSubmission, arguments: OnDocument, call: Call) -> Report:
        return await score(submission, submission.goals, call, tactic_runs.SCORE)

    @tactic_command(server, "dmi.scoreAsJudge", OnGoals)
    async def score_as_judge(submission: OpenSubmission, arguments: OnGoals, call: Call) -> Report:
        goals = arguments.chosen() or submission.goals
        return await score(submission, goals, call, tactic_runs.SCORE_AS_JUDGE)

    @tactic_command(server, "dmi.explain", OnGoals)
    async def explain(submission: OpenSubmission, arguments: OnGoals, call: Call) -> Explanation:
        goals = arguments.chosen() or submission.goals
        return await tactic_runs.explain(server, submission, goals, Cause.COMMAND, call.progress_token)

    @server.dmi_command("dmi.cancel", OnDocument)
    async def cancel(arguments: OnDocument, call: Call) -> None:
        server.open_document(arguments.uri)
        for document in (server.submissions.find(arguments.uri), server.marked.find(arguments.uri)):
            if document:
                server.runs.cancel_for_user(document)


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
