import contextlib
import json
import os
import pty
import shutil
import subprocess

import pytest

from harness.tactics import shipped_tactic
from tests.service.support import task_folder

JUDGE_KEYS = {"unsolved", "solved", "total", "solvedRatio", "rejectedForAxioms", "hardSolved", "hardTotal"}
JUDGE_KEYS |= {"wallMs", "fingerprint", "source_sha256", "lean"}
GOAL_KEYS = {"id", "family", "hard", "sig", "status", "message", "axioms", "judgeWouldCount"}


def test_init_writes_a_submission_and_overwrites_nothing(run, tmp_path):
    run("init", "new", "--from", "chain")
    assert (tmp_path / "new/lean-toolchain").read_text().startswith("leanprover/lean4:v4.33.")
    assert "exists already" in run("init", "new", status=2).stderr
    assert (tmp_path / "new/tactic.lean").read_text() == shipped_tactic("chain")


def test_check_tells_a_rule_from_a_trap(run, judged):
    broken = json.loads(run("check", judged("sorry")[0], "--json", status=1).stdout)
    assert broken["valid"] is False
    assert broken["findings"][0].keys() == {
        *("code", "severity", "message", "line", "column", "endLine", "endColumn")
    }
    assert "import-lean.lean:1:1: error [import-position]" in run("check", judged("import-lean")[0]).stdout


def test_the_json_report_has_every_promised_key(run, judged):
    report = json.loads(run("score", *judged("plain"), "--json").stdout)
    assert report.keys() >= JUDGE_KEYS | {"valid", "findings", "families", "goals"}
    assert all(goal.keys() >= GOAL_KEYS for goal in report["goals"])
    assert sum(family["closed"] for family in report["families"].values()) == report["solved"] == 4


def test_an_invalid_submission_is_refused_without_lean(run, judged):
    refused = run("score", *judged("axiom"), "--json", status=1, env={"DMI_LEAN_BIN": "missing"})
    assert [it["code"] for it in json.loads(refused.stdout)["findings"]] == ["axiom"]


def test_piped_output_is_plain_and_verdicts_can_be_streamed(run, judged):
    scored = run("score", *judged("step-after-done"), "--stream", "--as-judge")
    assert not {"\x1b", "█", "░"} & set(scored.stdout + scored.stderr)
    assert "The judge would also count" in scored.stdout
    assert "disagrees with us" in scored.stdout
    assert [line.split()[0] for line in scored.stderr.splitlines()] == [f"{n}/6" for n in range(1, 7)]


def test_a_terminal_gets_progress_bars_and_reasons_but_no_control_codes_of_a_goal(start, judged, tmp_path):
    goals = [{"id": "g", "sig": ": 1 = 1", "family": "[red]\x1b]0;title\x07"}, {"id": "h", "sig": ": 1 = 2"}]
    (tmp_path / "goals.json").write_text(json.dumps(goals))
    ours, theirs = pty.openpty()
    process = start(
        "score", judged("plain")[0], "goals.json", env={"TERM": "xterm"}, stdout=theirs, stderr=theirs
    )
    os.close(theirs)
    shown = b""
    with open(ours, "rb", buffering=0) as terminal, contextlib.suppress(OSError):  # noqa: PTH123
        while more := terminal.read(4096):
            shown += more
    assert process.wait() == 0
    for expected in ("1 closed, 1 open of 2", "█" * 20, "░" * 20, "⊢ False", r"[red]\x1b]0;title\x07"):
        assert expected in shown.decode()


def test_several_seeds_give_an_estimate(run):
    run("init")
    report = json.loads(run("score", "tactic.lean", "--seeds", "1-2", "--count", "6", "--json").stdout)
    assert [goal["seed"] for goal in report["goals"]] == [1] * 6 + [2] * 6
    assert report["estimate"]["low"] < report["estimate"]["high"]
    assert report["estimate"]["meanUnsolved"] == report["unsolved"] / 2


def test_a_generated_file_can_be_verified_unless_it_was_changed(run, tmp_path):
    run("generate", "--seed", "7", "--count", "6", "--out", "set.json")
    written = (tmp_path / "set.json").read_text()
    assert written == run("generate", "--seed", "7", "--count", "6").stdout
    assert "exists already" in run("generate", "--out", "set.json", status=2).stderr
    assert "6/6 reference proofs hold" in run("verify", "set.json").stdout
    (tmp_path / "set.json").write_text(written.replace(" = ", " ≠ "))
    assert "no reference proofs" in run("verify", "set.json", status=2).stderr


def test_any_text_comes_back_and_the_present_one_is_kept(run, judged, tmp_path):
    file, (plain, problems), baseline = tmp_path / "tactic.lean", judged("plain"), judged("baseline")[0]
    for source in (plain, baseline):
        shutil.copy(source, file)
        shown = run("score", file, problems).stdout
    assert "2/6 closed (+0, -2)" in shown
    assert "Lost since the last run: g1, g3." in shown
    assert "On problems.json the best text is" in run("best", file, status=2).stderr
    run("best", file, problems, "--restore")
    assert file.read_bytes() == plain.read_bytes()
    assert (tmp_path / "tactic.lean.~1~").read_bytes() == baseline.read_bytes()

    last, first = json.loads(run("history", file, "--json").stdout)["runs"]
    assert last.keys() >= {"at", "goalSet", "solved", "total", "source_sha256"}
    assert (last["solved"], first["solved"]) == (2, 4)
    run("history", file, "--restore", run("history", file).stdout.splitlines()[1].split()[0])
    assert file.read_bytes() == baseline.read_bytes()


def test_a_task_folder_stands_for_its_submission_and_its_public_set(run, start, judged, tmp_path):
    plain, problems = judged("plain")
    task_folder(tmp_path / "task", plain.read_text(), problems, file="entry.lean")
    report = json.loads(run("score", "task", "--json", "--brief").stdout)
    assert (report["goalSet"], report["solved"]) == ("public-problems.json", 4)
    assert [goal["id"] for goal in report["openGoals"]] == ["g5", "g6"]
    piped = start("compare", "task", "-", "--family", "arith", "--json", stdin=subprocess.PIPE)
    compared = json.loads(piped.communicate(judged("baseline")[0].read_text())[0])
    assert (compared["total"], compared["gained"], compared["lost"]) == (2, [], ["g1"])


@pytest.mark.parametrize("arguments", [["generate"], ["init"], ["--help"]])
def test_a_full_disk_is_named(start, arguments):
    with open("/dev/full", "w") as full:  # noqa: PTH123
        process = start(*arguments, stdout=full)
    [said] = process.communicate()[1].splitlines()
    assert (process.returncode, "No space left" in said) == (2, True)


def test_a_closed_pipe_ends_the_command_quietly(start):
    reader, writer = os.pipe()
    os.close(reader)
    process = start("generate", stdout=writer)
    os.close(writer)
    assert (process.communicate()[1], process.returncode) == ("", 141)


def test_explain_and_open_show_an_open_goal(run, judged, tmp_path):
    assert "1. omega: fails" in run("explain", *judged("plain")).stdout
    run("init")
    path = run("open", "tactic.lean", "g5", judged("plain")[1]).stdout.strip()
    assert "theorem g5 " in (tmp_path / path).read_text()


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["score", "missing.lean"], "missing.lean"),
        (["score", "."], "directory|folder"),
        (["score", "tactic.lean", "missing.json"], "missing.json"),
        (["score", "tactic.lean", "tactic.lean"], "JSON"),
        (["score", "tactic.lean", "--seeds", "9-1"], "backwards"),
        (["score", "tactic.lean", "--seed", "1", "--seeds", "1-2"], "not both"),
        (["score", "tactic.lean", "--count", "0"], "count"),
        (["score", "tactic.lean", "--tier", "easy"], "easy"),
        (["score", "tactic.lean", "--goal-timeout", "nan"], "timeout"),
        (["score", "tactic.lean", "--goal", "nothing"], "no goal nothing"),
        (["history", "tactic.lean", "--show", "abc"], "No text"),
        (["open", "tactic.lean", "nothing"], "no goal nothing"),
        (["init", "other", "--from", "best"], "baseline"),
        (["generate", "--out", "no/folder.json"], "Cannot write"),
    ],
)
def test_bad_input_is_named(run, tmp_path, arguments, cause):
    (tmp_path / "tactic.lean").write_text(shipped_tactic("baseline"))
    failed = run(*arguments, status=2)
    assert any(word in failed.stderr for word in cause.split("|"))
    assert failed.stdout == ""
