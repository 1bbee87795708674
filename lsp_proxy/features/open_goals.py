"""The commands on one goal: why it is open, and its file."""

import asyncio
from contextlib import suppress
from typing import Any

from lsprotocol import types

from harness.errors import UserError
from harness.goals.selection import DEFAULT_SEED
from harness.render import wording
from harness.render.escaping import visible
from harness.scoring.explanation import NothingToExplainError
from harness.service.generated import described
from harness.service.goal_file import write_goal_file
from harness.service.part import Part
from harness.service.tactic_profile import profile
from lsp_proxy.features import lean_state
from lsp_proxy.server.options import OnDocument
from lsp_proxy.server.protocol import Call
from lsp_proxy.server.record import Verdict, set_name
from lsp_proxy.server.results import begin
from lsp_proxy.server.runs import Cause, RunKind
from lsp_proxy.server.state import DmiServer
from lsp_proxy.server.submission import OpenSubmission

_WHY_OPEN = RunKind("Looking into an open goal")


class OnGoal(OnDocument):
    id: str
    seed: int | None = None
    set: str | None = None


def register(server: DmiServer) -> None:
    @server.dmi_command("dmi.whyOpen", OnGoal)
    async def why_open(asked: OnGoal, call: Call) -> Any:
        submission = server.submission(asked.uri)
        verdict = _verdict(submission, asked)
        is_known = verdict.goal.status == "closed" or None not in (
            verdict.insight.stuck,
            verdict.insight.reasons,
        )
        if submission.checked.valid and (verdict.stale or not is_known):
            with lean_state.offering_install(server):
                await _look_into(server, submission, verdict.goal.name, call)
            verdict = _verdict(submission, asked)
        goal, stale = verdict.goal, "Stale: the text or the goals have changed since this verdict."
        answer = "It is closed." if goal.status == "closed" else verdict.why
        blocks = [stale] * verdict.stale + [f"{wording.name_of(goal)} {goal.sig}", answer]
        return {"text": "\n".join(map(visible, "\n\n".join(blocks).split("\n")))}

    @server.dmi_command("dmi.openGoal", OnGoal)
    async def open_goal(asked: OnGoal, call: Call) -> Any:
        submission = server.submission(asked.uri)
        _require_set(submission, asked)
        source = submission.saved_path, submission.text, server.last_selection(submission)
        written = await asyncio.to_thread(write_goal_file, *source, asked.id, asked.seed)
        uri, proof = written.path.as_uri(), types.Position(written.line - 1, written.column - 1)
        cursor = types.Range(proof, proof)
        if server.editor.supports("window.showDocument.support"):
            params = types.ShowDocumentParams(uri, take_focus=True, selection=cursor)
            server.request(types.WINDOW_SHOW_DOCUMENT, params)
        elif not server.editor.wants_status:
            server.tell(f"The goal is in {written.path}, on line {written.line}.")
        return {"uri": uri, "selection": server.to_json(cursor)}


def _require_set(submission: OpenSubmission, asked: OnGoal) -> None:
    """Sets share their ids, so a goal of another would be taken for one of ours."""
    selection = submission.record.selection
    if asked.set is not None and (selection is None or asked.set != set_name(selection)):
        raise UserError(f"{asked.id} is a goal of {asked.set}, which has no score. Let that run finish.")


def _verdict(submission: OpenSubmission, asked: OnGoal) -> Verdict:
    """With no seed, an id stands for the first of its goals that is open."""
    _require_set(submission, asked)
    if (selection := submission.record.selection) is None:
        raise UserError("There is no score yet. Score the submission first.")
    only_seed = DEFAULT_SEED if selection.seed is None else selection.seed
    named = [
        it
        for it in submission.verdicts
        if it.goal.id == asked.id
        and (selection.problems or asked.seed in (None, only_seed if it.goal.seed is None else it.goal.seed))
    ]
    if not named:
        name = asked.id if asked.seed is None else f"{asked.id} of seed {asked.seed}"
        raise UserError(f"There is no goal {name} in {described(selection.label)}.")
    return next((it for it in named if it.goal.status != "closed"), named[0])


async def _look_into(server: DmiServer, submission: OpenSubmission, name: str, call: Call) -> None:
    """Run that one goal on the present text."""
    selection, limits, part = server.last_selection(submission), server.settings.limits, Part([name])
    with server.runs.start(_WHY_OPEN, submission, selection, name, Cause.COMMAND, call.progress_token) as run:
        begun, scorer, record = await begin(run.text, selection), await server.scorer(), submission.record
        [goal] = (await scorer.score(run.text, selection, limits=limits, part=part)).goals
        record.add_verdict(begun.giving(goal))
        if goal.status == "closed":
            return
        known = record.insight(begun.input, name)
        if known.stuck is None:
            measured = await profile(scorer, run.text, selection, limits=limits, part=part)
            submission.add_stuck_states(begun.giving(measured))
        if known.reasons is None:
            with suppress(NothingToExplainError):
                explanation = await scorer.explain(run.text, selection, limits=limits, part=part)
                submission.add_reasons(begun.giving(explanation))
