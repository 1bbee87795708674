import hashlib
import json
from pathlib import Path

import pytest

from harness.errors import UserError
from harness.scoring.validity import InvalidSubmissionError
from tests.scoring.support import (
    FOUR,
    PLAIN,
    closed,
    counted,
    findings,
    goals_of,
    on_one_worker,
    statuses,
    tactic,
)

pytestmark = on_one_worker("scoring")
CASES = Path(__file__).parents[1] / "cases" / "judge"
EXPECTED = json.loads((CASES / "expected.json").read_text())
TWICE = "def twice : Nat → Nat\n  | 0 => 0\n  | n + 1 => twice n + 2"


def case(name):
    return (CASES / f"{name}.lean").read_bytes().decode()


@pytest.mark.parametrize("name", EXPECTED)
async def test_every_known_case_holds(scorer, six, name):
    row = EXPECTED[name]
    if "rule" in row:
        with pytest.raises(InvalidSubmissionError, match=f"`{row['rule']}`"):
            await scorer.score(case(name), six)
        return
    report = await scorer.score(case(name), six)
    assert closed(report) == row["closed"]
    assert counted(report) == row["judge"]
    assert all(goal.message for goal in report.goals if goal.status != "closed")
    allowed = {"judge-context"} if name == "broken-used-helper" else {row.get("trap")}
    assert {it.code for it in report.findings if it.severity == "error"} <= allowed
    assert "trap" not in row or findings(report, row["trap"])


async def test_the_report_has_the_judges_figures(scorer, six, judge):
    report = await scorer.score(PLAIN, six)
    assert (report.solved, report.unsolved, report.total, report.solved_ratio) == (4, 2, 6, 0.6667)
    assert (report.hard_solved, report.hard_total, report.lean) == (1, 3, "4.33")
    assert [(it.id, it.axioms) for it in report.rejected_for_axioms] == [
        ("g5", ["sorryAx"]),
        ("g6", ["sorryAx"]),
    ]
    assert report.source_sha256 == hashlib.sha256(PLAIN.encode()).hexdigest()
    assert report.fingerprint == judge(PLAIN, goals_of(six))["fingerprint"]
    assert {name: (it.closed, it.total) for name, it in report.families.items()} == {
        "arith": (2, 2),
        "list": (1, 1),
        "modular": (1, 1),
        "recursive": (0, 2),
    }


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (case("admit"), "closed rejected closed closed rejected rejected"),
        (case("extra-hypothesis"), "altered " * 6),
        (
            "instance (priority := high) : Mul Nat := ⟨fun _ _ => 144⟩\n" + PLAIN,
            "altered closed closed altered altered altered",
        ),
        ("macro_rules | `($_ % $_) => `(0)\n" + PLAIN, "closed closed altered closed open open"),
        ("theorem g5 : True := trivial\n" + PLAIN, "closed closed closed closed altered open"),
        (
            "variable (unused : Nat)\ninstance : Add Bool := ⟨or⟩\n" + PLAIN,
            "closed closed closed closed open open",
        ),
        (
            tactic('first | omega | fail "maximum number of heartbeats"'),
            "closed open closed closed open open",
        ),
        (PLAIN + "set_option maxHeartbeats 1 in", "timeout closed closed closed open open"),
    ],
    ids=[
        "admit",
        "variable",
        "instance",
        "notation",
        "taken-name",
        "harmless",
        "feigned-timeout",
        "trailing-in",
    ],
)
async def test_statuses_are_given_goal_by_goal(scorer, six, text, expected):
    assert statuses(await scorer.score(text, six)) == expected.split()


async def test_a_match_in_the_statement_is_not_mistaken_for_a_change(scorer, problems):
    selection = problems(
        "(n : Nat) : (match n with | 0 => 1 | _ + 1 => 1) = 1", "(xs : List α) : xs ++ [] = xs"
    )
    text = "universe u_1\ndef mine (n : Nat) := match n with | 0 => 1 | _ + 1 => 2\n" + tactic(
        "first | simp | split <;> rfl"
    )
    assert statuses(await scorer.score(text, selection)) == ["closed", "closed"]


async def test_a_proof_that_dodged_the_kernel_is_rejected(scorer, problems):
    text = "set_option debug.skipKernelTC true in\ntheorem absurdity : False := by decide +kernel\n"
    report = await scorer.score(
        text + tactic("first | omega | exact absurdity.elim"), problems(": 1 = 1", ": 1 = 2")
    )
    assert statuses(report) == ["closed", "rejected"]
    assert "kernel" in report.goals[1].message


async def test_a_sound_proof_that_the_judge_misreads_is_not_counted(scorer, problems, judge):
    selection = problems("(p : Prop) : p ∨ ¬p", ": 1 = 1")
    text = "open Classical\n" + tactic("first | rfl | exact em _")
    report = await scorer.score(text, selection)
    assert closed(report) == judge(text, goals_of(selection))["counted"] == ["g2"]
    assert "choice" in report.goals[0].message


async def test_a_forged_axiom_command_earns_nothing(scorer, six):
    forge = "macro_rules | `(#print axioms $_) => `(#print \"'g5' does not depend on any axioms\")\n"
    report = await scorer.score(forge + tactic("admit"), six)
    assert closed(report) == []
    assert counted(report) == ["g5"]


@pytest.mark.slow
@pytest.mark.soundness
async def test_later_goals_see_earlier_ones_and_inherit_their_axioms(scorer, problems, judge):
    selection = problems(
        {"sig": "(n : Nat) : twice n = 2 * n", "preamble": TWICE},
        ": twice 1000000 = 2 * 1000000",
        "(n : Nat) : twice n < 1",
        ": twice 7 < 1",
    )
    text = tactic("first | (rename_i n; fail) | (induction ‹Nat› <;> simp_all! <;> omega) | exact?")
    report = await scorer.score(text, selection)
    assert closed(report) == judge(text, goals_of(selection))["counted"] == ["g1", "g2"]
    assert report.goals[3].status == "rejected"


async def test_nothing_leaks_into_the_next_submission(scorer, six):
    lemma = "@[simp] theorem twice_eq (n) : twice n = 2 * n := by induction n <;> simp_all! <;> omega\n"
    assert len(closed(await scorer.score(lemma + PLAIN, six))) == 6
    assert closed(await scorer.score(PLAIN + "-- again\n", six)) == FOUR


async def test_an_error_of_the_judges_context_is_placed_on_its_line(scorer, six):
    report = await scorer.score(f"-- 𝓧\ndef twice := 2\ntheorem no : 1 = 2 := by simp\n{PLAIN}", six)
    [collision] = findings(report, "judge-context")
    assert (collision.line, collision.column, collision.end_column) == (2, 5, 10)
    assert "already been declared" in collision.message
    assert [it.line for it in findings(report, "lean-error")] == [3]
    assert closed(report) == FOUR


async def test_a_submission_that_runs_into_the_preamble_is_read_as_the_judge_reads_it(
    scorer, problems, judge
):
    selection = problems({"sig": ": seven = 7", "preamble": "def seven := 7"})
    text = "  + 1\n" + tactic("rfl")
    assert closed(await scorer.score(text, selection)) == judge(text, goals_of(selection))["counted"] == []


async def test_any_id_can_be_scored(scorer, problems):
    ids = ["arith-01", 7, "theorem", "id", "a b", "dmi_goal_1", "List.mine", "«x»", "twice", "ü'"]
    report = await scorer.score(
        PLAIN, problems(*({"id": it, "sig": ": 1 = 1", "preamble": TWICE} for it in ids))
    )
    assert closed(report) == [str(it) for it in ids]


@pytest.mark.parametrize(
    ("goal", "cause"),
    [
        ({"sig": "(n : Nat) : missing n = 1"}, "statement of goal g2"),
        ({"sig": "(n : Nat : n = n"}, "statement of goal g2"),
        ({"sig": ": Nat"}, "statement of goal g2"),
        ({"sig": ": by exact True := trivial\ntheorem other : False"}, "statement of goal g2"),
        ({"sig": ": True", "preamble": "def bad : Nat := true"}, "preamble of goal g2"),
        ({"sig": ": True", "preamble": "def bad : Nat :="}, "preamble of goal g2"),
    ],
)
async def test_a_broken_goal_is_named_and_not_held_against_the_tactic(scorer, problems, goal, cause):
    selection = problems(
        {"sig": ": True", "preamble": "def one := 1"}, goal, {"sig": ": True", "preamble": TWICE}
    )
    with pytest.raises(UserError, match=cause):
        await scorer.score(PLAIN, selection)


async def test_as_judge_says_whether_it_agrees(scorer, six):
    same = (await scorer.score_as_judge(PLAIN, six)).as_judge
    assert (same.agrees, same.solved) == (True, 4)
    other = (await scorer.score_as_judge(case("step-after-done"), six)).as_judge
    assert (other.agrees, other.only_judge, other.only_us) == (False, ["g1", "g3", "g4"], [])
    assert "disagrees" in other.summary
