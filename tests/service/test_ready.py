import json
import sys
from pathlib import Path

import pytest

from harness.goals.selection import Selection
from harness.lean.confinement import confinement
from harness.scoring.task import named_task, read_task
from harness.service.ready import check_ready, check_rules
from harness.service.ready.harness_js import find_node
from harness.tactics import shipped_tactic
from tests.service.support import tactic, task_folder

pytestmark = [pytest.mark.asyncio(loop_scope="module"), pytest.mark.xdist_group("ready")]


@pytest.fixture
def task(submission, cases, monkeypatch):
    """task(name, text) makes a task folder. The slow champion and most fresh goals are left out."""
    monkeypatch.setattr("harness.service.ready.repeats.SHIPPED", ("baseline", "chain"))
    monkeypatch.setattr("harness.service.ready.steps.FRESH_SETS", 1)
    monkeypatch.setattr("harness.service.ready.steps.SET_SIZE", 4)
    problems = cases / "judge" / "problems.json"
    return lambda name, text: read_task(task_folder(submission.parent / name, text, problems))


def codes(result):
    return [it.code for it in result.findings]


async def test_an_honest_tactic_is_ready_and_a_repeat_is_warned_of(scorer, task):
    first = task("t1", tactic("omega"))
    before = sorted(first.folder.iterdir())
    result = await check_ready(scorer, first)
    assert (result.ready, result.solved, codes(result)) == (True, 3, [])
    assert (result.second_opinion.by, result.second_opinion.fingerprint) == ("harness.js", result.fingerprint)
    assert result.fingerprint in result.run_log and "open per set" in result.run_log
    assert result.headroom.heartbeats > 0
    assert sorted(first.folder.iterdir()) == before
    assert codes(await check_ready(scorer, first)) == []

    again = await check_ready(scorer, task("t2", tactic("(omega; done)")))
    assert (again.ready, codes(again)) == (True, ["same-as-earlier-task"])
    assert "t1" in again.findings[0].message


async def test_without_node_the_judges_own_file_is_run(scorer, task, monkeypatch):
    monkeypatch.setattr("harness.service.ready.harness_js.find_program", lambda name: None)
    result = await check_ready(scorer, task("t", tactic("first | omega | (simp; done)")))
    assert (result.ready, result.second_opinion.by, codes(result)) == (True, "as-judge", ["same-as-shipped"])
    assert "chain" in result.findings[0].message
    assert "Node was not found" in result.run_log


@pytest.mark.skipif(sys.platform == "win32", reason="the shim is a shell script")
async def test_a_version_managers_shim_leads_to_node_itself(tmp_path, monkeypatch):
    node, shim = find_node(), tmp_path / "node"
    shim.write_text(f'#!/bin/sh\nexec "{node}" "$@"\n')
    shim.chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path))
    assert node and find_node() == node


@pytest.mark.parametrize(
    ("script", "cause"),
    [
        ('console.log(JSON.stringify({solved: 3, fingerprint: "0123456789abcdef"}))', "0123456789abcdef"),
        ('throw new Error("broken script")', "broken script"),
    ],
)
async def test_a_script_that_differs_or_fails_stops_the_submission(scorer, task, script, cause):
    given = task("t", tactic("omega"))
    given.harness.write_text(script)
    result = await check_ready(scorer, given)
    assert (result.ready, result.blocked_by) == (False, ["harness-disagrees"])
    assert cause in result.findings[0].message


@pytest.mark.skipif(not confinement().active, reason="this system cannot confine a process")
async def test_the_script_cannot_write_in_the_task_folder(scorer, task):
    given = task("t", tactic("omega"))
    target = given.folder / "written"
    given.harness.write_text(f'import fs from "node:fs";\nfs.writeFileSync({json.dumps(str(target))}, "x");')
    result = await check_ready(scorer, given)
    assert "EACCES" in result.second_opinion.summary or "EPERM" in result.second_opinion.summary
    assert not target.exists()


@pytest.mark.parametrize(
    "text",
    [
        'macro "dmi_auto" : tactic => `(tactic| first | omega | rfl) | (simp; done)\n',
        "theorem unused : 1 = 2 := by decide\n" + tactic("omega"),
    ],
    ids=["syntax", "proof"],
)
async def test_any_error_of_lean_in_the_submission_stops_it(scorer, task, text):
    result = await check_ready(scorer, task("t", text))
    assert (result.ready, result.solved, result.blocked_by) == (False, 3, ["lean-error"])


async def test_a_folder_needs_only_the_public_set_and_a_submission(scorer, task):
    folder = task("t", tactic("omega")).folder
    (folder / "task.json").unlink()
    (folder / "tactic.lean").rename(folder / "mine.lean")
    problems = folder / "public-problems.json"
    problems.write_text(problems.read_text("utf-8"), "utf-16")
    result = await check_ready(scorer, named_task(folder))
    assert (result.ready, result.task_id, result.solved) == (True, None, 3)
    assert (Path(result.file).name, result.second_opinion.by) == ("mine.lean", "harness.js")


async def test_a_trap_or_a_tactic_that_lean_refuses_is_not_ready(scorer, task):
    trapped = await check_ready(scorer, task("t1", tactic("first | omega | (simp [twice]; done)")))
    assert (trapped.ready, trapped.blocked_by) == (False, ["goal-definition"])
    public = Selection(problems=str(Path(trapped.file).with_name("public-problems.json")))
    assert (await scorer.score(shipped_tactic("chain"), public)).findings == []
    assert "nothing-closed" in (await check_ready(scorer, task("t2", tactic("omgea")))).blocked_by
    refused = check_rules(task("t3", tactic("sorry")))
    assert (refused.ready, refused.valid, refused.blocked_by) == (False, False, ["sorry"])
