"""Each kind of source, and what is wrong with one."""

import codecs
import json
import subprocess
import sys

import pytest

from harness.errors import UserError
from harness.toolchain.project import project_tools

ROWS = [
    {"name": "bare", "header": "def k := 3\n", "formal_statement": "theorem a : k = 3 := by"},
    {"name": "admitted", "header": "def k := 4\n", "formal_statement": "theorem a : k = 3 := by sorry"},
    {"name": "comment", "formal_statement": "/-- Why. -/\ntheorem b : 1 = 1 := by -- so"},
    {"name": "ill_typed", "formal_statement": "theorem c : Nat.nothing := by"},
    {"name": "bad_header", "header": "open Nowhere", "formal_statement": "theorem d : 1 = 1 := by"},
    {"name": "empty"},
]


def test_a_bad_file_or_row_costs_only_itself(benched, write, tmp_path):
    saved = codecs.BOM_UTF8 + b"-- Saved on Windows.\r\nexample : 2 = 2 := sorry\r\n"
    good = write("some code/in ü/A.lean", saved)
    write("some code/Latin.lean", b"-- \xe9")
    write("some code/.hidden/B.lean", "example : 1 = 1 := rfl")
    rows = write("rows.jsonl", "\r\n".join(["{torn", "", *map(json.dumps, ROWS)]))
    problems = write("goals.json", json.dumps([{"id": "goal", "sig": ": j = 1", "preamble": "def j := 1"}]))
    report, statuses = benched([tmp_path / "some code", good, rows, problems], ["rfl"])
    assert statuses == {
        "example:2": ["closed"],
        "bare": ["closed"],
        "admitted": ["open"],
        "comment": ["closed"],
        "goal": ["closed"],
    }
    assert [it.line for it in report.goals] == [2, 3, 4, 5, 1]
    assert [(it.total, it.union) for it in report.files] == [(1, 1), (3, 2), (1, 1)]
    causes = {"Latin.lean": "UTF-8", "rows.jsonl:1": "JSON"}
    causes |= {"ill_typed": "Nat.nothing", "bad_header": "Nowhere", "empty": "formal_statement"}
    for skipped, (name, cause) in zip(report.skipped, causes.items(), strict=True):
        assert skipped.id.endswith(name)
        assert cause in skipped.message
    assert good.read_bytes() == saved


@pytest.mark.skipif(sys.platform == "win32", reason="Windows lets few users make links.")
def test_a_link_in_a_folder_shows_no_secret(benched, write, tmp_path):
    write("code/A.lean", "example : 1 = 1 := rfl")
    (tmp_path / "code/B.lean").symlink_to(write("netrc", "example : hunter2 + 1.nothing := rfl"))
    (tmp_path / "code/C.lean").symlink_to(write("Elsewhere.lean", "theorem linked : 2 = 2 := rfl"))
    report, statuses = benched(tmp_path / "code", ["rfl"])
    assert (list(statuses), "hunter2" in repr(report)) == (["example:1", "linked"], False)
    assert [it.message for it in report.skipped] == ["It is a link to something that is not Lean's."]


def test_a_tactic_is_nothing_but_a_tactic(benched, write):
    with pytest.raises(UserError, match="cannot read the tactic `skip #exit`"):
        benched([write("A.lean", "example : True := trivial")], ["trivial", "skip\n#exit"])


def test_a_lake_project(benched, write, tmp_path, lean):
    root, out = tmp_path / "project", tmp_path / "out.jsonl"
    lakefile = 'name = "p"\nleanOptions = {autoImplicit = false}\n[[lean_lib]]\nname = "P"\n'
    write("project/lakefile.toml", lakefile)
    write("project/P/Defs.lean", "def k := 3")
    text = "import P.Defs\ntheorem it : k = 3 := sorry\ntheorem loose : n = n := rfl"
    file = write("project/P/Uses.lean", text)

    def build(tactic):
        write("project/P/Mine.lean", f'macro "mine" : tactic => `(tactic| {tactic})')
        subprocess.run([project_tools(root).lake, "build", "-q", "P.Defs", "P.Mine"], cwd=root, check=True)

    def run():
        return benched([file], ["mine"], imports=("P.Mine",), out=out)

    with pytest.raises(UserError, match="Run `lake build`"):
        run()
    build("skip")
    report, statuses = run()
    assert (statuses, [it.id for it in report.skipped]) == ({"it": ["open"]}, ["loose"])
    write("project/P/Mine.lean", "-- Edited.")
    with pytest.raises(UserError, match="Run `lake build`"):
        run()
    build("rfl")
    assert run()[1] == {"it": ["closed"]}

    write("project/lean-toolchain", "leanprover/lean4:v4.9.0\n")
    with pytest.raises(UserError, match=r"4\.20"):
        run()
