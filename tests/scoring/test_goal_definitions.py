"""In a run, Lean says which names stand for the goal set's definitions."""

import pytest

from harness.text.lines import Lines
from tests.scoring.support import PLAIN, on_one_worker, tactic

pytestmark = on_one_worker("scoring")

PREAMBLE = """def twice : Nat → Nat | 0 => 0 | n + 1 => twice n + 2
private def hidden := 1
def Term := Nat
def finish := 2
def succ := 3
namespace Inner
def deep := 4
def Shut.away := 5
end Inner
open Inner
macro "define " name:ident : command => `(def $name := 6)
define made"""
OWN_TACTICS = """macro "finish" : tactic => `(tactic| rfl)
macro "upto " num next:tactic : tactic => pure next
"""


@pytest.mark.parametrize(
    ("text", "warned"),
    [
        (tactic("first | rfl | simp [twice, hidden]"), [("twice", "twice"), ("hidden", "hidden")]),
        (tactic("first | rfl | induction 1 using twice.induct"), [("twice.induct", "twice")]),
        (f"def a := [`twice, ``twice]\n{PLAIN}", [("`twice", "twice"), ("``twice", "twice")]),
        (tactic("first | rfl | unfold deep"), [("deep", "Inner.deep")]),
        (tactic("first | rfl | unfold made"), [("made", "made")]),
        (f"-- ∀\r\n{tactic('first | rfl | exact ⟨twice⟩')}", [("twice", "twice")]),
        (f"namespace Lean\ndef a (t : Term) := t\nend Lean\n{PLAIN}", []),
        (OWN_TACTICS + tactic("upto 3 finish"), []),
        (f"def a : Nat := .succ (Nat.zero).succ\n{PLAIN}", []),
        (tactic("first | rfl | (intro twice; exact twice)"), []),
    ],
)
async def test_a_name_means_what_lean_takes_it_for(scorer, problems, text, warned):
    report = await scorer.score(text, problems({"sig": ": 1 = 1", "preamble": PREAMBLE}))
    found = [(it.code, Lines(text).text_at(it.span), it.message.split("`")[1]) for it in report.findings]
    assert found == [("goal-definition", *it) for it in warned]
