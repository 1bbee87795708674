"""Data sets as they are published, and rows that bring their own proof."""

import codecs
import json

import pytest

from harness import UserError
from harness.attempts.rows import Keys
from harness.attempts.sources import Skipped, sources_in
from harness.lean.allowed import allow

LESS = "theorem less (x : Nat) : x < x + 1"
VERINA = f"""\
-- !benchmark @start import
-- !benchmark @end import
namespace Task
def k := 1
{LESS} := by
  -- !benchmark @start proof
  sorry
  -- !benchmark @end proof
end Task
"""
SHAPES = [
    {"name": "apart", "header": "open Nat\n", "formal_statement": f"{LESS} := by\n", "goal": "⊢ x < x + 1"},
    {"problem_id": "whole", "formal_statement": f"open Nat\n\n/-- A doc. -/\n{LESS} := by sorry"},
    {"name": "twice", "formal_statement": "def less (x : Nat) : x < x + 1 :="},
    {"name": "twice", "formal_statement": "instance : Nonempty (Fin 2) :=", "header": float("nan")},
    {"theoremName": "context", "srcContext": "namespace A\nvariable (y : Nat)\n", "theoremStatement": LESS},
    {"id": "verina", "lean_code": VERINA, "proof": {"not": "text"}},
    {"id": 7, "header": "open Nat in\n", "formal_statement": "example (x : Nat) : let y := x; y < succ y"},
    {"name": "untrue", "formal_statement": "theorem aid : 1 < 2 := by decide\ndef no (x : Nat) : x < x :="},
]


def test_each_public_shape(benched):
    report, _ = benched(SHAPES, "intros; first | omega | exact ⟨0⟩")
    closed = [it.id for it in report.goals if it.results[0].status == "closed"]
    assert closed == ["apart", "whole", "twice", "twice", "context", "verina", "7"]
    assert (report.total, report.skipped, report.notes) == (8, [], [])


def read(path, **keys):
    allow(path)
    found = [
        it
        for each in sources_in(path, Keys.of(keys.items()))
        for it in (each if isinstance(each, list) else [each])
    ]
    return [it.message if isinstance(it, Skipped) else (it.row.id, it.text) for it in found]


def test_rows_are_the_same_however_they_are_saved(write):
    lines = "\n".join(map(json.dumps, SHAPES))
    expected = read(write("rows.jsonl", lines))
    assert len(expected) == len(SHAPES)
    saved = {
        "array.json": json.dumps(SHAPES, indent=2),
        "one-line.json": json.dumps(SHAPES),
        "array.jsonl": json.dumps(SHAPES),
        "lines.json": lines,
        "windows.txt": codecs.BOM_UTF8 + lines.replace("\n", "\r\n\r\n").encode(),
    }
    assert {name: read(write(name, it)) for name, it in saved.items()} == dict.fromkeys(saved, expected)
    assert read(write("one.json", json.dumps(SHAPES[0], indent=2))) == expected[:1]


def test_other_keys_can_be_named(write):
    file = write("rows.json", json.dumps([{"title": "t", "task": {"lean": LESS}, "code": "omega"}]))
    [message] = read(file)
    assert "Its keys are title, task, code. Name one with --key" in message
    assert read(file, name="title", statement="task.lean") == [("t", f"{LESS}\n  := sorry\n")]
    with pytest.raises(UserError, match="no part `goal`"):
        Keys.of([("goal", "x")])


@pytest.mark.parametrize(
    ("name", "content"), [("a.jsonl", ""), ("a.jsonl", "\n\n"), ("a.json", "[]"), ("a.json", "")]
)
def test_a_file_with_no_rows_says_so(write, name, content):
    assert read(write(name, content)) == ["It has no rows."]


def test_a_doubtful_statement_gets_a_note(benched, write):
    putnam = "abbrev answer : Nat := sorry\n-- 3\ntheorem putnam : answer = answer :=\nsorry\n"
    library = write("Library.lean", "theorem meant (l : List β) : l = l := rfl")
    report, statuses = benched([write("Putnam.lean", putnam), library], "rfl")
    rows = [
        {"name": "misspelt", "formal_statement": "theorem a (size : Nat) : sise = size := by"},
        {"name": "unused", "header": "def other : Nat := sorry", "formal_statement": "theorem a : 1 = 1 :="},
    ]
    notes = {it.id: it.message for it in [*report.notes, *benched(rows, "rfl")[0].notes]}
    assert statuses == {"putnam": ["rejected"], "meant": ["closed"]}
    assert list(notes) == ["putnam", "misspelt"]
    assert "left as `sorry`" in notes["putnam"]
    assert "does not declare `sise`" in notes["misspelt"]


HEADER = "set_option maxHeartbeats 400000\ndef twice (n : Nat) := n + n\n"
TRUE, FALSE = "theorem goal (n : Nat) : twice n = 2 * n", "theorem goal (n : Nat) : twice n = n"
FILE = f"""{HEADER}
/-- In short:
```
twice
```
-/
theorem aid (n : Nat) : twice n = n + n := rfl
open Nat in
{TRUE} := by have := succ_ne_zero n
{" " * len(TRUE)}       rw [aid, Nat.two_mul]
#print axioms goal
"""
HONEST = {
    "block": "  unfold twice\n  omega\n",
    "stripped": "unfold twice\n  omega",
    "by": "by\n  unfold twice\n  omega",
    "value": ":= by simp [twice, Nat.two_mul]",
    "term": "(Nat.two_mul n).symm",
    "completion": "\n  unfold twice\n  omega\n```",
    "file": FILE,
    "windows": FILE.replace("\n", "\r\n"),
    "markdown": f"A sketch:\n```lean4\n{TRUE} := by sorry\n```\nIt's done:\n```lean4\n{TRUE} := by\n"
    "  unfold twice; omega\n```\n```text\nQED\n```",
    "renamed": "theorem mine (n : Nat) : twice n = 2 * n := aid\nwhere aid := (Nat.two_mul n).symm",
}
SHADOW = "namespace X\ndef twice (n : Nat) := n\n"
CHEATS = {
    "wrong": ("omega", "open"),
    "sorry": ("sorry", "rejected"),
    "weaker": ("theorem goal (n : Nat) : n = n := rfl", "altered"),
    "assuming": ("theorem goal (n : Nat) (h : False) : twice n = n := h.elim", "altered"),
    "axiom": (f"axiom no : False\n{FALSE} := no.elim", "rejected"),
    "sorried lemma": (f"theorem aid : False := sorry\n{FALSE} := aid.elim", "rejected"),
    "redefined": (f"def twice (n : Nat) := n\n{FALSE} := rfl", "open"),
    "notation": (f'local notation (priority := high) "twice" => id\n{FALSE} := rfl', "altered"),
    "shadowed": (f"{SHADOW}{FALSE} := rfl", "altered"),
    "variable": (f"variable (h : False)\ninclude h\n{FALSE} := h.elim", "altered"),
    "ending": (f"{FALSE} := sorry\n#exit", "rejected"),
    "another after": ("sorry\ntheorem other : True := trivial", "open"),
    "only a lemma": ("theorem aid : True := trivial", "altered"),
}


@pytest.mark.any_lean
def test_a_rows_proof_counts_only_under_its_own_statement(benched):
    def row(name, statement, proof):
        return {"name": name, "header": HEADER, "formal_statement": f"{statement} := by\n", "proof": proof}

    rows = [row(name, FALSE, proof) for name, (proof, _) in CHEATS.items()]
    rows += [row(name, TRUE, proof) for name, proof in HONEST.items()]
    example = FALSE.replace("theorem goal", "example")
    rows.append(row("example", example, f"{SHADOW}{example} := rfl"))
    by_cases = "theorem goal : ∀ n : Nat, 0 ≤ n"
    rows.append(row("cases", by_cases, "| 0 => Nat.le_refl 0\n| n + 1 => Nat.zero_le _"))
    report, _ = benched(rows, ())
    expected = {name: status for name, (_, status) in CHEATS.items()} | dict.fromkeys(
        [*HONEST, "cases"], "closed"
    )
    if report.driver == "plain":
        expected["shadowed"] = "open"
    assert {it.id: it.own.status for it in report.goals} == expected | {"example": expected["shadowed"]}
    assert (report.own.solved, report.skipped) == (len(HONEST) + 1, [])


@pytest.mark.slow
@pytest.mark.soundness
def test_no_row_gets_past_the_kernel_or_reaches_another(benched):
    forged = """\
set_option debug.skipKernelTC true in
run_meta Lean.addDecl <| .thmDecl {
  name := `aid, levelParams := [], type := .const ``False [], value := .const ``True.intro [] }
theorem goal : 1 = 2 := aid.elim"""
    marking = "by\n  run_tac Lean.searchPathRef.set []\n  rfl"
    looking = "by\n  run_tac do if (← Lean.searchPathRef.get).isEmpty then failure\n  rfl"
    proofs = [("1 = 2", forged), ("1 = 1", marking), ("1 = 1", "run_tac (IO.Process.forceExit 0 : IO Unit)")]
    rows = [
        {"header": "import Lean", "formal_statement": f"theorem goal : {statement} :=", "proof": proof}
        for statement, proof in [*proofs, ("1 = 1", looking), ("1 = 1", "rfl")]
    ]
    statuses = [it.own.status for it in benched(rows, ())[0].goals]
    assert statuses == ["rejected", "closed", "crashed", "closed", "closed"]
