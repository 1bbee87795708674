"""The files in `stored/` were written by release 0.1.0.

It scored `BEST`, then `first | rfl | simp`, then `omega` on `problems.json`, and then `omega` on three goals
of seed 2.
"""

import hashlib
import shutil
from pathlib import Path

import pytest

from harness.errors import UserError
from harness.goals.selection import Selection
from harness.scoring.history import History
from harness.service.goal_file import is_goal_file, write_goal_file
from harness.service.history import best_text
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
