"""The tools for any Lean code, beyond the challenge."""

import asyncio
from itertools import islice
from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from harness.errors import UserError
from harness.goals.sources import read_lean
from harness.leaneval.holes.report import HolesReport
from harness.mcp.answer import Answer
from harness.mcp.arguments import Arguments, GoalTimeout, optional_path, path_from
from harness.mcp.next_step import advice
from harness.mcp.session import Call
from harness.profiles.leaneval import DEFAULT_SECONDS, Allowance
from harness.render.bench import bench_lines
from harness.render.brief import LISTED_GOALS, shortened
from harness.render.holes import brief_holes, brief_holes_lines
from harness.scoring.bench.report import BenchReport
from harness.scoring.limits import DEFAULT_GOAL_SECONDS, Limits
from harness.scoring.report import Progress
from harness.service.bench import BenchProgress, BenchRequest, Plan, benched


class BenchArguments(Arguments, kw_only=True):
    path: Annotated[list[str], Meta(description="Lean files, folders of them, problems files or JSON lines.")]
    tactics: list[str]
    helpers_path: Annotated[str | None, Meta(description="A file of your own macros and lemmas.")] = None
    imports: Annotated[tuple[str, ...], Meta(description="Modules to import too.")] = ()
    project: Annotated[str | None, Meta(description="Default: the Lake project that holds each file.")] = None
    heartbeats: Annotated[int | None, Meta(description="Default: each theorem's own limit.")] = None
    goal_timeout: GoalTimeout = DEFAULT_GOAL_SECONDS


async def bench(arguments: BenchArguments, call: Call) -> Answer[BenchReport]:
    """Try tactics on every theorem and example of some Lean code, each in its place, and compare them."""
    sources = [path_from(it) for it in arguments.path]
    if not sources:
        raise UserError("`path` names no file.")
    file = optional_path(arguments.helpers_path)
    helpers = await asyncio.to_thread(read_lean, file) if file else None
    limits = Limits(arguments.goal_timeout)
    plan = Plan(tuple(arguments.tactics), helpers, str(file), arguments.imports, arguments.heartbeats, limits)

    def on_progress(it: BenchProgress) -> None:
        stage = f"File {it.files_begun} of {it.files}: {it.closed} of {it.tried} closed"
        call.on_progress(Progress(it.files_begun - 1, it.files, it.closed, stage=stage))

    project = optional_path(arguments.project)
    async with (
        call.turn(),
        benched(BenchRequest(sources, plan, project, helpers_file=file, on_progress=on_progress)) as results,
    ):
        summary, goals = results.summary, list(islice(results.goals(), LISTED_GOALS))
    if summary.skipped and not summary.total:
        raise UserError(f"Nothing was tried. {summary.skipped[0].id}: {summary.skipped[0].message}")
    for goal in goals:
        goal.results = [replace(it, message=shortened(it.message, summary.total)) for it in goal.results]
    result = BenchReport(
        total=summary.total,
        union=summary.union,
        tactics=summary.tactics,
        files=summary.files[:LISTED_GOALS],
        skipped=summary.skipped[:LISTED_GOALS],
        goals=goals,
    )
    more = "The structured result has the first forty theorems. `dmi-lean bench --json` lists them all."
    return Answer([result], bench_lines(summary), [advice(more)])


class HolesArguments(Arguments, kw_only=True):
    path: Annotated[
        str, Meta(description="A LeanEval workspace, a solver's file in one, or a folder of workspaces.")
    ]
    timeout: Annotated[float, Meta(description="Seconds after which a file is stopped.")] = DEFAULT_SECONDS


async def holes(arguments: HolesArguments, call: Call) -> Answer[HolesReport]:
    """Forecast what comparator says of each hole of a LeanEval workspace, from its saved files."""
    path = path_from(arguments.path)
    async with call.turn():
        report = await call.session.hole_checker.check(
            path, Allowance(arguments.timeout), lambda step: call.on_progress(Progress(0, 1, 0, stage=step))
        )
    whole = replace(report, holes=sorted(report.holes, key=lambda it: it.status == "proved"))
    then = (
        "Submit the workspace." if report.complete else "Mend what is listed, save the files, and call again."
    )
    return Answer([whole, brief_holes(report)], brief_holes_lines(report), [advice(then)])
