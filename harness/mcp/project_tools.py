"""The tools for any Lean code, beyond the challenge."""

import asyncio
from itertools import islice
from typing import Annotated

from msgspec import Meta
from msgspec.structs import asdict, replace

from harness.attempts.additions import Additions, Helpers
from harness.attempts.sources import read_lean
from harness.bench.plan import Plan
from harness.bench.report import BenchReport
from harness.errors import UserError
from harness.leaneval.holes.report import HolesReport
from harness.mcp.answer import Answer
from harness.mcp.arguments import Arguments, GoalTimeout, optional_path, path_from
from harness.mcp.next_step import advice
from harness.mcp.session import Call
from harness.profiles.leaneval import DEFAULT_SECONDS, Allowance
from harness.render.brief_bench import bench_views, brief_bench_lines
from harness.render.holes import brief_holes, brief_holes_lines
from harness.scoring.limits import DEFAULT_GOAL_SECONDS, Limits
from harness.scoring.report import Progress
from harness.service.bench import BenchProgress, BenchRequest, benched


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
    files = [path_from(arguments.helpers_path)] if arguments.helpers_path else []
    helpers = tuple([Helpers(str(it), await asyncio.to_thread(read_lean, it)) for it in files])
    additions, limits = Additions(helpers, arguments.imports), Limits(arguments.goal_timeout)
    plan = Plan(tuple(arguments.tactics), additions, arguments.heartbeats, limits)

    def on_progress(it: BenchProgress) -> None:
        stage = f"File {it.files_begun} of {it.files}: {it.closed} of {it.tried} closed"
        call.on_progress(Progress(it.files_begun - 1, it.files, it.closed, stage=stage))

    request = BenchRequest(
        sources, plan, optional_path(arguments.project), leaving_out=files, on_progress=on_progress
    )
    async with call.turn(), benched(request, call.session.attempts) as results:
        # A theorem takes more bytes than this, so no answer has room for the rest.
        summary, goals = results.summary, list(islice(results.goals(), arguments.answer_bytes // 50))
    if summary.skipped and not summary.total:
        raise UserError(f"Nothing was tried. {summary.skipped[0].id}: {summary.skipped[0].message}")
    report = BenchReport(**asdict(summary), goals=goals)
    steps = [advice("Try other tactics on what is left.")]
    return Answer(bench_views(report), brief_bench_lines(report), steps)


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
