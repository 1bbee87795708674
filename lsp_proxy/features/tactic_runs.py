"""The kinds of run on a submission's tactic. Commands, saving and typing all start them through here."""

from contextlib import suppress

from lsprotocol import types

from harness.errors import UserError
from harness.goals.selection import Selection
from harness.scoring.explanation import Explanation
from harness.scoring.report import Progress, Report
from harness.service.tactic_profile import profile
from lsp_proxy.features.live_verdicts import LiveVerdicts
from lsp_proxy.server.options import Goals
from lsp_proxy.server.results import begin
from lsp_proxy.server.runs import Cause, RunKind
from lsp_proxy.server.state import DmiServer
from lsp_proxy.server.submission import OpenSubmission

SCORE = RunKind("Scoring", gives_score=True)
SCORE_AS_JUDGE = RunKind("Running as the judge", gives_score=True)
EXPLAIN = RunKind("Explaining")


async def score(
    server: DmiServer,
    submission: OpenSubmission,
    goals: Goals | None,
    cause: Cause,
    token: types.ProgressToken | None = None,
    kind: RunKind = SCORE,
) -> Report:
    selection = server.selection(submission, goals)
    with server.runs.start(kind, submission, selection, selection.label, cause, token) as run:
        begun = await begin(run.text, selection)
        verdicts = LiveVerdicts(server, submission, run, begun)
        scorer = await server.scorer()
        report = await scorer.score(
            run.text,
            selection,
            limits=server.settings.limits,
            on_progress=verdicts.progress,
            submission=submission.path,
            as_judge=kind is SCORE_AS_JUDGE,
            on_preview=verdicts.preview,
        )
        submission.goals = goals
        verdicts.finish(report)
        submission.record.add_score(begun.giving(report))
        if submission.explanation_of_report is None:
            submission.explained = None
        if submission.profile_of_report is None:
            submission.profiled = None
        submission.explanation_is_due = True
        return report


async def explain(
    server: DmiServer,
    submission: OpenSubmission,
    goals: Goals | None,
    cause: Cause,
    token: types.ProgressToken | None = None,
) -> Explanation:
    selection = server.selection(submission, goals)
    with server.runs.start(EXPLAIN, submission, selection, selection.label, cause, token) as run:

        def on_progress(step: Progress) -> None:
            run.show(step.stage or f"{step.done}/{step.total} run", step.done, step.total)

        begun = await begin(run.text, selection)
        scorer = await server.scorer()
        limits = server.settings.limits
        # The two share one watched run, and the profile's hints need not wait for the branches' own runs.
        measured = await profile(scorer, run.text, selection, limits=limits, on_progress=on_progress)
        submission.profiled = begun.giving(measured)
        submission.add_stuck_states(submission.profiled)
        submission.changed()
        explanation = await scorer.explain(run.text, selection, limits=limits, on_progress=on_progress)
        submission.explained = begun.giving(explanation)
        submission.add_reasons(submission.explained)
        return explanation


async def warm(server: DmiServer, selection: Selection) -> None:
    if server.running_scorer and server.runs.is_idle:
        # The run that follows will say what is wrong.
        with suppress(UserError):
            await server.running_scorer.warm(selection)
