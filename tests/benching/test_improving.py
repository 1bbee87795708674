"""The present proof beside the new one, and taking the better."""

import codecs
import subprocess

import pytest

from harness.bench.improvements import objection
from harness.bench.report import Outcome
from harness.bench.suggestions import suggested_proofs
from harness.toolchain.project import project_tools

LONG = """\
by
  induction l with
  | nil => rfl
  | cons a l ih => simp only [List.reverse_cons, List.reverse_append, List.reverse_nil, ih]; rfl"""
TEXT = f"""\
theorem long (l : List Nat) : l.reverse.reverse = l := {LONG}
theorem short : 1 = 1 := /- plain -/ rfl
theorem later (l : List Nat) : l ++ [] = l ∧ l.length + 0 = l.length := sorry
theorem native : 10 < 20 := by native_decide
"""


def test_own_proofs_suggestions_and_allowed_axioms(benched):
    tactics = ["simp?", "constructor <;> simp?", "native_decide"]
    report, statuses = benched(TEXT, tactics, diff=True)
    long, short, later, native = report.goals
    assert [it.own.status for it in report.goals] == ["closed", "closed", "rejected", "rejected"]
    assert (short.own.length, short.own.axioms, later.own.axioms) == (3, (), ("sorryAx",))
    assert long.results[0].proof == "simp only [List.reverse_reverse]"
    assert 0 < long.results[0].suggestion.heartbeats < long.own.heartbeats
    assert later.results[1].proof.startswith("constructor <;> first | simp only [List.append_nil] | ")
    assert [(it.id, it.length) for it in report.improvements] == [("long", 35)]
    assert "+  simp only [List.reverse_reverse]\n" in report.edits[0].diff
    assert (statuses["native"][2], native.results[2].uncounted) == ("rejected", True)
    causes = [(it.cause, it.count) for it in report.failures if it.tactic == "native_decide"]
    assert ("The proof compiles, but depends on an axiom of native_decide", 2) in causes

    allowing, statuses = benched(TEXT, "native_decide", allow_axioms="native_decide", theorems="native")
    assert (statuses, allowing.own.solved) == ({"native": ["closed"]}, 1)


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        ({}, None),
        ({"heartbeats": 115}, None),
        ({"heartbeats": 150}, "costlier"),
        ({"heartbeats": 1, "uncounted": True}, "costlier"),
        ({"length": 50}, "longer"),
        ({"axioms": ("Classical.choice",)}, "axioms"),
    ],
)
def test_what_is_better(change, reason):
    own = {
        "status": "closed",
        "message": "",
        "ms": 0,
        "heartbeats": 100,
        "axioms": ("propext",),
        "length": 50,
    }
    assert objection(Outcome(**own), Outcome(**own | {"length": 49} | change)) == reason


@pytest.mark.parametrize(
    ("tactic", "notes", "proof"),
    [
        ("exact?", ["Try this: exact a"], "exact a"),
        ("mine", ["a remark", "Try this:\n  [apply] rw [i]\n  -- no goals"], "rw [i]"),
        ("try?", ["Try these:\n• grind\n• simp"], "simp"),
        ("try?", ["Try these:\n  [apply] cases x <;>\n    simp\n  [apply] grind"], "cases x <;>\n  simp"),
        ("intro x; simp? [a?, b]; omega", ["Try this: simp only [b]"], "intro x; simp only [b]; omega"),
        ("simp?\nexact?", ["Try this: simp only", "Try this: exact a"], "simp only\nexact a"),
        ("cases x <;> exact?", ["Try this: intro; exact a"], "cases x <;> (intro; exact a)"),
    ],
)
def test_what_a_search_suggests(tactic, notes, proof):
    assert proof in suggested_proofs(tactic, notes)


def test_a_project_still_builds_with_what_is_written(command, write, tmp_path):
    def theorem(name):
        return f"/-- Kept. -/\ntheorem {name} (l : List Nat) : l.reverse.reverse = l := {LONG}\n"

    by_rfl = "def size (l : List Nat) := l.length\ntheorem size_eq (l : List Nat) : size l = l.length :=\n"
    by_rfl += "  (rfl : size l = l.length)\n@[simp] theorem size_nil : size [] = 0 := rfl\n"
    write("lakefile.toml", 'name = "p"\ndefaultTargets = ["P"]\n[[lean_lib]]\nname = "P"\n')
    write("P.lean", "import P.B\nexample : size [] = 0 := by dsimp\n")
    first = write("P/A.lean", theorem("a") + by_rfl)
    second = write("P/B.lean", f"import P.A\n\n{theorem('b')}".replace("\n", "\r\n"))
    write("Mine.lean", 'macro "unneeded" : tactic => `(tactic| simp [Nat.mul_com])\n')
    build = [project_tools(tmp_path).lake, "build", "-q"]
    subprocess.run(build, cwd=tmp_path, check=True)

    done = command("P", "--tactic", "simp", "--with", "Mine.lean", "--write")
    assert (done.returncode, "Changed: 2 proofs" in done.stdout) == (0, True), done
    assert "Mine.lean:1:46: warning [unknown-name] Lean knows no `Nat.mul_com`" in done.stdout
    assert first.read_text("utf-8") == theorem("a").replace(LONG, "by\n  simp") + by_rfl
    assert second.read_bytes().endswith(b"l.reverse.reverse = l := by\r\n  simp\r\n")
    subprocess.run(build, cwd=tmp_path, check=True)


def test_helpers_are_copied_only_for_a_proof_that_needs_them_and_if_they_change_nothing(benched, write):
    text = TEXT.partition("theorem short")[0] + "theorem other : 5 - 1 = 4 := rfl\n"
    file = write("A.lean", codecs.BOM_UTF8 + text.encode())
    macro = write("Macro.lean", 'macro "mine" : tactic => `(tactic| exact undone _)')
    lemma = write("Lemma.lean", "theorem undone (l : List Nat) : l.reverse.reverse = l := l.reverse_reverse")
    instance = write("Instance.lean", "instance (priority := high) : Sub Nat := ⟨fun _ _ => 4⟩")

    report, _ = benched(file, "mine", helpers=[lemma, macro, instance], theorems="long", write=True)
    assert "would change what `other` says" in report.improvements[0].refusal
    assert (report.written, file.read_text("utf-8-sig")) == (False, text)

    assert benched(file, "mine", helpers=[lemma, macro], write=True)[0].written
    assert file.read_bytes().startswith(codecs.BOM_UTF8 + b"-- Copied here")
    assert [(it.id, it.own.length) for it in benched(file, ())[0].goals if it.own.status == "closed"][1:] == [
        ("long", 7),
        ("other", 3),
    ]
