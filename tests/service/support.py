"""Reports and folders for the tests that need no Lean."""

import json
import shutil
from pathlib import Path

from harness.scoring.report import GoalResult
from harness.scoring.summary import summarise


def tactic(body):
    return f'macro "dmi_auto" : tactic => `(tactic| {body})\n'


def result(goal_id, status="closed", **fields):
    usual = {"family": "arith", "hard": False, "sig": ": True", "message": "", "axioms": [], "ms": 1}
    usual |= {"heartbeats": 10, "judge_would_count": status == "closed"}
    return GoalResult(id=goal_id, status=status, **(usual | fields))


def report_of(text, goals, label="seed 1", findings=()):
    return summarise(text, label, list(goals), list(findings), 1.0)


def task_folder(folder, text=None, goals=None, file="tactic.lean"):
    folder.mkdir(parents=True)
    described = {"task_id": folder.name, "challenge": {"id": "lean-proofs", "artifact": {"file": file}}}
    (folder / "task.json").write_text(json.dumps(described))
    if text is not None:
        (folder / file).write_text(text)
    if goals is not None:
        (folder / "public-problems.json").write_bytes(goals.read_bytes())
        shutil.copy(Path(__file__).with_name("harness.js"), folder)
    return folder
