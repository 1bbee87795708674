import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import pytest

from harness.errors import UserError
from harness.goals.selection import Selection
from harness.render.history import best_sentence, other_bests
from harness.rules import Finding
from harness.scoring.history import History, database
from harness.service.history import best_text, follow_rename, last_score, runs_of
from harness.tactics import shipped_tactic
from harness.text.lines import Span
from tests.service.support import report_of, result, task_folder

SEED_1 = Selection()


def record(file, text, closed, *, selection=SEED_1, heartbeats=10, findings=()):
    goals = [result(it, "closed" if it in closed else "open", heartbeats=heartbeats) for it in "abc"]
    report = report_of(text, goals, selection.label, findings)
    History(file).record(text, selection, selection.key(), report)
    return report


def test_every_run_is_listed_and_its_text_comes_back_exactly(submission):
    texts = ["one\r\n", "\ufeff∀\0", "one\r\n"]
    for text, selection in zip(texts, [SEED_1, Selection(seed=2), SEED_1], strict=True):
        record(submission, text, "a", selection=selection)
    history = History(submission)
    assert [run.goal_set for run in history.runs()] == ["seed 1", "seed 2", "seed 1"]
    assert [history.text(run) for run in history.runs()] == texts
    assert History(submission.with_name("other.lean")).runs() == []


def test_a_run_is_compared_with_the_last_of_another_text(submission):
    assert record(submission, "one", "ab").change is None
    for _ in range(3):
        assert record(submission, "two", "bc").headline == "2/3 closed (+1, -1)"
    change = record(submission, "three", "a").change
    assert (change.gained, change.lost) == (["a"], ["b", "c"])


@pytest.mark.parametrize("code", ["judge-aborts", "judge-differs"])
def test_the_best_closes_most_at_the_judge_and_then_costs_least(submission, code):
    record(submission, "dear", "ab", heartbeats=30)
    record(submission, "cheap", "ab", heartbeats=10)
    record(submission, "middling", "bc", heartbeats=20)
    record(submission, "weak", "a", heartbeats=1)
    record(submission, "lost", "abc", findings=[Finding.at(Span(1, 1, 1, 1), code, "error", "")])
    assert best_text(submission, SEED_1).text == "cheap"
    assert best_text(submission, Selection(seed=2)) is None


def test_old_runs_are_dropped_with_their_texts_but_never_the_best(submission, monkeypatch):
    monkeypatch.setattr(database, "MAX_RUNS", 3)
    record(submission, "best", "abc")
    for number in range(6):
        record(submission, f"text {number}", "a")
    history = History(submission)
    assert [history.text(run) for run in history.runs()] == ["text 5", "text 4", "text 3", "best"]
    [path] = submission.parent.rglob("*.sqlite")
    with closing(sqlite3.connect(path)) as stored:
        assert stored.execute("SELECT count(*) FROM texts").fetchone() == (4,)


def test_writers_at_once_lose_nothing(submission):
    with ThreadPoolExecutor(6) as pool:
        list(pool.map(lambda number: record(submission, f"text {number}", "a"), range(18)))
    history = History(submission)
    assert {history.text(run) for run in history.runs()} == {f"text {number}" for number in range(18)}


def test_the_last_score_comes_back_and_knows_when_its_goals_have_changed(submission, monkeypatch):
    monkeypatch.chdir(submission.parent)
    problems = submission.with_name("goals.json")
    problems.write_text('[{"id": "a", "sig": ": True"}]')
    assert last_score(submission) is None
    record(submission, "older", "")
    report = record(Path(submission.name), "text", "a", selection=Selection(problems="goals.json"))
    monkeypatch.chdir("/")
    last = last_score(submission)
    assert (last.text, last.report, last.goals_changed()) == ("text", report, False)
    problems.write_text('[{"id": "a", "sig": ": False"}]')
    assert last.goals_changed()
    problems.unlink()
    assert last.goals_changed()


def test_the_history_follows_the_user_to_the_next_task(submission):
    first, second = (task_folder(submission.parent / name) / "tactic.lean" for name in ("t1", "t2"))
    record(first, "good", "ab")
    assert last_score(second) is None
    assert record(second, "baseline", "a").change.lost == ["b"]
    assert best_text(second, SEED_1).text == "good"
    assert best_text(second.with_name("scratch.lean"), SEED_1) is None


@pytest.mark.parametrize("cause", ["newer", "Cannot read"])
def test_a_history_that_cannot_be_read_is_left_alone(submission, cause):
    record(submission, "one", "a")
    [path] = submission.parent.rglob("*.sqlite")
    if cause == "newer":
        with closing(sqlite3.connect(path)) as stored:
            stored.execute("PRAGMA user_version = 3")
    else:
        path.write_bytes(b"damaged" * 100)
    before = path.read_bytes()
    with pytest.raises(UserError, match=cause):
        record(submission, "two", "a")
    assert path.read_bytes() == before


def damage(submission, statement):
    [path] = submission.parent.rglob("*.sqlite")
    with closing(sqlite3.connect(path)) as stored, stored:
        stored.execute(statement)


@pytest.mark.parametrize("value", ["'two'", "x'6f6e66'", "x'ff'", "CAST(x'ff' AS TEXT)", "NULL", "1"])
def test_a_damaged_text_is_not_given_back_and_scoring_it_again_mends_it(submission, value):
    record(submission, "one", "a")
    damage(submission, f"UPDATE texts SET text = {value}")
    with pytest.raises(UserError, match="no longer matches its digest"):
        best_text(submission, SEED_1)
    record(submission, "one", "a")
    assert best_text(submission, SEED_1).text == "one"


@pytest.mark.parametrize(
    "change",
    [
        "run = NULL",
        "run = 1",
        "run = replace(run, 'seed', x'ff')",
        """run = replace(run, '"at":"', '"at":"x')""",
        "closed = '3'",
    ],
)
def test_a_damaged_run_is_reported(submission, change):
    record(submission, "one", "a")
    damage(submission, f"UPDATE runs SET {change}")
    with pytest.raises(UserError, match="Cannot read the history"):
        runs_of(submission)


def test_a_last_score_whose_text_was_changed_is_dropped(submission):
    record(submission, "one", "a")
    damage(submission, """UPDATE last_scores SET score = replace(score, '"one"', '"two"')""")
    assert last_score(submission) is None


def test_a_best_above_the_judges_count_says_so(submission):
    record(submission, "one", "a", findings=[Finding.at(Span(1, 1, 1, 1), "judge-aborts", "error", "")])
    run = best_text(submission, SEED_1).run
    assert all(
        "judge would count fewer" in it for it in (best_sentence(run, "seed 1"), other_bests([run])[0])
    )


def test_a_history_follows_a_rename_there_and_back(submission):
    renamed = submission.with_name("renamed.lean")
    record(submission, "one", "ab")
    follow_rename(submission, renamed)
    assert last_score(renamed).text == "one"
    assert record(renamed, "two", "a").change.lost == ["b"]
    follow_rename(renamed, submission)
    assert [(it.solved, it.file) for it in runs_of(submission)] == [
        (1, str(submission)),
        (2, str(submission)),
    ]
    assert (last_score(submission).text, best_text(submission, SEED_1).text) == ("two", "one")


@pytest.mark.parametrize(
    ("text", "is_moved", "follows"),
    [("a", True, True), ("a", False, False), (shipped_tactic("chain"), True, False)],
    ids=["moved", "copied", "shipped"],
)
def test_a_moved_file_is_known_by_its_text(submission, text, is_moved, follows):
    other = submission.with_name("other.lean")
    for file in (submission, other):
        file.write_bytes(text.encode())
    record(submission, text, "a")
    if is_moved:
        submission.unlink()
    assert (last_score(other) is not None, len(runs_of(other))) == (follows, follows)


def test_saving_the_public_set_beside_a_file_does_not_hide_its_history(submission):
    record(submission, "one", "a")
    submission.with_name("public-problems.json").write_text("[]")
    assert best_text(submission, SEED_1).text == "one"
