"""`dmi.profile` and `dmi.profilePage`."""

import asyncio
from typing import Any

import msgspec
from lsprotocol import types

from harness.render.lines import BLANK, line, plain_text
from harness.render.profile_page import profile_page
from harness.render.tactic_profile import dead_lines, remarks, score_of, stuck_lines, tree_lines
from harness.scoring.tactic_profile.model import TacticProfile
from harness.service import tactic_profile
from harness.toolchain import cache_folder
from lsp_proxy.features import lean_state
from lsp_proxy.features.tactic_commands import tactic_command
from lsp_proxy.server.edits import digest_of
from lsp_proxy.server.options import Goals, OnDocument, OnGoals
from lsp_proxy.server.protocol import Call
from lsp_proxy.server.results import RunResult, begin
from lsp_proxy.server.runs import Cause, RunKind
from lsp_proxy.server.state import DmiServer
from lsp_proxy.server.submission import OpenSubmission

PROFILE = RunKind("Profiling")
_LISTED_GOALS = 50


class ForPage(OnDocument):
    show: bool = True


def register(server: DmiServer) -> None:
    @tactic_command(server, "dmi.profile", OnGoals)
    async def profile_on_goals(submission: OpenSubmission, arguments: OnGoals, call: Call) -> Any:
        goals = arguments.chosen() or submission.goals
        profiled = await profile(server, submission, goals, Cause.COMMAND, call.progress_token)
        return msgspec.to_builtins(profiled.value) | {"text": as_text(profiled.value)}

    @server.dmi_command("dmi.profilePage", ForPage)
    async def page(arguments: ForPage, call: Call) -> Any:
        submission = server.submission(arguments.uri)
        if (profiled := submission.profiled) is None or not submission.current_profile:
            with lean_state.offering_install(server):
                profiled = await profile(
                    server, submission, submission.goals, Cause.COMMAND, call.progress_token
                )
        name = submission.path.name if submission.path else submission.uri
        uri = await asyncio.to_thread(write_page, submission.uri, name, profiled.text, profiled.value)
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
        begun = await begin(run.text, selection)
        measured = await tactic_profile.profile(
            await server.scorer(),
            run.text,
            selection,
            limits=server.settings.limits,
            on_progress=lambda step: run.show(step.stage or "Scoring", step.done, step.total),
        )
        submission.profiled = begun.giving(measured)
        submission.add_stuck_states(submission.profiled)
        return submission.profiled


def as_text(measured: TacticProfile, *, with_goals: bool = False) -> str:
    """For a window, which is read from the top, unlike a terminal."""
    head = map(line, [score_of(measured), *remarks(measured)])
    goals = measured.open_goals[:_LISTED_GOALS] if with_goals else []
    stuck = (each for it in goals for each in stuck_lines(it, measured))
    return plain_text([*head, BLANK, *tree_lines(measured), *dead_lines(measured), *stuck])


def write_page(subject: str, name: str, text: str, measured: TacticProfile) -> str:
    """Each subject has one page in the cache, so nothing is left among the user's files. Gives its URI."""
    path = cache_folder().absolute() / "pages" / f"profile-{digest_of(subject)}.html"
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(profile_page(name, text, measured).encode())
    return path.as_uri()
