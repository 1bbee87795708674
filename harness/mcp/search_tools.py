"""The tools for finding a better tactic: `goals`, `try`, `explain` and `profile`."""

import asyncio
from collections.abc import Sequence
from pathlib import Path
from typing import Annotated

from msgspec import Meta

from harness.attempts.sources import as_lean_reads
from harness.bench.plan import Plan
from harness.errors import UserError
from harness.mcp.answer import Answer, judge_alarms
from harness.mcp.arguments import (
    GOAL_SET,
    GoalArguments,
    RunArguments,
    ScoreArguments,
    optional_path,
    path_from,
    submission_from,
    valid_submission,
)
from harness.mcp.next_step import NextStep, advice, call_of
from harness.mcp.session import Call
from harness.profiling.macros import Macros
from harness.render.brief_candidates import candidate_alarms, candidate_lines, candidate_views, unclosed_lines
from harness.render.brief_explanation import brief_explanation_lines, explanation_views
from harness.render.brief_profile import BriefProfile, brief_profile_lines, profile_views
from harness.render.goals import goal_lines
from harness.rules import read_submission
from harness.scoring.explanation import Explanation
from harness.scoring.limits import Limits
from harness.scoring.report import Progress
from harness.scoring.tactic_profile.model import TacticProfile
from harness.scoring.task import Task
from harness.service import tactic_profile
from harness.service.candidates import Candidates, try_tactics
from harness.service.inputs import Submission, locate
from harness.service.listing import GoalListing, list_goals, listing_views
from harness.service.part import Part
from harness.service.source_profile import ProfileRequest, profile_sources


class ListingArguments(GoalArguments, kw_only=True):
    path: Annotated[str | None, Meta(description="A task folder, for its public set.")] = None


async def goals(arguments: ListingArguments, call: Call) -> Answer[GoalListing]:
    """List the goals: their statements, and the definitions that they use. It needs no Lean."""
    _, task = await _located(arguments.path)
    part = Part(arguments.goals, arguments.families)
    listing = await asyncio.to_thread(list_goals, arguments.selection(task), part)
    steps = [advice("Test tactics on them with `try`.")]
    if listing.total > 1 and (defined := [it.name or it.id for it in listing.goals if it.preamble]):
        given = arguments.given("path", *GOAL_SET)
        steps.insert(0, call_of("goals", "See a goal with its definitions.", given, goals=defined[:1]))
    return Answer(listing_views(listing), goal_lines(listing), steps)


class TryArguments(RunArguments, kw_only=True):
    tactics: Annotated[list[str], Meta(description='Tactic blocks, such as "omega", or whole submissions.')]
    helpers: Annotated[str, Meta(description="Macros and lemmas that every candidate may use.")] = ""
    path: Annotated[
        str | None,
        Meta(
            description="Your submission or task folder, as for `score`. It gives the goals and `only_open`, "
            "and a candidate may use its macros and lemmas."
        ),
    ] = None


async def try_(arguments: TryArguments, call: Call) -> Answer[Candidates]:
    """Score several candidate tactics on the same goals in one call. A broken one costs only itself. Each
    becomes the body of a macro, so it cannot name a goal's variables."""
    path, task = await _located(arguments.path)
    run = await arguments.run(call, task)
    # A new task has no submission yet.
    present = path and (path.exists() or not task)
    submission = Submission(read_submission(path), str(path), path) if path and present else None
    tried = await try_tactics(
        await call.session.scorer(),
        arguments.tactics,
        run.selection,
        helpers=arguments.helpers,
        submission=submission,
        limits=run.limits,
        on_progress=call.on_progress,
        part=run.part,
    )
    steps = [advice("Join the best with `first | (…; done) | …`, and `score` that.")] if tried.union else []
    if tried.unclosed:
        given = arguments.given("path", *GOAL_SET)
        steps.append(call_of("goals", "Read a goal that none closes.", given, goals=tried.unclosed[:1]))
    return Answer(
        candidate_views(tried), candidate_lines(tried), steps, candidate_alarms(tried), unclosed_lines(tried)
    )


async def _located(named: str | None) -> tuple[Path | None, Task | None]:
    if named is None:
        return None, None
    path, task = await asyncio.to_thread(locate, path_from(named))
    return (task.or_baseline().submission if task else path), task


async def explain(arguments: ScoreArguments, call: Call) -> Answer[Explanation]:
    """Show what each alternative of the tactic's main `first` earns and costs, and what each one said or
    left on the open goals."""
    submission = await valid_submission(arguments)
    run = await arguments.run(call, submission.task)
    explanation = await (await call.session.scorer()).explain(
        submission.text,
        run.selection,
        limits=run.limits,
        on_progress=call.on_progress,
        submission=submission.path,
        part=run.part,
    )
    return Answer(
        explanation_views(explanation),
        brief_explanation_lines(submission.name, explanation),
        [_on_last_goal("explain", arguments, [it.name for it in explanation.open_goals])],
        judge_alarms(explanation.findings),
    )


class ProfileArguments(ScoreArguments, kw_only=True):
    on: Annotated[
        tuple[str, ...],
        Meta(
            description="Lean files, folders or data sets, in place of goals. `path` may then be any macros."
        ),
    ] = ()
    tactic: Annotated[str | None, Meta(description="With `on`: the tactic to run on each theorem.")] = None
    project: Annotated[str | None, Meta(description="With `on`: as for `bench`.")] = None


async def profile(arguments: ProfileArguments, call: Call) -> Answer[BriefProfile]:
    """Show what every alternative of every macro costs and wins, which ones no proof uses, and the proof
    states in which each open goal is stuck. It runs on the challenge's goals, or `on` any Lean code."""
    if arguments.given("on", "tactic", "project"):
        submission = await submission_from(arguments)
        measured = await _profile_on_code(submission, arguments, call)
        step = advice("Edit the macros, and call again.")
    else:
        submission = await valid_submission(arguments)
        run = await arguments.run(call, submission.task)
        measured = await tactic_profile.profile(
            await call.session.scorer(),
            submission.text,
            run.selection,
            limits=run.limits,
            on_progress=call.on_progress,
            submission=submission.path,
            part=run.part,
        )
        step = _on_last_goal("profile", arguments, [it.name for it in measured.open_goals])
    lines = brief_profile_lines(submission.name, measured, arguments.answer_bytes)
    return Answer(profile_views(measured), lines, [step], judge_alarms(measured.findings))


async def _profile_on_code(file: Submission, arguments: ProfileArguments, call: Call) -> TacticProfile:
    if not (arguments.on and arguments.tactic) or arguments.given(
        *GOAL_SET, "goals", "families", "only_open"
    ):
        raise UserError(
            "To profile on Lean code, give both `on` and `tactic`, and none of the challenge's goals."
        )
    request = ProfileRequest(
        Macros(file.name, as_lean_reads(file.text), file.path),
        Plan((arguments.tactic,), limits=Limits(arguments.goal_timeout)),
        optional_path(arguments.project),
        lambda tried, closed: call.on_progress(Progress(0, 1, closed, stage=f"{closed} of {tried} closed")),
    )
    async with call.turn():
        return await profile_sources(request, [path_from(it) for it in arguments.on])


def _on_last_goal(tool: str, arguments: ScoreArguments, open_goals: Sequence[str]) -> NextStep:
    """The last open goal is the first to be cut from an answer."""
    if len(open_goals) < 2:
        return advice("Edit the tactic, and `score` it.")
    return call_of(tool, "See one open goal in full.", arguments.whole_run(), goals=open_goals[-1:])
