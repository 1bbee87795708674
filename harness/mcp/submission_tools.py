"""The tools that judge the challenge's submission: `check`, `score`, `compare` and `ready`."""

import asyncio
from collections.abc import Iterator
from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from harness.goals.selection import parse_seeds
from harness.mcp.answer import Answer, judge_alarms
from harness.mcp.arguments import (
    GOAL_SET,
    SUBMISSION,
    Arguments,
    CheckArguments,
    GoalTimeout,
    RunArguments,
    ScoreArguments,
    TextOrPath,
    optional_path,
    path_from,
    submission_from,
    valid_submission,
)
from harness.mcp.next_step import NextStep, advice, call_of
from harness.mcp.session import Call
from harness.render import brief
from harness.render.comparison import comparison_lines
from harness.render.readiness import run_log_lines, verdict_lines
from harness.render.terminal import check_lines
from harness.rules import CheckResult
from harness.scoring.limits import DEFAULT_GOAL_SECONDS, Limits
from harness.scoring.report import Report
from harness.scoring.task import named_task, task_of
from harness.service import comparison
from harness.service.checking import check_submission
from harness.service.inputs import Submission
from harness.service.ready import Readiness, check_ready, check_rules
from harness.service.stuck import STUCK_GOALS, stuck_states

RULES_URI = "dmi-lean://rules"
MEND_FINDINGS = f"Mend the findings, and call again. The resource {RULES_URI} explains each code."


async def check(arguments: CheckArguments, call: Call) -> Answer[CheckResult]:
    """Find broken rules, and traps that score nothing at the judge. It is instant and needs no Lean."""
    submission = await submission_from(arguments)
    result = await asyncio.to_thread(check_submission, submission, optional_path(arguments.problems))
    result = replace(result, findings=brief.gravest_first(result.findings))
    *findings, conclusion = check_lines(submission.name, result)
    to_score = call_of("score", "Score it.", arguments.given(*SUBMISSION, "problems"))
    return Answer([result], [conclusion, *findings], [advice(MEND_FINDINGS) if findings else to_score])


class StuckArguments(ScoreArguments, kw_only=True):
    stuck: Annotated[
        int, Meta(ge=0, le=brief.LISTED_GOALS, description="Open goals to run again for their stuck states.")
    ] = STUCK_GOALS
    as_judge: Annotated[bool, Meta(description="Also run the judge's own file, and compare.")] = False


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
        as_judge=arguments.as_judge,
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
    return Answer(
        brief.report_views(report, states),
        brief.brief_lines(submission.name, report, states, arguments.answer_bytes),
        list(_after_score(arguments, submission, report)),
        judge_alarms(report.findings),
    )


def _after_score(arguments: ScoreArguments, submission: Submission, report: Report) -> Iterator[NextStep]:
    left = [goal.name for goal in report.goals if goal.status != "closed"]
    if any(it.severity == "error" or it.code == "lean-error" for it in report.findings):
        yield advice(MEND_FINDINGS)
    elif len(left) > 1:
        yield call_of("score", "See one goal's whole states.", arguments.whole_run(), goals=left[:1])
        yield advice("Test ideas with `try`, or edit and score again.")
    elif left:
        yield call_of("profile", "See what each alternative does there.", arguments.whole_run(), goals=left)
        yield advice("Test ideas with `try`, or edit and score again.")
    elif report.part_of:
        yield call_of("score", "Score all the goals, since an edit can lose others.", arguments.whole_run())
    else:
        if arguments.seeds is None:
            given = arguments.given(*SUBMISSION, "tier", "goal_timeout")
            yield call_of("score", "Score goals that you have not tuned on.", given, seeds="2-6")
        if submission.path and task_of(submission.path):
            yield call_of("ready", "Check it before you submit.", arguments.given("path"))
        else:
            yield advice("Before you submit, save it beside public-problems.json and call `ready` there.")


class CompareArguments(RunArguments, kw_only=True):
    a: Annotated[TextOrPath, Meta(description="The submission to start from.")]
    b: Annotated[TextOrPath, Meta(description="The submission to compare with it.")]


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
    first, second = compared.tactics = [
        replace(it, findings=brief.gravest_first(it.findings)) for it in compared.tactics
    ]
    given = arguments.whole_run() | {f"b.{name}": it for name, it in arguments.given("b")["b"].items()}
    # The goals may be those of `a`'s task, which a score of `b` would not know.
    goals = (
        {"problems": str(a.task.folder)} if a.task and not b.task and not arguments.given(*GOAL_SET) else {}
    )
    if compared.lost:
        step = call_of("score", "See why `b` loses a goal.", given, goals=compared.lost[:1], **goals)
    else:
        step = call_of("score", "`b` loses nothing here: go on from it.", given, **goals)
    alarms = judge_alarms(first.findings, "A: ") + judge_alarms(second.findings, "B: ")
    return Answer([compared], comparison_lines(compared), [step], alarms)


class ReadyArguments(Arguments, kw_only=True):
    path: Annotated[str, Meta(description="The folder with public-problems.json, or a submission in it.")]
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
        async with call.turn():
            result = await check_ready(scorer, task, seeds=seeds, limits=limits, on_progress=call.on_progress)
    submit = (
        "Call the challenge's own `submit` with your task_id, the file's text as `source`, and this run log."
    )
    return Answer(
        [result],
        verdict_lines(task.submission.name, result),
        [advice(submit if result.ready else MEND_FINDINGS)],
        judge_alarms(result.findings),
        closing=list(run_log_lines(result)),
    )
