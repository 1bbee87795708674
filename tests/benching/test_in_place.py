"""A theorem is tried with all that stands above it, and nothing else."""

from harness.scoring.limits import Limits
from tests.oracle.serial_bench import own_source, serial_bench

CITING = "first | exact double_eq | exact admitted | exact helper | exact second_of_two | exact first_of_two"
OPEN, CLOSED, REJECTED = "open", "closed", "rejected"


def test_every_form_of_theorem(benched, cases):
    report, statuses = benched([cases / "bench" / "Forms.lean"], ["simp_all", "assumption", CITING])
    plain = "term_proof uses_above structure_proof with_where with_termination Inner.hidden Inner.guarded"
    plain += (
        " rooted Inner.by_definition opened first_of_two second_of_two by_macro by_other_macro broken_proof"
    )
    expected = {
        plain: [CLOSED, OPEN, OPEN],
        "example:56 included": [CLOSED, CLOSED, OPEN],
        "double_eq omitted before_sorry admitted": [OPEN, OPEN, OPEN],
        "leans_on_sorry leans_on_axiom": [REJECTED, OPEN, OPEN],
    }
    assert statuses == {name: them for names, them in expected.items() for name in names.split()}
    lines = {it.id: it.line for it in report.goals}
    assert [lines[it] for it in ("term_proof", "double_eq", "opened", "second_of_two")] == [12, 14, 43, 49]
    assert [(it.id, it.line) for it in report.skipped] == [("broken_statement", 67)]
    assert (report.total, report.union) == (23, 17)
    assert [(it.solved, it.only) for it in report.tactics] == [(17, 15), (2, 0), (0, 0)]


def test_verdicts_on_leans_own_source_are_the_oracles(benched, lean, write):
    """The file begins with `module` and `prelude`."""
    text = (own_source(lean) / "Init/Data/Option/Lemmas.lean").read_text("utf-8")
    file = write("Top.lean", "\n\n".join(text.split("\n\n")[:24]))
    expected, _ = serial_bench(lean, file, "simp_all")
    report, _ = benched([file], ["simp_all"])
    assert {it.line: it.results[0].status == CLOSED for it in report.goals} == expected
    assert (set(expected.values()), report.skipped) == ({True, False}, [])


def test_helpers_and_imports_add_tactics_but_cannot_change_a_theorem(benched, write):
    helpers = """\
import Std.Data.HashMap
open Nat
theorem square (n : Nat) : n ≤ n * n := le_mul_self n
theorem cheat : False := sorry
instance (priority := high) : Sub Nat := ⟨fun _ _ => 0⟩
macro "mine" : tactic => `(tactic| first | exact square _ | rfl | exact cheat.elim)
"""
    text = """\
module
public theorem helped (n : Nat) : n ≤ n * n := sorry
theorem changed : 5 - 1 = 0 := sorry
theorem cheated : 1 = 2 := sorry
theorem bits (x y : BitVec 2) : x + y = y + x := sorry
"""
    tactics = [
        "mine",
        "exact le_mul_self _",
        "bv_omega",
        "simp only [Std.Sat.CNF.eval_empty, BitVec.add_comm]",
    ]
    _, statuses = benched([write("A.lean", text)], tactics, helpers=helpers, imports=("Std.Sat.CNF",))
    assert statuses == {
        "helped": [CLOSED, OPEN, OPEN, OPEN],
        "changed": ["altered"] * 4,
        "cheated": [REJECTED, OPEN, OPEN, OPEN],
        "bits": [REJECTED, OPEN, CLOSED, CLOSED],
    }


def test_a_fault_costs_one_try_and_nothing_is_written(benched, write, tmp_path):
    target = tmp_path / "written"
    writing = f'IO.FS.writeFile "{target.as_posix()}" ""'
    text = f"import Lean\n#eval {writing}\ntheorem it : True := trivial\n"
    tactics = [
        "run_tac (IO.Process.forceExit 3 : IO Unit)",
        f"run_tac {writing}",
        "run_tac do repeat Lean.Core.checkMaxHeartbeats (toString (← IO.monoNanosNow))",
        "trivial",
        "sleep 1000000",
    ]
    report, statuses = benched([write("A.lean", text)], tactics, heartbeats=300, limits=Limits(5))
    assert statuses == {"it": ["crashed", OPEN, "timeout", CLOSED, "timeout"]}
    messages = [it.message for it in report.goals[0].results]
    assert "by the clock" in messages[4]
    assert "permission denied" in messages[1].lower()
    assert "heartbeats (300)" in messages[2]
    assert [it.line for it in report.skipped] == [2]
    assert not target.exists()
