"""A plain submission gets the verdicts of the same tactic scored the long way."""

import pytest

from harness.goals.definitions import defined_names
from harness.goals.generator import generate
from harness.goals.selection import Selection
from harness.scoring.plain import allows_quick_runs
from harness.tactics import shipped_tactic
from tests.oracle import reference
from tests.scoring.support import PLAIN, closed, findings, goals_of, on_one_worker, statuses, tactic

pytestmark = on_one_worker("short cuts")


async def both_ways(scorer, text, selection):
    assert allows_quick_runs(text, [])
    quick, full = [await scorer.score(it, selection) for it in (text, f"{text}def notPlain := 0\n")]
    for one, other in zip(quick.goals, full.goals, strict=True):
        for field in ("status", "message", "axioms", "judge_would_count"):
            assert getattr(one, field) == getattr(other, field)
    return quick, full


@pytest.mark.parametrize(
    "text", [shipped_tactic("chain"), tactic("first | (omega; rfl) | simp_all! | admit")]
)
async def test_generated_goals(scorer, text):
    quick, full = await both_ways(scorer, text, Selection(seed=5, count=20))
    assert sum(it.heartbeats for it in quick.goals) == pytest.approx(
        sum(it.heartbeats for it in full.goals), rel=0.05
    )


@pytest.mark.parametrize("tier", ["challenge", "hard"])
async def test_many_seeds_share_one_reading_of_each_text(scorer, tier):
    for text in (shipped_tactic("chain"), tactic("intros <;> simp_all!")):
        await both_ways(scorer, text, Selection(seeds=(1, 6), count=6, tier=tier))


async def test_a_text_that_names_a_definition_is_read_below_it(scorer):
    last = generate(6, count=6)
    [name] = defined_names(last)
    text = tactic(f'(have := @{name}; fail "it is known")')
    quick, _ = await both_ways(scorer, text, Selection(seeds=(1, 6), count=6))
    assert "it is known" in quick.goals[-1].message


async def test_macros_named_like_axioms_do_not_change_how_they_print(scorer):
    names = ("propext", "Classical", "choice", "Quot", "sound")
    macros = "".join(f'macro "{name}" : tactic => `(tactic| skip)\n' for name in names)
    quick, _ = await both_ways(scorer, macros + tactic("grind"), Selection(count=4))
    assert any("Classical.choice" in it.axioms and it.judge_would_count for it in quick.goals)


async def test_the_kernel_checks_a_proof_that_an_edit_has_changed(scorer, problems):
    selection = problems(": 1 = 1")
    assert statuses(await scorer.score(tactic("rfl"), selection)) == ["closed"]
    quick, _ = await both_ways(scorer, tactic("exact lcProof"), selection)
    assert "(kernel)" in quick.goals[0].message


async def test_a_costly_goal_has_its_whole_budget(scorer, problems):
    burn = tactic("((iterate 40 (iterate 20 (try (omega; fail)))); rfl)")
    quick, full = await both_ways(scorer, burn, problems(": 1 = 1"))
    assert statuses(quick) == ["closed"]
    assert quick.goals[0].heartbeats == pytest.approx(full.goals[0].heartbeats, rel=0.001)
    assert quick.goals[0].heartbeats > 4000


async def test_the_recursion_limit_is_the_judges(scorer, problems):
    selection = problems(*(f": (List.replicate {n} 0).length = {n}" for n in range(60, 260, 5)))
    quick, _ = await both_ways(scorer, tactic("decide"), selection)
    assert set(statuses(quick)) == {"closed", "open"}


async def test_statements_are_loaded_when_a_later_text_needs_them(scorer):
    selection = Selection(count=4)
    assert (await scorer.score(PLAIN, selection)).solved
    report = await scorer.score("variable (h : False)\ninclude h\n" + tactic("contradiction"), selection)
    assert set(statuses(report)) == {"altered"}


@pytest.mark.parametrize(
    "hidden",
    [
        'macro "broken" : tactic => `(tactic| skip ]\nvariable (h : False)\ninclude h )\n',
        'macro "empty" : tactic => `(tactic|\nvariable (h : False) include h)\n',
    ],
)
async def test_commands_that_lean_finds_in_a_broken_quotation_are_noticed(scorer, hidden):
    text = hidden + tactic("contradiction")
    assert allows_quick_runs(text, [])
    assert set(statuses(await scorer.score(text, Selection(count=4)))) == {"altered"}


async def test_an_edit_is_seen_wherever_it_is(scorer, problems):
    """Commands above an edit are kept from the last run; a fresh Lean is the yardstick."""
    selection = problems(": 2 = 1 + 1", ": 3 = 1 + 1")
    goals = [{"id": it.id, "sig": it.sig} for it in goals_of(selection)]
    rest = "theorem wrong : 1 = 2 := by simp\n" + tactic("exact sum")
    lemma = "theorem sum : 2 = 1 + 1 := rfl\n"
    for text, error_lines in [
        (f"-- one\n{lemma}{rest}", [3]),
        (f"-- one\n{lemma}{rest}-- below\n", [3]),
        (f"--\n--.\n{lemma}{rest}", [4]),
        (f"--\n--.\n{lemma.replace('2', '3')}{rest}", [3, 3, 4]),
        (f"--\n--.\n{lemma}{rest}", [4]),
        (f"--\n--.\n{lemma}  rfl\n{rest}", [3, 5]),
    ]:
        report = await scorer.score(text, selection)
        assert closed(report) == reference.judge(text, goals)["counted"]
        assert [it.line for it in findings(report, "lean-error")] == error_lines
