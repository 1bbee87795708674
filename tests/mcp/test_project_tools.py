"""The tools for any Lean code."""

import json
import re
import subprocess
from itertools import accumulate

import pytest

from tests.leaneval.solving import workspace

pytestmark = pytest.mark.xdist_group("agent")
PROGRAM = """def double : Nat → Nat
  | 0 => 0
  | n + 1 => double n + 2
theorem double_eq (n : Nat) : double n = 2 * n := by
  sorry
theorem untrue (n : Nat) : double n = n := sorry
"""


def with_edits(text, edits):
    """As the answer's next step says to apply them."""
    starts = list(accumulate((len(it) for it in text.splitlines(keepends=True)), initial=0))
    for (line, column, end_line, end_column), new_text in reversed(edits):
        text = (
            text[: starts[line - 1] + column - 1] + new_text + text[starts[end_line - 1] + end_column - 1 :]
        )
    return text


def edits_of(answer):
    """They must be the same on both sides."""
    [file] = answer.json["edits"]
    edits = [(tuple(it["span"].values()), it["newText"]) for it in file["edits"]]
    written = re.findall(r'^  (\d+):(\d+)-(\d+):(\d+) (".*")$', answer.text, re.MULTILINE)
    assert edits == [(tuple(map(int, span)), json.loads(text)) for *span, text in written]
    return edits


def test_prove_returns_edits_that_compile_and_writes_nothing(agent, lean, tmp_path):
    file = tmp_path / "A.lean"
    file.write_text(PROGRAM, "utf-8")
    answer = agent.call("prove", path=str(file), timeout=120)
    assert [it["status"] for it in answer.json["sorries"]] == ["proved", "false"]
    assert answer.text.startswith("1 of 2 proved, 1 false") and "n = 1" in answer.text
    assert (list(tmp_path.iterdir()), file.read_text("utf-8")) == ([file], PROGRAM)
    file.write_text(with_edits(PROGRAM, edits_of(answer)), "utf-8")
    said = subprocess.run([lean.executable, file], capture_output=True, encoding="utf-8", check=True).stdout
    assert re.findall(r":(\d+):\d+: warning", said) == [str(len(file.read_text("utf-8").splitlines()))]


@pytest.mark.slow
def test_edits_that_do_not_fit_are_left_out_together_and_can_be_asked_for(agent):
    source = "".join(f"theorem t{n} : {n} = {n} := sorry\n" for n in range(30))
    answer = agent.call("prove", source=source, timeout=120)
    assert (answer.json["proved"], answer.json["edits"], "Edits to" in answer.text) == (30, [], False)
    tool, arguments = answer.steps()[0]
    assert "sorry" not in with_edits(source, edits_of(agent.call(tool, **arguments)))


def test_tactics_are_benched_on_any_lean_file(agent, tmp_path):
    (tmp_path / "A.lean").write_text("theorem a (n : Nat) : n < n + 2 := sorry\nexample : 1 = 1 := rfl\n")
    benched = agent.call("bench", path=str(tmp_path / "A.lean"), tactics=["omega", "rfl"])
    assert (benched.json["total"], [it["solved"] for it in benched.json["tactics"]]) == (2, [2, 1])
    assert [it["status"] for it in benched.json["goals"][0]["results"]] == ["closed", "open"]
    assert benched.text.startswith("2 of 2")


def test_a_better_proof_is_offered_and_a_theorem_is_shown_alone_by_the_suggested_calls(agent):
    source = "theorem long (n : Nat) : n = n := by\n  induction n <;> simp\nexample (p : Prop) : p := sorry\n"
    answer = agent.call("bench", source=source, tactics="rfl")
    assert "--diff" not in answer.text
    edits, one = (agent.call(tool, **arguments) for tool, arguments in answer.steps())
    assert "induction" not in with_edits(source, edits_of(edits))
    assert [it["id"] for it in one.json["goals"]] == ["example:3"] and "⊢ p" in one.text


def test_the_proofs_of_many_rows_are_checked_and_the_failures_come_first(agent):
    rows = [{"formal_statement": f"theorem t{n} : {n} < 29 := by", "proof": "decide"} for n in range(30)]
    answer = agent.call("bench", rows=json.dumps(rows))
    assert (answer.json["total"], answer.json["own"]["solved"], answer.json["goals"][0]["id"]) == (
        30,
        29,
        "t29",
    )
    assert len(answer.json["goals"]) + answer.json["omitted"]["goals"] == 30 and "t29" in answer.text
    tool, arguments = answer.steps()[0]
    assert agent.call(tool, **arguments).json["total"] == 1


def test_any_macros_are_profiled_on_any_code(agent, tmp_path):
    (tmp_path / "A.lean").write_text("theorem a : 1 < 2 := sorry\ntheorem b (p : Prop) : p := sorry\n")
    macros = 'macro "mine" : tactic => `(tactic| first | assumption | omega)\n'
    answer = agent.call("profile", source=macros, tactic="mine", on=str(tmp_path))
    assert [it["wins"] for it in answer.json["nodes"]] == [0, 1]
    assert [it["line"] for it in answer.json["openGoals"]] == [2] and "⊢ p" in answer.text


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
