"""The tools for any Lean code."""

import pytest

from tests.leaneval.solving import workspace

pytestmark = pytest.mark.xdist_group("agent")


def test_tactics_are_benched_on_any_lean_file(agent, tmp_path):
    (tmp_path / "A.lean").write_text("theorem a (n : Nat) : n < n + 2 := sorry\nexample : 1 = 1 := rfl\n")
    benched = agent.call("bench", path=str(tmp_path / "A.lean"), tactics=["omega", "rfl"])
    assert (benched.json["total"], [it["solved"] for it in benched.json["tactics"]]) == (2, [2, 1])
    assert [it["status"] for it in benched.json["goals"][0]["results"]] == ["closed", "open"]
    assert benched.text.startswith("2 of 2")


def test_holes_puts_what_is_left_to_do_first(agent, tmp_path):
    heads = [f"theorem t{n} : True" for n in range(100)]
    proofs = "".join(f"{head} := {'sorry' if head == heads[-1] else 'trivial'}\n" for head in heads)
    checked = agent.call("holes", path=str(workspace(tmp_path, heads, proofs) / "Submission.lean"))
    result = checked.json
    assert (result["complete"], result["proved"], result["total"]) == (False, 99, 100)
    assert (len(result["holes"]) + result["omitted"]["holes"], result["holes"][0]["status"]) == (
        100,
        "unfinished",
    )
    assert checked.text.startswith("Not complete: 99/100 holes proved.\nt99  unfinished")
