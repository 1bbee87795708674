"""The tool `holes`."""

from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from harness.leaneval.holes.report import HolesReport
from harness.mcp.answer import Answer
from harness.mcp.arguments import Arguments, path_from
from harness.mcp.next_step import advice
from harness.mcp.session import Call
from harness.profiles.leaneval import DEFAULT_SECONDS, Allowance
from harness.render.holes import brief_holes, brief_holes_lines
from harness.scoring.report import Progress


class HolesArguments(Arguments, kw_only=True):
    path: Annotated[
        str, Meta(description="A LeanEval workspace, a solver's file in one, or a folder of workspaces.")
    ]
    timeout: Annotated[float, Meta(description="Seconds after which a file is stopped.")] = DEFAULT_SECONDS
    confirm: Annotated[bool, Meta(description="Have `lake comparator` judge a complete workspace too.")] = (
        False
    )


async def holes(arguments: HolesArguments, call: Call) -> Answer[HolesReport]:
    """Forecast what comparator says of each hole of a LeanEval workspace, from its saved files."""
    path = path_from(arguments.path)
    async with call.turn():
        report = await call.session.hole_checker.check(
            path,
            Allowance(arguments.timeout),
            lambda step: call.on_progress(Progress(0, 1, 0, stage=step)),
            confirm=arguments.confirm,
        )
    whole = replace(report, holes=sorted(report.holes, key=lambda it: it.status == "proved"))
    then = "Submit the workspace." if report.complete else "Mend what is listed, save, and call again."
    return Answer([whole, brief_holes(report)], brief_holes_lines(report), [advice(then)])
