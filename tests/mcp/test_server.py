"""Progress, cancellation and overlapping calls, with the Python SDK's client."""

import asyncio
import os
import sys
from contextlib import asynccontextmanager

import psutil
import pytest
import pytest_asyncio
from mcp import ClientSession, StdioServerParameters, stdio_client

from tests.service.support import tactic

pytestmark = [pytest.mark.asyncio(loop_scope="module"), pytest.mark.xdist_group("mcp")]
BASELINE, OMEGA = tactic("first | rfl | simp"), tactic("omega")


@asynccontextmanager
async def connected(**environment):
    command = StdioServerParameters(
        command=sys.executable, args=["-m", "harness.cli", "mcp"], env=os.environ | environment
    )
    unreadable = []

    async def on_message(message):
        if isinstance(message, Exception):
            unreadable.append(message)

    async with (
        stdio_client(command) as streams,
        ClientSession(*streams, message_handler=on_message) as client,
    ):
        await client.initialize()
        yield client
    assert not unreadable


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def client(lean):
    """The SDK must be left by the task that entered it, and a fixture ends in another."""
    opened, finished = asyncio.Future(), asyncio.Event()

    async def hold():
        async with connected() as session:
            opened.set_result(session)
            await finished.wait()

    holder = asyncio.create_task(hold())
    await asyncio.wait([opened, holder], return_when=asyncio.FIRST_COMPLETED)
    yield opened.result()
    finished.set()
    await holder


@pytest.fixture
def call(client, cases):
    """call(tool, **arguments) gives the text, and the result that the SDK has checked by its schema."""

    async def run(name, is_error=False, on_progress=None, **arguments):
        if not arguments.keys() & {"path", "seed", "seeds"}:
            arguments["problems"] = str(cases / "judge" / "problems.json")
        result = await client.call_tool(name, arguments, progress_callback=on_progress)
        [content] = result.content
        assert result.is_error == is_error, content.text
        assert len(content.text.encode()) <= 5000
        return content.text, result.structured_content

    return run


def leans():
    return {it.pid for it in psutil.Process().children(recursive=True) if it.name() == "lean"}


async def test_the_tools_are_typed_and_the_rules_can_be_read(client):
    tools = (await client.list_tools()).tools
    names = "check score try explain profile goals compare ready prove bench holes"
    assert " ".join(it.name for it in tools) == names
    for it in tools:
        assert it.description and it.input_schema["properties"] and it.output_schema["properties"]
        assert it.annotations.read_only_hint is not None
    [rules] = (await client.list_resources()).resources
    assert "import-position" in (await client.read_resource(rules.uri)).contents[0].text


async def test_a_rescore_says_what_changed_and_uses_the_same_lean(call):
    steps = []

    async def on_progress(progress, total, message):
        steps.append((progress, total))

    text, result = await call("score", source=BASELINE, on_progress=on_progress)
    assert (result["solved"], result["total"], text[:10]) == (2, 6, "2/6 closed")
    assert steps == sorted(set(steps)) and steps[-1][0] == steps[-1][1]
    warm = leans()
    text, result = await call("score", source=OMEGA)
    assert result["change"] == {"gained": ["g1", "g3"], "lost": ["g2"]}
    assert [it["id"] for it in result["openGoals"]] == ["g2", "g5", "g6"]
    assert "twice n = 2 * n" in text
    assert (await call("score", source=BASELINE, only_open=True))[1]["total"] == 3
    assert warm and leans() == warm


async def test_calls_may_overlap(call):
    both = tactic("first | omega | (simp; done)")
    checked, listed, compared, explained = await asyncio.gather(
        call("check", source="import Lean\n" + OMEGA),
        call("goals", families=["recursive"]),
        call("compare", a={"source": OMEGA}, b={"source": both}),
        call("explain", source=both),
    )
    assert checked[1]["findings"][0]["code"] == "import-position"
    assert (listed[1]["total"], listed[0].count("def twice")) == (2, 1)
    assert (compared[1]["gained"], compared[1]["lost"]) == (["g2"], [])
    assert [it["closes"] for it in explained[1]["branches"]] == [3, 1]


async def test_calls_that_start_their_own_leans_take_turns(call, tmp_path):
    files = [tmp_path / f"{name}.lean" for name in "abcd"]
    for file in files:
        file.write_text(f"theorem {file.stem} (n : Nat) : n < n + 2 := sorry\n")
    before, most = leans(), 0
    calls = asyncio.gather(*(call("bench", path=str(file), tactics=["omega"]) for file in files))
    while not calls.done():
        most = max(most, len(leans() - before))
        await asyncio.sleep(0.05)
    assert [result["union"] for _, result in calls.result()] == [1] * len(files)
    assert most <= 2


async def test_a_cancelled_call_frees_lean_for_the_next(call, cases):
    started = asyncio.Event()

    async def on_progress(*_):
        started.set()

    endless = (cases / "faults" / "never-ends.lean").read_text()
    running = asyncio.create_task(call("score", source=endless, goal_timeout=3000, on_progress=on_progress))
    await started.wait()
    running.cancel()
    assert (await call("score", source=tactic("decide")))[1]["solved"] == 1
