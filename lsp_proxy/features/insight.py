"""The commands around a score: its report, what else to score on, and a new submission."""

from contextlib import suppress
from pathlib import Path
from typing import Any

import msgspec

from harness.errors import UserError
from harness.profiles.challenge import PUBLIC_PROBLEMS
from harness.render.markdown import explanation_markdown, report_markdown
from harness.service.scaffold import new_submission
from lsp_proxy.server.options import Goals, OnDocument
from lsp_proxy.server.protocol import Call
from lsp_proxy.server.state import DmiServer
from lsp_proxy.server.submission import OpenSubmission
from lsp_proxy.uris import path_of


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
