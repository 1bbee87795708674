"""The files in `stored/` were written by released versions, and must open whole in every later one.

Commit dbf5cb0 wrote `history/`, the goal file and `set.json`. It scored `BEST`, then `first | rfl | simp`,
then `omega` on `problems.json`, and then `omega` on three goals of seed 2. Commit aa136ca wrote
`history-2.sqlite`, by the same runs without the second, and the results of `bench` and `workspace/`.
"""

import hashlib
import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from harness.bench.plan import Plan
from harness.errors import UserError
from harness.goals.selection import Selection
from harness.leaneval.holes.handout import handout_of
from harness.scoring.history import History
from harness.service.bench import BenchRequest, bench
from harness.service.goal_file import is_goal_file, write_goal_file
from harness.service.history import best_text, last_score
from tests.service.support import report_of, result, tactic, task_folder

STORED = Path(__file__).parent / "stored"
SIX = Selection(problems=str(STORED / "problems.json"))
BEST = tactic("first | omega | (simp; done)")


@pytest.fixture
def scored_before(tmp_path, monkeypatch):
    """Give a file the stored history, in the place where the release kept it."""
    monkeypatch.setenv("DMI_LEAN_DATA", str(tmp_path / "data"))

    def install(file):
        owner = hashlib.sha256(bytes(file.resolve())).hexdigest()[:16]
        return shutil.copytree(STORED / "history", tmp_path / "data" / "history" / owner)

    return install


def test_a_history_opens_whole_and_is_never_changed(scored_before, tmp_path):
    file = tmp_path / "tactic.lean"
    folder = scored_before(file)
    history = History(file)
    assert [run.solved for run in history.runs(SIX.key())] == [3, 2, 4]
    assert {run.goal_set for run in history.runs()} == {"a problems file", "seed 2, 3 goals"}
    assert history.closed_last_time(SIX.key()) == {"g1", "g3", "g4"}
    with pytest.raises(UserError, match="not kept"):
        history.text(history.runs(SIX.key())[1])

    for text, lost in ((tactic("omega"), ["g2"]), (tactic("omega"), ["g2"]), (tactic("decide"), [])):
        report = report_of(text, [result("g4")])
        history.record(text, SIX, SIX.key(), report)
        assert report.change.lost == lost
    assert len(history.runs()) == 7
    assert best_text(file, SIX).text == BEST
    assert best_text(file, Selection(seed=2, count=3)).text == tactic("omega")
    assert all(it.read_bytes() == (folder / it.name).read_bytes() for it in (STORED / "history").iterdir())


def test_history_1_is_read_once(scored_before, tmp_path):
    folder = scored_before(file := tmp_path / "tactic.lean")
    runs = History(file).runs()
    for it in folder.iterdir():
        it.write_text("Never read again.")
    assert History(file).runs() == runs and len(runs) == 4


def test_a_damaged_file_of_history_1_concerns_only_its_goals(scored_before, tmp_path):
    folder = scored_before(file := tmp_path / "tactic.lean")
    (folder / f"{SIX.key()}.json").write_bytes(b"\xff")
    assert best_text(file, Selection(seed=2, count=3)).text == tactic("omega")
    with pytest.raises(UserError, match="Move it away"):
        best_text(file, SIX)


def test_history_2_opens_whole_with_history_1_before_it(scored_before, tmp_path):
    owner = scored_before(file := tmp_path / "tactic.lean").name
    (tmp_path / "data" / "history-2").mkdir()
    store = shutil.copy(STORED / "history-2.sqlite", tmp_path / "data" / "history-2" / f"{owner}.sqlite")
    with closing(sqlite3.connect(store)) as stored, stored:
        stored.execute("UPDATE last_scores SET file = ?", [str(file.resolve())])
    history = History(file)
    runs = history.runs()
    assert [(it.solved, it.total) for it in runs[:3]] == [(1, 3), (3, 6), (4, 6)]
    assert [history.text(it) for it in runs[:3]] == [tactic("omega"), tactic("omega"), BEST]
    assert [it.heartbeats is None for it in runs] == [False] * 3 + [True] * 4
    assert best_text(file, SIX).run == runs[2]
    last = last_score(file)
    assert (last.selection, last.report.solved) == (Selection(seed=2, count=3), 1)


async def test_bench_goes_on_in_results_of_version_1_and_keeps_them(lean, tmp_path):
    out = Path(shutil.copy(STORED / "bench-results-1.jsonl", tmp_path))
    records = out.read_bytes().splitlines()[1:]
    report = await bench(BenchRequest([STORED / "Two.lean"], Plan(("omega",)), out=out))
    stored = {it["goal"]["id"]: it["goal"]["results"][0]["status"] for it in map(json.loads, records[:2])}
    assert {it.id: it.results[0].status for it in report.goals} == stored
    assert out.read_bytes().splitlines()[1 : 1 + len(records)] == records


async def test_an_exported_workspaces_checksums_show_a_change(tmp_path):
    root = shutil.copytree(STORED / "workspace", tmp_path / "modular_1")
    assert not (await handout_of(root)).lost
    (root / "Challenge.lean").write_text("theorem modular_1 : True := by\n  sorry\n")
    assert list((await handout_of(root)).lost) == ["Challenge.lean"]


def test_an_earlier_tasks_history_reaches_the_next_task(scored_before, tmp_path):
    scored_before(task_folder(tmp_path / "t1") / "tactic.lean")
    assert best_text(task_folder(tmp_path / "t2") / "tactic.lean", SIX).text == BEST


def test_a_goal_file_is_recognised_as_ours_and_unedited(tmp_path):
    (tmp_path / "dmi-goals").mkdir()
    old = Path(shutil.copy(STORED / "tactic_g5.lean", tmp_path / "dmi-goals"))
    assert is_goal_file(old.read_text())
    assert write_goal_file(tmp_path / "tactic.lean", BEST, SIX, "g5").path == old


def test_a_generated_problems_file_is_still_its_seed():
    [stored] = Selection(problems=str(STORED / "set.json")).goal_sets()
    [generated] = Selection(seed=7, count=6).goal_sets()
    assert (stored.seed, stored.tier) == (7, "challenge")
    assert [(it.id, it.sig, it.preamble) for it in stored.goals] == [
        (it.id, it.sig, it.preamble) for it in generated.goals
    ]
