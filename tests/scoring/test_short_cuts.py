"""Each short cut, at the place where it could part from the plain run."""

from dataclasses import replace

import pytest

from tests.differential.compare import verdicts, violations
from tests.oracle import reference
from tests.scoring.support import closed, findings, goals_of, on_one_worker, statuses, tactic

pytestmark = on_one_worker("differential")
KERNEL_OFF = "set_option debug.skipKernelTC true in\n"


async def both_ways(scorer, text, selection):
    request = await scorer.prepare(text, selection)
    quick, plain = [await scorer.engine.score(replace(request, short_cuts=it)) for it in (True, False)]
    assert quick is not plain
    assert verdicts(quick.goals) == verdicts(plain.goals)
    assert [it.message for it in quick.goals] == [it.message for it in plain.goals]
    return quick


@pytest.mark.parametrize("seed", [*range(1, 8), 10, 82])
async def test_a_generated_case_gets_the_judges_verdicts(scorer, seed, tmp_path):
    assert await violations(scorer, seed, tmp_path) == []


async def test_a_tactic_that_acts_on_the_kernels_answer_gets_it(scorer, problems):
    text = tactic("first | ((try decide +kernel); exact absurd ‹_› (by decide)) | fail")
    assert statuses(await both_ways(scorer, text, problems(": 1 = 2"))) == ["open"]
    text = tactic("((fail_if_success (have : 1 = 2 := by decide +kernel)); rfl)")
    assert statuses(await both_ways(scorer, text, problems(": 1 = 1"))) == ["closed"]


async def test_the_kernel_checks_a_proof_that_an_edit_has_changed(scorer, problems):
    selection = problems(": 1 = 1")
    assert statuses(await scorer.score(tactic("rfl"), selection)) == ["closed"]
    assert "(kernel)" in (await both_ways(scorer, tactic("exact lcProof"), selection)).goals[0].message


async def test_the_same_proof_is_checked_again_when_what_it_rests_on_has_changed(scorer, problems):
    selection = problems(": 1 = 1")
    rest = f"{KERNEL_OFF}theorem small : size < 2 := by decide +kernel\n"
    rest += tactic("exact (fun (_ : size < 2) => rfl) small")
    for size, status in ((1, "closed"), (5, "rejected"), (1, "closed")):
        assert statuses(await both_ways(scorer, f"def size := {size}\n{rest}", selection)) == [status]


async def test_the_recursion_limit_is_the_judges(scorer, problems, judge):
    selection = problems(*(f": (List.replicate {n} 0).length = {n}" for n in range(1, 20)))
    text = tactic("first | decide | grind") + "set_option maxRecDepth 50\n"
    report = await both_ways(scorer, text, selection)
    assert closed(report) == judge(text, goals_of(selection))["counted"]
    assert set(statuses(report)) == {"closed", "open"}


async def test_an_edit_is_seen_wherever_it_is(scorer, problems):
    """Commands above an edit are kept from the last run; a fresh Lean is the yardstick."""
    selection = problems(": 2 = 1 + 1", ": 3 = 1 + 1")
    goals = [{"id": it.id, "sig": it.sig} for it in goals_of(selection)]
    rest = "theorem wrong : 1 = 2 := by simp\n" + tactic("exact sum")
    lemma = "theorem sum : 2 = 1 + 1 := rfl\n"
    for text, error_lines in [
        (f"-- one\n{lemma}{rest}", [3]),
        (f"--\n--.\n{lemma.replace('2', '3')}{rest}", [3, 3, 4]),
        (f"--\n--.\n{lemma}{rest}", [4]),
        (f"--\n--.\n{lemma}  rfl\n{rest}", [3, 5]),
    ]:
        report = await scorer.score(text, selection)
        assert closed(report) == reference.judge(text, goals)["counted"]
        assert [it.line for it in findings(report, "lean-error")] == error_lines
