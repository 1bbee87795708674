"""The kinds of run on a submission's tactic. Commands, saving and typing all start them through here."""

import asyncio
from contextlib import suppress

import msgspec
from lsprotocol import types

from harness.errors import UserError
from harness.goals.selection import Selection
from harness.scoring.explanation import Explanation
from harness.scoring.report import Progress, Report
from lsp_proxy.server.options import Goals
from lsp_proxy.server.results import RunResult, goals_key
from lsp_proxy.server.runs import ActiveRun, Cause, RunKind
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

        def on_progress(step: Progress) -> None:
            run.show(
                step.stage or f"{step.done}/{step.total} run, {step.closed} closed", step.done, step.total
            )
            _send_verdict(server, run, step)

        # The key is taken first, so that a problems file that changes during the run makes the score stale.
        key = await asyncio.to_thread(goals_key, selection)
        scorer = await server.scorer()
        method = scorer.score_as_judge if kind is SCORE_AS_JUDGE else scorer.score
        report = await method(
            run.text,
            selection,
            limits=server.settings.limits,
            on_progress=on_progress,
            submission=submission.path,
        )
        submission.goals = goals
        submission.scored = RunResult(run.text, selection, key, report)
        if submission.explanation_of_report is None:
            submission.explained = None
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

        key = await asyncio.to_thread(goals_key, selection)
        scorer = await server.scorer()
        explanation = await scorer.explain(
            run.text, selection, limits=server.settings.limits, on_progress=on_progress
        )
        submission.explained = RunResult(run.text, selection, key, explanation)
        return explanation


async def warm(server: DmiServer, selection: Selection) -> None:
    if server.running_scorer and server.runs.is_idle:
        # The run that follows will say what is wrong.
        with suppress(UserError):
            await server.running_scorer.warm(selection)


def _send_verdict(server: DmiServer, run: ActiveRun, step: Progress) -> None:
    if step.goal and server.editor.wants_status and run.text == run.document.judged_text:
        verdict = {"goal": msgspec.to_builtins(step.goal), "done": step.done, "total": step.total}
        server.protocol.notify("dmi/verdict", {"uri": run.document.uri, **verdict})
