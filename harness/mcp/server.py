"""The MCP server on standard input and output: the list of tools, their errors, progress and cancellation."""

import asyncio
import logging
from importlib.metadata import version
from pathlib import Path
from typing import Any

import msgspec
from mcp import MCPError, types
from mcp.server import Server, ServerRequestContext
from mcp.server.stdio import stdio_server

from harness.errors import UserError
from harness.mcp import project_tools, tactic_tools
from harness.mcp.session import Call, Session
from harness.mcp.tactic_tools import RULES_URI
from harness.mcp.tool import Answer, Tool, arguments_type, described
from harness.profiles.challenge import AXIOMS, HEARTBEATS, SECONDS, TACTIC
from harness.render import wording
from harness.render.escaping import visible
from harness.render.lines import line, message_lines
from harness.render.terminal import finding_lines
from harness.scoring.report import Progress
from harness.scoring.validity import InvalidSubmissionError

TOOLS: dict[str, Tool] = {
    "check": tactic_tools.check,
    "score": tactic_tools.score,
    "try": tactic_tools.try_,
    "explain": tactic_tools.explain,
    "profile": tactic_tools.profile,
    "goals": tactic_tools.goals,
    "compare": tactic_tools.compare,
    "ready": tactic_tools.ready,
    "bench": project_tools.bench,
    "holes": project_tools.holes,
}
_INSTRUCTIONS = f"""\
A workbench for the lean-proofs challenge: one Lean 4 file that defines the tactic `{TACTIC}`, as in
macro "{TACTIC}" : tactic => `(tactic| first | omega | (simp_all; done))
Read the resource {RULES_URI} before you write. No `import` works, and comments begin with `--`, never `//`.
A goal has {HEARTBEATS} heartbeats and the axioms {", ".join(sorted(AXIOMS))}. The whole set has {SECONDS} s.
Give a task folder as `path`, so that its public set is scored: generated seeds are other goals in its style.
Edit, `score`, and repeat. Call `ready` before the task's one submission. Nothing here submits."""
_RULES = types.Resource(
    uri=RULES_URI,
    name="rules",
    description="The challenge's rules, and the traps that score nothing at its judge. Read it first.",
    mime_type="text/markdown",
)
_PROGRESS_SECONDS = 0.2
Context = ServerRequestContext[Any]


async def serve() -> None:
    tools = _Tools()
    server = Server(
        "dmi-lean",
        version=version("dmi-lean"),
        instructions=_INSTRUCTIONS,
        on_list_tools=_list_tools,
        on_call_tool=tools.call,
        on_list_resources=_list_resources,
        on_read_resource=_read_resource,
    )
    try:
        async with stdio_server() as (incoming, outgoing):
            await server.run(incoming, outgoing, server.create_initialization_options())
    finally:
        await tools.close()


class _Tools:
    def __init__(self) -> None:
        self._session = Session()
        self._running: set[asyncio.Task[types.CallToolResult]] = set()

    async def call(self, context: Context, params: types.CallToolRequestParams) -> types.CallToolResult:
        progress = _Progress()
        # The SDK cancels at every `await` until the handler ends, which would also interrupt the scorer
        # while it stops Lean. A task of its own is cancelled only once.
        task = asyncio.create_task(_answer(params, Call(self._session, progress.add)))
        self._running.add(task)
        task.add_done_callback(self._running.discard)
        try:
            while not task.done():
                await asyncio.wait([task], timeout=_PROGRESS_SECONDS)
                await progress.send(context)
        finally:
            task.cancel()
        return task.result()

    async def close(self) -> None:
        await asyncio.gather(*self._running, return_exceptions=True)
        await self._session.close()


class _Progress:
    """MCP's progress must rise, while each stage of a call counts from zero."""

    def __init__(self) -> None:
        self._steps = 0
        self._unsent: Progress | None = None

    def add(self, step: Progress) -> None:
        self._steps += 1
        self._unsent = step

    async def send(self, context: Context) -> None:
        step, self._unsent = self._unsent, None
        if step:
            total = self._steps + step.total - step.done
            await context.session.report_progress(self._steps, total, visible(wording.progress(step)))


async def _answer(params: types.CallToolRequestParams, call: Call) -> types.CallToolResult:
    failure: Answer[Any]
    try:
        tool = TOOLS.get(params.name)
        if tool is None:
            raise UserError(f"There is no tool {params.name}. The tools are {', '.join(TOOLS)}.")
        return (await tool(_arguments(tool, params.arguments or {}), call)).as_result()
    except InvalidSubmissionError as error:
        lines = [line(wording.conclusion(error.result)), *finding_lines("submission", error.result.findings)]
        failure = Answer(error.result, lines, f"The resource {RULES_URI} explains each code.")
    except (UserError, OSError) as error:
        failure = Answer(None, message_lines(str(error)))
    except Exception as error:
        logging.exception("The tool %s failed.", params.name)
        failure = Answer(None, message_lines(f"dmi-lean has a fault here, and has logged it: {error!r}"))
    return failure.as_result(is_error=True)


def _arguments(tool: Tool, given: dict[str, Any]) -> Any:
    kind = arguments_type(tool)
    try:
        return msgspec.convert(given, kind)
    except msgspec.ValidationError as error:
        raise UserError(
            f"Bad arguments: {error}. This tool takes {', '.join(kind.__struct_fields__)}."
        ) from None


async def _list_tools(context: Context, params: object) -> types.ListToolsResult:
    return types.ListToolsResult(tools=[described(name, tool) for name, tool in TOOLS.items()])


async def _list_resources(context: Context, params: object) -> types.ListResourcesResult:
    return types.ListResourcesResult(resources=[_RULES])


async def _read_resource(
    context: Context, params: types.ReadResourceRequestParams
) -> types.ReadResourceResult:
    if str(params.uri) != RULES_URI:
        raise MCPError(types.INVALID_PARAMS, f"There is no such resource. The only one is {RULES_URI}.")
    # A wheel has its own copy of the manual's page, and a checkout has the page itself.
    packaged = Path(__file__).with_name("rules.md")
    page = packaged if packaged.is_file() else Path(__file__).parents[2] / "docs" / "rules.md"
    contents = types.TextResourceContents(
        uri=RULES_URI, mime_type="text/markdown", text=page.read_text("utf-8")
    )
    return types.ReadResourceResult(contents=[contents])
