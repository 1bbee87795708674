"""`dmi.profile` and `dmi.profilePage`, and why one goal is open."""

import asyncio
import hashlib
from contextlib import suppress
from typing import Any

import msgspec
from lsprotocol import types

from harness.render.lines import BLANK, line, plain_text
from harness.render.markdown import goal_reasons
from harness.render.profile_page import profile_page
from harness.render.tactic_profile import dead_lines, remarks, score_of, stuck_text, tree_lines
from harness.scoring.explanation import NothingToExplainError
from harness.scoring.report import GoalResult
from harness.scoring.tactic_profile.model import TacticProfile
from harness.service import tactic_profile
from harness.service.part import Part
from harness.toolchain import cache_folder
from lsp_proxy.features import lean_state
from lsp_proxy.features.tactic_commands import tactic_command
from lsp_proxy.server.options import Goals, OnDocument, OnGoals
from lsp_proxy.server.protocol import Call
from lsp_proxy.server.results import RunResult, goals_key
from lsp_proxy.server.runs import Cause, RunKind
from lsp_proxy.server.state import DmiServer
from lsp_proxy.server.submission import OpenSubmission

PROFILE = RunKind("Profiling")
WHY_OPEN = RunKind("Looking into an open goal")


class ForPage(OnDocument):
    show: bool = True


def register(server: DmiServer) -> None:
    @tactic_command(server, "dmi.profile", OnGoals)
    async def profile_on_goals(submission: OpenSubmission, arguments: OnGoals, call: Call) -> Any:
        goals = arguments.chosen() or submission.goals
        profiled = await profile(server, submission, goals, Cause.COMMAND, call.progress_token)
        return msgspec.to_builtins(profiled.value) | {"text": _as_text(profiled.value)}

    @server.dmi_command("dmi.profilePage", ForPage)
    async def page(arguments: ForPage, call: Call) -> Any:
        submission = server.submission(arguments.uri)
        if (profiled := submission.profiled) is None or not submission.current_profile:
            with lean_state.offering_install(server):
                profiled = await profile(
                    server, submission, submission.goals, Cause.COMMAND, call.progress_token
                )
        uri = await asyncio.to_thread(_write_page, submission, profiled)
        if arguments.show and server.editor.supports("window.showDocument.support"):
            server.request(types.WINDOW_SHOW_DOCUMENT, types.ShowDocumentParams(uri, external=True))
        elif arguments.show:
            server.tell(f"The profile is in {uri}")
        return {"uri": uri}


async def profile(
    server: DmiServer,
    submission: OpenSubmission,
    goals: Goals | None,
    cause: Cause,
    token: types.ProgressToken | None = None,
) -> RunResult[TacticProfile]:
    selection = server.selection(submission, goals)
    with server.runs.start(PROFILE, submission, selection, selection.label, cause, token) as run:
        key = await asyncio.to_thread(goals_key, selection)
        measured = await tactic_profile.profile(
            await server.scorer(),
            run.text,
            selection,
            limits=server.settings.limits,
            on_progress=lambda step: run.show(step.stage or "Scoring", step.done, step.total),
        )
        submission.profiled = RunResult(run.text, selection, key, measured)
        return submission.profiled


async def why_open(
    server: DmiServer, submission: OpenSubmission, goal: GoalResult, token: types.ProgressToken | None
) -> str:
    """Where a goal of the last score is stuck, and what each branch said. Only that goal is run for it."""
    assert submission.scored
    measured, explanation = submission.profile_of_report, submission.explanation_of_report
    if not submission.is_stale and not (measured and explanation):
        selection, limits, part = submission.scored.selection, server.settings.limits, Part([goal.name])
        with server.runs.start(WHY_OPEN, submission, selection, goal.name, Cause.COMMAND, token) as run:
            scorer = await server.scorer()
            measured = measured or await tactic_profile.profile(
                scorer, run.text, selection, limits=limits, part=part
            )
            with suppress(NothingToExplainError):
                explanation = explanation or await scorer.explain(
                    run.text, selection, limits=limits, part=part
                )
    stuck = (
        [stuck_text(it, measured) for it in measured.open_goals if it.name == goal.name] if measured else []
    )
    tried = (
        [goal_reasons(it, explanation) for it in explanation.open_goals if it.name == goal.name]
        if explanation
        else []
    )
    return "\n\n".join(filter(None, [*stuck, *(tried or [goal.message])]))


def _as_text(measured: TacticProfile) -> str:
    """For a window, which is read from the top, unlike a terminal."""
    head = map(line, [score_of(measured), *remarks(measured)])
    return plain_text([*head, BLANK, *tree_lines(measured), *dead_lines(measured)])


def _write_page(submission: OpenSubmission, profiled: RunResult[TacticProfile]) -> str:
    """Each submission has one page in the cache, so nothing is left among the user's files."""
    digest = hashlib.sha256(submission.uri.encode(errors="replace")).hexdigest()[:12]
    path = cache_folder().absolute() / "pages" / f"profile-{digest}.html"
    path.parent.mkdir(parents=True, exist_ok=True)
    name = submission.path.name if submission.path else submission.uri
    path.write_bytes(profile_page(name, profiled.text, profiled.value).encode())
    return path.as_uri()
