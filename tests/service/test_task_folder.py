"""Which folders are task folders, and which of their files is the submission."""

import pytest

from harness.errors import UserError
from harness.scoring.task import named_task, read_task, task_of
from harness.service.inputs import choose_goals, locate, submission_at
from harness.service.scaffold import new_submission
from tests.service.support import tactic

OMEGA = tactic("omega")


@pytest.fixture
def folder(tmp_path):
    """folder(*submissions) has the public set, a Lean file that is no submission, and these."""

    def make(*submissions):
        (tmp_path / "public-problems.json").write_text('[{"id": "g", "sig": ": True"}]')
        (tmp_path / "Scratch.lean").write_text("example : True := by dmi_auto\n")
        for name in submissions:
            (tmp_path / name).write_bytes(OMEGA.encode())
        return tmp_path

    return make


@pytest.mark.parametrize(
    ("files", "submission"),
    [
        (["tactic.lean", "old.lean", "baseline.lean"], "tactic.lean"),
        (["mine.lean", "baseline.lean", "._mine.lean"], "mine.lean"),
        (["baseline.lean"], "baseline.lean"),
    ],
)
def test_a_folder_with_the_public_set_stands_for_its_submission(folder, files, submission):
    named = folder(*files)
    found = submission_at(named)
    assert (found.path, found.text) == (named / submission, OMEGA)
    assert choose_goals(found.task).problems == str(named / "public-problems.json")
    assert named_task(named) == found.task == task_of(found.path)


def test_the_baseline_is_never_the_file_to_write(folder):
    named = folder("baseline.lean")
    assert locate(named)[0] == new_submission(named)[0] == named / "tactic.lean"


def test_among_several_submissions_the_user_chooses(folder):
    named = folder("a.lean", "b.lean")
    with pytest.raises(UserError, match=r"a\.lean, b\.lean each define"):
        submission_at(named)
    assert named_task(named / "b.lean").submission == named / "b.lean"
    assert choose_goals(problems=named).problems == str(named / "public-problems.json")


def test_another_programs_task_file_is_ignored(folder):
    named = folder("tactic.lean")
    (named / "task.json").write_text('{"tasks": []}')
    assert read_task(named).id is None


@pytest.mark.parametrize(
    ("described", "cause"),
    [
        (None, "no public-problems.json"),
        ("[]", "no public-problems.json"),
        ("{", "Cannot read"),
        ('{"task_id": "t", "challenge": {"artifact": {"file": "../x.lean"}}}', "not the name of a Lean file"),
    ],
)
def test_any_other_folder_is_refused_with_the_cause(tmp_path, described, cause):
    if described:
        (tmp_path / "task.json").write_text(described)
    with pytest.raises(UserError, match=cause):
        read_task(tmp_path)
    assert task_of(tmp_path / "tactic.lean") is None
