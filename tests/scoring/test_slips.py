"""An ordinary slip gets one message, on the slip."""

import pytest

from harness.errors import UserError
from harness.goals.selection import Selection
from harness.scoring.limits import Limits
from harness.text.lines import Lines
from tests.scoring.support import PLAIN, closed, findings, on_one_worker, tactic

pytestmark = on_one_worker("scoring")


@pytest.mark.parametrize(
    ("text", "code", "line"),
    [
        (tactic("first\n  | rfl\n  | (simp <;> omega\n  | grind"), "unmatched-bracket", 3),
        (tactic("first\n  | rfl\n  | omgea\n  | grind"), "lean-error", 3),
        (f"// name: mine\n{PLAIN}", "not-a-comment", 1),
        (f"{PLAIN}/-- a note -/\n", "unfinished-command", 2),
    ],
)
async def test_a_slip_of_syntax_is_told_once(scorer, text, code, line):
    report = await scorer.score(text, Selection(seeds=(1, 2), count=2))
    assert [(it.code, it.line) for it in report.findings] == [(code, line)]
    assert not any("implemented" in goal.message for goal in report.goals)


@pytest.mark.parametrize(
    ("step", "name", "advice"),
    [
        ("rw [Nat.mul_com]", "Nat.mul_com", "`Nat.mul_comm`"),
        ("simp only [← Lst.append_assoc, Nat.add_comm]", "Lst.append_assoc", "`List.append_assoc`"),
        ("exact (Nat.le_trnas ‹_› ‹_›).symm", "Nat.le_trnas", "`Nat.le_trans`"),
        ("grind [my_lema]", "my_lema", "`my_lemma`"),
        ("apply later", "later", "defined below"),
    ],
)
async def test_a_name_that_stands_for_nothing_is_found(scorer, problems, step, name, advice):
    text = (
        f"theorem my_lemma : True := trivial\n{tactic(f'first | rfl | {step}')}theorem later : 1 = 1 := rfl"
    )
    [finding] = (await scorer.score(text, problems(": 1 = 1"))).findings
    assert (finding.code, Lines(text).text_at(finding.span)) == ("unknown-name", name)
    assert advice in finding.message


async def test_names_that_are_bound_or_are_not_constants_are_left_alone(scorer, problems):
    steps = [
        "(intro h; rename_i x; exact h.symm x)",
        "(have := Nat.le_refl 0; simp [this, reduceIte, Nat.reduceAdd, bitvec_to_nat, List.map.eq_1])",
        "(induction ‹Nat› with | zero => rfl | succ n ih => exact (fun (k, _) => ih k) n)",
        "(obtain ⟨a, b⟩ := ‹_›; exact Nat.add_comm a b |>.symm)",
        "exact match 0 with | Nat.succ m => f m | _ => Nat.lt_irrefl.eq_1 where_not",
        "(open List in simp [append_assoc])",
    ]
    text = "".join(f'macro "step{n}" : tactic => `(tactic| {it})\n' for n, it in enumerate(steps)) + PLAIN
    text += 'set_option hygiene false in\nmacro "loose" : tactic => `(tactic| exact h)\n'
    report = await scorer.score(text, problems(": 1 = 1"))
    assert [Lines(text).text_at(it.span) for it in report.findings] == ["f", "where_not"]


async def test_a_closing_fail_tells_what_the_alternatives_said(scorer, problems):
    [goal] = (await scorer.score(tactic("first | omega | simp | fail"), problems("(p : Prop) : p"))).goals
    assert "was invoked" not in goal.message
    assert "⊢ p" in goal.message
    assert "omega: omega could not prove" in goal.message
    assert "simp: `simp` made no progress" in goal.message


async def test_a_name_that_lean_binds_gets_a_note(scorer, problems):
    report = await scorer.score(PLAIN, problems("(h : (∃ k, 2 = k) ∧ k < 5) : k < 6", "{n : Nat} : n = n"))
    [note] = report.notes
    assert closed(report) == ["g1", "g2"]
    assert "`k` in g1." in note


async def test_mathlibs_numbers_are_named(scorer, problems):
    with pytest.raises(UserError, match="no `ℕ`: write `Nat`"):
        await scorer.score(PLAIN, problems("(n : ℕ) : n + 0 = n"))


@pytest.mark.parametrize(
    ("branch", "options"),
    [
        ("(simp [*]; done)", ""),
        ("repeat skip", "set_option maxHeartbeats 200"),
        ("exact lcProof", ""),
        ("(sleep 100000; fail)", ""),
    ],
    ids=["recursion", "heartbeats", "kernel", "clock"],
)
async def test_a_branch_whose_error_is_not_caught_hides_the_rest(scorer, problems, branch, options):
    selection = problems("(g : Nat → Nat) (a : Nat) (h : a = g a) : g (g a) = a")
    limits = Limits(goal_seconds=3 if "sleep" in branch else 300)
    explanation = await scorer.explain(
        tactic(f"first | rfl | {branch} | grind") + options, selection, limits=limits
    )
    assert [it.hides for it in explanation.branches] == [[], ["g1"], []]
    assert "does not catch" in findings(explanation, "branch-hides")[0].message
