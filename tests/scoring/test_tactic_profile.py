"""What the profile counts and where it says that a goal is stuck; and previews, which use the last run."""

import asyncio
from dataclasses import replace

import pytest

from harness.scoring.limits import Limits
from harness.service.part import Part
from harness.service.tactic_profile import profile
from tests.scoring.support import closed, on_one_worker, tactic

pytestmark = on_one_worker("scoring")
SAME = "(n : Nat) : n = n"
DOUBLE = {
    "sig": "(n : Nat) : dbl n = 3 * n",
    "preamble": "def other := 1\n/-- Twice. -/\ndef dbl : Nat → Nat\n  | 0 => 0\n  | n + 1 => dbl n + 2",
}
MARK = 'macro "mark" : tactic => `(tactic| first | have : 5 * 5 = 25 := (by simp) | fail)\n'
FALLBACK = """\
syntax "either" : tactic
macro_rules | `(tactic| either) => `(tactic| rfl)
macro_rules | `(tactic| either) => `(tactic| (mark; fail))
"""


def by_text(measured):
    return {node.text: node for node in measured.nodes}


@pytest.mark.parametrize(
    ("body", "wins"),
    [
        ("(mark; rfl)", 1),
        ("((open Nat in mark); rfl)", 1),
        ("(open Nat in open List in set_option maxRecDepth 600 in classical (mark; rfl))", 1),
        ("((try (open Nat in mark); fail); rfl)", 0),
        ("((try (mark; fail)); rfl)", 0),
        ("((repeat (mark; fail)); rfl)", 0),
        ("first | (mark; fail) | rfl", 0),
        ("((fail_if_success (mark; fail)); rfl)", 0),
        ("either", 0),
    ],
)
async def test_any_backtracking_undoes_a_win_and_wastes_its_work(scorer, problems, body, wins):
    measured = await profile(scorer, MARK + FALLBACK + tactic(body), problems(SAME))
    mark = measured.nodes[0]
    assert (measured.solved, mark.macro, mark.tried, mark.succeeded, mark.wins) == (1, "mark", 1, 1, wins)
    assert mark.wasted_heartbeats == (0 if wins else mark.heartbeats) and mark.heartbeats > 0
    assert mark.dead == (not wins and "fail_if_success" not in body)


async def test_recursion_is_counted_once_and_costs_the_tactic_nothing(scorer, problems):
    text = (
        'syntax "peel" : tactic\r\n/- 𝓧 -/ macro_rules | `(tactic| peel) => '
        "`(tactic| first | (intro _; peel) | omega)\r\n" + tactic("peel")
    )
    goals = problems(": ∀ a b c : Nat, a + b + c = c + b + a", ": ∀ a : Nat, a = a + 1")
    measured = await profile(scorer, text, goals)
    deeper, last = by_text(measured)["(intro _; peel)"], by_text(measured)["omega"]
    assert [(it.tried, it.succeeded, it.wins) for it in (deeper, last)] == [(6, 3, 1), (3, 1, 1)]
    assert deeper.heartbeats <= measured.heartbeats
    assert sum(it.heartbeats for it in measured.calls if it.depth == 0) <= measured.heartbeats + 1
    assert 0 < deeper.wasted_heartbeats < deeper.heartbeats / 2
    assert [it.id for it in measured.open_goals] == ["g2"]


@pytest.mark.parametrize(
    "body",
    [
        "first | omega | (induction ‹Nat› <;> simp only [dbl] <;> omega) | fail",
        "first | omega | (induction ‹Nat› <;> simp only [dbl] <;> omega)",
        "first | (induction ‹Nat› <;> simp only [dbl]; done) | omega",
        "first | omega | (induction ‹Nat› <;> simp only [dbl])",
        "first | omega | (induction ‹Nat› with | zero => rfl | succ n ih => simp only [dbl])",
        "first | (induction ‹Nat› <;> simp only [dbl] <;> omega) | skip",
    ],
)
async def test_the_deepest_state_that_nothing_closed_comes_first(scorer, problems, body):
    text = "set_option hygiene false\n" + tactic(body)
    measured = await profile(scorer, text, problems(DOUBLE))
    [goal] = measured.open_goals
    assert goal.stuck[0].state.startswith("case succ\n") and " + 2 = 3 * (" in goal.stuck[0].state
    assert "induction" in measured.node(goal.stuck[0].node).text
    assert not any("case zero" in it.state for it in goal.stuck)
    assert goal.definitions == [DOUBLE["preamble"].partition("-/\n")[2]]


@pytest.mark.parametrize(
    "body",
    [
        "constructor <;> first | rfl | omega",
        "first | (constructor; all_goals first | rfl | omega) | fail",
        "repeat first | constructor | rfl | omega",
        "first | ((constructor <;> try first | rfl | omega); done) | fail",
        "(constructor; (try (induction ‹Nat› <;> contradiction)); rfl; first | rfl | { omega })",
    ],
)
async def test_a_case_that_was_closed_is_not_stuck_and_the_last_to_fail_is_named(scorer, problems, body):
    measured = await profile(scorer, tactic(body), problems("(n : Nat) : n = n ∧ n + 1 = n"))
    [stuck] = measured.open_goals[0].stuck
    assert stuck.state == "case right\nn : Nat\n⊢ n + 1 = n"
    assert stuck.message.startswith("omega could not")
    assert measured.node(stuck.node).text.strip("{ }") == "omega"


EVERY_PLACE = """\
syntax "left_side" : tactic
syntax "one_of" "[" tactic,* "]" : tactic
macro_rules
  | `(tactic| one_of [$all,*]) => `(tactic| first $[| $all:tactic]*)
  | `(tactic| left_side) => `(tactic| conv => lhs; first | rw [Nat.mul_one] | rw [Nat.zero_add])
macro "linear%" : term => `(by first | assumption | omega)
macro a:tactic " or_else " b:tactic : tactic => `(tactic| first | $a:tactic | $b:tactic)
"""


async def test_a_first_is_counted_in_conv_in_terms_and_in_splices(scorer, problems):
    text = EVERY_PLACE + tactic("constructor <;> (left_side or_else one_of [contradiction, exact linear%])")
    measured = await profile(scorer, text, problems("(n : Nat) : 0 + n = n ∧ n < n + 1"))
    assert [(it.macro, it.text, it.tried, it.succeeded, it.wins) for it in measured.nodes] == [
        ("one_of", "$all:tactic", 2, 1, 1),
        ("left_side", "rw [Nat.mul_one]", 2, 0, 0),
        ("left_side", "rw [Nat.zero_add]", 2, 1, 1),
        ("linear%", "assumption", 1, 0, 0),
        ("linear%", "omega", 1, 1, 1),
        ("or_else", "$a:tactic", 2, 1, 1),
        ("or_else", "$b:tactic", 1, 1, 1),
    ]


async def test_a_goal_out_of_heartbeats_is_stuck_where_it_ran_out(scorer, problems):
    limits = "set_option maxHeartbeats 300\nset_option maxRecDepth 9999\n"
    text = tactic("first | (intro _; repeat (try omega)) | rfl") + limits
    measured = await profile(scorer, text, problems(": ∀ a : Nat, a = a + 1", SAME), part=Part(["g1"]))
    [goal] = measured.open_goals
    assert (goal.status, measured.part_of, measured.unmeasured) == ("timeout", 2, [])
    assert "a✝ : Nat" in goal.stuck[0].state
    assert measured.nodes[0].wasted_heartbeats == measured.nodes[0].heartbeats > 250


async def test_a_goal_that_the_clock_stops_is_named_and_not_run_again(scorer, problems):
    text = tactic("first | rfl | sleep 100000")
    measured = await profile(scorer, text, problems(SAME, DOUBLE), limits=Limits(1.5))
    assert (measured.solved, measured.unmeasured, measured.nodes[0].tried) == (1, ["g2"], 1)


STAGED = 'macro "late" : tactic => `(tactic| omega)\n' + tactic("first\n  | rfl\n  | late\n  | fail")


@pytest.mark.parametrize(
    ("old", "new", "forecast"),
    [
        ("| fail", "| simp\n  | fail", ["g1", "g2", "g3"]),
        ("| omega", "| fail", ["g1", "g3"]),
        ("| late", "| -- A comment.\n    decide", ["g1", "g3"]),
        ("| rfl", "| trivial", []),
        ('macro "late"', '@[simp] theorem own : True := trivial\nmacro "late"', []),
    ],
)
async def test_only_goals_that_an_edit_cannot_reach_are_forecast_closed(scorer, problems, old, new, forecast):
    # The comment keeps a remembered report from standing in for the run.
    before, previews = f"{STAGED}-- {new!r}\n", []
    goals = problems(SAME, "(n : Nat) : n < n + 1", "(xs : List Nat) : xs ++ [] = xs")
    assert closed(await scorer.score(before, goals)) == ["g1", "g2"]
    edited = before.replace(old, new, 1)
    report = await scorer.score(edited, goals, on_preview=lambda goals, total: previews.extend(goals))
    assert sorted(it.id for it in previews) == forecast
    assert ("g3" in closed(report)) == ("| simp" in new)


async def test_a_real_verdict_follows_a_forecast_though_another_run_made_it(scorer, problems):
    goals, previews, steps = problems(SAME), [], []
    await scorer.score(STAGED, goals)
    edited = STAGED.replace("| late", "| decide")
    request = await scorer.prepare(edited, goals)
    watched = replace(request, on_preview=lambda goals, _: previews.extend(goals), on_progress=steps.append)
    await asyncio.gather(scorer.engine.score(request), scorer.engine.score(watched))
    assert [it.id for it in previews] == [it.goal.id for it in steps if it.goal] == ["g1"]
