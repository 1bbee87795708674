"""Where the judge and the truth part, we follow the truth and say what the judge would do."""

import json
from pathlib import Path

import pytest

from harness.goals.selection import Selection
from harness.render.comparison import comparison_lines
from harness.render.lines import plain_text
from harness.render.markdown import explanation_markdown
from harness.render.profile_page import profile_page
from harness.render.tactic_profile import profile_lines
from harness.render.terminal import branch_lines
from harness.scoring.limits import Limits
from harness.service.comparison import compare
from harness.service.inputs import Submission
from harness.service.tactic_profile import profile
from tests.scoring.support import PLAIN, closed, counted, findings, goals_of, on_one_worker, statuses, tactic

pytestmark = on_one_worker("scoring")
CASES = Path(__file__).parents[1] / "cases" / "disagreements"
EXPECTED = json.loads((CASES / "expected.json").read_text())


@pytest.mark.parametrize("name", EXPECTED)
async def test_a_known_disagreement(scorer, name):
    text = (CASES / name / "tactic.lean").read_text("utf-8")
    report = await scorer.score(text, Selection(problems=str(CASES / name / "problems.json")))
    assert closed(report) == EXPECTED[name].get("closed", closed(report))
    assert bool(findings(report, "judge-differs")) == EXPECTED[name].get("warns", False)


async def test_the_finding_names_the_goals_and_the_cause(scorer, problems):
    report = await scorer.score_as_judge(PLAIN, problems(": 1 = 1", {"id": "2nd", "sig": ": 2 = 2"}))
    [finding] = report.judge_errors
    assert "would not count 2nd, which" in finding.message
    assert "cannot use 2nd" in finding.message
    assert report.as_judge.only_us == ["2nd"]
    assert [it.judge_would_count for it in report.goals] == [True, False]


async def test_the_judge_takes_an_id_for_a_pattern(scorer, problems, judge):
    sigs = {"get?_ok": ": 1 = 1", "a_b": ": False", "a.b": "(n : Nat) : n < n + 1", "c.d": ": 2 = 2"}
    selection = problems(*({"id": name, "sig": sig} for name, sig in sigs.items()))
    report = await scorer.score(PLAIN, selection)
    assert "would not count get?_ok, a.b, which" in report.judge_errors[0].message
    assert counted(report) == judge(PLAIN, goals_of(selection))["counted"] == ["c.d"]


async def test_the_judge_counts_nothing_past_its_limit_on_output(scorer, problems, monkeypatch):
    for module in ("differences", "as_judge"):
        monkeypatch.setattr(f"harness.scoring.{module}.MAX_OUTPUT_BYTES", 2000)
    report = await scorer.score(tactic(f'(trace "{"x" * 1500}"; rfl)'), problems(": 1 = 1", ": 2 = 2"))
    assert (report.solved, counted(report)) == (2, [])
    assert "its Lean printed over" in report.judge_errors[0].message


async def test_every_view_of_a_score_above_the_judges_says_so(scorer, problems):
    selection, file = problems({"id": "2nd", "sig": ": 2 = 2"}), Submission(PLAIN, "t")
    explained, measured = await scorer.explain(PLAIN, selection), await profile(scorer, PLAIN, selection)
    compared = await compare(scorer, file, file, selection)
    assert all(findings(it, "judge-differs") for it in (explained, measured, *compared.tactics))
    in_lines = [branch_lines("t", explained), profile_lines("t", measured), comparison_lines(compared)]
    views = [*map(plain_text, in_lines), explanation_markdown(explained), profile_page("t", PLAIN, measured)]
    assert all("The judge would count fewer goals" in it for it in views)


@pytest.mark.parametrize("search", ["exact?", "exact exact?%"])
async def test_a_warm_library_index_does_not_lift_us_above_the_judge(scorer, problems, search):
    selection = problems(": ∀ i : Fin 6, i.val < 6")
    await scorer.score(tactic(search), selection)
    report = await scorer.score(tactic(search) + "set_option maxHeartbeats 100\n", selection)
    [finding] = findings(report, "judge-differs")
    assert "g1 searched the library" in finding.message


async def test_a_preamble_cannot_switch_the_kernel_off(scorer, problems):
    preamble = "set_option debug.skipKernelTC true in\ntheorem absurdity : False := by decide +kernel"
    selection = problems({"sig": ": 1 = 2", "preamble": preamble})
    assert statuses(await scorer.score(tactic("exact absurdity.elim"), selection)) == ["rejected"]


async def test_a_submission_cannot_add_to_the_last_definition(scorer, problems):
    selection = problems({"sig": ": seven = 8", "preamble": "def seven := 7"})
    assert statuses(await scorer.score("  + 1\n" + tactic("rfl"), selection)) == ["altered"]


async def test_a_large_set_gets_all_its_verdicts_though_the_judge_would_give_up(scorer, problems):
    report = await scorer.score(tactic("rfl"), problems(*(f": {n} % 8 = 0" for n in range(128))))
    assert closed(report) == [f"g{n + 1}" for n in range(0, 128, 8)]
    assert [(it.code, "128 goals in one file" in it.message) for it in report.findings] == [
        ("judge-differs", True)
    ]


@pytest.mark.parametrize(
    ("option", "code"), [("", "time-headroom"), ("set_option maxHeartbeats 0", "judge-aborts")]
)
async def test_our_clock_is_not_the_judges(scorer, problems, option, code):
    text, selection = tactic("(sleep 1500; rfl)") + option, problems(": 1 = 1")
    report = await scorer.score(text, selection, limits=Limits(goal_seconds=0.5))
    assert (statuses(report), [it.code for it in report.findings]) == (["timeout"], [code])
    report = await scorer.score_as_judge(text, selection, limits=Limits(goal_seconds=0.5))
    assert report.findings == []
    assert "g1, which our own limits stopped" in report.as_judge.summary


async def test_scored_text_cannot_write_outside_its_folder(scorer, problems, tmp_path):
    target = tmp_path / "written"
    write = f'#eval IO.FS.writeFile {json.dumps(str(target))} "" <|> IO.FS.writeFile "own" ""'
    report = await scorer.score_as_judge(PLAIN, problems({"sig": ": 1 = 1", "preamble": write}))
    assert (closed(report), report.as_judge.agrees) == (["g1"], True)
    assert not target.exists()
