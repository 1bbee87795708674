"""The server as an agent meets it: the SDK's client, over real standard input and output."""

import asyncio
import os
import sys
from contextlib import asynccontextmanager

import psutil
import pytest
import pytest_asyncio
from mcp import ClientSession, StdioServerParameters, stdio_client

from tests.leaneval.solving import workspace
from tests.service.support import tactic, task_folder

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
        assert len(content.text.encode()) <= 2048
        return content.text, result.structured_content

    return run


def leans():
    return {it.pid for it in psutil.Process().children(recursive=True) if it.name() == "lean"}


async def test_the_tools_are_typed_and_the_rules_can_be_read(client):
    tools = (await client.list_tools()).tools
    names = "check score try explain profile goals compare ready bench holes"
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


async def test_open_goals_come_with_the_states_in_which_they_are_stuck(call):
    text = tactic("first | omega | (simp; done) | (apply Nat.le_antisymm <;> omega)")
    shown, result = await call("score", source=text)
    assert "≤ twice n" in shown
    assert "≤ twice n" in result["openGoals"][0]["stuck"][0]["state"]
    assert "stuck" not in (await call("score", source=text, stuck=0))[1]["openGoals"][0]
    shown, result = await call("profile", source=text)
    assert (result["solved"], [it["wins"] for it in result["nodes"]]) == (4, [3, 1, 0])
    assert result["openGoals"][0]["stuck"][0]["node"] == result["nodes"][2]["id"]
    assert "≤ twice n" in shown


async def test_a_broken_candidate_costs_only_itself(call):
    candidates = ["omgea", "omega -- linear", "sorry", "intros\nsimp", "exact ⟨", OMEGA]
    text, result = await call("try", tactics=candidates)
    assert [(it["tactic"], it["solved"], bool(it["error"])) for it in result["tactics"]] == list(
        zip(candidates, [0, 3, 0, 2, 0, 3], [True, False, True, False, True, False], strict=True)
    )
    assert (result["union"], result["tactics"][3]["only"]) == (4, ["g2"])
    assert "omega" in text.splitlines()[1]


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


async def test_a_task_folder_is_scored_and_checked(call, cases, tmp_path):
    folder = task_folder(tmp_path / "task", OMEGA, cases / "judge" / "problems.json")
    assert (await call("score", path=str(folder)))[1]["goalSet"] == "public-problems.json"
    (folder / "tactic.lean").write_text(tactic("sorry"))
    text, result = await call("ready", path=str(folder))
    assert (result["ready"], text[:9]) == (False, "Not ready")


async def test_tactics_are_benched_on_any_lean_file(call, tmp_path):
    (tmp_path / "A.lean").write_text("theorem a (n : Nat) : n < n + 2 := sorry\nexample : 1 = 1 := rfl\n")
    text, result = await call("bench", path=str(tmp_path / "A.lean"), tactics=["omega", "rfl"])
    assert (result["total"], [it["solved"] for it in result["tactics"]]) == (2, [2, 1])
    assert [it["status"] for it in result["goals"][0]["results"]] == ["closed", "open"]
    assert text.startswith("2 of 2")


async def test_a_cancelled_call_frees_lean_for_the_next(call, cases):
    started = asyncio.Event()

    async def on_progress(*_):
        started.set()

    endless = (cases / "faults" / "never-ends.lean").read_text()
    running = asyncio.create_task(call("score", source=endless, goal_timeout=3000, on_progress=on_progress))
    await started.wait()
    running.cancel()
    assert (await call("score", source=tactic("decide")))[1]["solved"] == 1


async def test_holes_puts_what_is_left_to_do_first(call, tmp_path):
    heads = [f"theorem t{n} : True" for n in range(100)]
    proofs = "".join(f"{head} := {'sorry' if head == heads[-1] else 'trivial'}\n" for head in heads)
    text, result = await call("holes", path=str(workspace(tmp_path, heads, proofs) / "Submission.lean"))
    assert (result["complete"], result["proved"], result["total"]) == (False, 99, 100)
    assert (len(result["holes"]), result["holes"][0]["status"]) == (40, "unfinished")
    assert text.startswith("Not complete: 99/100 holes proved.\nt99  unfinished")


@pytest.mark.parametrize(
    ("tool", "arguments", "cause"),
    [
        ("score", {}, "either `source`"),
        ("score", {"source": OMEGA, "path": "a"}, "either `source`"),
        ("score", {"path": "missing.lean"}, "missing.lean"),
        ("score", {"path": "a\0"}, "not a path"),
        ("score", {"source": OMEGA, "seed": "one"}, "seed"),
        ("score", {"source": OMEGA, "sead": 2}, "sead"),
        ("score", {"source": OMEGA, "seeds": "9-1"}, "backwards"),
        ("score", {"source": tactic("sorry")}, "[sorry]"),
        ("try", {"tactics": []}, "from 1 to"),
        ("holes", {"path": "missing"}, "not a folder"),
        ("submit", {}, "no tool submit"),
    ],
)
async def test_a_bad_argument_is_a_clear_error(call, tool, arguments, cause):
    assert cause in (await call(tool, is_error=True, **arguments))[0]


async def test_without_lean_the_server_says_so_and_goes_on():
    async with connected(DMI_LEAN_BIN="missing") as client:
        failed = await client.call_tool("score", {"source": OMEGA})
        assert failed.is_error and "DMI_LEAN_BIN" in failed.content[0].text
        assert (await client.call_tool("check", {"source": OMEGA})).structured_content["valid"]
