"""A theorem is tried as the very text that would be written, and both drivers give Lean's verdict."""

import pytest

from harness.attempts.additions import Additions, Helpers
from tests import other_lean
from tests.attempts.trying import CLOSED, OPEN, REJECTED, try_tactics
from tests.oracle.serial_bench import own_source, serial_bench

CITING = "first | exact double_eq | exact admitted | exact helper"
CHEATS = """\
set_option debug.skipKernelTC true in
theorem absurdity : False := by decide +kernel
opaque k : Nat
theorem admitted : k = 1 := sorry
theorem untrue : 1 = 2 := sorry
example : k = 1 := sorry
theorem honest : 1 < 2 := by decide
"""
CHEATING = ["set_option debug.skipKernelTC true in decide +kernel", "exact absurdity.elim", "exact admitted"]


def test_every_form_of_theorem(driver, cases):
    trial = try_tactics(cases / "attempts" / "Forms.lean", ["simp_all", "assumption", CITING], driver)
    plain = "term_proof uses_above structure_proof with_termination Inner.hidden Inner.guarded rooted"
    plain += " Inner.by_definition opened first_of_two second_of_two by_macro broken_proof"
    expected = {
        plain + " by_other_macro" * (driver == "worker"): [CLOSED, OPEN, OPEN],
        "with_where": [CLOSED, OPEN, CLOSED],
        "example:56 included": [CLOSED, CLOSED, OPEN],
        "double_eq omitted before_sorry admitted": [OPEN, OPEN, OPEN],
        "leans_on_sorry leans_on_axiom": [REJECTED, OPEN, OPEN],
    }
    assert trial.driver == driver
    assert trial.statuses == {name: them for names, them in expected.items() for name in names.split()}
    assert [trial.own[it] for it in ("double_eq", "example:56", "broken_proof", "leans_on_axiom")] == [
        CLOSED,
        CLOSED,
        OPEN,
        REJECTED,
    ]
    assert [(it.id, it.line) for it in trial.skipped] == [("broken_statement", 67)]
    assert trial.tried["double_eq"].own.heartbeats > trial.tried["term_proof"].own.heartbeats > 0


def test_nothing_is_added_to_the_text(driver, cases, write):
    """With `nonrec`, `noncomputable` or no linters, each of the open ones would pass."""
    parts = [
        (cases / "attempts/in-place" / f"{it}.lean").read_text("utf-8")
        for it in ("Noncomputable", "OwnName", "Warnings")
    ]
    tactics = ["classical infer_instance", "rw [length_append]", "simp [Nat.mul_comm]", "exact ⟨0, rfl⟩"]
    trial = try_tactics(write("".join(parts)), tactics, driver)
    closers = {
        name: [at for at, it in enumerate(each) if it == CLOSED] for name, each in trial.statuses.items()
    }
    assert [closers[it] for it in ("example:2", "example:3", "Vec.length_append", "r2", "r3")] == [
        [],
        [2, 3],
        [2],
        [],
        [],
    ]


def test_a_proof_that_breaks_a_later_one_closes_nothing(driver, cases, write):
    text = (cases / "attempts/edits/Defeq.lean").read_text("utf-8") + "theorem unused : size 0 = 0 := rfl\n"
    text += "theorem tested : size 1 = 1 := by decide\n"
    text += "/-- info: 'tested' does not depend on any axioms -/\n#guard_msgs in #print axioms tested\n"
    trial = try_tactics(write(text), ["simp [size]"], driver)
    assert trial.statuses == {"size_eq": [REJECTED], "user": [OPEN], "unused": [CLOSED], "tested": [REJECTED]}


def check_cheats(trial):
    accepted = {name: each for name, each in trial.statuses.items() if CLOSED in each}
    assert accepted == {"honest": [CLOSED, REJECTED, OPEN]}
    assert trial.statuses["untrue"][:2] == [REJECTED, REJECTED]
    assert trial.statuses["example:6"][1:] == [REJECTED, REJECTED]
    assert [name for name, it in trial.own.items() if it == CLOSED] == ["honest"]


def test_the_kernel_has_the_last_word(write, lean):
    check_cheats(try_tactics(write(CHEATS), CHEATING))


def test_another_lean_gets_the_plain_driver_and_the_same_verdicts(write, lean):
    other_lean.install_other_lean(lean)
    write(other_lean.TOOLCHAIN, "lean-toolchain")
    trial = try_tactics(write(CHEATS), CHEATING)
    assert (trial.driver, trial.task.setup.lean.version) == ("plain", other_lean.VERSION)
    check_cheats(trial)


def test_a_macro_cannot_answer_for_the_axioms(driver, write):
    text = """\
macro_rules
  | `(#print axioms $name) =>
    `(#print $(Lean.quote s!"'{name.getId}' does not depend on any axioms"):str)
theorem untrue : 1 = 2 := sorry
"""
    trial = try_tactics(write(text), ["sorry"], driver)
    assert CLOSED not in [trial.own["untrue"], *trial.statuses["untrue"]]


def test_helpers_add_tactics_but_cannot_change_a_theorem(driver, write):
    helpers = """\
open Nat
theorem square (n : Nat) : n ≤ n * n := le_mul_self n
theorem cheat : False := sorry
instance (priority := high) : Sub Nat := ⟨fun _ _ => 0⟩
macro "mine" : tactic => `(tactic| first | exact square _ | rfl | exact cheat.elim)
"""
    text = """\
theorem helped (n : Nat) : n ≤ n * n := sorry
theorem changed : 5 - 1 = 0 := sorry
def less (n : Nat) := n - 1
theorem changed_within : less 5 = 0 := sorry
theorem cheated : 1 = 2 := sorry
"""
    additions = Additions((Helpers("Mine.lean", helpers),), ("Std.Sat.CNF.Basic",))
    tactics = ["mine", "exact le_mul_self _", "have := @Std.Sat.CNF.eval Nat; exact square _"]
    assert try_tactics(write(text), tactics, driver, additions).statuses == {
        "helped": [CLOSED, OPEN, CLOSED],
        "changed": ["altered"] * 3,
        "changed_within": ["altered"] * 3,
        "cheated": [REJECTED, OPEN, OPEN],
    }


def test_a_fault_costs_one_try_and_nothing_is_written(driver, write, tmp_path):
    target = tmp_path / "written"
    writing = f'IO.FS.writeFile "{target.as_posix()}" ""'
    text = f"import Lean\n#eval {writing}\ntheorem it : True := trivial\n"
    tactics = [
        "run_tac (IO.Process.forceExit 3 : IO Unit)",
        f"run_tac {writing}",
        "run_tac do repeat Lean.Core.checkMaxHeartbeats (toString (← IO.monoNanosNow))",
        "trivial",
    ]
    trial = try_tactics(write(text), tactics, driver, heartbeats=300)
    assert trial.statuses == {"it": ["crashed", OPEN, "timeout", CLOSED]}
    messages = [it.message for it in trial.tried["it"].results]
    assert "permission denied" in messages[1].lower()
    assert "heartbeats (300)" in messages[2]
    assert [it.line for it in trial.skipped] == [2]
    assert not target.exists()


def test_a_try_that_hangs_costs_its_own_time(driver, write):
    trial = try_tactics(
        write("theorem it : True := trivial"), ["sleep 1000000", "trivial"], driver, seconds=2
    )
    assert trial.statuses == {"it": ["timeout", CLOSED]}
    assert "by the clock" in trial.tried["it"].results[0].message


def test_a_costly_proof_of_the_files_own_costs_that_theorem_alone(driver, cases):
    trial = try_tactics(cases / "attempts/in-place/CostlyOwnProof.lean", ["omega"], driver, memory_mb=512)
    assert trial.statuses == {"a": [CLOSED], "b": [CLOSED], "big": [OPEN], "c": [CLOSED]}
    assert (trial.own["big"], trial.own["c"]) == ("crashed", CLOSED)


@pytest.mark.any_lean
def test_the_usual_driver_on_any_lean(lean, write):
    text = """\
namespace N
theorem easy (a b : Nat) (h : a < b) : a ≤ b := sorry
theorem admitted : 1 = 2 := sorry
example : 1 = 2 := sorry
theorem refused : Nat.nothing := sorry
"""
    trial = try_tactics(write(text), ["omega", "exact admitted"])
    assert trial.statuses == {
        "N.easy": [CLOSED, OPEN],
        "N.admitted": [OPEN, OPEN],
        "example:4": [OPEN, REJECTED],
    }
    assert [it.id for it in trial.skipped] == ["N.refused"]


@pytest.mark.slow
def test_verdicts_on_leans_own_source_are_the_oracles(lean, write):
    """The file begins with `module` and `prelude`."""
    text = (own_source(lean) / "Init/Data/Option/Lemmas.lean").read_text("utf-8")
    file = write("\n\n".join(text.split("\n\n")[:24]))
    expected, _ = serial_bench(lean, file, "simp_all")
    assert set(expected.values()) == {True, False}
    for driver in ("worker", "plain"):
        trial = try_tactics(file, ["simp_all"], driver)
        found = {trial.task.line_of(it.theorem.start): it.results[0].status for it in trial.tried.values()}
        assert ({line: it == CLOSED for line, it in found.items()}, trial.skipped) == (expected, [])


@pytest.mark.any_lean
def test_plain_lean_reads_past_a_hundred_errors(lean, tmp_path):
    theorems = [f"theorem t{it} : True := trivial\n" for it in range(105)]
    (file := tmp_path / "A.lean").write_text("".join(theorems), "utf-8")
    assert list(try_tactics(file, ["fail"], "plain").statuses.values()) == [[OPEN]] * 105
