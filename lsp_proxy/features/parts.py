"""Run some of the goals. The result stands beside the score, and never replaces it or enters the history."""

import asyncio

from lsprotocol import types

from harness.errors import UserError
from harness.render import wording
from harness.scoring.report import Report
from harness.service.generated import described
from harness.service.part import Part
from lsp_proxy.features.previews import LiveVerdicts
from lsp_proxy.features.tactic_commands import tactic_command
from lsp_proxy.server.options import OnDocument
from lsp_proxy.server.protocol import Call
from lsp_proxy.server.results import RunResult, goals_key
from lsp_proxy.server.runs import Cause, RunKind
from lsp_proxy.server.state import DmiServer
from lsp_proxy.server.submission import OpenSubmission

_RUN_PART = RunKind("Running some goals")


class OnPart(OnDocument, rename="camel"):
    goals: tuple[str, ...] = ()
    families: tuple[str, ...] = ()
    only_open: bool = False


def register(server: DmiServer) -> None:
    @tactic_command(server, "dmi.scorePart", OnPart)
    async def score_part(submission: OpenSubmission, arguments: OnPart, call: Call) -> Report:
        report = await _run(server, submission, arguments, call)
        if not server.editor.wants_status:
            server.tell(f"{report.headline} on {wording.goals_of(report)}. This is not the score.")
        for alarm in wording.judge_alarms(report):
            server.tell(alarm, types.MessageType.Warning)
        return report


async def _run(server: DmiServer, submission: OpenSubmission, asked: OnPart, call: Call) -> Report:
    selection, scored = server.last_selection(submission), submission.scored
    closed = frozenset(scored.value.closed) if scored and not scored.goals_changed else None
    part = Part(asked.goals, asked.families, asked.only_open, closed)
    if part.is_whole:
        raise UserError("Name some `goals` or `families`, or set `onlyOpen`. `dmi.scoreAgain` runs them all.")
    subject, label = (selection, part), described(selection.label)
    with server.runs.start(_RUN_PART, submission, subject, label, Cause.COMMAND, call.progress_token) as run:
        key = await asyncio.to_thread(goals_key, selection)
        scorer = await server.scorer()
        on_progress = LiveVerdicts(server, submission, run).progress
        limits = server.settings.limits
        report = await scorer.score(run.text, selection, limits=limits, on_progress=on_progress, part=part)
        submission.part_scored = RunResult(run.text, selection, key, report)
        return report
