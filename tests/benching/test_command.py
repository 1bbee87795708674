"""What the command shows and how it exits, above all when something goes wrong."""

import json
import signal
import subprocess
import sys
import time

import pytest

from harness import UserError
from harness.attempts.sources import Skipped
from harness.bench.baseline import Baseline
from harness.bench.report import Attempt, BenchGoal
from tests.benching.conftest import COMMAND

TEXT = "theorem one : 1 = 1 := by decide\ntheorem less (n : Nat) : n < n + 1 := sorry\n"


def test_a_misspelt_tactic_loses_nothing_and_a_loss_fails(command, write):
    write("A.lean", TEXT)
    done = command("A.lean", "--tactic", "omega", "--tactic", "omgea", "--json")
    assert (done.returncode, "cannot read the tactic `omgea`" in done.stderr) == (2, True)
    report = json.loads(done.stdout)
    assert (report["union"], report["driver"], report["goals"][0]["results"][0]["proof"]) == (
        2,
        "worker",
        "omega",
    )
    assert report["goals"][0]["own"].keys() == {"status", "message", "ms", "heartbeats", "axioms", "length"}

    write("base.json", done.stdout)
    write("A.lean", TEXT.replace("n < n + 1", "n ≤ n * n"))
    done = command("A.lean", "--tactic", "omega", "--baseline", "base.json")
    assert done.returncode == 1
    assert "0 gained, 1 lost\n  lost   less (A.lean:2) by `omega`" in done.stdout


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--html", "none/page.html"], "no folder"),
        (["--out", "none/out.jsonl"], "Cannot write"),
        (["--baseline", "A.lean"], "not what `bench --json` prints"),
        (["--allow-axiom", "sorryAx"], "cannot be allowed"),
    ],
)
def test_what_can_be_known_is_refused_before_the_run(command, write, arguments, cause):
    write("A.lean", TEXT)
    done = command("A.lean", "--tactic", "sleep 600000", "--goal-timeout", "900", *arguments)
    assert (done.returncode, done.stdout, cause in done.stderr) == (2, "", True)


@pytest.mark.skipif(sys.platform == "win32", reason="Windows sends Ctrl-C to a whole console.")
def test_what_was_finished_is_shown_after_ctrl_c_and_without_its_page(lean, write, tmp_path):
    write("A.lean", TEXT)
    out, pages = tmp_path / "out.jsonl", tmp_path / "pages"
    pages.mkdir()
    arguments = ["A.lean", "--tactic", "first | rfl | sleep 600000", "--goal-timeout", "900", "--json"]
    with subprocess.Popen(
        [*COMMAND, *arguments, "--out", out, "--html", pages / "page.html"],
        cwd=tmp_path,
        stdout=subprocess.PIPE,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        while not (out.exists() and b'"one"' in out.read_bytes()) and process.poll() is None:
            time.sleep(0.1)
        pages.rmdir()
        process.send_signal(signal.SIGINT)
        report = json.load(process.stdout)
    assert (process.returncode, [it["id"] for it in report["goals"]]) == (130, ["one"])
    assert ["interrupted" in report["errors"][0], "Cannot write" in report["errors"][1]] == [True, True]


def test_a_baseline_follows_a_theorem_that_has_moved(write):
    def goal(name, file, line, status):
        result = Attempt(status=status, message="", ms=0, heartbeats=0, axioms=(), length=1, proof=None)
        return BenchGoal(name, file, line, [result], result, digests.get((name, line), ""))

    digests = {("example:9", 9): "first", ("example:15", 15): "second", ("example:1", 1): "new"}
    earlier = [
        ("example:3", "/ci/P/A.lean", "closed"),
        ("example:9", "/ci/P/A.lean", "open"),
        *((it, "/ci/P/A.lean", "closed") for it in ("moved", "deleted", "refused", "main")),
        ("main", "/ci/Q/A.lean", "open"),
        ("unread", "/ci/P/B.lean", "closed"),
    ]
    goals = [{"id": id_, "file": file, "line": 1, "results": [{"status": it}]} for id_, file, it in earlier]
    goals[0]["digest"], goals[1]["digest"] = "first", "second"
    path = write("base.json", json.dumps({"tactics": [{"tactic": "simp"}], "goals": goals}))
    now = [
        goal("example:1", "P/A.lean", 1, "open"),
        goal("example:9", "P/A.lean", 9, "closed"),
        goal("example:15", "P/A.lean", 15, "closed"),
        goal("main", "P/A.lean", 20, "closed"),
        goal("main", "Q/A.lean", 1, "open"),
        goal("moved", "P/C.lean", 1, "timeout"),
        goal("new", "P/C.lean", 2, "closed"),
    ]
    skipped = [Skipped("refused", "", "P/A.lean", 30), Skipped("P/B.lean", "", "P/B.lean")]
    gained, lost = Baseline(path, ["simp"]).compare(now, skipped)
    assert [it.id for it in gained] == ["example:15"]
    assert [(it.id, it.status) for it in lost] == [
        ("moved", "timeout"),
        ("refused", "skipped"),
        ("unread", "skipped"),
    ]
    with pytest.raises(UserError, match="none of these theorems"):
        Baseline(path, ["simp"]).compare(now[-1:], [])
    with pytest.raises(UserError, match="none of these tactics"):
        Baseline(path, ["grind", "omega"])
