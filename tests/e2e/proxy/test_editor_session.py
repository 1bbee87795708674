"""The main job as an editor sees it, through pytest-lsp, under `lean --server` and `lake serve`."""

import asyncio

import psutil
import pytest
import pytest_lsp
from lsprotocol import types
from pygls.exceptions import JsonRpcException

from tests.e2e.proxy.raw_client import PROXY, PUBLISH, at, is_running, span
from tests.e2e.proxy.samples import (
    INCREMENTAL,
    OMEGA,
    PROOF,
    WITH_SORRY,
    Busy,
    lake_project,
)
from tests.e2e.proxy.typed_client import TypedClient, until

pytestmark = [
    pytest.mark.asyncio(loop_scope="module"),
    pytest.mark.usefixtures("lean"),
    pytest.mark.xdist_group("editor-session"),
]
CONFIG = pytest_lsp.ClientServerConfig(server_command=PROXY, client_factory=TypedClient)


@pytest_lsp.fixture(
    scope="module", params=["lean", pytest.param("lake", marks=pytest.mark.slow)], config=CONFIG
)
async def session(lsp_client: TypedClient, request, tmp_path_factory):
    """Neovim's profile, which offers UTF-8 first, and VS Code's, with Lean's incremental diagnostics."""
    root = tmp_path_factory.mktemp(request.param)
    lsp_client.under_lake = request.param == "lake"
    if lsp_client.under_lake:
        await lsp_client.begin(lake_project(root), "visual-studio-code", INCREMENTAL)
    else:
        await lsp_client.begin(root, "neovim", {})
    yield
    family = psutil.Process(lsp_client.process.pid).children(recursive=True)
    await lsp_client.shutdown_session()
    assert lsp_client.process.returncode == 0
    await until(lambda: not any(map(is_running, family)))


@pytest.fixture
def client(session):
    session.heard.clear()
    session.messages.clear()
    session.progress_reports.clear()
    yield session
    for uri in list(session.versions):
        session.close(uri)


def ours(client, uri):
    return [(item["code"], item["range"]) for item in client.shown(uri) if item["source"] == "dmi"]


async def titles(client, uri):
    return [lens.command.title for lens in await client.lenses(uri)]


async def test_lean_works_through_us_and_other_files_get_nothing(client):
    header = "import Shared\n" if client.under_lake else "def answer := 42\n"
    uri = client.open(
        "Plain.lean", header + PROOF + "example : answer = 1 := by\n  sorry\nexample : False := by\n  skip"
    )
    await client.settled(uri)

    assert (await client.ask("$/lean/plainGoal", at(uri, 2, 2)))["goals"] == ["n : Nat\n⊢ n + 0 = n"]
    session = (await client.ask("$/lean/rpc/connect", {"uri": uri}))["sessionId"]
    call = {"sessionId": session, "method": "Lean.Widget.getInteractiveGoals", "params": at(uri, 2, 2)}
    assert (await client.ask("$/lean/rpc/call", {**at(uri, 2, 2), **call}))["goals"][0]["hyps"][0][
        "names"
    ] == ["n"]
    assert client.received("$/lean/fileProgress")[0]["processing"]
    assert "answer : Nat" in await client.hover(uri, 4, 12)
    assert [(item["source"], item.get("leanTags")) for item in client.shown(uri)] == [
        ("Lean 4", None),
        ("Lean 4", [1]),
    ]
    assert all("fullRange" in item for item in client.shown(uri))
    assert not await client.lenses(uri)
    assert client.greeting.capabilities.position_encoding is None
    assert client.greeting.capabilities.experimental["rpcProvider"]
    await until(lambda: client.received(types.WORKSPACE_SEMANTIC_TOKENS_REFRESH))


async def test_rule_breaks_appear_beside_leans_messages_once_each(client):
    slow_errors = "".join(f"example : {n} = 0 := by sleep 150; rfl\r\n" for n in range(1, 4))
    first = '/- 𝓧𝓧 \u2028 -/ macro "dmi_auto" : tactic => `(tactic| first | rfl )\r\n'
    uri = client.open("typed.lean", "-- \x0c \x85\r\n" + first + slow_errors)
    await client.settled(uri)
    assert ours(client, uri) == []
    assert len(client.shown(uri)) == 3

    column = len(first.split(")")[0].encode("utf-16-le")) // 2
    for offset, character in enumerate("| sorry"):
        client.insert(uri, 1, column + offset, character)
    await client.settled(uri)
    assert ours(client, uri) == [("sorry", span(1, column + 2, 1, column + 7))]
    assert len(client.shown(uri)) == 4
    assert any(batch.get("isIncremental") for batch in client.received(PUBLISH)) == client.under_lake

    client.insert(uri, 1, column, ") -- ")
    await client.settled(uri)
    assert [item["source"] for item in client.shown(uri)] == ["Lean 4"] * 3


async def test_a_score_annotates_the_definition_until_an_edit(client):
    uri = client.open("scored.lean", "/-- Mine. -/\n" + OMEGA + "example : 1 = 1 := by dmi_auto\n")
    [lens] = await client.lenses(uri)
    assert (lens.command.command, lens.range.start.line) == ("dmi.score", 1)
    await client.settled(uri)
    leans_hover = await client.hover(uri, 2, 24)
    assert "Mine." in leans_hover

    report = await client.run(lens.command.command, count=12, **lens.command.arguments[0])
    assert 0 < report["solved"] < report["total"] == 12
    families = [f"{name} {tally['closed']}/{tally['total']}" for name, tally in report["families"].items()]
    *scores, goal_set = await titles(client, uri)
    assert scores == [f"{report['solved']}/12 closed", *families]
    assert goal_set == "seed 1, 12 goals (ours)"
    table = await client.hover(uri, 1, 9)
    assert all(name in table for name in report["families"])
    assert await client.hover(uri, 2, 24) == f"{leans_hover}\n\n---\n\n{table}"
    [steps] = client.progress_reports.values()
    assert (steps[0].kind, steps[0].cancellable, steps[-2].percentage, steps[-1].kind) == (
        "begin",
        True,
        100,
        "end",
    )

    client.insert(uri, 3, 0, "-- a thought")
    assert await titles(client, uri) == [f"{scores[0]} (stale)"]
    assert "Stale" in await client.hover(uri, 1, 9)


async def test_an_invalid_submission_is_refused_with_the_rule_named(client):
    refusal = await client.run("dmi.score", uri=client.open("invalid.lean", WITH_SORRY))
    assert (refusal["valid"], [finding["code"] for finding in refusal["findings"]]) == (False, ["sorry"])
    assert "sorry" in client.messages[-1].message


async def test_goals_flow_during_a_score_and_cancelling_stops_lean(client, cases):
    uri = client.open("endless.lean", (cases / "faults" / "never-ends.lean").read_text() + PROOF)
    await client.settled(uri)
    scoring = client.run("dmi.score", "endless", uri=uri, problems=str(cases / "judge" / "problems.json"))
    await until(
        lambda: any(
            "4/6" in (getattr(step, "message", "") or "")
            for steps in client.progress_reports.values()
            for step in steps
        )
    )
    busy = await asyncio.to_thread(Busy, client)

    assert (await client.ask("$/lean/plainGoal", at(uri, 3, 2)))["goals"]
    assert not scoring.done()
    if client.under_lake:
        [token] = client.progress_reports
        client.window_work_done_progress_cancel(types.WorkDoneProgressCancelParams(token))
    else:
        client.cancel_request(types.CancelParams("endless"))
    with pytest.raises(JsonRpcException) as raised:
        await scoring
    assert raised.value.code == types.LSPErrorCodes.RequestCancelled
    await asyncio.to_thread(busy.assert_stops)
    assert await titles(client, uri) == ["Score dmi_auto"]
