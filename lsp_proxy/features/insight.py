"""The commands around a score: its report, its open goals, and what else to score on."""

import asyncio
from contextlib import suppress
from pathlib import Path
from typing import Any

import msgspec
from lsprotocol import types

from harness.errors import UserError
from harness.profiles.challenge import PUBLIC_PROBLEMS
from harness.render import wording
from harness.render.escaping import visible
from harness.render.markdown import explanation_markdown, report_markdown
from harness.scoring.report import GoalResult
from harness.service.goal_file import write_goal_file
from harness.service.scaffold import new_submission
from lsp_proxy.features import tactic_profile
from lsp_proxy.server.options import Goals, OnDocument
from lsp_proxy.server.protocol import Call
from lsp_proxy.server.state import DmiServer
from lsp_proxy.server.submission import OpenSubmission
from lsp_proxy.uris import path_of


class OnGoal(OnDocument):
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
        submission = server.submission(arguments.uri)
        source = submission.saved_path, submission.text, server.last_selection(submission)
        written = await asyncio.to_thread(write_goal_file, *source, arguments.id, arguments.seed)
        uri, proof = written.path.as_uri(), types.Position(written.line - 1, written.column - 1)
        cursor = types.Range(proof, proof)
        if server.editor.supports("window.showDocument.support"):
            params = types.ShowDocumentParams(uri, take_focus=True, selection=cursor)
            server.request(types.WINDOW_SHOW_DOCUMENT, params)
        elif not server.editor.wants_status:
            server.tell(f"The goal is in {written.path}, on line {written.line}.")
        return {"uri": uri, "selection": server.to_json(cursor)}

    @server.dmi_command("dmi.newSubmission", InFolder)
    async def start_submission(arguments: InFolder, call: Call) -> Any:
        folder = path_of(arguments.folder) or Path(arguments.folder).expanduser()
        written = new_submission((server.editor.root or Path.cwd()) / folder, arguments.tactic or "baseline")
        return {"uri": next(path for path in written if path.suffix == ".lean").as_uri()}


def _report(submission: OpenSubmission) -> dict[str, Any] | None:
    parts = []
    if submission.scored:
        parts = [f"**{submission.why_stale}**"] if submission.is_stale else []
        parts.append(report_markdown(submission.scored.value, submission.explanation_of_report))
    if submission.explanation_of_report is None and (explanation := submission.current_explanation):
        # It is of newer text or of other goals than the score, so it comes first.
        parts.insert(0, explanation_markdown(explanation))
    return {"markdown": "\n\n".join(parts), "stale": submission.is_stale} if parts else None


def _goal_sets(server: DmiServer, submission: OpenSubmission) -> list[dict[str, Any]]:
    offers = [
        (Goals(seed=1), "Our own forty goals, not the challenge's public set"),
        (Goals(seed=2), "Forty others"),
        (Goals(seeds="1-20"), "An estimate of the hidden score, with a 95% interval"),
        (Goals(seed=1, tier="hard"), "Beyond the challenge: accumulators, trees, closed forms"),
    ]
    if submission.path and (public := submission.path.with_name(PUBLIC_PROBLEMS)).is_file():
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
            label = server.selection(submission, goals).label
            choice = {"label": label, "description": description, "goals": msgspec.to_builtins(goals)}
            choices.setdefault(label, choice)
    return list(choices.values())


async def _why_open(server: DmiServer, submission: OpenSubmission, asked: OnGoal, call: Call) -> str:
    goal = _scored_goal(submission, asked)
    closed = goal.status == "closed"
    reasons = (
        "It is closed."
        if closed
        else await tactic_profile.why_open(server, submission, goal, call.progress_token)
    )
    text = "\n\n".join(filter(None, [submission.why_stale, f"{wording.name_of(goal)} {goal.sig}", reasons]))
    return "\n".join(map(visible, text.split("\n")))


def _scored_goal(submission: OpenSubmission, asked: OnGoal) -> GoalResult:
    if submission.scored is None:
        raise UserError("There is no score yet. Score the submission first.")
    report = submission.scored.value
    named = [
        g for g in report.goals if g.id == asked.id and (None in (asked.seed, g.seed) or g.seed == asked.seed)
    ]
    if not named:
        raise UserError(f"There is no goal {asked.id} in {wording.goals_of(report)}.")
    return next((goal for goal in named if goal.status != "closed"), named[0])
