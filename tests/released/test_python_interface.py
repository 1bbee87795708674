"""Programs written against release 0.1.0 keep working.

`interface.txt` lists each public name of its documented modules, with its parameters. A `*` marks one that
is given by keyword, and `=` one that has a default.
"""

import inspect
import pkgutil
from pathlib import Path

import pytest

from harness import leaneval, rules
from harness.errors import UserError
from harness.goals.model import FAMILIES, SET_SIZE
from harness.goals.selection import Selection, parse_seeds
from harness.scoring import limits
from harness.scoring.explanation import Explanation
from harness.scoring.report import Progress, Report
from harness.scoring.scorer import Scorer
from harness.scoring.validity import InvalidSubmissionError
from harness.tactics import SHIPPED, shipped_tactic
from harness.toolchain import LEAN_SERIES, find_lean
from harness.toolchain.project import server_command

INTERFACE = Path(__file__).with_name("interface.txt").read_text().splitlines()


def test_each_name_is_at_its_old_path_and_takes_its_old_arguments():
    assert len(INTERFACE) > 80
    for entry in INTERFACE:
        name, is_callable, listed = entry.removesuffix(")").partition("(")
        found = pkgutil.resolve_name(name)
        if is_callable:
            signature, old = inspect.signature(found), listed.split(", ") if listed else []
            by_place = [it.rstrip("=") for it in old if not it.startswith("*")]
            assert list(signature.parameters)[: len(by_place)] == by_place, name
            signature.bind(*by_place, **{it.strip("*="): 0 for it in old if it.startswith("*")})
            signature.bind(**{it.strip("*"): 0 for it in old if not it.endswith("=")})


async def test_a_script_scores_explains_and_verifies(lean, tmp_path):
    selection, seen = Selection(seeds=parse_seeds("1-2"), count=2), []
    text = shipped_tactic("chain")
    async with Scorer(find_lean(), idle_seconds=60) as scorer:
        await scorer.start()
        await scorer.warm(selection)
        report = await scorer.score(
            text,
            selection,
            limits=limits.Limits(20, 2048),
            on_progress=seen.append,
            submission=tmp_path / "t",
        )
        judged = await scorer.score_as_judge(text, Selection(count=2))
        explanation = await scorer.explain(text, Selection(count=2))
        verified = await scorer.verify(Selection(count=2))
        with pytest.raises(InvalidSubmissionError) as refused:
            await scorer.score("", selection)
    assert isinstance(report, Report) and isinstance(seen[0], Progress)
    assert (report.headline, report.goal_set) == (f"{report.solved}/4 closed", "seeds 1-2, 2 goals")
    assert report.estimate.mean_unsolved == report.unsolved / 2
    assert judged.as_judge.agrees
    assert isinstance(explanation, Explanation) and len(explanation.branches) == 4
    assert verified.solved == 2
    assert isinstance(refused.value, UserError) and not refused.value.result.valid


def test_what_needs_no_worker_gives_the_old_answers(lean, tmp_path, cases, monkeypatch):
    assert (limits.JUDGE_HEARTBEATS, limits.JUDGE_SECONDS, limits.JUDGE_THREADS) == (40_000, 300, 2)
    assert lean.version.startswith(LEAN_SERIES) and server_command(tmp_path)[1:] == ["--server"]
    [goal_set] = Selection().goal_sets()
    assert (len(goal_set.goals), {it.family for it in goal_set.goals}) == (SET_SIZE, set(FAMILIES))
    assert Selection().key() == "v1-challenge-1-1-x40"

    assert all(rules.check(shipped_tactic(name)).valid for name in SHIPPED)
    text = rules.read_submission(cases / "judge" / "import-lean.lean")
    finding = rules.check(text).findings[0]
    assert (finding.code, finding.span.line) == ("import-position", 1)
    assert isinstance(rules.fixes(text, finding)[0].edits[0], rules.Edit)
    assert rules.declares_tactic(text) and isinstance(rules.tactic_name_span(text), rules.Span)

    monkeypatch.chdir(cases / "leaneval" / "binders")
    response = leaneval.generate(leaneval.parse_request(Path("request.json").read_bytes()))
    assert "Challenge.lean" in {file.path for file in response.files}
    with pytest.raises(leaneval.GeneratorError):
        leaneval.parse_request(b"{")
