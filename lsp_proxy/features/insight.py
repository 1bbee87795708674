"""The commands around a score: its report, its open goals, the best text, and what else to score on."""

import asyncio
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any

import msgspec
from lsprotocol import types

from harness.errors import UserError
from harness.rules.findings import Span
from lsp_proxy.features.actions import workspace_edit
from lsp_proxy.features.scoring import OnDocument
from lsp_proxy.options import Goals
from lsp_proxy.protocol import Call
from lsp_proxy.relay import wire
from lsp_proxy.runs import Cause
from lsp_proxy.server import DmiServer
from lsp_proxy.submission import Submission
from lsp_proxy.uris import path_of

if TYPE_CHECKING:
    from harness.goals.selection import Selection
    from harness.scoring.report import GoalResult

_PUBLIC_PROBLEMS = "public-problems.json"
_STALE = "The text has changed since this score, so it is stale."


class OnGoal(msgspec.Struct, forbid_unknown_fields=True):
    uri: str
    id: str
    seed: int | None = None


class InFolder(msgspec.Struct, forbid_unknown_fields=True):
    folder: str
    tactic: str | None = msgspec.field(default=None, name="from")


def register(server: DmiServer) -> None:
    @server.dmi_command("dmi.report", OnDocument)
    async def report(arguments: OnDocument, call: Call) -> Any:
        return _report(server.submission(arguments.uri))

    @server.dmi_command("dmi.goalSets", OnDocument)
    async def goal_sets(arguments: OnDocument, call: Call) -> Any:
        return _goal_sets(server, server.submission(arguments.uri))

    @server.dmi_command("dmi.whyOpen", OnGoal)
    async def why_open(arguments: OnGoal, call: Call) -> Any:
        return {"text": await _why_open(server, server.submission(arguments.uri), arguments, call)}

    @server.dmi_command("dmi.openGoal", OnGoal)
    async def open_goal(arguments: OnGoal, call: Call) -> Any:
        from harness.service.goal_file import write_goal_file

        submission = server.submission(arguments.uri)
        source = _saved_path(submission), submission.text, _last_selection(server, submission)
        uri = (await asyncio.to_thread(write_goal_file, *source, arguments.id, arguments.seed)).path.as_uri()
        if server.editor.supports("window.showDocument.support"):
            server.window_show_document(types.ShowDocumentParams(uri, take_focus=True))
        elif not server.editor.wants_status:
            server.tell(f"The goal is in {path_of(uri)}.")
        return {"uri": uri}

    @server.dmi_command("dmi.restoreBest", OnDocument)
    async def restore_best(arguments: OnDocument, call: Call) -> Any:
        return await _restore_best(server, server.submission(arguments.uri))

    @server.dmi_command("dmi.newSubmission", InFolder)
    async def new_submission(arguments: InFolder, call: Call) -> Any:
        from harness.service.scaffold import new_submission

        folder = path_of(arguments.folder) or Path(arguments.folder).expanduser()
        written = new_submission((server.editor.root or Path.cwd()) / folder, arguments.tactic or "baseline")
        return {"uri": next(path for path in written if path.suffix == ".lean").as_uri()}


def _report(submission: Submission) -> dict[str, Any] | None:
    from harness.render.markdown import explanation_markdown, report_markdown

    parts = []
    if submission.scored:
        parts = [f"**{_STALE}**"] if submission.is_stale else []
        parts.append(report_markdown(submission.scored.result, submission.explanation_of_report))
    if submission.explanation_of_report is None and (explanation := submission.current_explanation):
        # It is of newer text or of other goals than the score, so it comes first.
        parts.insert(0, explanation_markdown(explanation))
    return {"markdown": "\n\n".join(parts), "stale": submission.is_stale} if parts else None


def _goal_sets(server: DmiServer, submission: Submission) -> list[dict[str, Any]]:
    offers = [
        (Goals(seed=1), "Forty goals in the style of the challenge"),
        (Goals(seed=2), "Forty others"),
        (Goals(seeds="1-20"), "An estimate of the hidden score, with a 95% interval"),
        (Goals(seed=1, tier="hard"), "Beyond the challenge: accumulators, trees, closed forms"),
    ]
    if submission.path and (public := submission.path.with_name(_PUBLIC_PROBLEMS)).is_file():
        offers.insert(
            0, (Goals(problems=str(public)), "The challenge's own goals, found beside the submission")
        )
    for goals, description in (
        (server.settings.goals.chosen(), "Your setting"),
        (submission.goals, "Last used"),
    ):
        if goals:
            offers.append((goals, description))
    choices: dict[str, dict[str, Any]] = {}
    for goals, description in offers:
        with suppress(UserError):
            label = server.runs.selection(submission, goals).label
            choice = {"label": label, "description": description, "goals": msgspec.to_builtins(goals)}
            choices.setdefault(label, choice)
    return list(choices.values())


async def _why_open(server: DmiServer, submission: Submission, asked: OnGoal, call: Call) -> str:
    from harness.render.markdown import goal_reasons
    from harness.rules.branches import find_branches

    goal = _scored_goal(submission, asked)
    reasons = "It is closed." if goal.status == "closed" else goal.message
    unexplained = submission.explanation_of_report is None and not submission.is_stale
    if goal.status != "closed" and unexplained and find_branches(submission.text):
        await server.runs.explain(submission, submission.goals, Cause.COMMAND, call.progress_token)
    if explanation := submission.explanation_of_report:
        explained = (item for item in explanation.open_goals if item.name == goal.name)
        reasons = next((goal_reasons(item, explanation) for item in explained), reasons)
    return "\n\n".join([*([_STALE] if submission.is_stale else []), f"{goal.name} {goal.sig}", reasons])


def _scored_goal(submission: Submission, asked: OnGoal) -> "GoalResult":
    if submission.scored is None:
        raise UserError("There is no score yet. Score the submission first.")
    report = submission.scored.result
    named = [
        g for g in report.goals if g.id == asked.id and (None in (asked.seed, g.seed) or g.seed == asked.seed)
    ]
    if not named:
        raise UserError(f"There is no goal {asked.id} in {report.goal_set}.")
    return next((goal for goal in named if goal.status != "closed"), named[0])


async def _restore_best(server: DmiServer, submission: Submission) -> dict[str, int] | None:
    from harness.service.history import best_text

    best = await asyncio.to_thread(best_text, _saved_path(submission), _last_selection(server, submission))
    if best is None:
        return None
    text = best.text.removeprefix("\ufeff")
    if text != submission.text:
        everything = submission.lines.range(Span(1, 1, submission.text.count("\n") + 2, 1))
        edit = workspace_edit(server, submission, [types.TextEdit(everything, text)])
        request = types.ApplyWorkspaceEditParams(edit, label="Restore the best-scoring text")
        if not wire.field(await server.workspace_apply_edit_async(request), "applied"):
            raise UserError("The editor did not accept the best text, so the buffer is unchanged.")
    return {"solved": best.solved, "total": best.total}


def _last_selection(server: DmiServer, submission: Submission) -> "Selection":
    last = submission.scored or submission.explained
    return last.selection if last else server.runs.selection(submission, None)


def _saved_path(submission: Submission) -> Path:
    if submission.path is None:
        raise UserError("This buffer is not a file yet. Save it first.")
    return submission.path
