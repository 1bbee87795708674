"""The MCP server on standard input and output: the list of tools, their errors, progress and cancellation."""

import asyncio
import logging
from importlib.metadata import version
from pathlib import Path
from typing import Any

from mcp import MCPError, types
from mcp.server import Server, ServerRequestContext
from mcp.server.stdio import stdio_server

from harness.errors import UserError
from harness.mcp import bench_tool, holes_tool, prove_tool, search_tools, submission_tools
from harness.mcp.answer import error_result
from harness.mcp.session import Call, Session
from harness.mcp.submission_tools import MEND_FINDINGS, RULES_URI
from harness.mcp.tool import Tool, arguments_for, described
from harness.profiles.challenge import AXIOMS, HEARTBEATS, SECONDS, TACTIC
from harness.render import wording
from harness.render.brief import gravest_first
from harness.render.escaping import visible
from harness.render.lines import line, message_lines
from harness.render.terminal import finding_lines
from harness.scoring.report import Progress
from harness.scoring.validity import InvalidSubmissionError

TOOLS: dict[str, Tool] = {
    "check": submission_tools.check,
    "score": submission_tools.score,
    "try": search_tools.try_,
    "explain": search_tools.explain,
    "profile": search_tools.profile,
    "goals": search_tools.goals,
    "compare": submission_tools.compare,
    "ready": submission_tools.ready,
    "prove": prove_tool.prove,
    "bench": bench_tool.bench,
    "holes": holes_tool.holes,
}
_INSTRUCTIONS = f"""\
On any Lean 4 code, `prove` proves or refutes each `sorry`, and `bench` checks proofs and compares tactics.
The other tools but `holes` are for the lean-proofs challenge: a file that defines `{TACTIC}`, as in
macro "{TACTIC}" : tactic => `(tactic| first | omega | (simp_all; done))
Read the resource {RULES_URI} before you write. No `import` works, and comments begin with `--`, never `//`.
A goal has {HEARTBEATS} heartbeats and the axioms {", ".join(sorted(AXIOMS))}. The whole set has {SECONDS} s.
Give the folder with public-problems.json as `path`, to score that set: seeds are other goals in its style.
Edit, `score`, and repeat. Call `ready` before the task's one submission. Nothing here submits.
For an option in a message, pass its argument: --as-judge is `as_judge`, and --with is `helpers_path`."""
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
    try:
        tool = TOOLS.get(params.name)
        if tool is None:
            raise UserError(f"There is no tool {params.name}. The tools are {', '.join(TOOLS)}.")
        arguments = arguments_for(tool, params.arguments or {})
        answer = await tool(arguments, call)
        more = arguments.longer(params.name, "This answer was cut: get more.", 10 * arguments.answer_bytes)
        return await asyncio.to_thread(answer.as_result, arguments.answer_bytes, more)
    except InvalidSubmissionError as error:
        findings = finding_lines("submission", gravest_first(error.result.findings))
        return error_result([line(wording.conclusion(error.result)), *findings], MEND_FINDINGS)
    except (UserError, OSError) as error:
        return error_result(message_lines(str(error)))
    except Exception as error:
        logging.exception("The tool %s failed.", params.name)
        return error_result(message_lines(f"dmi-lean has a fault here, and has logged it: {error!r}"))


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
