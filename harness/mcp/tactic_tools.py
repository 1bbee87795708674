"""The tools for writing the challenge's tactic."""

import asyncio
from typing import Annotated

from msgspec import Meta

from harness.goals.selection import parse_seeds
from harness.mcp.arguments import (
    Arguments,
    GoalArguments,
    GoalTimeout,
    Problems,
    RunArguments,
    ScoreArguments,
    SubmissionArguments,
    optional_path,
    path_from,
    submission_from,
    valid_submission,
)
from harness.mcp.session import Call
from harness.mcp.tool import Answer
from harness.render import brief
from harness.render.brief_profile import BriefProfile, brief_profile, brief_profile_lines
from harness.render.comparison import candidate_lines, comparison_lines
from harness.render.goals import goal_lines
from harness.render.readiness import readiness_lines
from harness.render.terminal import check_lines
from harness.rules import CheckResult
from harness.scoring.explanation import Explanation
from harness.scoring.limits import DEFAULT_GOAL_SECONDS, Limits
from harness.scoring.task import named_task
from harness.service import comparison, tactic_profile
from harness.service.candidates import Candidates, try_tactics
from harness.service.checking import check_submission
from harness.service.listing import GoalListing, list_goals
from harness.service.part import Part
from harness.service.ready import Readiness, check_ready, check_rules
from harness.service.stuck import STUCK_GOALS, stuck_states

RULES_URI = "dmi-lean://rules"


class CheckArguments(SubmissionArguments, kw_only=True):
    problems: Problems = None


async def check(arguments: CheckArguments, call: Call) -> Answer[CheckResult]:
    """Find broken rules, and traps that score nothing at the judge. It is instant and needs no Lean."""
    submission = await submission_from(arguments)
    result = await asyncio.to_thread(check_submission, submission, optional_path(arguments.problems))
    *findings, conclusion = check_lines(submission.name, result)
    more = f"The resource {RULES_URI} explains each code." if findings else "Next: `score`."
    return Answer(result, [conclusion, *findings], more)


class StuckArguments(ScoreArguments, kw_only=True):
    stuck: Annotated[
        int, Meta(ge=0, le=brief.LISTED_GOALS, description="Open goals to run again for their stuck states.")
    ] = STUCK_GOALS


async def score(arguments: StuckArguments, call: Call) -> Answer[brief.BriefReport]:
    """Score a submission as the judge would: how many goals it closes, what changed since the last text,
    and where open goals are stuck. Lean stays warm, so call it after every edit."""
    submission = await valid_submission(arguments)
    run = await arguments.run(call, submission.task)
    scorer = await call.session.scorer()
    report = await scorer.score(
        submission.text,
        run.selection,
        limits=run.limits,
        on_progress=call.on_progress,
        submission=submission.path,
        part=run.part,
    )
    if run.part.is_whole:
        call.session.remember(run.goals_key, report, set_change=submission.path is None)
    states = await stuck_states(
        scorer,
        submission.text,
        run.selection,
        report,
        limits=run.limits,
        on_progress=call.on_progress,
        most=arguments.stuck,
    )
    if report.unsolved:
        more = (
            "More: `score` with `goals: [ID]` for a goal's whole states and definitions, `profile` for costs."
        )
    elif report.part_of:
        more = "Next: `score` on all the goals, since an edit can lose others."
    else:
        more = 'More: `score` with `seeds: "2-6"` or `tier: "hard"`. Call `ready` before you submit.'
    return Answer(
        brief.brief_report(report, states), brief.brief_lines(submission.name, report, states), more
    )


class TryArguments(RunArguments, kw_only=True):
    tactics: Annotated[list[str], Meta(description='Tactic blocks, such as "omega", or whole submissions.')]
    helpers: Annotated[str, Meta(description="Macros and lemmas that every candidate may use.")] = ""


async def try_(arguments: TryArguments, call: Call) -> Answer[Candidates]:
    """Score several candidate tactics on the same goals in one call. A broken one costs only itself. Each
    becomes the body of a macro, so it cannot name a goal's variables."""
    run = await arguments.run(call)
    tried = await try_tactics(
        await call.session.scorer(),
        arguments.tactics,
        run.selection,
        helpers=arguments.helpers,
        limits=run.limits,
        on_progress=call.on_progress,
        part=run.part,
    )
    return Answer(
        tried, candidate_lines(tried), "More: join the best with `first | … | …`, and `score` that."
    )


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
    lines = brief.brief_explanation_lines(submission.name, explanation)
    return Answer(brief.brief_explanation(explanation), lines, "More: `explain` with `goals: [ID]`.")


async def profile(arguments: ScoreArguments, call: Call) -> Answer[BriefProfile]:
    """Show what every alternative of every macro costs and wins, which ones no proof uses, and the proof
    states in which each open goal is stuck."""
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
    more = "More: `profile` with `goals: [ID]`. The structured result has the forty hottest alternatives."
    return Answer(brief_profile(measured), brief_profile_lines(submission.name, measured), more)


async def goals(arguments: GoalArguments, call: Call) -> Answer[GoalListing]:
    """List the goals: their statements, and the definitions that they use. It needs no Lean."""
    part = Part(arguments.goals, arguments.families)
    listing = await asyncio.to_thread(list_goals, arguments.selection(), part)
    return Answer(listing, goal_lines(listing), "More: `goals` with `goals: [ID]` or `families: [NAME]`.")


class CompareArguments(RunArguments, kw_only=True):
    a: Annotated[SubmissionArguments, Meta(description="The submission to start from.")]
    b: Annotated[SubmissionArguments, Meta(description="The submission to compare with it.")]


async def compare(arguments: CompareArguments, call: Call) -> Answer[comparison.Comparison]:
    """Show the goals that submission `b` gains and loses against `a`, and what each costs."""
    a, b = await valid_submission(arguments.a, "a"), await valid_submission(arguments.b, "b")
    run = await arguments.run(call, b.task or a.task)
    compared = await comparison.compare(
        await call.session.scorer(),
        a,
        b,
        run.selection,
        limits=run.limits,
        on_progress=call.on_progress,
        part=run.part,
    )
    return Answer(compared, comparison_lines(compared), "More: `score` with `goals: [ID]` for a lost goal.")


class ReadyArguments(Arguments, kw_only=True):
    path: Annotated[str, Meta(description="The task folder.")]
    seeds: Annotated[str | None, Meta(description="The estimate's seeds. Default: five fresh ones.")] = None
    goal_timeout: GoalTimeout = DEFAULT_GOAL_SECONDS


async def ready(arguments: ReadyArguments, call: Call) -> Answer[Readiness]:
    """The check before a task's one submission: rules, traps, our score against the folder's harness.js,
    an estimate on fresh goals, and a run log to pass to `submit`. It never submits, and can take minutes."""
    task, limits = named_task(path_from(arguments.path)), Limits(arguments.goal_timeout)
    seeds = None if arguments.seeds is None else parse_seeds(arguments.seeds)
    result = await asyncio.to_thread(check_rules, task)
    if result.valid:
        scorer = await call.session.scorer()
        result = await check_ready(scorer, task, seeds=seeds, limits=limits, on_progress=call.on_progress)
    more = (
        "The structured result has the whole `runLog`."
        if result.ready
        else f"More: the resource {RULES_URI}."
    )
    return Answer(result, readiness_lines(task.submission.name, result), more)
