"""Run some of the goals. The result stands beside the score, and never replaces it or enters the history."""

import time

from lsprotocol import types
from msgspec.structs import replace

from harness.errors import UserError
from harness.render import wording
from harness.scoring.report import Report
from harness.service.generated import described
from harness.service.part import Part
from harness.service.stuck import stuck_states
from lsp_proxy.features.live_verdicts import LiveVerdicts
from lsp_proxy.features.tactic_commands import tactic_command
from lsp_proxy.server.options import OnDocument
from lsp_proxy.server.protocol import Call
from lsp_proxy.server.results import begin
from lsp_proxy.server.runs import Cause, RunKind
from lsp_proxy.server.state import DmiServer
from lsp_proxy.server.submission import OpenSubmission

_RUN_PART = RunKind("Running some goals")
_SAVE_SECONDS = 10


class OnPart(OnDocument, rename="camel"):
    goals: tuple[str, ...] = ()
    families: tuple[str, ...] = ()
    only_open: bool = False
    saving: bool = False
    """The editor is about to save the file for this run, which is no request for a score."""


def register(server: DmiServer) -> None:
    @tactic_command(server, "dmi.scorePart", OnPart)
    async def score_part(submission: OpenSubmission, arguments: OnPart, call: Call) -> Report:
        if arguments.saving:
            submission.unscored_save_until = time.monotonic() + _SAVE_SECONDS
        report = await _run(server, submission, arguments, call)
        if not server.editor.wants_status:
            server.tell(f"{report.headline} on {wording.goals_of(report)}. This is not the score.")
        for alarm in wording.judge_alarms(report):
            server.tell(alarm, types.MessageType.Warning)
        return report


async def _run(server: DmiServer, submission: OpenSubmission, asked: OnPart, call: Call) -> Report:
    selection, scored = server.last_selection(submission), submission.scored
    closed = frozenset(scored.value.closed) if scored and not scored.goals_changed else None
    if closed and asked.only_open:
        closed -= {it.goal.name for it in submission.verdicts if it.goal.status != "closed"}
    part = Part(asked.goals, asked.families, asked.only_open, closed)
    if part.is_whole:
        raise UserError("Name some `goals` or `families`, or set `onlyOpen`. `dmi.scoreAgain` runs them all.")
    subject, label = (selection, part), described(selection.label)
    with server.runs.start(_RUN_PART, submission, subject, label, Cause.COMMAND, call.progress_token) as run:
        begun, scorer, limits = (
            await begin(run.text, selection),
            await server.scorer(),
            server.settings.limits,
        )
        verdicts = LiveVerdicts(server, submission, run, begun)
        report = await scorer.score(
            run.text, selection, limits=limits, on_progress=verdicts.progress, part=part
        )
        verdicts.finish(report)
        record = submission.record
        record.add_part(begun.giving(report))
        unseen = [it for it in report.goals if record.insight(begun.input, it.name).stuck is None]
        run.show("Finding the stuck states")
        if stuck := await stuck_states(
            scorer, run.text, selection, replace(report, goals=unseen), limits=limits
        ):
            submission.add_stuck_states(begun.giving(stuck))
        return report
